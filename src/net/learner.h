/* Gradient descent on a network: what it remembers between updates, and the updates themselves. */
#pragma once

#include "net/net.h"

typedef enum { OPTIMIZER_SGD, OPTIMIZER_NESTEROV, OPTIMIZER_ADAM } Optimizer;

extern const char *const optimizer_names[];

typedef struct {
    Loss loss;
    Optimizer optimizer;
    float rate, momentum, l1, l2;
    size_t batch; /* rows in an update, at least 1 */
    gboolean sum_batch, freeze_bias;
} Rule;

/* Examples, a row each: inputs x and targets r, unpadded. */
typedef struct {
    const float *x, *r;
    size_t count;
} Rows;

/* A question that long work asks after every block of rows, on any of its threads. The work stops
 * when the answer is TRUE. */
typedef struct {
    gboolean (*asked)(void *context); /* NULL: never */
    void *context;
} GiveUp;

static inline gboolean give_up_now(GiveUp give_up)
{
    return give_up.asked && give_up.asked(give_up.context);
}

typedef struct {
    Net *net;
    Net *velocity;     /* the previous Δ; for Adam, the running mean of the gradient */
    Net *variance;     /* Adam's running mean of the squared gradient; otherwise NULL */
    gint64 adam_steps; /* updates since Adam began */
    float *scratch;    /* made on demand; holds nothing between calls */
    size_t scratch_size;
    GiveUp give_up; /* copies do not inherit it */
} Learner;

Learner *learner_new(Net *net); /* takes the network */
Learner *learner_copy(const Learner *learner);
void learner_free(Learner *learner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Learner, learner_free)

/* Drops the momentum and Adam's means. */
void learner_forget(Learner *learner);

/* Makes room for what the rule remembers, and clears what it remembers of frozen biases. Training
 * does this itself. */
void learner_prepare(Learner *learner, const Rule *rule);

/* Trains on the `count` rows that `order` lists: an update for each batch, and one for a short
 * last batch. However an epoch is cut into calls at whole batches, every bit comes out the same.
 * Returns the number of rows trained on. That is less than `count` only if `give_up` stopped a
 * batch, and the learner is then exactly as it was after the last whole update. */
size_t learner_train(Learner *learner, const Rule *rule, const Rows *rows, const uint32_t *order,
                     size_t count);

/* backprop_gradient as training computes it, and as fast. Of the rule it reads
 * `loss` and `sum_batch`. */
Net *learner_gradient(const Net *net, const Rule *rule, const Rows *rows, const uint32_t *order,
                      size_t count, GiveUp give_up);

/* Gives the hidden layers a new shape and keeps what was learned. A new unit has random incoming
 * weights (as net_randomize gives for `range`) and zero outgoing ones. The unit removed is the one
 * that costs least on `rows`, and its mean output moves into the next layer's biases. When the
 * depth changes, the layers past those that both shapes share start afresh. */
void learner_reshape(Learner *learner, const Shape *shape, Loss loss, const Rows *rows,
                     double range, Random *random);
