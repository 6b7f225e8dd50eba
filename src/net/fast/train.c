/* This file is the way into fast training. It chooses between online training and batches. */
#include "net/fast/batch.h"
#include "net/fast/kernel.h"

/* A batch of so few rows would leave most lanes of a block empty, so its rows go one by one. That
 * reads the weights once for each row, which pays only while they fit the cache. */
#define SMALL_BATCH 5
#define SMALL_BATCH_WEIGHTS (1 << 17)

size_t learner_train(Learner *learner, const Rule *rule, const Rows *rows, const uint32_t *order,
                     size_t count)
{
    if (count == 0)
        return 0;
    const uint64_t mode = denormals_flush();
    if (rule->batch == 1)
        kernel_chosen()->train_online(learner, rule, rows, order, count);
    else if (rule->batch <= SMALL_BATCH && learner->net->block_size <= SMALL_BATCH_WEIGHTS)
        kernel_chosen()->train_small_batches(learner, rule, rows, order, count);
    else
        count = batch_train(learner, rule, rows, order, count);
    denormals_restore(mode);
    return count;
}

gboolean learner_is_fused(void)
{
    return kernel_chosen()->fused;
}

/* One plain update at a rate of −1 leaves the gradient as its Δ. */
Net *learner_gradient(const Net *net, const Rule *rule, const Rows *rows, const uint32_t *order,
                      size_t count, GiveUp give_up)
{
    const Rule plain = {.loss = rule->loss,
                        .rate = -1,
                        .batch = count,
                        .sum_batch = rule->sum_batch,
                        .dropout = rule->dropout,
                        .dropout_key = rule->dropout_key};
    g_autoptr(Learner) learner = learner_new(net_copy(net));
    learner->give_up = give_up;
    learner_train(learner, &plain, rows, order, count);
    return g_steal_pointer(&learner->velocity);
}
