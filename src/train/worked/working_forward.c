/* This file writes the equations of the forward pass: scaled inputs, weighted sums, outputs, and
 * the error of the example. */
#include "train/worked/working_private.h"

void work_input(GPtrArray *out, const Trace *trace, int input)
{
    const Scaling scaling = trace->problem->input_scaling[input];
    if (scaling.factor == 0 || (scaling.offset == 0 && scaling.factor == 1))
        return;
    const gboolean standard = trace->settings.data.scale == SCALE_STANDARD;
    const Operand x = operand_source(trace, 0, input + 1);
    /* Undoing the scaling leaves single precision's noise where the file had a zero. */
    double value = scaling.offset + scaling.factor * x.value;
    if (fabs(value) < 1e-6 * fabs(scaling.offset))
        value = 0;
    equation_put(equation_add(out, x, NULL), "(% − %) / %", operand(ROLE_VALUE, value, "value"),
                 operand(ROLE_OTHER, scaling.offset, standard ? "mean" : "offset"),
                 operand(ROLE_OTHER, scaling.factor, standard ? "deviation" : "scale"));
}

double *terms_forward(const Trace *trace, int layer, int unit)
{
    const Layer *weights = &net_of(trace)->layers[layer];
    double *terms = g_new0(double, weights->inputs + 1);
    for (int j = 0; j <= weights->inputs; j++)
        terms[j] = *layer_weight(weights, unit, j) * pass_source(&trace->pass->layers[layer], j);
    return terms;
}

static void put_weighted_input(Equation *equation, const Trace *trace, WeightIndex at, int index)
{
    at.source = index + 1;
    equation_put(equation, "% · %", operand_weight(trace, at),
                 operand_source(trace, at.layer, at.source));
}

void work_sum(GPtrArray *out, const Trace *trace, WeightIndex at, int terms)
{
    Equation *equation = equation_add(out, operand_sum(trace, at.layer, at.unit),
                                      at.layer == last_layer(trace) ? "eq. 4" : "eq. 1");
    equation_put(equation, "% + ", operand_weight(trace, (WeightIndex){at.layer, at.unit, 0}));
    g_autofree double *values = terms_forward(trace, at.layer, at.unit);
    const int inputs = net_of(trace)->layers[at.layer].inputs;
    put_sum(equation, trace, at,
            (Sum){values + 1, inputs, terms, at.source - 1, put_weighted_input});
}

/* What softmax takes off every sum: nothing, unless their powers would be unreadable. */
static Operand softmax_shift(const Trace *trace)
{
    const double *sums = trace->pass->layers[last_layer(trace)].sums;
    double largest = sums[0];
    for (int i = 1; i < output_layer(trace)->units; i++)
        largest = fmax(largest, sums[i]);
    return operand(ROLE_VALUE, fabs(largest) > 15 ? largest : 0, "largest");
}

static void put_power(Equation *equation, const Trace *trace, WeightIndex at, int index)
{
    const Operand shift = softmax_shift(trace);
    equation_put(equation, shift.value == 0 ? "exp(%)" : "exp(% − %)",
                 operand_sum(trace, at.layer, index), shift);
}

/* `powers`, if not NULL, receives the terms. */
static Operand softmax_total(const Trace *trace, double *powers)
{
    const double shift = softmax_shift(trace).value;
    double total = 0;
    for (int i = 0; i < output_layer(trace)->units; i++) {
        const double power = exp(trace->pass->layers[last_layer(trace)].sums[i] - shift);
        total += power;
        if (powers)
            powers[i] = power;
    }
    return operand(ROLE_VALUE, total, "total");
}

void work_softmax_total(GPtrArray *out, const Trace *trace, int terms, int keep)
{
    const Layer *last = output_layer(trace);
    if (last->activation != ACTIVATION_SOFTMAX)
        return;
    g_autofree double *powers = g_new0(double, last->units);
    put_sum(equation_add(out, softmax_total(trace, powers), NULL), trace,
            (WeightIndex){.layer = last_layer(trace)},
            (Sum){powers, last->units, terms, keep, put_power});
}

