/* Live changes: checked, recorded with their update, and applied between two updates. */
#include "train/run/run_private.h"

#include "base/error.h"
#include "base/text.h"
#include "train/settings/defaults.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct {
    int layer, unit, source;
    float value;
} WeightEdit;

static gboolean names_weight(const char *name)
{
    return g_str_has_prefix(name, "w.");
}

static gboolean read_index(const char *text, int min, int max, int *index)
{
    gint64 value = 0;
    const gboolean valid = g_ascii_string_to_signed(text, 10, min, max, &value, NULL);
    *index = (int)value - min;
    return valid;
}

static gboolean parse_weight(const Change *change, const Shape *shape, WeightEdit *edit,
                             GError **error)
{
    g_auto(GStrv) parts = g_strsplit(change->name, ".", -1);
    if (g_strv_length(parts) != 4 || !read_index(parts[1], 1, shape->depth, &edit->layer) ||
        !read_index(parts[2], 1, shape->units[edit->layer], &edit->unit) ||
        !read_index(parts[3], 0, edit->layer ? shape->units[edit->layer - 1] : shape->inputs,
                    &edit->source))
        return fail_usage(error, "the network has no weight %s: write w.LAYER.UNIT.SOURCE",
                          change->name);
    char *end;
    const double value = g_ascii_strtod(change->value, &end);
    if (end == change->value || *end || !(fabs(value) <= FLT_MAX))
        return fail_usage(error, "a weight is a number, not '%s'", change->value);
    edit->value = (float)value;
    return TRUE;
}

/* A list of activations follows the hidden layers: a new layer is like the last. */
static void fit_activations(IntList *activations, int layers)
{
    if (activations->count <= 1)
        return;
    for (int layer = activations->count; layer < layers; layer++)
        activations->items[layer] = activations->items[layer - 1];
    activations->count = MAX(layers, 1);
}

/* Makes the change in the settings alone, which also checks it. */
static gboolean change_settings(Settings *settings, const Run *run, const Change *change,
                                GError **error)
{
    const Problem *problem = run->problem;
    if (names_weight(change->name)) {
        const Shape shape = run_shape_of(settings, problem);
        WeightEdit edit = {0};
        return parse_weight(change, &shape, &edit, error);
    }
    const Setting *setting = setting_find(change->name);
    if (setting && setting->change != CHANGE_LIVE)
        return fail_usage(error, "%s cannot change while a run is under way", change->name);
    const Optimizer optimizer = settings->optimizer;
    if (!settings_set_named(settings, change->name, change->value, error))
        return FALSE;
    if (strcmp(change->name, "hidden") == 0)
        fit_activations(&settings->activation, settings->hidden.count);
    if (strcmp(change->name, "activation") == 0 && !settings_check_activations(settings, error))
        return FALSE;
    if (settings->optimizer != optimizer && !settings_given(settings, SETTING_RATE))
        settings->rate = defaults_rate_after(&run->start, problem, settings->optimizer);
    return run_check_settings(settings, problem, error);
}

static void apply_weight(Run *run, Change *change)
{
    const Shape shape = net_shape(run->learner->net);
    WeightEdit edit = {0};
    parse_weight(change, &shape, &edit, NULL);
    float *weight = layer_weight(&run->learner->net->layers[edit.layer], edit.unit, edit.source);
    change->before = text_intern(number_short(*weight, 3).text);
    *weight = edit.value;
}

static void reshape(Run *run, const Shape *shape)
{
    if (!net_is_finite(run->learner->net))
        run_recover(run);
    const Rows rows = run_rows(run, SET_TRAIN);
    Random random = random_stream(run->settings.seed, RANDOM_NEW_UNITS, run->applied);
    learner_reshape(run->learner, shape, run->settings.loss, &rows, run->settings.init, &random);
    net_assign(&run->good, run->learner->net);
    run->good_epoch = run->epoch;
}

static void apply_setting(Run *run, Change *change)
{
    g_autofree char *before = settings_get(&run->settings, setting_id(setting_find(change->name)));
    change->before = text_intern(before);
    const gboolean was_adam = run->settings.optimizer == OPTIMIZER_ADAM;
    const Shape old_shape = run_shape_of(&run->settings, run->problem);
    change_settings(&run->settings, run, change, NULL);

    if (was_adam != (run->settings.optimizer == OPTIMIZER_ADAM))
        learner_forget(run->learner);
    const Shape shape = run_shape_of(&run->settings, run->problem);
    if (memcmp(&shape, &old_shape, sizeof shape) != 0)
        reshape(run, &shape);
}

