/* Online training. Each example's update waits for the next example's forward pass, which has to
 * read the same weights. Padding lanes hold zero in every input, output and δ. */
#pragma once

#include "net/kernel/activate.h"
#include "net/kernel/layer_scan.h"

#define PREFETCH_ROWS 4
#define PREFETCH_FLOATS 256

/* A layer, ready for its sweeps. */
typedef struct {
    LayerScan forward[2], backward; /* examples take turns in two sets of buffers */
    float *deltas;
    size_t units, bias;
    Activation activation;
} OnlineLayer;

INLINE void plan_stages(const Net *net, float *scratch, OnlineLayer *stages)
{
    size_t width = net_padded(net->layers[0].inputs);
    float *inputs = scratch, *next = scratch + 2 * width;
    for (int l = 0; l < net->depth; l++) {
        const Layer *layer = &net->layers[l];
        const size_t padded = net_padded(layer->units);
        const gboolean line_per_unit = layer->input_stride == 1;
        OnlineLayer *stage = &stages[l];
        stage->deltas = next + 2 * padded;
        stage->units = layer->units;
        stage->bias = layer->bias - net->block;
        stage->activation = layer->activation;
        const LayerScan sweep = {.offset = layer->weights - net->block,
                                 .lines = line_per_unit ? layer->units : layer->inputs,
                                 .length = line_per_unit ? layer->inputs : layer->units,
                                 .stride = MAX(layer->unit_stride, layer->input_stride),
                                 .input = stage->deltas,
                                 .old_deltas = stage->deltas,
                                 .dots = line_per_unit};
        stage->backward = sweep;
        stage->backward.dots = !line_per_unit;
        stage->backward.results = l > 0 ? stages[l - 1].deltas : NULL;
        for (int turn = 0; turn < 2; turn++) {
            stage->forward[turn] = sweep;
            stage->forward[turn].input = inputs + turn * width;
            stage->forward[turn].old_input = inputs + !turn * width;
            stage->forward[turn].results = next + turn * padded;
        }
        inputs = next;
        width = padded;
        next += 3 * padded;
    }
}

