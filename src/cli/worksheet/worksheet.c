#include "cli/worksheet/worksheet.h"

#include "train/worked/gradient_check.h"
#include "train/worked/phase.h"
#include "train/worked/working.h"

/* An excerpt has this many units in each layer, terms in each sum, and weights into each unit. */
#define EXCERPT_UNITS 3
#define EXCERPT_TERMS 4
#define EXCERPT_WEIGHTS 2
#define TABLE_COLUMNS 6

/* A network within these limits is worked in full. */
#define FULL_WEIGHTS 400
#define FULL_WIDTH 20

typedef struct {
    const Handout *handout;
    Trace *trace;
    const Net *net;
    gboolean blank, full;
    int terms;
    int unit_counts[NET_MAX_LAYERS], units[NET_MAX_LAYERS][FULL_WIDTH]; /* those worked out */
    GPtrArray *equations;                                               /* not yet written */
    GHashTable *known; /* the symbols whose numbers have been stated or asked for */
    int section;
} Worksheet;

/* Notes that the student knows this number, and returns whether that is new. */
static gboolean make_known(Worksheet *sheet, Operand operand)
{
    return g_hash_table_add(sheet->known, symbol_in_batch(sheet->trace, &operand));
}

/* --- Paragraphs and tables */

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
            make_known(sheet, operand_weight(sheet->trace, at));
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

static void write_setup(Worksheet *sheet, gboolean rounded)
{
    const Handout *handout = sheet->handout;
    const Net *net = sheet->net;
    g_autoptr(GString) layers = g_string_new(NULL);
    for (int l = 0; l < net->depth; l++)
        g_string_append_printf(layers, ", %s: %s", name_layer(net, l).text,
                               activation_names[net->layers[l].activation]);
    make_known(sheet, (Operand){ROLE_OTHER, .symbol = "η"});
    make_known(sheet, (Operand){ROLE_OTHER, .symbol = "α"});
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
    make_known(sheet, value);
    add_cell(cells, value.symbol);
    add_cell(cells, number_worked(value.value).text);
    g_ptr_array_add(cells, text_fit(name, 48));
}

