#include "train/analysis/remedy.h"

#include "base/text.h"

gboolean remedy_apply(Settings *settings, char *const *remedy, GError **error)
{
    /* The uses of --at are gathered and set at once, since there may be thousands. */
    g_autoptr(GString) changes = g_string_new(NULL);
    for (; *remedy; remedy++) {
        g_auto(GStrv) parts = g_strsplit(*remedy + strlen("--"), "=", 2);
        const Setting *setting = setting_find(parts[0]);
        const gboolean takes_next = !parts[1] && setting && setting->type != TYPE_FLAG && remedy[1];
        const char *value = takes_next ? *++remedy : parts[1] ? parts[1] : "yes";
        if (setting == &settings_table[SETTING_AT])
            g_string_append_printf(changes, "\n%s", value);
        else if (!settings_set_named(settings, parts[0], value, error))
            return FALSE;
    }
    return changes->len == 0 || settings_set(settings, SETTING_AT, changes->str + 1, error);
}

gboolean remedy_only_moves_limits(char *const *remedy)
{
    Settings settings = settings_initial();
    remedy_apply(&settings, remedy, NULL);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (settings_given(&settings, id) && settings_table[id].change != CHANGE_LIMIT)
            return FALSE;
    return *remedy != NULL;
}

char *remedy_text(char *const *remedy)
{
    GString *text = g_string_new(NULL);
    for (; *remedy; remedy++) {
        g_string_append(text, text->len ? " " : "");
        text_append_shell_word(text, *remedy);
    }
    return g_string_free(text, FALSE);
}