/* Up to a vector of the `left` floats at `from`, in an array that stops at `end`. */
INLINE Vector load_some(const float *from, size_t left, const float *end)
{
    if (end - from >= LANES)
        return only(first_lanes(left), load(from));
    Vector v = {0};
    for (size_t lane = 0; lane < left; lane++)
        v = choose(LANE_NUMBERS == (int32_t)lane, splat(from[lane]), v);
    return v;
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
INLINE Vector add_biases(Method method, const Descent *biases, const OnlineLayer *stage, size_t at,
                         Vector sums)
{
    return sums +
           descend(method, biases, stage->bias + at, load(stage->deltas + at), splat(biases->gain));
}

INLINE void forward(Method method, const Update *update, const OnlineLayer *stage, int turn)
{
    const LayerScan *sweep = &stage->forward[turn];
    const Descent weights = update->weights; /* a copy that no store can touch stays in registers */
    if (stage->units <= LANES) {             /* and so do a narrow layer's sums */
        const Vector o =
            add_biases(method, &update->biases, stage, 0, sweep_narrow(method, &weights, sweep));
        store(sweep->results,
              stage->activation == ACTIVATION_SOFTMAX
                  ? softmax_of(o, stage->units)
                  : only(first_lanes(stage->units), activate(stage->activation, o)));
        return;
    }
    sweep_wide(method, &weights, sweep, turn);
    for (size_t at = 0; at < stage->units; at += LANES) {
        const Vector o = add_biases(method, &update->biases, stage, at, load(sweep->results + at));
        store(sweep->results + at,
              only(first_lanes(stage->units - at), activate(stage->activation, o)));
    }
    if (stage->activation == ACTIVATION_SOFTMAX)
        softmax_in_place(sweep->results, stage->units);
}

INLINE void compare(const OnlineLayer *stage, int turn, Loss loss, const float *r, const float *end)
{
    const float *y = stage->forward[turn].results;
    Vector shared = {0};
    if (stage->activation == ACTIVATION_SOFTMAX && loss == LOSS_SQUARED) {
        for (size_t at = 0; at < stage->units; at += LANES)
            shared += (load_some(r + at, stage->units - at, end) - load(y + at)) * load(y + at);
        shared = lane_sum(shared);
    }
    for (size_t at = 0; at < stage->units; at += LANES) {
        const Vector target = load_some(r + at, stage->units - at, end);
        store(stage->deltas + at,
              output_delta(stage->activation, loss, target, load(y + at), shared));
    }
}

/* From a stage's deltas to those of the stage below. */
INLINE void backward(const Descent *descent, const OnlineLayer *stage, int turn)
{
    const OnlineLayer *below = stage - 1;
    const float *z = below->forward[turn].results;
    if (below->units <= LANES) {
        const Vector errors = sweep_narrow(METHOD_HOLD, descent, &stage->backward);
        store(below->deltas, errors * slope(below->activation, load(z)));
        return;
    }
    sweep_wide(METHOD_HOLD, descent, &stage->backward, FALSE);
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

FUNCTION void forward_only(const Learner *learner, const OnlineLayer *stages,
                           const OnlineLayer *last)
{
    const Descent descent = {.weights = learner->net->block};
    for (const OnlineLayer *stage = stages; stage <= last; stage++)
        forward(METHOD_HOLD, &(Update){descent, descent}, stage, 0);
}

/* The first example has no update before it, and the last update has no example after it: that
 * pass runs on stale inputs, and its outputs are dropped. */
INLINE void train_rows(Method method, Learner *learner, const Rule *rule, const Rows *rows,
                       const uint32_t *order, size_t count, float *scratch)
{
    OnlineLayer stages[NET_MAX_LAYERS];
    plan_stages(learner->net, scratch, stages);
    const OnlineLayer *last = &stages[learner->net->depth - 1];
    const size_t inputs = learner->net->layers[0].inputs, outputs = last->units;
    const float *x_end = rows->x + rows->count * inputs, *r_end = rows->r + rows->count * outputs;
    Update update = update_next(learner, rule, 1);

    for (size_t t = 0;; t++) {
        const int turn = t % 2;
        if (t + PREFETCH_ROWS < count) {
            prefetch(rows->x + order[t + PREFETCH_ROWS] * inputs, inputs);
            prefetch(rows->r + order[t + PREFETCH_ROWS] * outputs, outputs);
        }
        const float *x = rows->x + order[MIN(t, count - 1)] * inputs;
        if (stages->forward[turn].dots) { /* which takes its inputs as whole vectors */
            for (size_t at = 0; at < inputs; at += LANES)
                store(scratch + turn * net_padded(inputs) + at,
                      load_some(x + at, inputs - at, x_end));
        } else {
            stages->forward[turn].input = stages->forward[!turn].old_input = x;
        }

        if (t == 0)
            forward_only(learner, stages, last);
        else
            for (const OnlineLayer *stage = stages; stage <= last; stage++)
                forward(method, &update, stage, turn);
        if (method == METHOD_ANY && rule->optimizer == OPTIMIZER_ADAM && t > 0) {
            learner->adam_steps++;
            update = update_next(learner, rule, 1);
        }
        if (t == count)
            return;

        compare(last, turn, rule->loss, rows->r + order[t] * outputs, r_end);
        for (const OnlineLayer *stage = last; stage > stages; stage--)
            backward(&update.weights, stage, turn);
    }
}

FUNCTION void train_online(Learner *learner, const Rule *rule, const Rows *rows,
                           const uint32_t *order, size_t count, float *scratch)
{
    const Update update = update_next(learner, rule, 1);
    const Method method = method_of(&update.weights);
    if (method == METHOD_MOMENTUM)
        train_rows(METHOD_MOMENTUM, learner, rule, rows, order, count, scratch);
    else if (method == METHOD_DECAY)
        train_rows(METHOD_DECAY, learner, rule, rows, order, count, scratch);
    else
        train_rows(METHOD_ANY, learner, rule, rows, order, count, scratch);
}
