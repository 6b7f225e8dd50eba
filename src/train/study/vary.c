#include "train/study/vary.h"

#include "base/counted.h"
#include "base/error.h"

#include <string.h>

/* Commas separate the values, so a list inside one value needs another character: "16x8" or
 * "tanh+relu". Returns 0 for a setting whose values are not lists. */
static char comma_of(const Setting *setting)
{
    if (setting_id(setting) == SETTING_DERIVE) /* A formula may hold a plus sign. */
        return ';';
    if (setting->type == TYPE_SIZES)
        return 'x';
    const gboolean is_list =
        setting->type == TYPE_CHOICES || setting->type == TYPE_SPLIT || setting->type == TYPE_TEXT;
    return is_list ? '+' : 0;
}

static void replace_character(char *text, char from, char to)
{
    if (from && to)
        g_strdelimit(text, (const char[]){from, 0}, to);
}

char *vary_label(const Settings *settings, SettingId id)
{
    char *label = settings_get(settings, id);
    replace_character(label, ',', comma_of(&settings_table[id]));
    if (*label)
        return label;
    g_free(label);
    return g_strdup("none");
}

static gboolean read_values(Varied *varied, const char *list, GError **error)
{
    const char *name = varied->setting->name;
    varied->values = g_strsplit(list, ",", -1);
    varied->count = (int)g_strv_length(varied->values);
    varied->labels = g_new0(char *, varied->count + 1);
    if (varied->count == 0)
        return fail_usage(error, "--vary %s= has no values; list them with commas", name);

    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < varied->count; i++) {
        Settings trial = settings_initial();
        replace_character(g_strstrip(varied->values[i]), comma_of(varied->setting), ',');
        if (!settings_set(&trial, setting_id(varied->setting), varied->values[i], error))
            return FALSE;
        varied->labels[i] = vary_label(&trial, setting_id(varied->setting));
        if (!g_hash_table_add(seen, varied->labels[i]))
            return fail_usage(error, "--vary %s has the value %s twice; --repeats trains it again",
                              name, varied->labels[i]);
    }
    return TRUE;
}

static gboolean read_line(Variation *variation, const char *line, GError **error)
{
    const char *equals = strchr(line, '=');
    if (!equals)
        return fail_usage(error, "--vary '%s' needs the form NAME=VALUES, as in rate=0.01,0.1",
                          line);
    g_autofree char *name = g_strstrip(g_strndup(line, equals - line));
    const Setting *setting = setting_find(name);
    if (!setting)
        return fail_usage(error, "--vary: '%s' is not a setting of a run; try hidden, rate or l2",
                          name);
    for (int i = 0; i < variation->count; i++)
        if (variation->varied[i].setting == setting)
            return fail_usage(error, "--vary names %s twice; put all its values in one list", name);
    if (variation->count == VARY_MAX_SETTINGS)
        return fail_usage(error, "a sweep can vary at most %d settings", VARY_MAX_SETTINGS);

    Varied *varied = &variation->varied[variation->count++];
    varied->setting = setting;
    if (!read_values(varied, equals + 1, error))
        return FALSE;
    if (varied->count > VARY_MAX_COMBINATIONS / variation->combinations)
        return fail_usage(error, "a sweep can have at most %d combinations; list fewer values",
                          VARY_MAX_COMBINATIONS);
    variation->combinations *= varied->count;
    return TRUE;
}

Variation *variation_new(const char *lines, GError **error)
{
    g_autoptr(Variation) variation = counted_new(sizeof(Variation));
    variation->combinations = 1;
    g_auto(GStrv) list = g_strsplit(lines ? lines : "", "\n", -1);
    for (char **line = list; *line; line++)
        if (**line && !read_line(variation, *line, error))
            return NULL;
    if (variation->count > 0)
        return g_steal_pointer(&variation);
    fail_usage(error, "a sweep needs something to vary, such as --vary hidden=2,4,8");
    return NULL;
}

Variation *variation_of_list(const SettingId *ids, int id_count, const Settings *list, int count)
{
    Variation *variation = counted_new(sizeof(Variation));
    variation->combinations = count;
    variation->listed = g_memdup2(list, count * sizeof *list);
    for (const SettingId *id = ids; id < ids + id_count; id++) {
        gboolean differs = count == 1;
        for (int i = 1; i < count; i++)
            differs |= !settings_same(&list[0], &list[i], *id);
        if (!differs)
            continue;
        Varied *varied = &variation->varied[variation->count++];
        *varied = (Varied){&settings_table[*id], count, .labels = g_new0(char *, count + 1)};
        for (int i = 0; i < count; i++)
            varied->labels[i] = vary_label(&list[i], *id);
    }
    return variation;
}

Variation *variation_ref(const Variation *variation)
{
    return counted_ref(variation);
}

static void variation_clear(void *data)
{
    Variation *variation = data;
    g_free(variation->listed);
    for (int i = 0; i < variation->count; i++) {
        g_strfreev(variation->varied[i].values);
        g_strfreev(variation->varied[i].labels);
    }
}

void variation_unref(Variation *variation)
{
    counted_unref(variation, variation_clear);
}

int variation_choice(const Variation *variation, int combination, int which)
{
    if (variation->listed)
        return combination;
    for (int i = variation->count - 1; i > which; i--)
        combination /= variation->varied[i].count;
    return combination % variation->varied[which].count;
}

const char *variation_label(const Variation *variation, int combination, int which)
{
    return variation->varied[which].labels[variation_choice(variation, combination, which)];
}

Settings variation_apply(const Variation *variation, int combination, const Settings *base)
{
    if (variation->listed)
        return variation->listed[combination];
    Settings settings = *base;
    for (int i = 0; i < variation->count; i++) {
        const Varied *varied = &variation->varied[i];
        const char *value = varied->values[variation_choice(variation, combination, i)];
        settings_unset(&settings, setting_id(varied->setting));
        settings_set(&settings, setting_id(varied->setting), value, NULL);
    }
    return settings;
}

char *variation_text(const Variation *variation, int combination)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < variation->count; i++) {
        const Setting *setting = variation->varied[i].setting;
        const char *label = variation_label(variation, combination, i);
        /* A list has many penalties that are off, and they are not worth naming. */
        if (!variation->listed || setting->type != TYPE_REAL || !g_str_equal(label, "0"))
            g_string_append_printf(text, "%s%s %s", text->len ? ", " : "", setting->name, label);
    }
    return g_string_free(text, FALSE);
}
