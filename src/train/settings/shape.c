#include "train/settings/shape.h"

#include "base/error.h"

Shape settings_shape(const Settings *settings, const Problem *problem)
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

gboolean settings_check_network(const Settings *settings, const Problem *problem, GError **error)
{
    const Activation output = settings->output;
    if (output == ACTIVATION_SOFTMAX && problem->outputs == 1)
        return fail_usage(error, "softmax over one output is always 1: use --output linear");
    if (optimizer_table[settings->optimizer].whole_batches && settings->batch != BATCH_ALL)
        return fail_usage(error, "%s learns from all the rows at once, so its batch must be all",
                          optimizer_names[settings->optimizer]);
    if (settings->threshold != DEFAULT_THRESHOLD && problem->class_count != 2)
        return fail_usage(
            error, "--threshold chooses between two classes, and %s does not have exactly two",
            problem->name);
    if (settings->loss == LOSS_CROSS_ENTROPY) {
        if (!activation_table[output].is_probability)
            return fail_usage(error,
                              "cross-entropy needs probabilities, which %s outputs are not: use "
                              "--loss squared, or --output sigmoid or softmax",
                              activation_names[output]);
        if (problem->task == TASK_REGRESSION && !targets_are_probabilities(problem))
            return fail_usage(error, "cross-entropy needs targets from 0 to 1: use --loss squared");
    }
    const Shape shape = settings_shape(settings, problem);
    return shape_check(&shape, error);
}

size_t settings_batch_size(const Settings *settings, const Problem *problem)
{
    const size_t rows = problem->sets[SET_TRAIN].count;
    return settings->batch == BATCH_ALL ? rows : MIN((size_t)settings->batch, rows);
}

gboolean same_sizes(const Shape *a, const Shape *b)
{
    return a->inputs == b->inputs && a->depth == b->depth &&
           memcmp(a->units, b->units, a->depth * sizeof *a->units) == 0;
}