void run_apply_due(Run *run)
{
    for (; run->applied < run->changes->len; run->applied++) {
        Change *change = &g_array_index(run->changes, Change, run->applied);
        if (change->update > run->update)
            break;
        change->epoch = run_progress(run);
        (names_weight(change->name) ? apply_weight : apply_setting)(run, change);
    }
}

static gboolean record(Run *run, const char *name, const char *value, GError **error)
{
    const Change change = {
        .update = run->update, .name = text_intern(name), .value = text_intern(value)};
    Settings trial = run->settings;
    if (!change_settings(&trial, run, &change, error))
        return FALSE;
    g_array_set_size(run->changes, run->applied);
    g_array_append_val(run->changes, change);
    run_apply_due(run);
    return TRUE;
}

gboolean run_change(Run *run, SettingId id, const char *value, GError **error)
{
    Settings trial = run->settings;
    if (!settings_set(&trial, id, value, error))
        return FALSE;
    if (settings_table[id].change == CHANGE_LIMIT) {
        run->settings = trial;
        return settings_set(&run->start, id, value, error);
    }
    g_autofree char *after = settings_get(&trial, id);
    return settings_same(&run->settings, &trial, id) ||
           record(run, settings_table[id].name, after, error);
}

gboolean run_set_weight(Run *run, int layer, int unit, int source, double value, GError **error)
{
    g_autofree char *name = g_strdup_printf("w.%d.%d.%d", layer + 1, unit + 1, source);
    return record(run, name, number_exact(value).text, error);
}

static gboolean parse_change(const char *line, Change *change, GError **error)
{
    g_auto(GStrv) parts = g_strsplit_set(line, ":=", 3);
    if (g_strv_length(parts) != 3 ||
        !g_ascii_string_to_signed(parts[0], 10, 0, G_MAXINT64, &change->update, NULL))
        return fail_usage(error, "--at takes UPDATE:NAME=VALUE, such as 500:rate=0.01, not '%s'",
                          line);
    change->name = text_intern(parts[1]);
    change->value = text_intern(parts[2]);
    return TRUE;
}

static int by_update(const void *a, const void *b)
{
    const gint64 first = ((const Change *)a)->update, second = ((const Change *)b)->update;
    return (first > second) - (first < second);
}

/* Makes these the run's changes, if those still to come can all be made. */
static gboolean adopt_changes(Run *run, GArray *changes, GError **error)
{
    Settings trial = run->settings;
    for (guint i = run->applied; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        if (!change_settings(&trial, run, change, error)) {
            g_prefix_error(error, "the change at update %s: ", number_grouped(change->update).text);
            return FALSE;
        }
    }
    g_array_unref(run->changes);
    run->changes = g_array_ref(changes);
    return TRUE;
}

gboolean run_schedule(Run *run, const char *lines, GError **error)
{
    g_autoptr(GArray) changes = g_array_copy(run->changes);
    g_auto(GStrv) split = g_strsplit(*lines ? lines : " ", "\n", -1);
    for (char **line = split; *line; line++) {
        Change change = {0};
        if (!parse_change(*line, &change, error))
            return FALSE;
        if (change.update < run->update)
            return fail_usage(error, "--at %s is in the past: the run has made %s updates", *line,
                              number_grouped(run->update).text);
        g_array_append_val(changes, change);
    }
    g_array_sort(changes, by_update); /* stable */

    if (!adopt_changes(run, changes, error))
        return FALSE;
    run_apply_due(run);
    return TRUE;
}

gboolean run_restore_changes(Run *run, GArray *changes, GError **error)
{
    run->settings = run->start;
    for (run->applied = 0; run->applied < changes->len; run->applied++) {
        const Change *change = &g_array_index(changes, Change, run->applied);
        if (change->update > run->update)
            break;
        if (!change_settings(&run->settings, run, change, error))
            return FALSE;
    }
    return adopt_changes(run, changes, error);
}

void run_follow(Run *run, const Run *later)
{
    g_array_unref(run->changes);
    run->changes = g_array_copy(later->changes);
    Settings limits = later->settings;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (settings_table[id].change != CHANGE_LIMIT)
            settings_unset(&limits, id);
    settings_merge(&run->start, &limits);
    settings_merge(&run->settings, &limits);
    run_apply_due(run);
}
