/* These are the optimizers, each with its plain rule and its row of the table. The fields of a row
 * are explained in optimizer.h.
 *
 * To add one, give it a constant, a name, a rule and a row here, and write the same rule for whole
 * vectors in kernel/optimizers.h. The options, the screen, saving and the worksheets then know it,
 * and the tests compare its two rules and its equations with each other. */
#pragma once

#include "base/portable_math.h"
#include "net/optimizer.h"

#include <math.h>
#include <stddef.h>

typedef enum {
    OPTIMIZER_SGD,
    OPTIMIZER_NESTEROV,
    OPTIMIZER_ADAM,
    OPTIMIZER_RMSPROP,
    OPTIMIZER_RPROP,
    OPTIMIZER_COUNT,
} Optimizer;

/* In the enum's order, ending in NULL. */
static const char *const optimizer_names[] = {"sgd", "nesterov", "adam", "rmsprop", "rprop", NULL};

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
    return 1 - portable_pow(beta, step->count);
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

/* --- RMSProp divides the gradient by the root of a running mean of its square. */

#define RMSPROP_DECAY 0.9
#define RMSPROP_EPSILON 1e-8

static inline void rmsprop_update(WeightUpdate *update, const OptimizerStep *step, double g)
{
    const double beta = update_show(update, "β", RMSPROP_DECAY);
    const double epsilon = update_show(update, "ε", RMSPROP_EPSILON);
    update->variance = beta * update->variance + (1 - beta) * g * g;
    update->change = update->velocity = -step->rate * g / (sqrt(update->variance) + epsilon);
}

/* --- Rprop uses only the gradient's sign. Each weight has its own step size, kept in `variance`,
 * which grows while the sign stays the same. `velocity` keeps the previous gradient. */

#define RPROP_GROW 1.2
#define RPROP_SHRINK 0.5
#define RPROP_SMALLEST 1e-6
#define RPROP_LARGEST 50

static inline double rprop_change(const WeightUpdate *update, const OptimizerStep *step)
{
    (void)step;
    return ((update->velocity < 0) - (update->velocity > 0)) * update->variance;
}

static inline void rprop_update(WeightUpdate *update, const OptimizerStep *step, double g)
{
    const double agreement = g * update->velocity;
    const double factor = agreement > 0 ? RPROP_GROW : agreement < 0 ? RPROP_SHRINK : 1;
    const double size = update->variance > 0 ? update->variance : step->rate;
    update->variance = fmin(fmax(factor * size, RPROP_SMALLEST), RPROP_LARGEST);
    update->velocity = agreement < 0 ? 0 : g; /* After a change of sign, the weight stays put. */
    update->change = rprop_change(update, step);
    update_show(update, "f(w)", factor);
    update_show(update, "old size(w)", size);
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
    [OPTIMIZER_RMSPROP] =
        {.update = rmsprop_update,
         .velocity = "Δw",
         .variance = "s(w)",
         .default_rate = 0.001,
         .equations = {"{s(w)} = {β} · {last s(w)}| + (1 − {β}) · {g(w)}²",
                       "{Δw} = −{η} · {g(w)}| / (sqrt({s(w)}) + {ε})", "{new w} = {w} + {Δw}"},
         .in_words = "RMSProp keeps a running mean s of g², and divides g by the root of s. So "
                     "weights with small gradients move as far as those with large ones."},
    [OPTIMIZER_RPROP] =
        {.update = rprop_update,
         .last_change = rprop_change,
         .velocity = "p(w)",
         .variance = "size(w)",
         .default_rate = 0.01,
         .whole_batches = true,
         .equations =
             {"{f(w)} = 1 + 0.2 · step({g(w)} · {last p(w)})| − 0.5 · step(−{g(w)} · {last p(w)})",
              "{size(w)} = min(max({f(w)} · {old size(w)}, 0.000001), 50)",
              "{p(w)} = {g(w)} · step({f(w)} − 0.5)", "{Δw} = −sign({p(w)}) · {size(w)}",
              "{new w} = {w} + {Δw}"},
         .in_words = "Rprop uses only the sign of g. Each weight has its own step size, which "
                     "starts at η. It grows by f = 1.2 while g keeps its sign. When the sign "
                     "changes, it shrinks by f = 0.5 and the weight stays put."},
};
