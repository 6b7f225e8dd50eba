/* These are the forward and the backward pass of a single example, with a unit in each lane. The
 * padding lanes of every input, output and δ hold zero. An argument named `dropout` is the rule if
 * that drops units, and otherwise NULL. */
#pragma once

#include "net/kernel/copy.h"
#include "net/kernel/dropout.h"
#include "net/kernel/online/layer_scan.h"

#define PREFETCH_ROWS 4
#define PREFETCH_FLOATS 256

/* A layer, ready to be scanned. */
typedef struct {
    LayerScan forward[2], backward; /* examples take turns in two sets of buffers */
    float *deltas;
    size_t units, bias;
    int number;
    Activation activation;
} OnlineLayer;

/* A layer needs two examples' outputs and one example's deltas. The inputs come before those. */
INLINE size_t online_scratch_size(const Net *net)
{
    size_t size = 2 * net_padded(net->layers[0].inputs);
    for (int l = 0; l < net->depth; l++)
        size += 3 * net_padded(net->layers[l].units);
    return size;
}

INLINE void plan_layers(const Net *net, float *scratch, OnlineLayer *layers)
{
    size_t width = net_padded(net->layers[0].inputs);
    float *inputs = scratch, *next = scratch + 2 * width;
    for (int l = 0; l < net->depth; l++) {
        const Layer *from = &net->layers[l];
        const size_t padded = net_padded(from->units);
        const gboolean line_per_unit = from->input_stride == 1;
        OnlineLayer *layer = &layers[l];
        layer->deltas = next + 2 * padded;
        layer->number = l;
        layer->units = from->units;
        layer->bias = from->bias - net->block;
        layer->activation = from->activation;
        const LayerScan scan = {.offset = from->weights - net->block,
                                .lines = line_per_unit ? from->units : from->inputs,
                                .length = line_per_unit ? from->inputs : from->units,
                                .stride = MAX(from->unit_stride, from->input_stride),
                                .input = layer->deltas,
                                .old_deltas = layer->deltas,
                                .dots = line_per_unit};
        layer->backward = scan;
        layer->backward.dots = !line_per_unit;
        layer->backward.results = l > 0 ? layers[l - 1].deltas : NULL;
        for (int turn = 0; turn < 2; turn++) {
            layer->forward[turn] = scan;
            layer->forward[turn].input = inputs + turn * width;
            layer->forward[turn].old_input = inputs + !turn * width;
            layer->forward[turn].results = next + turn * padded;
        }
        inputs = next;
        width = padded;
        next += 3 * padded;
    }
}

INLINE Vector softmax_of(Vector sums, size_t units)
{
    const Mask real = first_lanes(units);
    const Vector e = only(real, exponential(sums - lane_max(choose(real, sums, splat(-INFINITY)))));
    return e / sums_total(sums_add((PartialSums){0}, e));
}

/* For more units than a vector holds. */
INLINE void softmax_in_place(float *values, size_t units)
{
    Vector largest = load(values);
    PartialSums sums = {0};
    for (size_t at = LANES; at < units; at += LANES)
        largest = at_least(choose(first_lanes(units - at), load(values + at), largest), largest);
    largest = lane_max(largest);
    for (size_t at = 0; at < units; at += LANES) {
        const Vector e = only(first_lanes(units - at), exponential(load(values + at) - largest));
        store(values + at, e);
        sums = sums_add(sums, e);
    }
    const Vector total = sums_total(sums);
    for (size_t at = 0; at < units; at += LANES)
        store(values + at, load(values + at) / total);
}

/* Updates a vector of biases and adds them to their sums. */
INLINE Vector add_biases(Method method, const Descent *biases, const OnlineLayer *layer, size_t at,
                         Vector sums)
{
    return sums +
           descend(method, biases, layer->bias + at, load(layer->deltas + at), splat(biases->gain));
}

INLINE void forward(Method method, const Update *update, const OnlineLayer *layer, int turn)
{
    const LayerScan *scan = &layer->forward[turn];
    const Descent weights = update->weights; /* a copy that no store can touch stays in registers */
    if (layer->units <= LANES) {             /* and so do a narrow layer's sums */
        const Vector o =
            add_biases(method, &update->biases, layer, 0, scan_narrow(method, &weights, scan));
        store(scan->results, layer->activation == ACTIVATION_SOFTMAX
                                 ? softmax_of(o, layer->units)
                                 : only(first_lanes(layer->units), activate(layer->activation, o)));
        return;
    }
    scan_wide(method, &weights, scan, turn);
    for (size_t at = 0; at < layer->units; at += LANES) {
        const Vector o = add_biases(method, &update->biases, layer, at, load(scan->results + at));
        store(scan->results + at,
              only(first_lanes(layer->units - at), activate(layer->activation, o)));
    }
    if (layer->activation == ACTIVATION_SOFTMAX)
        softmax_in_place(scan->results, layer->units);
}

