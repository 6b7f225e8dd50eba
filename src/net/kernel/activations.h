/* These are the activations of net/activation.h again, written for whole vectors. */
#pragma once

#include "net/kernel/exponential.h"
#include "net/loss.h"

/* Softmax needs the whole layer, so its sums pass through. */
INLINE Vector activate(Activation activation, Vector sum)
{
    switch (activation) {
    case ACTIVATION_SIGMOID:
        return 1 / exp_plus(-1, sum, EXP_LIMIT, 1);
    case ACTIVATION_TANH: {
        const Vector grown = exp_plus(2, sum, 40, -1);
        return grown / (grown + 2);
    }
    case ACTIVATION_RELU:
        return at_least(sum, splat(0));
    case ACTIVATION_LEAKY_RELU:
        return at_least(sum, sum * (float)LEAKY_SLOPE);
    case ACTIVATION_STEP:
        return choose(sum > 0, splat(1), at_least(sum, splat(0)));
    case ACTIVATION_LINEAR:
    case ACTIVATION_SOFTMAX:
        break;
    }
    return sum;
}

INLINE Vector slope(Activation activation, Vector z)
{
    switch (activation) {
    case ACTIVATION_SIGMOID:
    case ACTIVATION_SOFTMAX:
        return z * (1 - z);
    case ACTIVATION_TANH:
        return multiply_add(-z, z, splat(1));
    case ACTIVATION_RELU:
        return only(z > 0, splat(1));
    case ACTIVATION_LEAKY_RELU:
        return choose(z > 0, splat(1), splat((float)LEAKY_SLOPE));
    case ACTIVATION_STEP:
        return splat(0);
    case ACTIVATION_LINEAR:
        break;
    }
    return splat(1);
}

/* An output unit's δ, from its error r − y. `shared` is Σ (r − y)·y over the layer, which only
 * softmax with squared loss needs. */
INLINE Vector output_delta(Activation activation, Loss loss, Vector error, Vector y, Vector shared)
{
    if (output_delta_is_plain(loss, activation))
        return error;
    if (activation == ACTIVATION_SOFTMAX)
        return (error - shared) * y;
    return error * slope(activation, y);
}
