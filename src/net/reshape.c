/* This file changes the hidden layers, or the inputs, of a network that has already learned
 * something. */
#include "net/evaluate.h"

#include <stdlib.h>
#include <string.h>

/* A key press must be answered soon, so large problems are judged on a sample of their rows, and
 * only the most promising units are tried. */
#define SAMPLE_VALUES 4000000 /* inputs and unit outputs held at once */
#define TRIAL_PRODUCTS 2e9    /* weights times rows, over all trials */

#define NEW_UNIT (-1)

typedef struct {
    int unit;
    double mean; /* of its output */
    double cost; /* of losing it */
} UnitCost;

static int cheapest_first(const void *a, const void *b)
{
    const UnitCost *one = a, *other = b;
    const int order = (one->cost > other->cost) - (one->cost < other->cost);
    return order ? order : other->unit - one->unit;
}

/* `count` of the `total` rows, evenly spaced. */
static float *sample_of(const float *values, size_t width, size_t total, size_t count)
{
    float *sample = g_malloc_n(count, width * sizeof(float));
    for (size_t row = 0; row < count; row++)
        memcpy(sample + row * width, values + row * total / count * width, width * sizeof(float));
    return sample;
}

/* Cuts a unit off from the layer above, which gets its mean output as bias instead. */
static void silence(const Layer *above, const UnitCost *candidate)
{
    for (int i = 0; i < above->units; i++) {
        float *v = layer_weight(above, i, candidate->unit + 1);
        above->bias[i] += (float)(*v * candidate->mean);
        *v = 0;
    }
}

/* The first estimate of a unit's cost is how far silencing it moves the sums above. */
static UnitCost estimate(const Layer *above, int unit, const float *outputs, size_t count)
{
    double sum = 0, squares = 0, strength = 0;
    for (size_t row = 0; row < count; row++) {
        const double z = outputs[row * above->inputs + unit];
        sum += z;
        squares += z * z;
    }
    for (int i = 0; i < above->units; i++) {
        const double v = *layer_weight(above, i, unit + 1);
        strength += v * v;
    }
    const double mean = sum / (double)count;
    return (UnitCost){unit, mean, (squares - sum * mean) * strength};
}

/* Every unit of the layer, with the `surplus` that cost least in front. */
static UnitCost *rank_units(const Net *net, int l, int surplus, Loss loss, const Rows *rows)
{
    const size_t units = net->layers[l].units, inputs = net->layers[0].inputs;
    const size_t count = MIN(rows->count, SAMPLE_VALUES / (inputs + units + net_outputs(net)) + 1);
    g_autofree float *x = sample_of(rows->x, inputs, rows->count, count);
    g_autofree float *r = sample_of(rows->r, net_outputs(net), rows->count, count);
    g_autofree float *weights =
        rows->weights ? sample_of(rows->weights, 1, rows->count, count) : NULL;
    g_autofree float *outputs = g_malloc_n(count, units * sizeof(float));
    net_activate(net, l, x, count, outputs);

    UnitCost *candidates = g_new(UnitCost, units);
    for (size_t unit = 0; unit < units; unit++)
        candidates[unit] = estimate(&net->layers[l + 1], (int)unit, outputs, count);
    qsort(candidates, units, sizeof *candidates, cheapest_first);

    const size_t trials = MIN(units, (size_t)TRIAL_PRODUCTS / (net->block_size * (count + 1)));
    if (trials <= (size_t)surplus)
        return candidates;
    g_autoptr(Net) trial = NULL;
    for (UnitCost *candidate = candidates; candidate < candidates + trials; candidate++) {
        net_assign(&trial, net);
        silence(&trial->layers[l + 1], candidate);
        candidate->cost = net_score(trial, loss, &(Rows){x, r, count, weights}).loss;
    }
    qsort(candidates, trials, sizeof *candidates, cheapest_first);
    return candidates;
}

/* For each of the `wanted` units, the old unit that it continues. Silences those that go. */
static int *choose_units(Net *net, int l, int wanted, Loss loss, const Rows *rows)
{
    const int units = net->layers[l].units, surplus = units - wanted;
    g_autofree gboolean *removed = g_new0(gboolean, units);
    if (surplus > 0) {
        g_autofree UnitCost *ranked = rank_units(net, l, surplus, loss, rows);
        for (int i = 0; i < surplus; i++) {
            silence(&net->layers[l + 1], &ranked[i]);
            removed[ranked[i].unit] = TRUE;
        }
    }
    int *origins = g_new(int, wanted);
    for (int unit = 0, old = 0; unit < wanted; unit++, old++) {
        while (old < units && removed[old])
            old++;
        origins[unit] = old < units ? old : NEW_UNIT;
    }
    return origins;
}

static void copy_unit(const Layer *to, int unit, const Layer *from, int origin, const int *sources)
{
    to->bias[unit] = from->bias[origin];
    for (int j = 0; j < to->inputs; j++) {
        const int source = sources ? sources[j] : j;
        *layer_weight(to, unit, j + 1) =
            source == NEW_UNIT ? 0 : *layer_weight(from, origin, source + 1);
    }
}

/* Replaces *net by `fresh`, into which it first copies the units that go on. `origins` has a list
 * for the inputs, and then one for each layer to copy. A NULL list means that nothing moved. */
static void carry_over(Net **net, Net *fresh, const int *const *origins, int layers)
{
    for (int l = 0; l < layers; l++) {
        for (int unit = 0; unit < fresh->layers[l].units; unit++) {
            const int origin = origins[l + 1] ? origins[l + 1][unit] : unit;
            if (origin != NEW_UNIT)
                copy_unit(&fresh->layers[l], unit, &(*net)->layers[l], origin, origins[l]);
        }
    }
    net_free(*net);
    *net = fresh;
}

static void carry_learner_over(Learner *learner, Net *fresh, const int *const *origins, int layers)
{
    carry_over(&learner->velocity, net_zeros_like(fresh), origins, layers);
    if (learner->variance)
        carry_over(&learner->variance, net_zeros_like(fresh), origins, layers);
    carry_over(&learner->net, fresh, origins, layers);
}

void learner_reshape(Learner *learner, const Shape *shape, Loss loss, const Rows *rows, double init,
                     Random *random)
{
    const int depth = learner->net->depth;
    const int shared = depth == shape->depth ? depth : MIN(depth, shape->depth) - 1;
    int *origins[NET_MAX_LAYERS + 1] = {NULL};
    for (int l = 0; l < shared; l++)
        origins[l + 1] = choose_units(learner->net, l, shape->units[l], loss, rows);

    Net *fresh = net_new(shape);
    net_randomize(fresh, init, random);
    carry_learner_over(learner, fresh, (const int *const *)origins, shared);
    for (int l = 0; l < shared; l++)
        g_free(origins[l + 1]);
}

void learner_set_inputs(Learner *learner, int count, const int *origins, const Rows *rows)
{
    const Layer *first = &learner->net->layers[0];
    g_autofree gboolean *stays = g_new0(gboolean, first->inputs);
    for (int j = 0; j < count; j++)
        if (origins[j] != NEW_UNIT)
            stays[origins[j]] = TRUE;
    for (int j = 0; j < first->inputs; j++) {
        if (!stays[j]) {
            const UnitCost input = estimate(first, j, rows->x, rows->count);
            silence(first, &input);
        }
    }
    Shape shape = net_shape(learner->net);
    shape.inputs = count;
    const int *lists[NET_MAX_LAYERS + 1] = {origins};
    carry_learner_over(learner, net_new(&shape), lists, shape.depth);
}
