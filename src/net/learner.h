/* A learner is a network together with what its optimizer remembers between updates. Training
 * itself is in fast/train.c. */
#pragma once

#include "net/net.h"
#include "net/optimizers.h"

/* How an update is made. */
typedef struct {
    Loss loss;
    Optimizer optimizer;
    float rate, momentum, l1, l2;
    size_t batch; /* rows in an update, at least 1 */
    gboolean sum_batch, freeze_bias;
    float dropout;        /* the chance P that a hidden unit is dropped, below 1 */
    uint32_t dropout_key; /* decides which units are dropped: see dropout.h */
} Rule;

/* Examples, with one row of inputs x and one row of targets r for each. The rows are not padded. */
typedef struct {
    const float *x, *r;
    size_t count;
    const float *weights; /* how much each example's error counts; NULL means 1 for all */
} Rows;

/* Long work asks this question after every block of rows, on any of its threads, and stops when
 * the answer is TRUE. */
typedef struct {
    gboolean (*asked)(void *context); /* With NULL, the work never stops early. */
    void *context;
} GiveUp;

static inline gboolean give_up_now(GiveUp give_up)
{
    return give_up.asked && give_up.asked(give_up.context);
}

typedef struct {
    Net *net;
    /* The optimizer's two numbers for each weight (see optimizer.h). `variance` is NULL until an
     * optimizer needs it, and `steps` counts the updates since then. */
    Net *velocity, *variance;
    gint64 steps;
    float *scratch; /* See learner_scratch. */
    size_t scratch_size;
    GiveUp give_up; /* A copy does not inherit this. */
} Learner;

Learner *learner_new(Net *net); /* The learner takes over the network. */
Learner *learner_copy(const Learner *learner);
void learner_free(Learner *learner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Learner, learner_free)

/* Drops all that the optimizer remembers, such as momentum. */
void learner_forget(Learner *learner);

/* Does the same, unless the new optimizer can use the old one's numbers. */
void learner_change_optimizer(Learner *learner, Optimizer from, Optimizer to);

/* What the latest update, which followed this rule, added to each weight. For an optimizer that
 * `extends_descent`, it is the Δw that the optimizer keeps. */
Net *learner_last_change(const Learner *learner, const Rule *rule);

/* Trains on the `count` rows that `order` lists, with an update for each batch; the last batch may
 * be short. However an epoch is cut into calls of whole batches, every bit comes out the same.
 * Returns the number of rows trained on. That is less than `count` only if `give_up` stopped a
 * batch, and the learner is then exactly as it was after the last whole update. */
size_t learner_train(Learner *learner, const Rule *rule, const Rows *rows, const uint32_t *order,
                     size_t count);

/* Whether this processor has fused multiply-add. Training gives the same bits on all that do. */
gboolean learner_is_fused(void);

/* The same gradient as backprop_gradient gives, computed at the speed of training. */
Net *learner_gradient(const Net *net, const Rule *rule, const Rows *rows, const uint32_t *order,
                      size_t count, GiveUp give_up);

/* Gives the hidden layers a new shape and keeps what was learned. A new unit has random incoming
 * weights (as net_randomize gives for `init`) and outgoing weights of 0. The unit that is removed
 * is the one whose removal raises the loss on `rows` least, and its mean output is added to the
 * next layer's biases. When the depth changes, the layers after those that both shapes share start
 * again. */
void learner_reshape(Learner *learner, const Shape *shape, Loss loss, const Rows *rows, double init,
                     Random *random);

/* Gives the network `count` inputs and keeps what was learned. Input j continues the old input
 * origins[j], or if that is −1, it is new and starts with weights of 0. An input that is removed
 * leaves its mean over the old `rows` in the first layer's biases. */
void learner_set_inputs(Learner *learner, int count, const int *origins, const Rows *rows);

/* Working memory of at least this many floats, which holds nothing between calls. */
float *learner_scratch(Learner *learner, size_t size);

/* --- The plain and the fast code both make an update with these three, in this order. */

/* Makes room for what the rule remembers, and clears what it remembers about frozen biases. */
void learner_prepare(Learner *learner, const Rule *rule);

static inline OptimizerStep learner_next_step(const Learner *learner, const Rule *rule)
{
    return (OptimizerStep){rule->rate, rule->momentum, (double)learner->steps + 1};
}

static inline void learner_count_step(Learner *learner, const Rule *rule)
{
    learner->steps += optimizer_table[rule->optimizer].variance != NULL;
}
