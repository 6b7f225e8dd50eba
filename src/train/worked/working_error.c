/* This file writes the equations for the error of one example. */
#include "train/worked/working_private.h"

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

/* Whether the sum that is being written has begun. */
static gboolean has_terms(const Equation *equation)
{
    const GArray *pieces = equation->pieces;
    return pieces->len > 0 &&
           !g_str_has_suffix(g_array_index(pieces, EquationPiece, pieces->len - 1).number, "(");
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
        equation_put(equation, has_terms(equation) ? "| − % · ln(%)" : "−% · ln(%)", r, y);
    if (r.value != 1 && output_layer(trace)->activation != ACTIVATION_SOFTMAX)
        equation_put(equation,
                     has_terms(equation) ? "| − (1 − %) · ln(1 − %)" : "−(1 − %) · ln(1 − %)", r,
                     y);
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