static void write_example(Worksheet *sheet)
{
    const Trace *trace = sheet->trace;
    const Problem *problem = trace->problem;
    for (int l = 0; l < sheet->net->depth; l++)
        make_known(sheet, operand_source(trace, l, 0));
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

static void write_outcome(Worksheet *sheet)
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

/* --- Equations */

static gboolean is_small(const Net *net)
{
    for (int l = 0; l < net->depth; l++)
        if (MAX(net->layers[l].inputs, net->layers[l].units) > FULL_WIDTH)
            return FALSE;
    return net_weight_count(net) <= FULL_WEIGHTS;
}

/* States any number that an exercise needs, and that no table or earlier answer supplies. */
static void write_givens(Worksheet *sheet, const Equation *equation)
{
    g_autoptr(GArray) needed = g_array_new(FALSE, FALSE, sizeof(Operand));
    for (guint i = 0; i < equation->pieces->len; i++) {
        const Operand operand = g_array_index(equation->pieces, EquationPiece, i).operand;
        /* The opening says that every "last" value of a first update is 0. */
        if (operand.role == ROLE_OPERATOR ||
            (sheet->trace->update == 0 && g_str_has_prefix(operand.symbol, "last ")))
            continue;
        if (operand.role == ROLE_REST || make_known(sheet, operand))
            g_array_append_val(needed, operand);
    }
    if (needed->len > 0)
        handout_givens(sheet->handout, needed);
    make_known(sheet, equation->left);
}

static void write_equations(Worksheet *sheet)
{
    for (guint i = 0; i < sheet->equations->len; i++) {
        if (sheet->blank)
            write_givens(sheet, sheet->equations->pdata[i]);
        handout_equation(sheet->handout, sheet->equations->pdata[i], sheet->blank);
    }
    g_ptr_array_set_size(sheet->equations, 0);
}

static void start_section(Worksheet *sheet, Phase phase)
{
    const Trace *trace = sheet->trace;
    g_autofree char *title = phase_title(sheet->net, phase);
    g_autofree char *heading =
        trace->count > 1 && phase.kind != PHASE_UPDATE
            ? g_strdup_printf("%d. %s (#%zu)", ++sheet->section, title, trace->member + 1)
            : g_strdup_printf("%d. %s", ++sheet->section, title);
    handout_heading(sheet->handout, heading);
    g_autofree char *explanation = phase_explanation(trace, phase);
    if (trace->member == 0 || phase.kind == PHASE_UPDATE)
        handout_paragraph(sheet->handout, "%s", explanation);
}

static void work_forward(Worksheet *sheet, int layer)
{
    const gboolean softmax = sheet->net->layers[layer].activation == ACTIVATION_SOFTMAX;
    for (int i = 0; i < sheet->unit_counts[layer]; i++) {
        const int unit = sheet->units[layer][i];
        work_sum(sheet->equations, sheet->trace, (WeightIndex){layer, unit, 0}, sheet->terms);
        if (!softmax)
            work_activation(sheet->equations, sheet->trace, layer, unit);
    }
    if (!softmax)
        return;
    work_softmax_total(sheet->equations, sheet->trace, sheet->terms, -1);
    for (int i = 0; i < sheet->unit_counts[layer]; i++)
        work_activation(sheet->equations, sheet->trace, layer, sheet->units[layer][i]);
}

static void work_updates_into(Worksheet *sheet, int layer, int unit)
{
    const int sources = sheet->net->layers[layer].inputs + 1;
    g_autofree double *gradients = g_new(double, sources);
    for (int j = 0; j < sources; j++)
        gradients[j] = trace_batch_gradient(sheet->trace, (WeightIndex){layer, unit, j});
    int picked[FULL_WIDTH + 1];
    const int count =
        pick_largest(gradients, sources, sheet->full ? sources : EXCERPT_WEIGHTS, -1, picked);
    for (int i = 0; i < count; i++)
        work_update(sheet->equations, sheet->trace, (WeightIndex){layer, unit, picked[i]},
                    TRACE_WORKED);
}

static void write_phase(Worksheet *sheet, Phase phase)
{
    const Trace *trace = sheet->trace;
    const int last = sheet->net->depth - 1;
    start_section(sheet, phase);
    switch (phase.kind) {
    case PHASE_INPUT:
        write_example(sheet);
        break;
    case PHASE_FORWARD:
        work_forward(sheet, phase.layer);
        break;
    case PHASE_ERROR:
        for (int i = 0; i < sheet->unit_counts[last]; i++)
            work_output_error(sheet->equations, trace, sheet->units[last][i]);
        work_error(sheet->equations, trace, sheet->terms, -1);
        break;
    case PHASE_BACKWARD:
        if (phase.layer == last)
            work_shared_error(sheet->equations, trace, sheet->terms, -1);
        for (int i = 0; i < sheet->unit_counts[phase.layer]; i++)
            work_delta(sheet->equations, trace, phase.layer, sheet->units[phase.layer][i],
                       sheet->terms, -1);
        break;
    case PHASE_UPDATE:
        work_rate(sheet->equations, trace);
        for (int l = last; l >= 0; l--)
            for (int i = 0; i < sheet->unit_counts[l]; i++)
                work_updates_into(sheet, l, sheet->units[l][i]);
        break;
    }
    write_equations(sheet);
}

/* A blank sheet must not show its seed, from which a student could print the key. So the sheet and
 * its key both carry a code, made from the weights and inputs that they print. */
static void write_title(const Worksheet *sheet)
{
    const Trace *trace = sheet->trace;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(checksum, (const guchar *)sheet->net->block,
                      (gssize)(sheet->net->block_size * sizeof(float)));
    g_checksum_update(checksum, (const guchar *)trace->pass->x,
                      (gssize)(trace->problem->inputs * sizeof(double)));
    g_autofree char *code = g_ascii_strup(g_checksum_get_string(checksum), 6);
    g_autofree char *name = text_fit(trace->problem->name, 32);
    const NumberText update = number_grouped(trace->update + 1);
    g_autofree char *title =
        sheet->blank ? g_strdup_printf("Worksheet %s: update %s on %s", code, update.text, name)
                     : g_strdup_printf("Backpropagation: update %s on %s, seed %" G_GINT64_FORMAT,
                                       update.text, name, trace->settings.seed);
    handout_begin(sheet->handout, title);
    if (sheet->blank)
        handout_name_line(sheet->handout);
    else
        handout_paragraph(sheet->handout, "This is the answer key to worksheet %s.", code);
}

void worksheet_write(const Handout *handout, Trace *trace, gboolean blank, gboolean rounded)
{
    const Net *net = trace->before->net;
    g_autoptr(GPtrArray) equations = equations_new();
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Worksheet sheet = {.handout = handout,
                       .trace = trace,
                       .net = net,
                       .blank = blank,
                       .full = is_small(net),
                       .equations = equations,
                       .known = known};
    sheet.terms = sheet.full ? FULL_WIDTH : EXCERPT_TERMS;
    for (int l = 0; l < net->depth; l++)
        sheet.unit_counts[l] =
            pick_largest(trace->pass->layers[l].deltas, net->layers[l].units,
                         sheet.full ? FULL_WIDTH : EXCERPT_UNITS, -1, sheet.units[l]);

    write_title(&sheet);
    write_setup(&sheet, rounded);
    const int update = phase_count(net) - 1;
    for (size_t member = 0; member < trace->worked; member++) {
        trace_select(trace, member);
        for (int index = 0; index < update; index++)
            write_phase(&sheet, phase_at(net, index));
    }
    write_phase(&sheet, phase_at(net, update));
    if (sheet.full || !blank)
        write_outcome(&sheet);
    handout_end(handout);
}
