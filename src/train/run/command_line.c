#include "train/run/command_line.h"

#include "base/text.h"
#include "data/dataset.h"
#include "train/settings/defaults.h"

#include <string.h>

static void append_option(GString *command, SettingId id, const char *value)
{
    g_string_append_printf(command, " --%s ", settings_table[id].name);
    text_append_shell_word(command, value);
}

static void append_setting(GString *command, const Settings *settings, SettingId id)
{
    g_autofree char *value = settings_get(settings, id);
    if (settings_table[id].type == TYPE_LINES) {
        g_auto(GStrv) lines = g_strsplit_set(value, "\n", -1);
        for (char **line = lines; *line; line++)
            append_option(command, id, *line);
    } else if (settings_table[id].type != TYPE_FLAG) {
        append_option(command, id, value);
    } else if (strcmp(value, "yes") == 0) {
        g_string_append_printf(command, " --%s", settings_table[id].name);
    }
}

static GString *command_of(const Settings *settings, const char *source, gboolean with_limits)
{
    GString *command = g_string_new("mlpscope train ");
    g_autofree char *operand =
        source[0] == '-' && source[1] ? g_strconcat("./", source, NULL) : g_strdup(source);
    text_append_shell_word(command, operand);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const gboolean is_limit =
            settings_table[id].change == CHANGE_LIMIT && id != SETTING_THRESHOLD;
        if (settings_given(settings, id) && (with_limits || !is_limit))
            append_setting(command, settings, id);
    }
    return command;
}

char *repeat_settings(const Settings *settings, const char *source)
{
    return g_string_free(command_of(settings, source, TRUE), FALSE);
}

static void append_change(GString *command, gint64 update, const char *name, const char *value)
{
    g_autofree char *at = change_text((Change){update, name, .value = value});
    append_option(command, SETTING_AT, at);
}

/* A saved run keeps the defaults of its day. The command has to give those that have changed. */
static Settings with_old_defaults(const Run *run)
{
    static const SettingId from_weights[] = {SETTING_HIDDEN, SETTING_ACTIVATION, SETTING_OUTPUT};
    Settings start = run->start;
    for (size_t i = 0; run->start_weights && i < G_N_ELEMENTS(from_weights); i++)
        settings_mark_given(&start, from_weights[i]);
    defaults_keep(&start, run->problem);
    for (size_t i = 0; run->start_weights && i < G_N_ELEMENTS(from_weights); i++)
        start.given[from_weights[i]] = run->start.given[from_weights[i]];
    if (start.data.first_rules && !run->problem->dataset->builtin)
        settings_mark_given(&start, SETTING_OLD_DATA_RULES);
    return start;
}

char *repeat_command(const Run *run, const char *source)
{
    const Settings start = with_old_defaults(run);
    /* A rate that is given no longer follows the optimizer, so the command has to move it. */
    gboolean spell_rate =
        settings_given(&start, SETTING_RATE) && !settings_given(&run->start, SETTING_RATE);
    GString *command = command_of(&start, source, FALSE);
    for (guint i = 0; i < run->applied; i++) {
        const Change *change = &g_array_index(run->changes, Change, i);
        append_change(command, change->update, change->name, change->value);
        spell_rate &= change_setting(change) != SETTING_RATE;
        if (spell_rate && change_setting(change) == SETTING_OPTIMIZER) {
            Settings now = start;
            settings_set(&now, SETTING_OPTIMIZER, change->value, NULL);
            const double rate = defaults_rate_after(&start, run->problem, now.optimizer);
            append_change(command, change->update, settings_table[SETTING_RATE].name,
                          number_exact(rate).text);
        }
    }
    g_string_append_printf(command, " --patience 0 --epochs %" G_GINT64_FORMAT,
                           run->epoch + (run->position > 0));
    if (run->position > 0)
        g_string_append_printf(command, " --updates %" G_GINT64_FORMAT, run->update);
    return g_string_free(command, FALSE);
}
