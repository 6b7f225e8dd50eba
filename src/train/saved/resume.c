/* This file carries out --load. It finds a saved run's data again, restores the run, and applies
 * the options that were given on top of it. */
#include "train/saved/saved.h"

#include "base/error.h"
#include "base/text.h"
#include "train/run/run_private.h"
#include "train/saved/state.h"

#include <string.h>

typedef struct {
    const char *path;
    json_t *file;
    const char *source;
    Settings start;
    LoadProgress progress;
    void *context;
    gboolean is_final_of_kfold; /* found out by reopen */
} Loading;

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
static gboolean only_reads_data(SettingId id)
{
    const SettingGroup group = settings_table[id].group;
    return (group == GROUP_DATA || group == GROUP_READING) && id != SETTING_DERIVE &&
           id != SETTING_SCALE && id != SETTING_IMAGE && id != SETTING_DOWNSAMPLE &&
           id != SETTING_LOG_TARGET && id != SETTING_CLASS_WEIGHT && id != SETTING_OLD_DATA_RULES;
}

/* Takes the overrides that say where the data is and how to read it, and refuses those that would
 * make it another run. */
static gboolean override_start(Settings *start, const Settings *overrides, GError **error)
{
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (settings_table[id].change != CHANGE_RESTART || !settings_given(overrides, id))
            continue;
        g_autofree char *saved = settings_get(start, id);
        g_autofree char *wanted = settings_get(overrides, id);
        if (only_reads_data(id))
            settings_set(start, id, wanted, NULL);
        else if (strcmp(saved, wanted) != 0)
            return fail_usage(error,
                              "--%s cannot change in a saved run, where it is '%s': to start anew "
                              "from the saved weights, use --weights instead of --load",
                              settings_table[id].name, saved);
    }
    return TRUE;
}

/* It is scheduled, unlike a change by key, so that the run keeps the changes still to come. */
static gboolean override_one(Run *run, const Settings *overrides, SettingId id, GError **error)
{
    if (!settings_given(overrides, id))
        return TRUE;
    g_autofree char *value = settings_get(overrides, id);
    if (settings_table[id].change == CHANGE_LIMIT)
        return run_change(run, id, value, error);
    if (settings_table[id].change != CHANGE_LIVE || !run_would_change(run, overrides, id))
        return TRUE;
    g_autofree char *line =
        change_text((Change){run->update, settings_table[id].name, .value = value});
    return run_schedule(run, line, error);
}

static gboolean override_live(Run *run, const Settings *overrides, GError **error)
{
    /* The optimizer goes first, since it may bring a default rate that --rate must replace. */
    if (!override_one(run, overrides, SETTING_OPTIMIZER, error))
        return FALSE;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (!override_one(run, overrides, id, error))
            return FALSE;
    return !overrides->at || run_schedule(run, overrides->at, error);
}

static const char *data_field(const json_t *file, const char *key)
{
    return json_string_value(json_object_get(json_object_get(file, "data"), key));
}

/* A name that is not UTF-8 is saved a second time, with its bytes escaped. */
static const char *exact_name(const json_t *file, const char *key, const char *name)
{
    const json_t *escaped = json_object_get(json_object_get(file, "data"), "escaped");
    const char *text = json_string_value(json_object_get(escaped, key));
    g_autofree char *exact = text ? g_uri_unescape_string(text, NULL) : NULL;
    return exact ? text_intern(exact) : name;
}

static gboolean find_data(const char *path, const json_t *file, const char **source,
                          Settings *start, GError **error)
{
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (settings_table[id].type != TYPE_FILE || !settings_given(start, id))
            continue;
        g_autofree char *saved = settings_get(start, id);
        const char *name = exact_name(file, settings_table[id].name, saved);
        settings_set(start, id, id == SETTING_WEIGHTS ? name : find_again(name, path), NULL);
    }
    if (*source)
        return TRUE;
    *source = find_again(exact_name(file, "source", data_field(file, "source")), path);
    return (*source && strcmp(*source, "-") != 0) ||
           fail_usage(error, "%s does not name its data: give DATA as well", path);
}

