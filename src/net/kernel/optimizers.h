/* These are the rules of net/optimizers.h again, written for a whole vector of weights at once. */
#pragma once

#include "net/kernel/vector.h"

/* After this many updates, each of Adam's corrections rounds to 1. */
#define ADAM_MEAN_SETTLED 400
#define ADAM_SQUARE_SETTLED 20000

/* Works out, once for each update, whatever a rule would otherwise repeat for every weight. */
INLINE void prepare_rule(Update *update, const OptimizerStep *step)
{
    if (update->weights.optimizer != OPTIMIZER_ADAM)
        return;
    const double root =
        step->count > ADAM_SQUARE_SETTLED ? 1 : sqrt(adam_correction(ADAM_BETA2, step));
    const double filled = step->count > ADAM_MEAN_SETTLED ? 1 : adam_correction(ADAM_BETA1, step);
    update->weights.rate = update->biases.rate = (float)(step->rate * root / filled);
    update->weights.epsilon = update->biases.epsilon = (float)(ADAM_EPSILON * root);
}

INLINE Vector sgd_vector(const Descent *descent, size_t at, Vector step)
{
    const Vector velocity =
        multiply_add(splat(descent->momentum), load(descent->velocity + at), step);
    store(descent->velocity + at, velocity);
    return velocity;
}

INLINE Vector nesterov_vector(const Descent *descent, size_t at, Vector step)
{
    return multiply_add(splat(descent->momentum), sgd_vector(descent, at, step), step);
}

INLINE Vector adam_vector(const Descent *descent, size_t at, Vector g)
{
    const Vector mean = multiply_add(splat((float)(1 - ADAM_BETA1)), g,
                                     (float)ADAM_BETA1 * load(descent->velocity + at));
    const Vector square = multiply_add((float)(1 - ADAM_BETA2) * g, g,
                                       (float)ADAM_BETA2 * load(descent->variance + at));
    store(descent->velocity + at, mean);
    store(descent->variance + at, square);
    return -descent->rate * mean / (square_root(square) + descent->epsilon);
}

INLINE Vector rmsprop_vector(const Descent *descent, size_t at, Vector g)
{
    const Vector square = multiply_add((float)(1 - RMSPROP_DECAY) * g, g,
                                       (float)RMSPROP_DECAY * load(descent->variance + at));
    const Vector change = -descent->rate * g / (square_root(square) + (float)RMSPROP_EPSILON);
    store(descent->variance + at, square);
    store(descent->velocity + at, change);
    return change;
}

/* A size stays 0, which stands for the rate, until its weight has had a gradient. */
INLINE Vector rprop_vector(const Descent *descent, size_t at, Vector g)
{
    const Vector agreement = sign_of(g) * load(descent->velocity + at),
                 old = load(descent->variance + at);
    const Vector factor = choose(agreement > 0, splat((float)RPROP_GROW),
                                 choose(agreement < 0, splat((float)RPROP_SHRINK), splat(1)));
    const Vector wanted = factor * choose(old > 0, old, splat(descent->rate));
    const Vector size =
        at_most(at_least(wanted, splat((float)RPROP_SMALLEST)), splat(RPROP_LARGEST));
    g = only(agreement >= 0, g);
    store(descent->variance + at, only((old > 0) | (g != 0), size));
    store(descent->velocity + at, g);
    return -sign_of(g) * size;
}

/* Updates the numbers remembered for the weights at offset `at`, and returns the weights' changes.
 * `g` is their gradient, or −η times that if the optimizer `extends_descent`. A gradient of 0 with
 * nothing remembered must give a change of 0, because that is what keeps padding and frozen biases
 * still. */
INLINE Vector vector_rule(const Descent *descent, size_t at, Vector g)
{
    switch (descent->optimizer) {
    case OPTIMIZER_NESTEROV:
        return nesterov_vector(descent, at, g);
    case OPTIMIZER_ADAM:
        return adam_vector(descent, at, g);
    case OPTIMIZER_RMSPROP:
        return rmsprop_vector(descent, at, g);
    case OPTIMIZER_RPROP:
        return rprop_vector(descent, at, g);
    case OPTIMIZER_SGD:
    case OPTIMIZER_COUNT:
        break;
    }
    return sgd_vector(descent, at, g);
}
