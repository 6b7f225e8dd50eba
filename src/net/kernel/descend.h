/* This file updates a vector of weights: it adds the penalties to their gradient, and applies the
 * optimizer's rule. It is backprop_weight_update for whole vectors. */
#pragma once

#include "net/kernel/optimizers.h"

/* Runs the next statement once, with `known` equal to the optimizer. The compiler makes a copy of
 * the statement for each optimizer, so that the loops in it need not ask which one it is. */
#define WITH_KNOWN(optimizer) \
    UNROLLED for (Optimizer known = 0; known < OPTIMIZER_COUNT; known++) if (known == (optimizer))

INLINE Update plan_update(const Learner *learner, const Rule *rule, size_t rows)
{
    const float scale = optimizer_table[rule->optimizer].extends_descent ? -rule->rate : 1;
    Descent descent = {.weights = learner->net->block,
                       .velocity = learner->velocity->block,
                       .variance = learner->variance ? learner->variance->block : NULL,
                       .optimizer = rule->optimizer,
                       .gain = -scale / (rule->sum_batch ? 1 : (float)rows),
                       .rate = rule->rate,
                       .momentum = rule->momentum};
    Update update = {descent, descent};
    const OptimizerStep step = learner_next_step(learner, rule);
    prepare_rule(&update, &step);
    update.weights.has_l1 = rule->l1 != 0;
    update.weights.has_l2 = rule->l2 != 0;
    update.weights.l1 = scale * rule->l1;
    update.weights.l2 = scale * rule->l2;
    update.weights.method = update.biases.method = METHOD_ANY;
    if (rule->optimizer == OPTIMIZER_SGD) {
        update.biases.method = METHOD_MOMENTUM;
        if (rule->l1 == 0)
            update.weights.method = rule->l2 == 0 ? METHOD_MOMENTUM : METHOD_L2;
    }
    if (rule->freeze_bias)
        update.biases.gain = 0;
    return update;
}

INLINE Vector with_penalties(const Descent *descent, Vector w, Vector g)
{
    if (descent->has_l2)
        g = multiply_add(splat(descent->l2), w, g);
    if (descent->has_l1)
        g += only(w > 0, splat(descent->l1)) - only(w < 0, splat(descent->l1));
    return g;
}

/* Updates the weights at offset `at` and returns them. a·b is their gain · Σ δ·input. */
INLINE Vector descend(Method method, const Descent *descent, size_t at, Vector a, Vector b)
{
    Vector w = load(descent->weights + at);
    if (method == METHOD_READ_ONLY)
        return w;
    if (method == METHOD_ANY) {
        w += vector_rule(descent, at, with_penalties(descent, w, a * b));
    } else {
        Vector change = descent->momentum * load(descent->velocity + at);
        if (method == METHOD_L2)
            change = multiply_add(splat(descent->l2), w, change);
        change = multiply_add(a, b, change);
        store(descent->velocity + at, change);
        w += change;
    }
    store(descent->weights + at, w);
    return w;
}

INLINE void descend_rows(Method method, Descent descent, size_t offset, size_t stride,
                         PaddedMatrix sums)
{
    for (size_t row = 0; row < sums.rows; row++)
        for (size_t at = 0; at < sums.columns; at += LANES)
            descend(method, &descent, offset + row * stride + at,
                    load(sums.values + row * sums.stride + at), splat(descent.gain));
}

FUNCTION void descend_matrix(const Descent *descent, size_t offset, size_t stride,
                             const PaddedMatrix *sums)
{
    if (descent->method == METHOD_MOMENTUM) {
        descend_rows(METHOD_MOMENTUM, *descent, offset, stride, *sums);
        return;
    }
    Descent copy = *descent;
    WITH_KNOWN(descent->optimizer)
    {
        copy.optimizer = known;
        descend_rows(METHOD_ANY, copy, offset, stride, *sums);
    }
}
