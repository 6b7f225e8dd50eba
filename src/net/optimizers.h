/* These are the optimizers, each with its plain rule and its row of the table. The fields of a row
 * are explained in optimizer.h.
 *
 * To add one, give it a constant, a name, a rule and a row here, and write the same rule for whole
 * vectors in kernel/optimizers.h. The options, the screen, saving and the worksheets then know it,
 * and the tests compare its two rules and its equations with each other. */
#pragma once

#include "net/optimizer.h"

#include <math.h>
#include <stddef.h>

typedef enum { OPTIMIZER_SGD, OPTIMIZER_NESTEROV, OPTIMIZER_ADAM, OPTIMIZER_COUNT } Optimizer;

/* In the enum's order, ending in NULL. */
static const char *const optimizer_names[] = {"sgd", "nesterov", "adam", NULL};

/* --- Gradient descent: equations 10 to 17 of the notes, with the momentum of 22 and 23. */

static inline void sgd_update(WeightUpdate *update, const OptimizerStep *step, double g)
{
    update->velocity = -step->rate * g + step->momentum * update->velocity;
    update->change = update->velocity;
}

/* --- Nesterov's rule keeps the same velocity, but looks one step of momentum further ahead. */

static inline void nesterov_update(WeightUpdate *update, const OptimizerStep *step, double g)
{
    sgd_update(update, step, g);
    update->change = -step->rate * g + step->momentum * update->velocity;
}

/* --- Adam (Kingma and Ba) keeps running means of the gradient and of its square. */

#define ADAM_BETA1 0.9
#define ADAM_BETA2 0.999
#define ADAM_EPSILON 1e-8

/* A running mean starts at 0, so it is too small at first. Dividing by this corrects it. */
static inline double adam_correction(double beta, const OptimizerStep *step)
{
    return 1 - pow(beta, step->count);
}

static inline double adam_change(const WeightUpdate *update, const OptimizerStep *step)
{
    const double mean = update->velocity / adam_correction(ADAM_BETA1, step);
    const double square = update->variance / adam_correction(ADAM_BETA2, step);
    return -step->rate * mean / (sqrt(square) + ADAM_EPSILON);
}

static inline void adam_update(WeightUpdate *update, const OptimizerStep *step, double g)
{
    const double beta1 = update_show(update, "β1", ADAM_BETA1);
    const double beta2 = update_show(update, "β2", ADAM_BETA2);
    update->velocity = beta1 * update->velocity + (1 - beta1) * g;
    update->variance = beta2 * update->variance + (1 - beta2) * g * g;
    update->change = adam_change(update, step);
    update_show(update, "c1", adam_correction(beta1, step));
    update_show(update, "c2", adam_correction(beta2, step));
    update_show(update, "ε", ADAM_EPSILON);
}

static const OptimizerInfo optimizer_table[OPTIMIZER_COUNT] = {
    [OPTIMIZER_SGD] = {.update = sgd_update,
                       .velocity = "Δw",
                       .uses_momentum = true,
                       .extends_descent = true,
                       .equations = {"{new w} = {w} + {Δw}"}},
    [OPTIMIZER_NESTEROV] = {.update = nesterov_update,
                            .velocity = "Δw",
                            .uses_momentum = true,
                            .extends_descent = true,
                            .equations = {"{new w} = {w} + {α} · {Δw}| − {η} · {g(w)}"},
                            .in_words = "Nesterov's rule looks one such change ahead."},
    [OPTIMIZER_ADAM] =
        {.update = adam_update,
         .last_change = adam_change,
         .velocity = "m(w)",
         .variance = "s(w)",
         .default_rate = 0.001,
         .equations = {"{m(w)} = {β1} · {last m(w)}| + (1 − {β1}) · {g(w)}",
                       "{s(w)} = {β2} · {last s(w)}| + (1 − {β2}) · {g(w)}²",
                       "{Δw} = −{η} · ({m(w)} / {c1})| / (sqrt({s(w)} / {c2}) + {ε})",
                       "{new w} = {w} + {Δw}"},
         .in_words = "Adam keeps running means: m of g, and s of g². It divides m by the root of "
                     "s. Both start at 0, so update t first divides each by c = 1 − β^t."},
};
