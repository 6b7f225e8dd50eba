/* This is online training, which makes an update for each example. The update waits for the next
 * example's forward pass, because that has to read the same weights anyway. The padding lanes of
 * every input, output and δ hold zero. */
#pragma once

#include "net/kernel/dropout.h"
#include "net/kernel/layer_scan.h"

#define PREFETCH_ROWS 4
#define PREFETCH_FLOATS 256

/* A layer, ready to be scanned. */
typedef struct {
    LayerScan forward[2], backward; /* examples take turns in two sets of buffers */
    float *deltas;
    size_t units, bias;
    Activation activation;
} OnlineLayer;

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
    const Vector e = only(real, exp_plus(sums - lane_max(choose(real, sums, splat(-INFINITY))), 0));
    return e / lane_sum(e);
}

/* For more units than a vector holds. */
INLINE void softmax_in_place(float *values, size_t units)
{
    Vector largest = load(values), total = {0};
    for (size_t at = LANES; at < units; at += LANES)
        largest = at_least(choose(first_lanes(units - at), load(values + at), largest), largest);
    largest = lane_max(largest);
    for (size_t at = 0; at < units; at += LANES) {
        const Vector e = only(first_lanes(units - at), exp_plus(load(values + at) - largest, 0));
        store(values + at, e);
        total += e;
    }
    total = lane_sum(total);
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
                               const float *end, const float *weight)
{
    const float *y = layer->forward[turn].results;
    Vector shared = {0};
    if (layer->activation == ACTIVATION_SOFTMAX && loss == LOSS_SQUARED) {
        for (size_t at = 0; at < layer->units; at += LANES)
            shared += (load_some(r + at, layer->units - at, end) - load(y + at)) * load(y + at);
        shared = lane_sum(shared);
    }
    for (size_t at = 0; at < layer->units; at += LANES) {
        const Vector target = load_some(r + at, layer->units - at, end);
        const Vector delta = output_delta(layer->activation, loss, target, load(y + at), shared);
        store(layer->deltas + at, weight ? delta * *weight : delta);
    }
}

/* From a layer's deltas to those of the layer below. */
INLINE void backward(const Descent *descent, const OnlineLayer *layer, int turn)
{
    const OnlineLayer *below = layer - 1;
    const float *z = below->forward[turn].results;
    if (below->units <= LANES) {
        const Vector errors = scan_narrow(METHOD_READ_ONLY, descent, &layer->backward);
        store(below->deltas, errors * slope(below->activation, load(z)));
        return;
    }
    scan_wide(METHOD_READ_ONLY, descent, &layer->backward, FALSE);
    for (size_t at = 0; at < below->units; at += LANES)
        store(below->deltas + at,
              load(below->deltas + at) * slope(below->activation, load(z + at)));
}

INLINE void prefetch(const float *row, size_t width)
{
    for (size_t at = 0; at < MIN(width, PREFETCH_FLOATS); at += NET_PADDING)
        __builtin_prefetch(row + at);
    __builtin_prefetch(row + width - 1);
}

INLINE void forward_pass(Method method, const Update *update, const OnlineLayer *layers,
                         const OnlineLayer *last, int turn, const Rule *dropout, size_t row)
{
    for (const OnlineLayer *layer = layers; layer <= last; layer++) {
        forward(method, update, layer, turn);
        if (dropout && layer < last)
            drop_units(dropout, row, (int)(layer - layers), layer->forward[turn].results,
                       layer->units);
    }
}

FUNCTION void forward_only(const Update *update, const OnlineLayer *layers, const OnlineLayer *last,
                           const Rule *dropout, size_t row)
{
    forward_pass(METHOD_READ_ONLY, update, layers, last, 0, dropout, row);
}

FUNCTION void backward_with_dropout(const Descent *descent, const OnlineLayer *layers,
                                    const OnlineLayer *last, int turn, const Rule *rule, size_t row)
{
    for (const OnlineLayer *layer = last; layer > layers; layer--) {
        const OnlineLayer *below = layer - 1;
        scan_wide(METHOD_READ_ONLY, descent, &layer->backward, FALSE);
        for (size_t at = 0; at < below->units; at += LANES) {
            const Bits keys = keys_of_units(rule, row, (int)(below - layers), at);
            const Vector z = load(below->forward[turn].results + at);
            store(below->deltas + at,
                  load(below->deltas + at) * slope_with_dropout(rule, below->activation, keys, z));
        }
    }
}

/* The first example has no update before it, and the last update has no example after it: that
 * pass runs on stale inputs, and its outputs are dropped. */
INLINE void train_rows(Method method, Update update, Learner *learner, const Rule *rule,
                       const Rows *rows, const uint32_t *order, size_t count, float *scratch)
{
    OnlineLayer layers[NET_MAX_LAYERS];
    plan_layers(learner->net, scratch, layers);
    const OnlineLayer *last = &layers[learner->net->depth - 1];
    const size_t inputs = learner->net->layers[0].inputs, outputs = last->units;
    const float *x_end = rows->x + rows->count * inputs, *r_end = rows->r + rows->count * outputs;
    const Rule *dropout = rule->dropout > 0 ? rule : NULL;
    const Update first = update; /* for the passes that only read the weights */
    const gboolean counts_steps = method == METHOD_ANY && optimizer_table[rule->optimizer].variance;

    for (size_t t = 0;; t++) {
        const int turn = t % 2;
        if (t + PREFETCH_ROWS < count) {
            prefetch(rows->x + order[t + PREFETCH_ROWS] * inputs, inputs);
            prefetch(rows->r + order[t + PREFETCH_ROWS] * outputs, outputs);
        }
        const size_t row = order[MIN(t, count - 1)];
        const float *x = rows->x + row * inputs;
        if (layers->forward[turn].dots) { /* which takes its inputs as whole vectors */
            for (size_t at = 0; at < inputs; at += LANES)
                store(scratch + turn * net_padded(inputs) + at,
                      load_some(x + at, inputs - at, x_end));
        } else {
            layers->forward[turn].input = layers->forward[!turn].old_input = x;
        }

        if (t == 0)
            forward_only(&first, layers, last, dropout, row);
        else
            forward_pass(method, &update, layers, last, turn, dropout, row);
        if (counts_steps && t > 0) {
            learner->steps++;
            plan_update(learner, rule, 1, &update);
        }
        if (t == count)
            return;

        find_output_deltas(last, turn, rule->loss, rows->r + row * outputs, r_end,
                           rows->weights ? rows->weights + row : NULL);
        if (dropout)
            backward_with_dropout(&first.weights, layers, last, turn, dropout, row);
        else
            for (const OnlineLayer *layer = last; layer > layers; layer--)
                backward(&update.weights, layer, turn);
    }
}

FUNCTION void train_online(Learner *learner, const Rule *rule, const Rows *rows,
                           const uint32_t *order, size_t count, float *scratch)
{
    Update update;
    plan_update(learner, rule, 1, &update);
    const Method method = method_of(&update.weights);
    if (method == METHOD_MOMENTUM)
        train_rows(METHOD_MOMENTUM, update, learner, rule, rows, order, count, scratch);
    else if (method == METHOD_L2)
        train_rows(METHOD_L2, update, learner, rule, rows, order, count, scratch);
    else
        train_rows(METHOD_ANY, update, learner, rule, rows, order, count, scratch);
}
