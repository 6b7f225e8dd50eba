#include "net/loss.h"

/* The largest sum is taken out first, so that nothing overflows. */
double softmax_log_total(const double *o, int units)
{
    double largest = o[0], total = 0;
    for (int i = 1; i < units; i++)
        largest = MAX(largest, o[i]);
    for (int i = 0; i < units; i++)
        total += exp(o[i] - largest);
    return largest + log(total);
}

/* −ln sigmoid(o), which is finite even where the sigmoid rounds to 0. */
static double minus_log_sigmoid(double o)
{
    return MAX(-o, 0) + log1p(exp(-fabs(o)));
}

double layer_loss(Activation activation, Loss loss, const double *sums, const float *r, int units)
{
    const gboolean softmax = activation == ACTIVATION_SOFTMAX;
    const double total = softmax ? softmax_log_total(sums, units) : 0;
    double error = 0;
    for (int i = 0; i < units; i++) {
        const double o = sums[i];
        const double y = softmax ? exp(o - total) : activation_value(activation, o);
        if (loss == LOSS_SQUARED)
            error += (r[i] - y) * (r[i] - y) / 2; /* equation 19 */
        else if (softmax)
            error += r[i] * (total - o); /* −r ln y */
        else
            error += r[i] * minus_log_sigmoid(o) +
                     (1.0 - r[i]) * minus_log_sigmoid(-o); /* −r ln y − (1−r) ln(1−y) */
    }
    return error;
}
