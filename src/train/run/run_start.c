/* From settings and data to a run at epoch 0. */
#include "train/run/run_private.h"

#include "base/error.h"
#include "train/saved/saved.h"
#include "train/settings/defaults.h"

#include <string.h>

DataOptions run_data_options(const Settings *settings, LoadProgress progress, void *context)
{
    DataOptions options = settings->data;
    options.seed = settings->seed;
    options.has_noise = settings_given(settings, SETTING_NOISE);
    options.file_order = settings->no_shuffle;
    options.progress = progress;
    options.progress_context = context;
    return options;
}

Problem *run_open_problem(const char *source, const Settings *settings, LoadProgress progress,
                          void *context, GError **error)
{
    DataOptions options = run_data_options(settings, progress, context);
    Activation output = ACTIVATION_LINEAR;
    if (settings->weights) {
        g_autoptr(Net) net = saved_read_weights(settings->weights, error);
        if (!net)
            return NULL;
        output = net->layers[net->depth - 1].activation;
        options.one_hot_pair = net_outputs(net) == 2;
    }
    if (settings_given(settings, SETTING_OUTPUT))
        output = settings->output;
    options.one_hot_pair |= output == ACTIVATION_SOFTMAX;
    options.unit_targets = output != ACTIVATION_LINEAR;
    return problem_open(source, &options, error);
}

Shape run_shape_of(const Settings *settings, const Problem *problem)
{
    const IntList *activations = &settings->activation;
    Shape shape = {.inputs = problem->inputs, .depth = settings->hidden.count + 1};
    for (int layer = 0; layer < settings->hidden.count; layer++) {
        shape.units[layer] = settings->hidden.items[layer];
        shape.activations[layer] = activations->items[MIN(layer, activations->count - 1)];
    }
    shape.units[shape.depth - 1] = problem->outputs;
    shape.activations[shape.depth - 1] = settings->output;
    return shape;
}

static gboolean targets_are_probabilities(const Problem *problem)
{
    const Examples *examples = &problem->sets[SET_TRAIN];
    for (size_t i = 0; i < examples->count * problem->outputs; i++)
        if (examples->r[i] < 0 || examples->r[i] > 1)
            return FALSE;
    return TRUE;
}

gboolean run_check_settings(const Settings *settings, const Problem *problem, GError **error)
{
    const Activation output = settings->output;
    if (output == ACTIVATION_SOFTMAX && problem->outputs == 1)
        return fail_usage(error, "softmax over one output is always 1: use --output linear");
    if (settings->loss == LOSS_CROSS_ENTROPY) {
        if (output != ACTIVATION_SIGMOID && output != ACTIVATION_SOFTMAX)
            return fail_usage(error,
                              "cross-entropy needs probabilities, which %s outputs are not: use "
                              "--loss squared, or --output sigmoid or softmax",
                              activation_names[output]);
        if (problem->task == TASK_REGRESSION && !targets_are_probabilities(problem))
            return fail_usage(error, "cross-entropy needs targets from 0 to 1: use --loss squared");
    }
    const Shape shape = run_shape_of(settings, problem);
    return shape_check(&shape, error);
}

static Net *starting_net(const Run *run)
{
    const Shape shape = run_shape_of(&run->start, run->problem);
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

static Run *begin(const Problem *problem, const Settings *settings, const Net *weights)
{
    Run *run = g_new0(Run, 1);
    run->problem = problem_ref(problem);
    run->start = run->settings = *settings;
    run->start_weights = weights ? net_copy(weights) : NULL;
    run->changes = g_array_new(FALSE, FALSE, sizeof(Change));
    run->learner = learner_new(starting_net(run));
    run->order = g_new(uint32_t, problem->sets[SET_TRAIN].count);
    run->history = history_new();
    run->good = net_copy(run->learner->net);
    run_shuffle(run);
    run_evaluate(run);
    return run;
}

static IntList hidden_sizes(const Net *net)
{
    IntList sizes = {.count = net->depth - 1};
    for (int layer = 0; layer < sizes.count; layer++)
        sizes.items[layer] = net->layers[layer].units;
    return sizes;
}

static gboolean hidden_disagrees(const Settings *settings, const Net *weights)
{
    const IntList sizes = hidden_sizes(weights);
    return settings_given(settings, SETTING_HIDDEN) &&
           (settings->hidden.count != sizes.count ||
            memcmp(settings->hidden.items, sizes.items, sizes.count * sizeof(int)) != 0);
}

/* Given weights stand in for the network's options, except those that the user gave as well. */
static void fill_from_weights(Settings *settings, const Problem *problem, const Net *weights)
{
    Settings taken = *settings;
    settings_mark_given(&taken, SETTING_HIDDEN);
    taken.hidden = hidden_sizes(weights);
    if (!settings_given(settings, SETTING_OUTPUT))
        settings_set(&taken, SETTING_OUTPUT,
                     activation_names[weights->layers[weights->depth - 1].activation], NULL);
    if (!settings_given(settings, SETTING_ACTIVATION) && weights->depth > 1) {
        settings_set(&taken, SETTING_ACTIVATION, activation_names[weights->layers[0].activation],
                     NULL);
        for (int layer = 1; layer < weights->depth - 1; layer++) {
            taken.activation.items[layer] = weights->layers[layer].activation;
            if (weights->layers[layer].activation != weights->layers[layer - 1].activation)
                taken.activation.count = weights->depth - 1;
        }
    }
    defaults_fill(&taken, problem);
    memcpy(taken.given, settings->given, sizeof taken.given);
    *settings = taken;
}

Run *run_new_from(const Problem *problem, const Settings *settings, const Net *weights,
                  GError **error)
{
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
    if (!run_check_settings(&start, problem, error))
        return NULL;

    g_autoptr(Run) run = begin(problem, &start, weights);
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
    Run *again = begin(run->problem, &run->start, run->start_weights);
    run_follow(again, run);
    return again;
}
