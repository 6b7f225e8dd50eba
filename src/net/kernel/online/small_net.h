/* This is online training for the networks of a first course: one small hidden layer, and at most
 * four outputs. Their speed is set by the chain of steps from one example to the next, so this code
 * keeps that chain in registers. It gives the same bits as the general code in online.h.
 *
 * Every group of four lanes holds a copy of the outputs, or of their deltas. */
#pragma once

#include "net/kernel/online/one_example.h"

#define SMALL_VECTORS 2 /* of hidden units */
#define SMALL_OUTPUTS 4

/* The latest example, whose update is still due. */
typedef struct {
    const float *x;
    Vector z[SMALL_VECTORS], hidden_deltas[SMALL_VECTORS], output_deltas;
} SmallExample;

/* What stays the same through a call, copied so that no store can change it. */
typedef struct {
    Descent weights, biases;
    Layer hidden, output;
    size_t w, w_bias, v, v_bias; /* offsets in the network's block */
    Loss loss;
} SmallNet;

INLINE gboolean is_small_net(const Net *net)
{
    return net->depth == 2 && net->layers[0].unit_stride == 1 && net->layers[1].input_stride == 1 &&
           net->layers[0].units <= SMALL_VECTORS * LANES && net->layers[1].units <= SMALL_OUTPUTS;
}

INLINE Vector in_all_quads(Vector v)
{
    return SHUFFLE(v, v, IN_QUAD, 0);
}

INLINE Vector of_output(Vector v, int i)
{
    return i == 0   ? SHUFFLE(v, v, OF_OWN_QUAD, 0)
           : i == 1 ? SHUFFLE(v, v, OF_OWN_QUAD, 1)
           : i == 2 ? SHUFFLE(v, v, OF_OWN_QUAD, 2)
                    : SHUFFLE(v, v, OF_OWN_QUAD, 3);
}

INLINE void small_hidden(Method method, int vectors, const SmallNet *net, const SmallExample *old,
                         const float *x, Vector z[SMALL_VECTORS])
{
    Vector sums[SMALL_VECTORS] = {0};
    for (int j = 0; j < net->hidden.inputs; j++) {
        UNROLLED
        for (int k = 0; k < vectors; k++) {
            const Vector w =
                descend(method, &net->weights, net->w + j * net->hidden.input_stride + k * LANES,
                        old->hidden_deltas[k] * net->weights.gain, splat(old->x[j]));
            sums[k] = multiply_add(w, splat(x[j]), sums[k]);
        }
    }
    UNROLLED
    for (int k = 0; k < vectors; k++) {
        const Vector bias = descend(method, &net->biases, net->w_bias + k * LANES,
                                    old->hidden_deltas[k], splat(net->biases.gain));
        z[k] = activate(net->hidden.activation, sums[k] + bias);
    }
}

INLINE Vector small_output_deltas(const SmallNet *net, Vector o, Vector r)
{
    const Mask real = (LANE_NUMBERS & 3) < net->output.units;
    if (net->output.activation != ACTIVATION_SOFTMAX) {
        const Vector y = activate(net->output.activation, o);
        return output_delta(net->output.activation, net->loss, only(real, r - y), y, splat(0));
    }
    Vector largest = choose(real, o, splat(-INFINITY));
    largest = at_least(largest, SWAPPED(largest, 1));
    largest = at_least(largest, SWAPPED(largest, 2));
    const Vector e = only(real, exponential(o - largest)), y = e / quad_sums(e);
    return output_delta(ACTIVATION_SOFTMAX, net->loss, r - y, y, quad_sums((r - y) * y));
}

/* Applies the update that is due for the latest example. Then it takes a row forward and backward,
 * which makes that row the latest. */
INLINE void small_step(Method method, int vectors, const SmallNet *net, SmallExample *latest,
                       const Rows *rows, size_t row)
{
    const int outputs = net->output.units;
    const float *x = rows->x + row * net->hidden.inputs;
    Vector z[SMALL_VECTORS];
    small_hidden(method, vectors, net, latest, x, z);

    PartialSums sums[SMALL_OUTPUTS] = {0};
    UNROLLED
    for (int i = 0; i < SMALL_OUTPUTS; i++) {
        UNROLLED
        for (int k = 0; k < vectors && i < outputs; k++) {
            const Vector v =
                descend(method, &net->weights, net->v + i * net->output.unit_stride + k * LANES,
                        of_output(latest->output_deltas, i) * net->weights.gain,
                        only(first_lanes(net->hidden.units - k * LANES), latest->z[k]));
            sums[i] = sums_multiply_add(sums[i], v, z[k], net->hidden.units - k * LANES);
        }
    }
    const Vector bias =
        descend(method, &net->biases, net->v_bias,
                only(first_lanes(SMALL_OUTPUTS), latest->output_deltas), splat(net->biases.gain));
    const Vector r = load_first(rows->r + row * outputs, outputs);
    latest->output_deltas =
        small_output_deltas(net, four_totals(sums) + in_all_quads(bias), in_all_quads(r));
    if (rows->weights)
        latest->output_deltas *= rows->weights[row];

    UNROLLED
    for (int k = 0; k < vectors; k++) {
        Vector error = {0};
        UNROLLED
        for (int i = 0; i < SMALL_OUTPUTS; i++)
            if (i < outputs)
                error = multiply_add(
                    load(net->output.weights + i * net->output.unit_stride + k * LANES),
                    of_output(latest->output_deltas, i), error);
        latest->hidden_deltas[k] = slope(net->hidden.activation, z[k]) * error;
        latest->z[k] = z[k];
    }
    latest->x = x;
}

/* The last row is taken twice, and the second time only applies its update. */
INLINE void small_rows(int vectors, SmallNet net, Rows rows, const uint32_t *order, size_t count)
{
    SmallExample latest = {.x = rows.x};
    small_step(METHOD_READ_ONLY, vectors, &net, &latest, &rows, order[0]);
    for (size_t t = 1; t <= count; t++) {
        prefetch_ahead(&rows, order + t, count - t, net.hidden.inputs, net.output.units);
        small_step(METHOD_L2, vectors, &net, &latest, &rows, order[MIN(t, count - 1)]);
    }
}

/* For METHOD_L2, and for METHOD_MOMENTUM, which is the same with a penalty of 0. */
FUNCTION void train_small_net(const Update *update, const Net *net, Loss loss, const Rows *rows,
                              const uint32_t *order, size_t count)
{
    const Layer *hidden = &net->layers[0], *output = &net->layers[1];
    const SmallNet small = {update->weights,
                            update->biases,
                            *hidden,
                            *output,
                            hidden->weights - net->block,
                            hidden->bias - net->block,
                            output->weights - net->block,
                            output->bias - net->block,
                            loss};
    if (hidden->units <= LANES)
        small_rows(1, small, *rows, order, count);
    else
        small_rows(SMALL_VECTORS, small, *rows, order, count);
}
