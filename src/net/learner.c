#include "net/learner.h"

#include <stdlib.h>
#include <string.h>

Learner *learner_new(Net *net)
{
    Learner *learner = g_new0(Learner, 1);
    learner->net = net;
    learner->velocity = net_zeros_like(net);
    return learner;
}

Learner *learner_copy(const Learner *learner)
{
    Learner *copy = g_new0(Learner, 1);
    copy->net = net_copy(learner->net);
    copy->velocity = net_copy(learner->velocity);
    copy->variance = learner->variance ? net_copy(learner->variance) : NULL;
    copy->steps = learner->steps;
    return copy;
}

void learner_free(Learner *learner)
{
    if (!learner)
        return;
    net_free(learner->net);
    net_free(learner->velocity);
    net_free(learner->variance);
    free(learner->scratch);
    g_free(learner);
}

void learner_forget(Learner *learner)
{
    net_free(learner->velocity);
    learner->velocity = net_zeros_like(learner->net);
    g_clear_pointer(&learner->variance, net_free);
    learner->steps = 0;
}

void learner_change_optimizer(Learner *learner, Optimizer from, Optimizer to)
{
    const OptimizerInfo *old = &optimizer_table[from], *new = &optimizer_table[to];
    if (g_strcmp0(old->velocity, new->velocity) != 0 ||
        g_strcmp0(old->variance, new->variance) != 0)
        learner_forget(learner);
}

Net *learner_last_change(const Learner *learner, const Rule *rule)
{
    const OptimizerInfo *optimizer = &optimizer_table[rule->optimizer];
    Net *change = net_copy(learner->velocity);
    if (!optimizer->last_change ||
        (optimizer->variance && (!learner->variance || learner->steps == 0)))
        return change;
    const OptimizerStep step = {rule->rate, rule->momentum, (double)learner->steps};
    WeightUpdate memory = {0};
    for (size_t at = 0; at < change->block_size; at++) {
        memory.velocity = learner->velocity->block[at];
        memory.variance = learner->variance ? learner->variance->block[at] : 0;
        change->block[at] = (float)optimizer->last_change(&memory, &step);
    }
    return change;
}

float *learner_scratch(Learner *learner, size_t size)
{
    if (learner->scratch_size < size) {
        free(learner->scratch);
        learner->scratch = net_floats_new(size);
        learner->scratch_size = size;
    }
    return learner->scratch;
}

static void clear_biases(Net *net)
{
    for (int l = 0; net && l < net->depth; l++)
        memset(net->layers[l].bias, 0, net->layers[l].units * sizeof(float));
}

void learner_prepare(Learner *learner, const Rule *rule)
{
    if (optimizer_table[rule->optimizer].variance && !learner->variance)
        learner->variance = net_zeros_like(learner->net);
    if (rule->freeze_bias) { /* with no gradient and no momentum, they stay where they are */
        clear_biases(learner->velocity);
        clear_biases(learner->variance);
    }
}
