/* This file chooses which equations a worksheet shows, and puts them in order. */
#include "cli/worksheet/worksheet.h"

#include "cli/worksheet/worksheet_private.h"
#include "train/worked/phase.h"

/* An excerpt has this many units in each layer, terms in each sum, and weights into each unit. */
#define EXCERPT_UNITS 3
#define EXCERPT_TERMS 4
#define EXCERPT_WEIGHTS 2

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
        if (operand.role == ROLE_REST || worksheet_know(sheet, operand))
            g_array_append_val(needed, operand);
    }
    if (needed->len > 0)
        handout_givens(sheet->handout, needed);
    worksheet_know(sheet, equation->left);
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
        worksheet_example(sheet);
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
    worksheet_setup(&sheet, rounded);
    const int update = phase_count(net) - 1;
    for (size_t member = 0; member < trace->worked; member++) {
        trace_select(trace, member);
        for (int index = 0; index < update; index++)
            write_phase(&sheet, phase_at(net, index));
    }
    write_phase(&sheet, phase_at(net, update));
    if (sheet.full || !blank)
        worksheet_outcome(&sheet);
    handout_end(handout);
}
