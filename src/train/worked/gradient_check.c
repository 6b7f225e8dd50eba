#include "train/worked/gradient_check.h"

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
            return trace->weight *
                   layer_loss(layer->activation, trace->rule.loss, values, trace->r, layer->units);
        for (int h = 0; h < layer->units; h++)
            values[h] =
                activation_value(layer->activation, values[h]) * trace->pass->layers[l].factors[h];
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
