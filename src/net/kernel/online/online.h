/* This is online training, which makes an update for each example. The update waits for the next
 * example's forward pass, because that has to read the same weights anyway. */
#pragma once

#include "net/kernel/online/small_net.h"

/* The first example has no update before it. The last update has no example after it, so the last
 * row is taken again, and its outputs are ignored. */
INLINE void train_rows(Method method, Update update, Learner *learner, const Rule *rule,
                       const Rows *rows, const uint32_t *order, size_t count)
{
    float *scratch = learner_scratch(learner, online_scratch_size(learner->net));
    OnlineLayer layers[NET_MAX_LAYERS];
    plan_layers(learner->net, scratch, layers);
    const OnlineLayer *last = &layers[learner->net->depth - 1];
    const size_t inputs = learner->net->layers[0].inputs;
    const Rule *dropout = rule->dropout > 0 ? rule : NULL;

    for (size_t t = 0;; t++) {
        const int turn = t % 2;
        prefetch_ahead(rows, order + t, count - t, inputs, last->units);
        const size_t row = order[MIN(t, count - 1)];
        if (layers->forward[turn].dots) /* which takes its inputs as whole vectors */
            copy_line(scratch + turn * net_padded(inputs), rows->x + row * inputs, inputs);
        else
            layers->forward[turn].input = layers->forward[!turn].old_input = rows->x + row * inputs;

        if (t == 0) {
            forward_only(learner->net, layers, last, dropout, row);
        } else if (method == METHOD_ANY) {
            const OptimizerStep step = learner_next_step(learner, rule);
            learner_count_step(learner, rule);
            WITH_KNOWN(rule->optimizer)
            {
                update.weights.optimizer = update.biases.optimizer = known;
                prepare_rule(&update, &step);
                forward_pass(METHOD_ANY, &update, layers, last, turn, dropout, row);
            }
        } else {
            forward_pass(method, &update, layers, last, turn, dropout, row);
        }
        if (t == count)
            return;
        backward_pass(learner->net, layers, last, turn, rule, rows, row);
    }
}

/* Each method gets a function of its own, in which the compiler can give it all the registers. */
#define TRAINER(name, method)                                                                      \
    FUNCTION void name(const Update *update, Learner *learner, const Rule *rule, const Rows *rows, \
                       const uint32_t *order, size_t count)                                        \
    {                                                                                              \
        train_rows(method, *update, learner, rule, rows, order, count);                            \
    }

TRAINER(train_with_momentum, METHOD_MOMENTUM)
TRAINER(train_with_l2, METHOD_L2)
TRAINER(train_with_any, METHOD_ANY)

FUNCTION void train_online(Learner *learner, const Rule *rule, const Rows *rows,
                           const uint32_t *order, size_t count)
{
    learner_prepare(learner, rule);
    const Update update = plan_update(learner, rule, 1);
    const Method method = update.weights.method;
    if (method == METHOD_ANY)
        train_with_any(&update, learner, rule, rows, order, count);
    else if (rule->dropout == 0 && is_small_net(learner->net))
        train_small_net(&update, learner->net, rule->loss, rows, order, count);
    else if (method == METHOD_L2)
        train_with_l2(&update, learner, rule, rows, order, count);
    else
        train_with_momentum(&update, learner, rule, rows, order, count);
}
