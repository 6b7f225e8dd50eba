/* The numbers are collected from the same equations that a worksheet prints, so that the two always
 * agree on names and values. */
#include "cli/worksheet/numbers.h"

#include "base/error.h"
#include "cli/progress.h"
#include "train/json/writer.h"
#include "train/worked/working.h"

#define MOST_VALUES 300000 /* weights, plus inputs and units for each example */

static void add_number(json_t *numbers, const Trace *trace, Operand operand)
{
    if (operand.role == ROLE_OPERATOR || operand.role == ROLE_REST)
        return;
    g_autofree char *symbol = symbol_in_batch(trace, &operand);
    json_object_set_new(numbers, symbol, json_finite(operand.value + 0)); /* + 0 turns −0 into 0 */
}

/* Adds every number that the equations name, and empties their list. */
static void take_numbers(json_t *numbers, const Trace *trace, GPtrArray *equations)
{
    for (guint i = 0; i < equations->len; i++) {
        const Equation *equation = equations->pdata[i];
        for (guint k = 0; k < equation->pieces->len; k++)
            add_number(numbers, trace, g_array_index(equation->pieces, EquationPiece, k).operand);
        add_number(numbers, trace, equation->left);
    }
    g_ptr_array_set_size(equations, 0);
}

static void add_example(json_t *numbers, const Trace *trace, GPtrArray *equations)
{
    const Net *net = trace->before->net;
    const int last = net->depth - 1;
    for (int j = 1; j <= net->layers[0].inputs; j++)
        add_number(numbers, trace, operand_source(trace, 0, j));
    for (int l = 0; l <= last; l++) {
        for (int unit = 0; unit < net->layers[l].units; unit++) {
            work_sum(equations, trace, (WeightIndex){l, unit, 0}, 1);
            work_activation(equations, trace, l, unit);
        }
    }
    for (int unit = 0; unit < net->layers[last].units; unit++)
        work_output_error(equations, trace, unit);
    work_error(equations, trace, 1, -1);
    for (int l = last; l >= 0; l--)
        for (int unit = 0; unit < net->layers[l].units; unit++)
            work_delta(equations, trace, l, unit, 1, -1);
    take_numbers(numbers, trace, equations);
    add_number(numbers, trace, operand(ROLE_VALUE, trace->error_after, "new E"));
}

/* The gradient and the new value are given even where a sheet has no equation for them. */
static void add_weight(json_t *numbers, const Trace *trace, WeightIndex at, GPtrArray *equations)
{
    const Operand weight = operand_weight(trace, at);
    add_number(numbers, trace, weight);
    add_number(numbers, trace,
               operand(ROLE_OTHER, trace_batch_gradient(trace, at), "g(%s)", weight.symbol));
    work_update(equations, trace, at, 1);
    take_numbers(numbers, trace, equations);
    add_number(numbers, trace,
               operand(ROLE_WEIGHT, weight_in(trace->after, at), "new %s", weight.symbol));
}

json_t *worksheet_numbers(Trace *trace, GError **error)
{
    const Net *net = trace->before->net;
    size_t units = net->layers[0].inputs;
    for (int l = 0; l < net->depth; l++)
        units += net->layers[l].units;
    if (net_weight_count(net) + trace->count * units > MOST_VALUES) {
        fail_usage(error,
                   "this update has over %s weights and unit values, which is too many for --json; "
                   "use fewer hidden units or a smaller --batch",
                   number_grouped(MOST_VALUES).text);
        return NULL;
    }
    json_t *numbers = json_object();
    g_autoptr(GPtrArray) equations = equations_new();
    for (size_t member = 0; member < trace->count && !cli_interrupted(); member++) {
        trace_select(trace, member);
        add_example(numbers, trace, equations);
    }
    work_rate(equations, trace);
    for (int l = net->depth - 1; l >= 0; l--)
        for (int unit = 0; unit < net->layers[l].units && !cli_interrupted(); unit++)
            for (int source = 0; source <= net->layers[l].inputs; source++)
                add_weight(numbers, trace, (WeightIndex){l, unit, source}, equations);
    if (!cli_interrupted())
        return numbers;
    json_decref(numbers);
    fail_interrupted(error, "interrupted before the update was worked out");
    return NULL;
}
