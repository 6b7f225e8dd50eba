/* This file writes a worksheet's paragraphs and tables: the network before the update, each
 * example, and the outcome. */
#include "cli/worksheet/worksheet_private.h"

#include "train/worked/gradient_check.h"
#include "train/worked/phase.h"

#define TABLE_COLUMNS 6

static void add_cell(GPtrArray *cells, const char *text)
{
    g_ptr_array_add(cells, g_strdup(text));
}

static void write_weight_table(Worksheet *sheet, const Net *net, int layer, int first, int last)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    add_cell(cells, "");
    for (int source = first; source <= last; source++)
        add_cell(cells, source == 0 ? "bias" : name_source(net, layer, source).text);
    for (int unit = 0; unit < net->layers[layer].units; unit++) {
        add_cell(cells, name_unit(net, layer, unit).text);
        for (int source = first; source <= last; source++) {
            const WeightIndex at = {layer, unit, source};
            worksheet_know(sheet, operand_weight(sheet->trace, at));
            add_cell(cells, number_worked(weight_in(net, at)).text);
        }
    }
    handout_table(sheet->handout, cells, last - first + 2, FALSE);
}

static void write_weights(Worksheet *sheet, const Net *net)
{
    for (int l = 0; l < net->depth; l++)
        for (int first = 0; first <= net->layers[l].inputs; first += TABLE_COLUMNS)
            write_weight_table(sheet, net, l, first,
                               MIN(first + TABLE_COLUMNS - 1, net->layers[l].inputs));
}

static char *rule_description(const Trace *trace)
{
    const Rule *rule = &trace->rule;
    GString *out = g_string_new(NULL);
    g_string_printf(out, "The loss is %s and the rate η is %s.",
                    rule->loss == LOSS_SQUARED ? "squared error" : "cross-entropy",
                    number_worked(rule->rate).text);
    const OptimizerInfo *optimizer = &optimizer_table[rule->optimizer];
    if (optimizer->uses_momentum && rule->momentum > 0)
        g_string_append_printf(out, " The momentum α is %s.", number_worked(rule->momentum).text);
    if (trace->update == 0 && (!optimizer->extends_descent || rule->momentum > 0))
        g_string_append(out, " This is the first update, so every 'last' value is 0.");
    if (trace->count > trace->worked)
        g_string_append_printf(out,
                               " The first %zu of the batch's %s examples are worked out, and the "
                               "others are added up as one term.",
                               trace->worked, number_grouped((gint64)trace->count).text);
    return g_string_free(out, FALSE);
}

void worksheet_setup(Worksheet *sheet, gboolean rounded)
{
    const Handout *handout = sheet->handout;
    const Net *net = sheet->net;
    g_autoptr(GString) layers = g_string_new(NULL);
    for (int l = 0; l < net->depth; l++)
        g_string_append_printf(layers, ", %s: %s", name_layer(net, l).text,
                               activation_names[net->layers[l].activation]);
    worksheet_know(sheet, (Operand){ROLE_OTHER, .symbol = "η"});
    worksheet_know(sheet, (Operand){ROLE_OTHER, .symbol = "α"});
    g_autofree char *shape = run_shape_text(net);
    g_autofree char *rule = rule_description(sheet->trace);
    handout_paragraph(handout, "A %s network (%s). %s", shape, layers->str + 2, rule);
    handout_paragraph(
        handout,
        "%sResults are shown to about six decimals, so a last digit worked by hand may "
        "differ. Equation numbers are those of Lynne Parker's Notes on Multilayer, "
        "Feedforward Neural Networks.",
        rounded ? "The starting weights and the examples are rounded, and the update "
                  "uses the figures as printed. "
                : "");
    if (!sheet->full) {
        handout_paragraph(
            handout,
            "The network has %s weights, so this sheet is an excerpt. In each layer it shows the "
            "units with the largest δ, and their weights with the largest gradients. Each sum "
            "shows its largest terms, and adds up the rest as one term.",
            number_grouped((gint64)net_weight_count(net)).text);
        return;
    }
    handout_heading(handout, "The weights");
    handout_paragraph(handout,
                      "Each row holds the weights into one unit: %s leads into %s from %s, and %s "
                      "is that unit's bias.",
                      name_weight(net, 0, 0, 1).text, name_unit(net, 0, 0).text,
                      name_source(net, 0, 1).text, name_weight(net, 0, 0, 0).text);
    write_weights(sheet, net);
}

static void add_value(Worksheet *sheet, GPtrArray *cells, Operand value, const char *name)
{
    worksheet_know(sheet, value);
    add_cell(cells, value.symbol);
    add_cell(cells, number_worked(value.value).text);
    g_ptr_array_add(cells, text_fit(name, 48));
}

void worksheet_example(Worksheet *sheet)
{
    const Trace *trace = sheet->trace;
    const Problem *problem = trace->problem;
    for (int l = 0; l < sheet->net->depth; l++)
        worksheet_know(sheet, operand_source(trace, l, 0));
    g_autofree char *description = example_description(trace, trace->member);
    handout_paragraph(sheet->handout, "This is %s.", description);

    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    add_cell(cells, "");
    add_cell(cells, "value");
    add_cell(cells, "stands for");
    for (int j = 0; j < problem->inputs && problem->inputs <= FULL_WIDTH; j++)
        add_value(sheet, cells, operand_source(trace, 0, j + 1), problem->input_names[j]);
    for (int i = 0; i < problem->outputs && problem->outputs <= FULL_WIDTH; i++) {
        const Operand target = operand_target(trace, i);
        const char *kind = !problem->class_count ? "" : target.value == 0 ? "not class " : "class ";
        g_autofree char *name = g_strconcat(kind, problem->output_names[i], NULL);
        add_value(sheet, cells, target, name);
    }
    if (trace->rows.weights)
        add_value(sheet, cells, operand_example_weight(trace), "how much this example counts");
    if (cells->len > 3)
        handout_table(sheet->handout, cells, 3, TRUE);
}

void worksheet_outcome(Worksheet *sheet)
{
    Trace *trace = sheet->trace;
    trace_select(trace, 0);
    const char *example = trace->count > 1 ? "example #1" : "the example";
    handout_heading(sheet->handout, "Afterwards");
    if (sheet->blank) {
        handout_paragraph(sheet->handout,
                          "Send %s through the new weights. What is E now, and has it fallen?",
                          example);
        return;
    }
    if (sheet->full)
        write_weights(sheet, trace->after);
    handout_paragraph(sheet->handout, "With the new weights, E for %s goes from %s to %s.", example,
                      number_worked(trace->error).text, number_worked(trace->error_after).text);

    int source = 0;
    pick_largest(trace->pass->x, trace->problem->inputs, 1, -1, &source);
    const WeightIndex at = {0, sheet->units[0][0], source + 1};
    const GradientCheck check = gradient_check(trace, at);
    const Operand weight = operand_weight(trace, at);
    handout_paragraph(sheet->handout,
                      "For %s, backpropagation gives ∂E/∂%s = %s. Nudging that weight by %s "
                      "either way gives %s (%s).",
                      example, weight.symbol, number_worked(check.backpropagated).text,
                      number_worked(check.nudge).text, number_worked(check.measured).text,
                      check_verdict_text(check.verdict));
}
