/* This file opens the data that the settings ask for, and makes a run at epoch 0 from both. */
#include "train/run/run_private.h"

#include "base/error.h"
#include "train/json/layers.h"
#include "train/settings/defaults.h"
#include "train/settings/shape.h"

#include <string.h>

DataOptions run_data_options(const Settings *settings, LoadProgress progress, void *context)
{
    DataOptions options = settings->data;
    options.derive = settings_formulas(settings);
    options.seed = settings->seed;
    options.has_noise = settings_given(settings, SETTING_NOISE);
    options.file_order = settings->no_shuffle;
    options.progress = progress;
    options.progress_context = context;
    return options;
}

gboolean setting_affects_data(SettingId id)
{
    return settings_table[id].group >= GROUP_DATA || id == SETTING_OUTPUT ||
           id == SETTING_WEIGHTS || id == SETTING_NO_SHUFFLE || id == SETTING_SEED;
}

/* The output units decide how the targets are encoded. */
static gboolean suit_outputs(DataOptions *options, const Settings *settings, GError **error)
{
    Activation output = ACTIVATION_LINEAR;
    if (settings->weights) {
        g_autoptr(Net) net = saved_read_weights(settings->weights, error);
        if (!net)
            return FALSE;
        output = net->layers[net->depth - 1].activation;
        options->one_hot_pair = net_outputs(net) == 2;
    }
    if (settings_given(settings, SETTING_OUTPUT))
        output = settings->output;
    options->one_hot_pair |= output == ACTIVATION_SOFTMAX;
    options->unit_targets = output != ACTIVATION_LINEAR;
    return TRUE;
}

Problem *run_open_problem(const char *source, const Settings *settings, LoadProgress progress,
                          void *context, GError **error)
{
    DataOptions options = run_data_options(settings, progress, context);
    return suit_outputs(&options, settings, error) ? problem_open(source, &options, error) : NULL;
}

Problem *run_problem_like(const Problem *problem, const Settings *settings, GError **error)
{
    DataOptions options = run_data_options(settings, NULL, NULL);
    return suit_outputs(&options, settings, error) ? problem_new(problem->dataset, &options, error)
                                                   : NULL;
}

static Net *starting_net(const Run *run)
{
    const Shape shape = settings_shape(&run->start, run->problem);
    if (run->start_weights) {
        Net *net = net_copy(run->start_weights);
        for (int layer = 0; layer < net->depth; layer++)
            net->layers[layer].activation = shape.activations[layer];
        return net;
    }
    Net *net = net_new(&shape);
    Random random = random_stream(run->start.seed, RANDOM_WEIGHTS, 0);
    net_randomize(net, run->start.init, &random);
    return net;
}

static Run *allocate(const Problem *problem, const Settings *settings, const Net *weights)
{
    Run *run = g_new0(Run, 1);
    run->problem = problem_ref(problem);
    run->start = run->settings = *settings;
    if (weights)
        shared_net_assign(&run->start_weights, weights);
    run->changes = g_array_new(FALSE, FALSE, sizeof(Change));
    run->learner = learner_new(starting_net(run));
    run->order = g_new(uint32_t, problem->sets[SET_TRAIN].count);
    run->history = history_new();
    shared_net_assign(&run->good, run->learner->net);
    run_shuffle(run);
    return run;
}

static IntList list_of(const int *items, int count)
{
    IntList list = {.count = count};
    memcpy(list.items, items, count * sizeof *items);
    return list;
}

static gboolean hidden_disagrees(const Settings *settings, const Net *weights)
{
    const Shape shape = net_shape(weights);
    const Settings theirs = {.hidden = list_of(shape.units, shape.depth - 1)};
    return settings_given(settings, SETTING_HIDDEN) &&
           !settings_same(settings, &theirs, SETTING_HIDDEN);
}

/* Given weights stand in for the network's options, except those that the user gave as well. */
static void fill_from_weights(Settings *settings, const Problem *problem, const Net *weights)
{
    const Shape shape = net_shape(weights);
    const int layers = shape.depth - 1;
    Settings taken = *settings;
    taken.hidden = list_of(shape.units, layers);
    if (!settings_given(settings, SETTING_OUTPUT))
        taken.output = shape.activations[layers];
    for (int layer = 0; layer < layers && !settings_given(settings, SETTING_ACTIVATION); layer++) {
        taken.activation.items[layer] = shape.activations[layer];
        if (layer == 0 || shape.activations[layer] != shape.activations[0])
            taken.activation.count = layer == 0 ? 1 : layers;
    }
    taken.given[SETTING_HIDDEN] = taken.given[SETTING_OUTPUT] = taken.given[SETTING_ACTIVATION] =
        TRUE;
    defaults_fill(&taken, problem);
    memcpy(taken.given, settings->given, sizeof taken.given);
    *settings = taken;
}

Run *run_create(const Problem *data, const Settings *settings, const Net *weights, GError **error)
{
    g_autoptr(Problem) problem = problem_ref(data);
    if (!run_derive_inputs(&problem, settings, error))
        return NULL;
    if (weights && (weights->layers[0].inputs != problem->inputs ||
                    net_outputs(weights) != problem->outputs)) {
        fail_with(error,
                  "the weights are for %d inputs and %d outputs, but %s has %d and %d: check "
                  "--target, --task and --inputs",
                  weights->layers[0].inputs, net_outputs(weights), problem->name, problem->inputs,
                  problem->outputs);
        return NULL;
    }
    Settings start = *settings;
    settings_unset(&start, SETTING_AT);
    if (weights)
        fill_from_weights(&start, problem, weights);
    else
        defaults_fill(&start, problem);
    return settings_check_network(&start, problem, error) ? allocate(problem, &start, weights)
                                                          : NULL;
}

Run *run_new_from(const Problem *problem, const Settings *settings, const Net *weights,
                  GError **error)
{
    g_autoptr(Run) run = run_create(problem, settings, weights, error);
    if (!run)
        return NULL;
    run_begin_curve(run);
    if (weights && hidden_disagrees(settings, weights)) {
        g_autofree char *hidden = settings_get(settings, SETTING_HIDDEN);
        if (!run_change(run, SETTING_HIDDEN, hidden, error))
            return NULL;
    }
    if (settings->at && !run_schedule(run, settings->at, error))
        return NULL;
    return g_steal_pointer(&run);
}

Run *run_new(const Problem *problem, const Settings *settings, GError **error)
{
    g_autoptr(Net) weights =
        settings->weights ? saved_read_weights(settings->weights, error) : NULL;
    if (settings->weights && !weights)
        return NULL;
    if (weights && hidden_disagrees(settings, weights)) {
        g_autofree char *shape = run_shape_text(weights);
        fail_usage(error, "--hidden disagrees with %s, which holds a %s network: leave one out",
                   settings->weights, shape);
        return NULL;
    }
    g_autoptr(Run) run = run_new_from(problem, settings, weights, error);
    return run && settings_check_activations(&run->settings, error) ? g_steal_pointer(&run) : NULL;
}

Run *run_restarted(const Run *run)
{
    g_autoptr(Problem) problem = problem_ref(run->problem);
    run_derive_inputs(&problem, &run->start, NULL);
    Run *again = allocate(problem, &run->start, run->start_weights);
    run_begin_curve(again);
    run_follow(again, run);
    return again;
}
