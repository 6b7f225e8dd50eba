/* This file nudges one weight both ways, measures the error, and judges the result. */
#include "train/worked/gradient_check.h"

/* Other formulas than those of activation.h, so that a slip in one of them shows. */
static double squash(Activation activation, double sum)
{
    switch (activation) {
    case ACTIVATION_SIGMOID:
        return (1 + tanh(sum / 2)) / 2;
    case ACTIVATION_TANH:
        return tanh(sum);
    case ACTIVATION_RELU:
        return fmax(sum, 0);
    case ACTIVATION_STEP:
        return sum > 0;
    default:
        return activation_value(activation, sum);
    }
}

/* ln(eᵃ + eᵇ) */
static double log_add(double a, double b)
{
    return fmax(a, b) + log1p(exp(-fabs(a - b)));
}

static double loss_of(const Trace *trace, const Layer *last, const double *sums)
{
    const gboolean softmax = last->activation == ACTIVATION_SOFTMAX;
    double log_total = sums[0], loss = 0;
    for (int i = 1; i < last->units; i++)
        log_total = log_add(log_total, sums[i]);
    for (int i = 0; i < last->units; i++) {
        const double r = trace->r[i], o = sums[i];
        if (trace->rule.loss == LOSS_SQUARED)
            loss += pow(r - (softmax ? exp(o - log_total) : squash(last->activation, o)), 2) / 2;
        else if (softmax)
            loss -= r * (o - log_total);
        else
            loss += r * log_add(0, -o) + (1 - r) * log_add(0, o);
    }
    return trace->weight * loss;
}

/* The loss with one weight nudged. Appends to `switches` whether each ReLU is on. */
static double nudged_loss(const Trace *trace, WeightIndex at, double nudge, GString *switches)
{
    const Net *net = trace->before->net;
    g_autofree double *below = g_memdup2(trace->pass->x, net->layers[0].inputs * sizeof(double));
    for (int l = 0;; l++) {
        const Layer *layer = &net->layers[l];
        g_autofree double *values = g_new0(double, layer->units);
        for (int h = 0; h < layer->units; h++) {
            values[h] = layer->bias[h];
            for (int j = 0; j < layer->inputs; j++)
                values[h] += *layer_weight(layer, h, j + 1) * below[j];
            if (l == at.layer && h == at.unit)
                values[h] += nudge * (at.source == 0 ? 1 : below[at.source - 1]);
            if (activation_table[layer->activation].has_corner)
                g_string_append_c(switches, values[h] > 0 ? '1' : '0');
        }
        if (l == net->depth - 1)
            return loss_of(trace, layer, values);
        for (int h = 0; h < layer->units; h++)
            values[h] = squash(layer->activation, values[h]) * trace->pass->layers[l].factors[h];
        g_free(below);
        below = g_steal_pointer(&values);
    }
}

static CheckVerdict compare(const GradientCheck *check, double loss)
{
    const double gap = fabs(check->backpropagated - check->measured);
    if (!isfinite(gap))
        return CHECK_OVERFLOW;
    if (gap <= 1e-4 * fabs(check->backpropagated))
        return CHECK_AGREES;
    return gap <= 1e-14 * (1 + loss) / check->nudge ? CHECK_TOO_SMALL : CHECK_DIFFERS;
}

GradientCheck gradient_check(const Trace *trace, WeightIndex at)
{
    /* A large input magnifies the nudge, so it gets a smaller one. */
    const double input = fabs(pass_source(&trace->pass->layers[at.layer], at.source));
    GradientCheck check = {.backpropagated = trace_example_gradient(trace, at),
                           .nudge = 1e-5 / pow(10, floor(log10(fmax(input, 1))))};
    g_autoptr(GString) on_above = g_string_new(NULL);
    g_autoptr(GString) on_below = g_string_new(NULL);
    const double above = nudged_loss(trace, at, check.nudge, on_above);
    const double below = nudged_loss(trace, at, -check.nudge, on_below);
    check.measured = (above - below) / (2 * check.nudge);
    check.verdict = g_string_equal(on_above, on_below) ? compare(&check, above) : CHECK_KINK;

    const Net *net = trace->before->net;
    for (int l = at.layer; l < net->depth; l++)
        if (net->layers[l].activation == ACTIVATION_STEP)
            check.verdict = CHECK_STEP;
    return check;
}

const char *check_verdict_text(CheckVerdict verdict)
{
    static const char *const texts[] = {
        [CHECK_AGREES] = "they agree",
        [CHECK_DIFFERS] = "they differ",
        [CHECK_TOO_SMALL] = "too small to measure",
        [CHECK_STEP] = "no check: a step has no slope",
        [CHECK_KINK] = "no check: a ReLU is at its kink",
        [CHECK_OVERFLOW] = "no check: the numbers blew up",
    };
    return texts[verdict];
}
