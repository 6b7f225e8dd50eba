#include "train/settings/settings.h"

#include "base/error.h"
#include "train/settings/value.h"

#include <string.h>

const Setting *setting_find(const char *name)
{
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (strcmp(settings_table[id].name, name) == 0)
            return &settings_table[id];
    return NULL;
}

SettingId setting_id(const Setting *setting)
{
    return (SettingId)(setting - settings_table);
}

static void *field_of(const Settings *settings, SettingId id)
{
    return (char *)settings + settings_table[id].offset;
}

void settings_unset(Settings *settings, SettingId id)
{
    const Setting *setting = &settings_table[id];
    memset(field_of(settings, id), 0, setting->size);
    if (setting->initial)
        setting_parse(setting, setting->initial, field_of(settings, id), NULL);
    settings->given[id] = FALSE;
}

Settings settings_initial(void)
{
    Settings settings = {0};
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        settings_unset(&settings, id);
    return settings;
}

gboolean settings_given(const Settings *settings, SettingId id)
{
    return settings->given[id];
}

void settings_mark_given(Settings *settings, SettingId id)
{
    settings->given[id] = TRUE;
}

gboolean settings_set(Settings *settings, SettingId id, const char *text, GError **error)
{
    if (!setting_parse(&settings_table[id], text, field_of(settings, id), error))
        return FALSE;
    settings_mark_given(settings, id);
    return TRUE;
}

gboolean settings_set_named(Settings *settings, const char *name, const char *text, GError **error)
{
    const Setting *setting = setting_find(name);
    return setting ? settings_set(settings, setting_id(setting), text, error)
                   : fail_usage(error, "there is no setting named '%s'", name);
}

char *settings_get(const Settings *settings, SettingId id)
{
    /* Zero is a noise that can be given; until then each generator has its own. */
    if (id == SETTING_NOISE && !settings_given(settings, id))
        return g_strdup("");
    return setting_format(&settings_table[id], field_of(settings, id));
}

gboolean settings_same(const Settings *a, const Settings *b, SettingId id)
{
    g_autofree char *first = settings_get(a, id);
    g_autofree char *second = settings_get(b, id);
    return strcmp(first, second) == 0;
}

const char *settings_formulas(const Settings *settings)
{
    return settings->data.derive && *settings->data.derive ? settings->data.derive : NULL;
}

gboolean settings_check_activations(const Settings *settings, GError **error)
{
    const int named = settings->activation.count, layers = settings->hidden.count;
    return named <= 1 || named == layers ||
           fail_usage(error,
                      "--activation names %d layers, but the network has %d hidden: give one name, "
                      "or one for each",
                      named, layers);
}

void settings_merge(Settings *settings, const Settings *overrides)
{
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (settings_given(overrides, id)) {
            memcpy(field_of(settings, id), field_of(overrides, id), settings_table[id].size);
            settings_mark_given(settings, id);
        }
}
