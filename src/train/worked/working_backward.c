/* This file writes the equations of the backward pass, which find each unit's δ. */
#include "train/worked/working_private.h"

int update_equation(const Trace *trace, int layer)
{
    const Layer *last = output_layer(trace);
    const gboolean hidden = layer < last_layer(trace);
    if (hidden && (layer < last_layer(trace) - 1 ||
                   net_of(trace)->layers[layer].activation != ACTIVATION_SIGMOID))
        return 0;
    if (trace->rule.loss == LOSS_CROSS_ENTROPY)
        return (last->activation == ACTIVATION_SOFTMAX ? 16 : 14) + hidden;
    if (last->activation == ACTIVATION_LINEAR)
        return (last->units == 1 ? 10 : 12) + hidden;
    return 0;
}

static void put_slope(Equation *equation, Activation activation, Operand z)
{
    const char *slope = activation_table[activation].slope_formula;
    /* A line may break before the factor, unless that would strand a bare number. */
    g_autofree char *factor =
        slope ? g_strconcat(strchr(slope, '%') ? "| · " : " · ", slope, NULL) : g_strdup("");
    equation_put(equation, factor, z, z);
}

static Operand shared_error(const Trace *trace, double *terms)
{
    const LayerPass *pass = &trace->pass->layers[last_layer(trace)];
    double shared = 0;
    for (int i = 0; i < output_layer(trace)->units; i++) {
        shared += pass->errors[i] * pass->outputs[i];
        if (terms)
            terms[i] = pass->errors[i] * pass->outputs[i];
    }
    return operand(ROLE_DELTA, shared, "shared");
}

static void put_shared_term(Equation *equation, const Trace *trace, WeightIndex at, int index)
{
    const Operand y = operand_output(trace, at.layer, index);
    equation_put(equation, "(% − %) · %", operand_target(trace, index), y, y);
}

void work_shared_error(GPtrArray *out, const Trace *trace, int terms, int keep)
{
    const Layer *last = output_layer(trace);
    if (last->activation != ACTIVATION_SOFTMAX || trace->rule.loss != LOSS_SQUARED)
        return;
    g_autofree double *values = g_new0(double, last->units);
    put_sum(equation_add(out, shared_error(trace, values), NULL), trace,
            (WeightIndex){.layer = last_layer(trace)},
            (Sum){values, last->units, terms, keep, put_shared_term});
}

static void put_output_delta(Equation *equation, const Trace *trace, int unit)
{
    const Activation activation = output_layer(trace)->activation;
    const Operand r = operand_target(trace, unit);
    const Operand y = operand_output(trace, last_layer(trace), unit);
    if (trace->rows.weights)
        equation_put(equation, "% · ", operand_example_weight(trace));
    if (output_delta_is_plain(trace->rule.loss, activation)) {
        equation_put(equation, trace->rows.weights ? "(% − %)" : "% − %", r, y);
    } else if (activation == ACTIVATION_SOFTMAX) {
        equation_put(equation, "(% − % − %) · %", r, y, shared_error(trace, NULL), y);
    } else {
        equation_put(equation, "(% − %)", r, y);
        put_slope(equation, activation, y);
    }
}

double *terms_backward(const Trace *trace, int layer, int unit)
{
    const Layer *above = &net_of(trace)->layers[layer + 1];
    double *terms = g_new0(double, above->units);
    for (int i = 0; i < above->units; i++)
        terms[i] = trace->pass->layers[layer + 1].deltas[i] * *layer_weight(above, i, unit + 1);
    return terms;
}

static void put_returned_error(Equation *equation, const Trace *trace, WeightIndex at, int index)
{
    equation_put(equation, "% · %", operand_delta(trace, at.layer + 1, index),
                 operand_weight(trace, (WeightIndex){at.layer + 1, index, at.unit + 1}));
}

void work_delta(GPtrArray *out, const Trace *trace, int layer, int unit, int terms, int keep)
{
    const int number = update_equation(trace, layer);
    g_autofree char *reference = number ? g_strdup_printf("in eq. %d", number) : NULL;
    Equation *equation = equation_add(out, operand_delta(trace, layer, unit), reference);
    if (layer == last_layer(trace)) {
        put_output_delta(equation, trace, unit);
        return;
    }
    const Layer *here = &net_of(trace)->layers[layer];
    const gboolean brackets =
        here[1].units > 1 &&
        (activation_table[here->activation].slope_formula || has_dropout(trace, layer));
    g_autofree double *values = terms_backward(trace, layer, unit);
    equation_put(equation, brackets ? "(" : "");
    put_sum(equation, trace, (WeightIndex){layer, unit, 0},
            (Sum){values, here[1].units, terms, keep, put_returned_error});
    equation_put(equation, brackets ? ")" : "");
    put_slope(equation, here->activation, operand_activation(trace, layer, unit));
    if (has_dropout(trace, layer))
        put_dropout_factor(equation, trace, layer, unit);
}
