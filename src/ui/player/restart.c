#include "ui/player/restart.h"

#include "train/settings/defaults.h"

Settings restart_settings(const Run *run)
{
    Settings settings = settings_initial();
    settings_merge(&settings, &run->settings);
    settings_unset(&settings, SETTING_AT);
    if (!settings_same(&run->settings, &run->start, SETTING_HIDDEN) ||
        !settings_same(&run->settings, &run->start, SETTING_DERIVE))
        settings_unset(&settings, SETTING_WEIGHTS);
    return settings;
}

Settings restart_settings_as_shown(const Run *run)
{
    Settings settings = restart_settings(run), shown = run->settings;
    defaults_keep(&shown, run->problem);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (settings_table[id].change != CHANGE_LIVE || (id == SETTING_HIDDEN && settings.weights))
            settings_unset(&shown, id);
    settings_merge(&settings, &shown);
    return settings;
}

static gboolean same_data(const Settings *a, const Settings *b)
{
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const gboolean given = settings_given(a, id);
        if (settings_table[id].change == CHANGE_RESTART &&
            (given != settings_given(b, id) || (given && !settings_same(a, b, id))))
            return FALSE;
    }
    return TRUE;
}

Run *restart_with(const char *source, const Settings *settings, const Problem *problem,
                  const Settings *opened_with, LoadProgress progress, void *context, GError **error)
{
    if (problem && same_data(settings, opened_with))
        return run_new(problem, settings, error);
    g_autoptr(Problem) reopened = run_open_problem(source, settings, progress, context, error);
    return reopened ? run_new(reopened, settings, error) : NULL;
}

Run *restart_again(const Run *run, const char *source, gboolean reseed, LoadProgress progress,
                   void *context, GError **error)
{
    Settings settings = restart_settings_as_shown(run);
    const gboolean same_inputs = settings_same(&run->settings, &run->start, SETTING_DERIVE);
    if (reseed) {
        settings_unset(&settings, SETTING_WEIGHTS);
        g_autofree char *seed = settings_nudged(&settings, SETTING_SEED, 1, 0);
        settings_set(&settings, SETTING_SEED, seed ? seed : "1", NULL);
    } else if (run->settings.weights && same_inputs) {
        settings_set(&settings, SETTING_WEIGHTS, run->settings.weights, NULL);
    }
    if (!reseed && run->start_weights && same_inputs)
        return run_new_from(run->problem, &settings, run->start_weights, error);
    return restart_with(source, &settings, run->problem, &run->settings, progress, context, error);
}
