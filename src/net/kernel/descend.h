/* backprop_weight_update for whole vectors. */
#pragma once

#include "net/backprop.h"
#include "net/kernel/vector.h"

/* What a pass does to the weights that it reads. */
typedef enum {
    METHOD_HOLD,     /* nothing */
    METHOD_MOMENTUM, /* the usual rule, compiled without a test for any other */
    METHOD_DECAY,    /* the same with L2 */
    METHOD_ANY,
} Method;

INLINE Method method_of(const Descent *descent)
{
    if (descent->optimizer != OPTIMIZER_SGD || descent->has_l1)
        return METHOD_ANY;
    return descent->has_l2 ? METHOD_DECAY : METHOD_MOMENTUM;
}

INLINE Vector adam_change(const Descent *descent, size_t at, Vector gradient)
{
    const Vector mean = multiply_add(splat((float)(1 - ADAM_BETA1)), gradient,
                                     (float)ADAM_BETA1 * load(descent->velocity + at));
    const Vector square = multiply_add((float)(1 - ADAM_BETA2) * gradient, gradient,
                                       (float)ADAM_BETA2 * load(descent->variance + at));
    store(descent->velocity + at, mean);
    store(descent->variance + at, square);
    return -descent->adam_rate * mean / (square_root(square) + descent->adam_epsilon);
}

INLINE Vector any_change(const Descent *descent, size_t at, Vector w, Vector pull)
{
    if (descent->has_l2)
        pull = multiply_add(splat(descent->l2), w, pull);
    if (descent->has_l1)
        pull += only(w > 0, splat(descent->l1)) - only(w < 0, splat(descent->l1));
    if (descent->optimizer == OPTIMIZER_ADAM)
        return adam_change(descent, at, pull);
    const Vector momentum = splat(descent->momentum);
    const Vector velocity = multiply_add(momentum, load(descent->velocity + at), pull);
    store(descent->velocity + at, velocity);
    return descent->optimizer == OPTIMIZER_NESTEROV ? multiply_add(momentum, velocity, pull)
                                                    : velocity;
}

/* Updates the weights at offset `at`, whose pull before penalties is a·b, and returns them. */
INLINE Vector descend(Method method, const Descent *descent, size_t at, Vector a, Vector b)
{
    Vector w = load(descent->weights + at);
    if (method == METHOD_HOLD)
        return w;
    if (method == METHOD_ANY) {
        w += any_change(descent, at, w, a * b);
    } else {
        Vector change = descent->momentum * load(descent->velocity + at);
        if (method == METHOD_DECAY)
            change = multiply_add(splat(descent->l2), w, change);
        change = multiply_add(a, b, change);
        store(descent->velocity + at, change);
        w += change;
    }
    store(descent->weights + at, w);
    return w;
}

INLINE void descend_rows(Method method, Descent descent, size_t offset, PaddedMatrix sums)
{
    for (size_t start = 0; start < sums.rows * sums.stride; start += sums.stride)
        for (size_t at = start; at < start + sums.columns; at += LANES)
            descend(method, &descent, offset + at, load(sums.values + at), splat(descent.gain));
}

FUNCTION void descend_sheet(const Descent *descent, size_t offset, const PaddedMatrix *sums)
{
    if (method_of(descent) == METHOD_MOMENTUM)
        descend_rows(METHOD_MOMENTUM, *descent, offset, *sums);
    else
        descend_rows(METHOD_ANY, *descent, offset, *sums);
}
