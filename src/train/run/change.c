/* A live change is a new value for a setting or a weight while a run is under way. This file checks
 * a change, records it with its update, and applies it between two updates. */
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

gboolean run_derive_inputs(Problem **problem, const Settings *settings, GError **error)
{
    const char *formulas = settings_formulas(settings);
    if (g_strcmp0(formulas, (*problem)->options.derive) == 0)
        return TRUE;
    Problem *derived = problem_with_derived(*problem, formulas, error);
    if (!derived)
        return FALSE;
    problem_unref(*problem);
    *problem = derived;
    return TRUE;
}

/* An optimizer may need another batch, and brings its own rate unless the user gave one. */
static void follow_optimizer(Settings *settings, Optimizer old, const Run *run)
{
    if (!settings_given(settings, SETTING_RATE))
        settings->rate = defaults_rate_after(&run->start, run->problem, settings->optimizer);
    if (optimizer_table[old].whole_batches)
        settings->batch = settings->batch_set_aside;
    if (optimizer_table[settings->optimizer].whole_batches) {
        settings->batch_set_aside = settings->batch;
        settings->batch = BATCH_ALL;
    }
}

gboolean run_change_settings(Settings *settings, Problem **problem, const Run *run,
                             const Change *change, GError **error)
{
    if (names_weight(change->name)) {
        const Shape shape = settings_shape(settings, *problem);
        WeightEdit edit = {0};
        return parse_weight(change, &shape, &edit, error);
    }
    const SettingId id = change_setting(change);
    if (id < SETTING_COUNT && settings_table[id].change != CHANGE_LIVE)
        return fail_usage(error, "%s cannot change while a run is under way", change->name);
    const Optimizer optimizer = settings->optimizer;
    if (!settings_set_named(settings, change->name, change->value, error))
        return FALSE;
    if (id == SETTING_HIDDEN)
        fit_activations(&settings->activation, settings->hidden.count);
    if (settings->optimizer != optimizer)
        follow_optimizer(settings, optimizer, run);
    return (id != SETTING_ACTIVATION || settings_check_activations(settings, error)) &&
           (id != SETTING_DERIVE || run_derive_inputs(problem, settings, error)) &&
           settings_check_network(settings, *problem, error);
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
    const Rows rows = run_rows(run, SET_TRAIN);
    Random random = random_stream(run->settings.seed, RANDOM_NEW_UNITS, run->applied);
    learner_reshape(run->learner, shape, run->settings.loss, &rows, run->settings.init, &random);
}

/* Gives the network the inputs of another problem. Those that both have keep their weights. */
static void switch_inputs(Run *run, const Problem *problem)
{
    const Problem *old = run->problem;
    const int plain = old->inputs - old->derived;
    g_autofree int *origins = g_new(int, problem->inputs);
    for (int input = 0; input < problem->inputs; input++) {
        origins[input] = input < plain ? input : -1;
        for (int from = plain; input >= plain && from < old->inputs; from++)
            if (g_str_equal(problem->input_names[input], old->input_names[from]))
                origins[input] = from;
    }
    const Rows rows = run_rows(run, SET_TRAIN);
    learner_set_inputs(run->learner, problem->inputs, origins, &rows);
    problem_unref(run->problem);
    run->problem = problem_ref(problem);
}

static void apply_setting(Run *run, Change *change)
{
    g_autofree char *before = settings_get(&run->settings, change_setting(change));
    change->before = text_intern(before);
    const Optimizer old_optimizer = run->settings.optimizer;
    const Shape old_shape = settings_shape(&run->settings, run->problem);
    g_autoptr(Problem) problem = problem_ref(run->problem);
    run_change_settings(&run->settings, &problem, run, change, NULL);
    learner_change_optimizer(run->learner, old_optimizer, run->settings.optimizer);

    const Shape shape = settings_shape(&run->settings, problem);
    const gboolean other_inputs = problem != run->problem;
    if (!other_inputs && memcmp(&shape, &old_shape, sizeof shape) == 0)
        return;
    if (!net_is_finite(run->learner->net))
        run_recover(run);
    if (other_inputs)
        switch_inputs(run, problem);
    else
        reshape(run, &shape);
    shared_net_assign(&run->good, run->learner->net);
    run->good_epoch = run->epoch;
    if (other_inputs)
        run_forget_best(run);
}

SettingId change_setting(const Change *change)
{
    const Setting *setting = setting_find(change->name);
    return setting ? setting_id(setting) : SETTING_COUNT;
}

static gboolean alters_weights(const Change *change)
{
    const SettingId id = change_setting(change);
    return names_weight(change->name) || id == SETTING_HIDDEN || id == SETTING_ACTIVATION ||
           id == SETTING_DERIVE;
}

void run_apply_due(Run *run)
{
    for (; run->applied < run->changes->len; run->applied++) {
        Change *change = &g_array_index(run->changes, Change, run->applied);
        /* An epoch is evaluated before the changes that are made at its end. */
        if (change->update > run->update || (alters_weights(change) && !run_catch_up(run)))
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
    g_autoptr(Problem) problem = problem_ref(run->problem);
    if (!run_change_settings(&trial, &problem, run, &change, error))
        return FALSE;
    if (alters_weights(&change) && !run_catch_up(run))
        return fail_interrupted(error, "interrupted before %s was changed", name);
    g_array_set_size(run->changes, run->applied);
    g_array_append_val(run->changes, change);
    run_apply_due(run);
    return TRUE;
}

gboolean run_would_change(const Run *run, const Settings *wanted, SettingId id)
{
    /* Giving the rate that the run already has stops it from following the optimizer. */
    return !settings_same(&run->settings, wanted, id) ||
           (id == SETTING_RATE && !settings_given(&run->settings, id));
}

gboolean run_change(Run *run, SettingId id, const char *value, GError **error)
{
    Settings trial = run->settings;
    if (!settings_set(&trial, id, value, error))
        return FALSE;
    if (settings_table[id].change == CHANGE_LIMIT) {
        if (!settings_check_network(&trial, run->problem, error))
            return FALSE;
        run->settings = trial;
        return settings_set(&run->start, id, value, error);
    }
    g_autofree char *after = settings_get(&trial, id);
    return !run_would_change(run, &trial, id) || record(run, settings_table[id].name, after, error);
}

gboolean run_set_weight(Run *run, int layer, int unit, int source, double value, GError **error)
{
    g_autofree char *name = g_strdup_printf("w.%d.%d.%d", layer + 1, unit + 1, source);
    return record(run, name, number_exact(value).text, error);
}

gboolean run_begins_with(const Run *run, const GArray *changes, guint count, gint64 update)
{
    if (run->changes->len < count)
        return FALSE;
    for (guint i = 0; i < count; i++) {
        const Change *ours = &g_array_index(run->changes, Change, i);
        const Change *theirs = &g_array_index(changes, Change, i);
        if (ours->update != theirs->update || ours->name != theirs->name ||
            ours->value != theirs->value)
            return FALSE;
    }
    return run->changes->len == count ||
           g_array_index(run->changes, Change, count).update >= update;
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
