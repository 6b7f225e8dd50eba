/* learner_train: turns a rule into the kernel's constants, and trains online or in batches. */
#include "net/backprop.h"
#include "net/fast/batch.h"

#include <stdlib.h>

/* The steps after which Adam's correction of each running mean rounds to nothing. */
#define MEAN_SETTLED 400
#define SQUARE_SETTLED 20000

Update update_next(const Learner *learner, const Rule *rule, size_t rows)
{
    const gboolean adam = rule->optimizer == OPTIMIZER_ADAM;
    const float per_gradient = adam ? 1 : -rule->rate;
    Descent descent = {.weights = learner->net->block,
                       .velocity = learner->velocity->block,
                       .variance = adam ? learner->variance->block : NULL,
                       .optimizer = rule->optimizer,
                       .has_l1 = rule->l1 != 0,
                       .has_l2 = rule->l2 != 0,
                       .gain = -per_gradient / (rule->sum_batch ? 1 : (float)rows),
                       .l1 = per_gradient * rule->l1,
                       .l2 = per_gradient * rule->l2,
                       .momentum = rule->momentum,
                       .adam_rate = rule->rate,
                       .adam_epsilon = (float)ADAM_EPSILON};
    if (adam && learner->adam_steps < SQUARE_SETTLED) {
        const double steps = (double)learner->adam_steps + 1;
        const double root = sqrt(1 - pow(ADAM_BETA2, steps));
        const double filled = 1 - pow(ADAM_BETA1, MIN(steps, MEAN_SETTLED));
        descent.adam_rate = (float)(rule->rate * root / filled);
        descent.adam_epsilon = (float)(ADAM_EPSILON * root);
    }
    Update update = {descent, descent};
    update.biases.l1 = update.biases.l2 = 0;
    update.biases.has_l1 = update.biases.has_l2 = FALSE;
    if (rule->freeze_bias)
        update.biases.gain = 0;
    return update;
}

static void reserve_scratch(Learner *learner, size_t size)
{
    if (learner->scratch_size >= size)
        return;
    free(learner->scratch);
    learner->scratch = net_floats_new(size);
    learner->scratch_size = size;
}

size_t kernel_train(const Kernel *kernel, Learner *learner, const Rule *rule, const Rows *rows,
                    const uint32_t *order, size_t count)
{
    if (count == 0)
        return 0;
    const uint64_t mode = denormals_flush();
    if (rule->batch == 1) {
        learner_prepare(learner, rule);
        reserve_scratch(learner, online_scratch_size(learner->net));
        kernel->train_online(learner, rule, rows, order, count, learner->scratch);
    } else {
        reserve_scratch(learner, batch_scratch_size(learner->net, rule->batch));
        count = batch_train(&(TrainCall){kernel, learner, rule, rows, order, count});
    }
    denormals_restore(mode);
    return count;
}

size_t learner_train(Learner *learner, const Rule *rule, const Rows *rows, const uint32_t *order,
                     size_t count)
{
    return kernel_train(kernel_chosen(), learner, rule, rows, order, count);
}

/* One plain update at a rate of −1 leaves the gradient as its Δ. */
Net *learner_gradient(const Net *net, const Rule *rule, const Rows *rows, const uint32_t *order,
                      size_t count, GiveUp give_up)
{
    const Rule plain = {
        .loss = rule->loss, .rate = -1, .batch = count, .sum_batch = rule->sum_batch};
    g_autoptr(Learner) learner = learner_new(net_copy(net));
    learner->give_up = give_up;
    learner_train(learner, &plain, rows, order, count);
    return net_copy(learner->velocity);
}
