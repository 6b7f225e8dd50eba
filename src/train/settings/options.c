#include "train/settings/options.h"

#include "train/settings/value.h"

const Setting *flag_at(size_t index)
{
    return index < SETTING_COUNT ? &settings_table[index] : &options_table[index - SETTING_COUNT];
}

static gboolean parse(Options *options, OptionId id, const char *text, GError **error)
{
    const Setting *option = &options_table[id];
    return setting_parse(option, text, (char *)options + option->offset, error);
}

Options options_initial(void)
{
    Options options = {.settings = settings_initial()};
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (options_table[id].initial)
            parse(&options, id, options_table[id].initial, NULL);
    return options;
}

gboolean options_set(Options *options, OptionId id, const char *text, GError **error)
{
    if (!parse(options, id, text, error))
        return FALSE;
    options->given[id] = TRUE;
    return TRUE;
}

gboolean options_set_named(Options *options, const char *name, const char *text, GError **error)
{
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (g_str_equal(options_table[id].name, name))
            return options_set(options, id, text, error);
    return settings_set_named(&options->settings, name, text, error);
}