INLINE void find_output_deltas(const OnlineLayer *layer, int turn, Loss loss, const float *r,
                               const float *weight)
{
    const float *y = layer->forward[turn].results;
    Vector shared = {0};
    if (layer->activation == ACTIVATION_SOFTMAX && loss == LOSS_SQUARED) {
        PartialSums sums = {0};
        for (size_t at = 0; at < layer->units; at += LANES)
            sums = sums_add(sums,
                            (load_first(r + at, layer->units - at) - load(y + at)) * load(y + at));
        shared = sums_total(sums);
    }
    for (size_t at = 0; at < layer->units; at += LANES) {
        const Vector target = load_first(r + at, layer->units - at);
        const Vector delta =
            output_delta(layer->activation, loss, target - load(y + at), load(y + at), shared);
        store(layer->deltas + at, weight ? delta * *weight : delta);
    }
}

/* A vector of hidden deltas, from their Σ δ·v. */
INLINE void store_deltas(const OnlineLayer *layer, int turn, size_t at, Vector errors,
                         const Rule *dropout, size_t row)
{
    const Vector z = load(layer->forward[turn].results + at);
    if (G_UNLIKELY(dropout))
        errors *= slope_with_dropout(dropout, layer->activation,
                                     keys_of_units(dropout, row, layer->number, at), z);
    else
        errors *= slope(layer->activation, z);
    store(layer->deltas + at, errors);
}

/* From a layer's deltas to those of the layer below. */
INLINE void backward(const Descent *descent, const OnlineLayer *layer, int turn,
                     const Rule *dropout, size_t row)
{
    const OnlineLayer *below = layer - 1;
    if (below->units <= LANES) {
        store_deltas(below, turn, 0, scan_narrow(METHOD_READ_ONLY, descent, &layer->backward),
                     dropout, row);
        return;
    }
    scan_wide(METHOD_READ_ONLY, descent, &layer->backward, FALSE);
    for (size_t at = 0; at < below->units; at += LANES)
        store_deltas(below, turn, at, load(below->deltas + at), dropout, row);
}

INLINE void forward_pass(Method method, const Update *update, const OnlineLayer *layers,
                         const OnlineLayer *last, int turn, const Rule *dropout, size_t row)
{
    for (const OnlineLayer *layer = layers; layer <= last; layer++) {
        forward(method, update, layer, turn);
        if (G_UNLIKELY(dropout) && layer < last)
            drop_units(dropout, row, layer->number, layer->forward[turn].results, layer->units);
    }
}

FUNCTION void forward_only(const Net *net, const OnlineLayer *layers, const OnlineLayer *last,
                           const Rule *dropout, size_t row)
{
    const Descent weights = {.weights = net->block};
    forward_pass(METHOD_READ_ONLY, &(Update){weights, weights}, layers, last, 0, dropout, row);
}

INLINE void backward_pass(const Net *net, const OnlineLayer *layers, const OnlineLayer *last,
                          int turn, const Rule *rule, const Rows *rows, size_t row)
{
    find_output_deltas(last, turn, rule->loss, rows->r + row * last->units,
                       rows->weights ? rows->weights + row : NULL);
    const Rule *dropout = rule->dropout > 0 ? rule : NULL;
    for (const OnlineLayer *layer = last; layer > layers; layer--)
        backward(&(Descent){.weights = net->block}, layer, turn, dropout, row);
}

INLINE void prefetch_row(const float *row, size_t width)
{
    prefetch(row, MIN(width, PREFETCH_FLOATS));
    __builtin_prefetch(row + width - 1);
}

/* Rows come in a shuffled order, so the processor must be told which one is needed soon. */
INLINE void prefetch_ahead(const Rows *rows, const uint32_t *order, size_t left, size_t inputs,
                           size_t outputs)
{
    if (left <= PREFETCH_ROWS)
        return;
    prefetch_row(rows->x + order[PREFETCH_ROWS] * inputs, inputs);
    prefetch_row(rows->r + order[PREFETCH_ROWS] * outputs, outputs);
}