static gboolean was_trained_on(const json_t *file, const Problem *problem)
{
    g_autofree char *fingerprint = problem_fingerprint(problem);
    return g_strcmp0(fingerprint, data_field(file, "fingerprint")) == 0;
}

/* How the saved run read its data. The starting weights are in the saved file, wherever they came
 * from, and the network says whether two classes had two outputs. */
static Settings reading_settings(const json_t *file, Settings start)
{
    const json_t *layers = json_object_get(file, "layers");
    const json_t *last = json_array_get(layers, json_array_size(layers) - 1);
    start.weights = NULL;
    start.data.one_hot_pair = json_array_size(json_object_get(last, "bias")) == 2;
    return start;
}

static Problem *reopen(Loading *loading, GError **error)
{
    const char *path = loading->path;
    const Settings settings = reading_settings(loading->file, loading->start);
    g_autoptr(Problem) problem =
        run_open_problem(loading->source, &settings, loading->progress, loading->context, error);
    if (problem && was_trained_on(loading->file, problem))
        return g_steal_pointer(&problem);
    /* The rows of the final network are the same for any number of folds. */
    g_autoptr(Problem) all_folds = problem ? problem_fold(problem, 2, -1, NULL) : NULL;
    loading->is_final_of_kfold = all_folds && was_trained_on(loading->file, all_folds);
    if (!problem)
        g_prefix_error(
            error, "%s needs the data that it was trained on (give DATA if it has moved): ", path);
    else if (loading->is_final_of_kfold)
        fail_with(error,
                  "%s is the final network of kfold, which has trained on the validation rows too, "
                  "so there is no run to go on with. Use it with predict, or with --weights",
                  path);
    else
        fail_with(error,
                  "%s was trained on different data: the rows, columns or split of %s are not the "
                  "same. To start from its weights on other data, use --weights instead of --load",
                  path, loading->source);
    return NULL;
}

/* Release 1.1.0, which wrote version 1, misread some files that are now read rightly. A run that it
 * saved from such a file cannot go on, but its weights and curve can still be shown. */
static gboolean may_have_misread(const Loading *loading, const Settings *overrides,
                                 const GError *cause)
{
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (settings_given(overrides, id) && only_reads_data(id) &&
            settings_table[id].type != TYPE_FILE)
            return FALSE;
    return cause->code != MLP_ERROR_INTERRUPTED && !loading->is_final_of_kfold &&
           json_integer_value(json_object_get(loading->file, "version")) == 1;
}

static Problem *reopen_to_look(const Loading *loading)
{
    const Settings settings = reading_settings(loading->file, loading->start);
    const DataOptions options = run_data_options(&settings, loading->progress, loading->context);
    return problem_as_saved(loading->file, loading->source, &options, NULL);
}

static const char *why_sealed(const Loading *loading)
{
    g_autofree char *why = g_strdup_printf(
        "%s cannot go on, because %s now gives other rows than it was trained on. Either the data "
        "has changed, or mlpscope 1.1.0 misread it. The saved weights still work with predict",
        loading->path, loading->source);
    return text_intern(why);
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
    if (!find_data(path, file, source, &start, error) || !override_start(&start, overrides, error))
        return NULL;
    Loading loading = {path, file, *source, start, progress, context, FALSE};
    g_autoptr(GError) fault = NULL;
    g_autoptr(Problem) problem = reopen(&loading, &fault);
    if (!problem && may_have_misread(&loading, overrides, fault))
        problem = reopen_to_look(&loading);
    if (!problem) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return NULL;
    }
    g_autoptr(Run) run = run_create(problem, &start, weights, &cause);
    if (run && fault)
        run->sealed = why_sealed(&loading);
    if (!run || !saved_read_state(file, run, &cause))
        return refuse(path, cause, error);
    return run->sealed || override_live(run, overrides, error) ? g_steal_pointer(&run) : NULL;
}
