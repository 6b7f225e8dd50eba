#include "net/learner.h"

#include <stdlib.h>
#include <string.h>

const char *const optimizer_names[] = {"sgd", "nesterov", "adam", NULL};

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
    copy->adam_steps = learner->adam_steps;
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
    learner->adam_steps = 0;
}

static void clear_biases(Net *net)
{
    for (int l = 0; net && l < net->depth; l++)
        memset(net->layers[l].bias, 0, net->layers[l].units * sizeof(float));
}

void learner_prepare(Learner *learner, const Rule *rule)
{
    if (rule->optimizer == OPTIMIZER_ADAM && !learner->variance)
        learner->variance = net_zeros_like(learner->net);
    if (rule->freeze_bias) { /* with no gradient and no momentum, they stay where they are */
        clear_biases(learner->velocity);
        clear_biases(learner->variance);
    }
}