static const char *activation_reference(const Trace *trace, int layer)
{
    const Layer *here = &net_of(trace)->layers[layer];
    if (here->activation == ACTIVATION_SIGMOID)
        return layer == last_layer(trace) ? "eq. 8" : "eq. 3";
    if (here->activation == ACTIVATION_LINEAR && layer == last_layer(trace))
        return here->units == 1 ? "eq. 6" : "eq. 7";
    return here->activation == ACTIVATION_SOFTMAX ? "eq. 9" : NULL;
}

void work_activation(GPtrArray *out, const Trace *trace, int layer, int unit)
{
    const Activation activation = net_of(trace)->layers[layer].activation;
    Equation *equation = equation_add(out, operand_activation(trace, layer, unit),
                                      activation_reference(trace, layer));
    if (activation == ACTIVATION_SOFTMAX) {
        put_power(equation, trace, (WeightIndex){.layer = layer}, unit);
        equation_put(equation, " / %", softmax_total(trace, NULL));
    } else {
        const Operand sum = operand_sum(trace, layer, unit);
        equation_put(equation, activation_table[activation].value_formula, sum, sum);
    }
    if (has_dropout(trace, layer)) {
        equation = equation_add(out, operand_output(trace, layer, unit), NULL);
        equation_put(equation, "%", operand_activation(trace, layer, unit));
        put_dropout_factor(equation, trace, layer, unit);
    }
}

/* --- The error */

static gboolean error_has_parts(const Trace *trace)
{
    return output_layer(trace)->units > 1 &&
           (trace->rule.loss == LOSS_SQUARED ||
            output_layer(trace)->activation != ACTIVATION_SOFTMAX);
}

static Operand error_part(const Trace *trace, int unit)
{
    const LayerPass *pass = &trace->pass->layers[last_layer(trace)];
    const double part = trace->rule.loss == LOSS_SQUARED
                            ? pow(pass->errors[unit], 2) / 2
                            : layer_loss(output_layer(trace)->activation, trace->rule.loss,
                                         pass->sums + unit, trace->r + unit, 1);
    return operand(ROLE_VALUE, part, "E%d", unit + 1);
}

static void put_error_part(Equation *equation, const Trace *trace, WeightIndex at G_GNUC_UNUSED,
                           int index)
{
    equation_put(equation, "%", error_part(trace, index));
}

/* Cross-entropy's terms with a factor of zero are left out. */
static void put_loss(Equation *equation, const Trace *trace, int unit)
{
    const Operand r = operand_target(trace, unit);
    const Operand y = operand_output(trace, last_layer(trace), unit);
    if (trace->rule.loss == LOSS_SQUARED) {
        equation_put(equation, "(% − %)² / 2", r, y);
        return;
    }
    if (r.value != 0)
        equation_put(equation, equation_has_terms(equation) ? "| − % · ln(%)" : "−% · ln(%)", r, y);
    if (r.value != 1 && output_layer(trace)->activation != ACTIVATION_SOFTMAX)
        equation_put(equation,
                     equation_has_terms(equation) ? "| − (1 − %) · ln(1 − %)"
                                                  : "−(1 − %) · ln(1 − %)",
                     r, y);
}

void work_output_error(GPtrArray *out, const Trace *trace, int unit)
{
    const char *reference = trace->rule.loss == LOSS_SQUARED ? "eq. 18" : NULL;
    if (error_has_parts(trace))
        put_loss(equation_add(out, error_part(trace, unit), reference), trace, unit);
}

void work_error(GPtrArray *out, const Trace *trace, int terms, int keep)
{
    const int units = output_layer(trace)->units;
    const char *squared = units == 1 ? "eq. 18" : "eq. 19";
    Equation *equation = equation_add(out, operand(ROLE_VALUE, trace->error, "E"),
                                      trace->rule.loss == LOSS_SQUARED ? squared : NULL);
    if (trace->rows.weights)
        equation_put(equation, "% · (", operand_example_weight(trace));
    if (error_has_parts(trace)) {
        g_autofree double *parts = g_new0(double, units);
        for (int i = 0; i < units; i++)
            parts[i] = error_part(trace, i).value;
        put_sum(equation, trace, (WeightIndex){0},
                (Sum){parts, units, terms, keep, put_error_part});
    } else {
        for (int i = 0; i < units; i++)
            put_loss(equation, trace, i);
    }
    if (trace->rows.weights)
        equation_put(equation, ")");
}
