/* The loss is the error of one example. It is found from the output layer's sums o, and not from
 * its outputs y, because a probability can round to 0, which has no logarithm. */
#pragma once

#include "net/net.h"

/* Equation 19, or cross-entropy in nats. */
double layer_loss(Activation activation, Loss loss, const double *sums, const float *r, int units);

/* Whether an output unit's δ is just r − y. Cross-entropy cancels the slope, a linear unit's slope
 * is 1, and the perceptron rule leaves a step's slope out. */
static inline gboolean output_delta_is_plain(Loss loss, Activation output)
{
    return loss == LOSS_CROSS_ENTROPY || output == ACTIVATION_LINEAR || output == ACTIVATION_STEP;
}

/* ln Σ exp(o): the logarithm of what equation 9 divides by. */
double softmax_log_total(const double *o, int units);
