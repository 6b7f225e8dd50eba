/* This file makes the parts of equations: a trace's numbers with their names, and long sums. */
#include "train/worked/working_private.h"

Operand operand_weight(const Trace *trace, WeightIndex at)
{
    return operand(ROLE_WEIGHT, weight_in(net_of(trace), at), "%s",
                   name_weight(net_of(trace), at.layer, at.unit, at.source).text);
}

Operand operand_source(const Trace *trace, int layer, int source)
{
    return operand(ROLE_VALUE, pass_source(&trace->pass->layers[layer], source), "%s",
                   name_source(net_of(trace), layer, source).text);
}

Operand operand_output(const Trace *trace, int layer, int unit)
{
    return operand(ROLE_VALUE, trace->pass->layers[layer].outputs[unit], "%s",
                   name_unit(net_of(trace), layer, unit).text);
}

Operand operand_delta(const Trace *trace, int layer, int unit)
{
    return operand(ROLE_DELTA, trace->pass->layers[layer].deltas[unit], "δ(%s)",
                   name_unit(net_of(trace), layer, unit).text);
}

Operand operand_target(const Trace *trace, int unit)
{
    return operand(ROLE_VALUE, trace->r[unit], "r%d", unit + 1);
}

Operand operand_example_weight(const Trace *trace)
{
    return operand(ROLE_VALUE, trace->weight, "c");
}

Operand operand_sum(const Trace *trace, int layer, int unit)
{
    return operand(ROLE_VALUE, trace->pass->layers[layer].sums[unit], "%s",
                   name_sum(net_of(trace), layer, unit).text);
}

/* The name of a hidden unit, with another letter in place of its z. */
static Operand lettered(const Trace *trace, int layer, int unit, char letter, double value)
{
    return operand(ROLE_VALUE, value, "%c%s", letter,
                   name_unit(net_of(trace), layer, unit).text + 1);
}

Operand operand_activation(const Trace *trace, int layer, int unit)
{
    if (!has_dropout(trace, layer))
        return operand_output(trace, layer, unit);
    return lettered(trace, layer, unit, 'u', trace->pass->layers[layer].activations[unit]);
}

void put_dropout_factor(Equation *equation, const Trace *trace, int layer, int unit)
{
    const gboolean kept = !pass_is_dropped(&trace->pass->layers[layer], unit);
    equation_put(equation, "| · % / (1 − %)", lettered(trace, layer, unit, 'd', kept),
                 operand(ROLE_OTHER, trace->rule.dropout, "P"));
}

char *symbol_in_batch(const Trace *trace, const Operand *operand)
{
    const gboolean own = operand->role == ROLE_VALUE || operand->role == ROLE_DELTA;
    if (trace->count == 1 || !own || strchr(operand->symbol, '#'))
        return g_strdup(operand->symbol);
    return g_strdup_printf("%s#%zu", operand->symbol, trace->member + 1);
}

void put_sum(Equation *equation, const Trace *trace, WeightIndex at, Sum sum)
{
    const int most = sum.count == sum.most + 1 ? sum.count : sum.most;
    g_autofree int *picked = g_new0(int, most);
    const int shown = pick_largest(sum.values, sum.count, most, sum.keep, picked);
    double rest = 0;
    for (int i = 0, next = 0; i < sum.count; i++) {
        if (next == shown || picked[next] != i) {
            rest += sum.values[i];
            continue;
        }
        if (next++ > 0)
            equation_put(equation, "| + ");
        sum.put(equation, trace, at, i);
    }
    if (shown < sum.count)
        equation_put(equation, "| + %", operand(ROLE_REST, rest, "%d more", sum.count - shown));
}
