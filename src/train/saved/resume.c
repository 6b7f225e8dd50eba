/* --load: a saved run, its data found again, and the options given on top of it. */
#include "train/saved/saved_private.h"

#include "base/error.h"
#include "base/text.h"
#include "train/run/run_private.h"

#include <string.h>

/* A file that is not where it was may have been handed in beside the saved run. */
static const char *find_again(const char *name, const char *saved_path)
{
    if (!name || g_file_test(name, G_FILE_TEST_EXISTS))
        return text_intern(name);
    g_autofree char *folder = g_path_get_dirname(saved_path);
    g_autofree char *base = g_path_get_basename(name);
    g_autofree char *beside = g_build_filename(folder, base, NULL);
    return text_intern(g_file_test(beside, G_FILE_TEST_IS_REGULAR) ? beside : name);
}

/* Whether the data's fingerprint would show the effect of another value. */
static gboolean only_reads_data(const Setting *setting)
{
    return (setting->group == GROUP_DATA || setting->group == GROUP_READING) &&
           strcmp(setting->name, "scale") != 0 && strcmp(setting->name, "image") != 0;
}

/* Takes the overrides that say where the data is and how to read it, and refuses those that would
 * make it another run. */
static gboolean override_start(Settings *start, const Settings *overrides, GError **error)
{
    for (const Setting *setting = settings_table; setting < settings_table + SETTING_COUNT;
         setting++) {
        if (setting->change != CHANGE_RESTART || !settings_given(overrides, setting_id(setting)))
            continue;
        g_autofree char *saved = settings_get(start, setting_id(setting));
        g_autofree char *wanted = settings_get(overrides, setting_id(setting));
        if (only_reads_data(setting))
            settings_set(start, setting_id(setting), wanted, NULL);
        else if (strcmp(saved, wanted) != 0)
            return fail_usage(error,
                              "--%s cannot change in a saved run, where it is '%s': to start anew "
                              "from the saved weights, use --weights instead of --load",
                              setting->name, saved);
    }
    return TRUE;
}

/* Scheduled, unlike a change by key, so that the run keeps those that are still to come. */
static gboolean override_one(Run *run, const Settings *overrides, const Setting *setting,
                             GError **error)
{
    if (setting->change > CHANGE_LIMIT || !settings_given(overrides, setting_id(setting)))
        return TRUE;
    g_autofree char *value = settings_get(overrides, setting_id(setting));
    if (setting->change == CHANGE_LIMIT)
        return run_change(run, setting_id(setting), value, error);
    g_autofree char *line =
        g_strdup_printf("%" G_GINT64_FORMAT ":%s=%s", run->update, setting->name, value);
    return settings_same(&run->settings, overrides, setting_id(setting)) ||
           run_schedule(run, line, error);
}

static gboolean override_live(Run *run, const Settings *overrides, GError **error)
{
    /* The optimizer goes first, since it may bring a default rate that --rate must replace. */
    if (!override_one(run, overrides, setting_find("optimizer"), error))
        return FALSE;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (!override_one(run, overrides, &settings_table[id], error))
            return FALSE;
    return !overrides->at || run_schedule(run, overrides->at, error);
}

static const char *data_field(const json_t *file, const char *key)
{
    return json_string_value(json_object_get(json_object_get(file, "data"), key));
}

static gboolean find_data(const char *path, const json_t *file, const char **source,
                          DataOptions *data, GError **error)
{
    const char **names[] = {&data->validation, &data->test, &data->labels, &data->test_labels};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        *names[i] = find_again(*names[i], path);
    if (*source)
        return TRUE;
    *source = find_again(data_field(file, "source"), path);
    return (*source && strcmp(*source, "-") != 0) ||
           fail_usage(error, "%s does not name its data: give DATA as well", path);
}

static gboolean was_trained_on(const json_t *file, const Problem *problem)
{
    g_autofree char *fingerprint = problem_fingerprint(problem);
    return g_strcmp0(fingerprint, data_field(file, "fingerprint")) == 0;
}

static Problem *reopen(const char *path, const json_t *file, const char *source, Settings start,
                       LoadProgress progress, void *context, GError **error)
{
    /* The starting weights are in the saved file, wherever they came from. */
    start.weights = NULL;
    const json_t *layers = json_object_get(file, "layers");
    const json_t *last = json_array_get(layers, json_array_size(layers) - 1);
    start.data.one_hot_pair = json_array_size(json_object_get(last, "bias")) == 2;
    g_autoptr(Problem) problem = run_open_problem(source, &start, progress, context, error);
    if (!problem) {
        g_prefix_error(
            error, "%s needs the data that it was trained on (give DATA if it has moved): ", path);
        return NULL;
    }
    if (was_trained_on(file, problem))
        return g_steal_pointer(&problem);
    /* Release 1.0.0 read those files so, and the run's scores are of the rows as it read them. */
    if (start.data.validation || start.data.test) {
        start.data.lone_points = TRUE;
        g_autoptr(Problem) as_saved = run_open_problem(source, &start, progress, context, NULL);
        if (as_saved && was_trained_on(file, as_saved))
            return g_steal_pointer(&as_saved);
    }
    g_autoptr(Problem) all_folds = problem_fold(problem, 2, -1, NULL); /* the same for any count */
    if (all_folds && was_trained_on(file, all_folds))
        fail_with(error,
                  "%s is the final network of kfold, which has trained on the validation rows too, "
                  "so there is no run to go on with. Use it with predict, or with --weights",
                  path);
    else
        fail_with(error,
                  "%s was trained on different data: the rows, columns or split of %s are not the "
                  "same. To start from its weights on other data, use --weights instead of --load",
                  path, source);
    return NULL;
}

/* Whatever is wrong inside the file is a failure, even where a user typing it would be usage. */
static Run *refuse(const char *path, GError *cause, GError **error)
{
    fail_with(error, "cannot go on from %s: %s", path, cause->message);
    g_error_free(cause);
    return NULL;
}

Run *saved_resume(const char *path, const char **source, const Settings *overrides,
                  LoadProgress progress, void *context, GError **error)
{
    json_auto_t *file = saved_open(path, error);
    if (!file)
        return NULL;
    GError *cause = NULL;
    Settings start;
    g_autoptr(Net) weights = NULL;
    if (!saved_read_start(file, &start, &weights, &cause))
        return refuse(path, cause, error);
    if (!find_data(path, file, source, &start.data, error) ||
        !override_start(&start, overrides, error))
        return NULL;
    g_autoptr(Problem) problem = reopen(path, file, *source, start, progress, context, error);
    if (!problem)
        return NULL;
    g_autoptr(Run) run = run_new_from(problem, &start, weights, &cause);
    if (!run || !saved_read_state(file, run, &cause))
        return refuse(path, cause, error);
    return override_live(run, overrides, error) ? g_steal_pointer(&run) : NULL;
}
