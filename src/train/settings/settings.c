#include "train/settings/settings.h"

#include "base/error.h"
#include "train/settings/value.h"

#include <string.h>

const Setting *setting_find(const char *name)
{
    for (size_t i = 0; i < settings_count; i++)
        if (strcmp(settings_table[i].name, name) == 0)
            return &settings_table[i];
    return NULL;
}

static guint64 bit_of(const Setting *setting)
{
    return (guint64)1 << (setting - settings_table);
}

static void *field_of(const Settings *settings, const Setting *setting)
{
    return (char *)settings + setting->offset;
}

static void reset(Settings *settings, const Setting *setting)
{
    memset(field_of(settings, setting), 0, setting_size(setting));
    if (setting->initial)
        setting_parse(setting, setting->initial, field_of(settings, setting), NULL);
    settings->given &= ~bit_of(setting);
}

Settings settings_initial(void)
{
    Settings settings = {0};
    for (size_t i = 0; i < settings_count; i++)
        reset(&settings, &settings_table[i]);
    return settings;
}

gboolean settings_given(const Settings *settings, const char *name)
{
    return (settings->given & bit_of(setting_find(name))) != 0;
}

void settings_mark_given(Settings *settings, const char *name)
{
    settings->given |= bit_of(setting_find(name));
}

gboolean settings_set(Settings *settings, const char *name, const char *text, GError **error)
{
    const Setting *setting = setting_find(name);
    if (!setting)
        return fail_usage(error, "there is no setting named '%s'", name);
    if (!setting_parse(setting, text, field_of(settings, setting), error))
        return FALSE;
    settings->given |= bit_of(setting);
    return TRUE;
}

char *settings_get(const Settings *settings, const char *name)
{
    const Setting *setting = setting_find(name);
    /* Zero is a noise that can be given; until then each generator has its own. */
    if (setting->offset == offsetof(Settings, data.noise) && !settings_given(settings, name))
        return g_strdup("");
    return setting_format(setting, field_of(settings, setting));
}

gboolean settings_same(const Settings *a, const Settings *b, const char *name)
{
    g_autofree char *first = settings_get(a, name);
    g_autofree char *second = settings_get(b, name);
    return strcmp(first, second) == 0;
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

void settings_unset(Settings *settings, const char *name)
{
    reset(settings, setting_find(name));
}

void settings_merge(Settings *settings, const Settings *overrides)
{
    for (const Setting *setting = settings_table; setting < settings_table + settings_count;
         setting++)
        if (overrides->given & bit_of(setting))
            memcpy(field_of(settings, setting), field_of(overrides, setting),
                   setting_size(setting));
    settings->given |= overrides->given;
}
