/* Lays out the Step view's nodes, with their values, δs, targets and names. Where a layer is too
 * tall, it shows the chosen unit and those behind its largest terms. step_edges.c joins them. */
#include "plot/network/step_graph.h"

#include "plot/figures/layers.h"
#include "plot/network/layout.h"
#include "plot/network/shapes.h"
#include "plot/network/step_edges.h"
#include "train/worked/working.h"

#include <string.h>

#define TARGET_WIDTH 11
#define LEAST_GAP 6
#define LABELLED_GAP 17 /* what everything optional must leave, for a weight and its value */
#define DELTA_WIDTH (NODE_NUMBER_WIDTH + 3)
#define LEAST_NAME_WIDTH 10
#define MOST_NAME_WIDTH 20
#define MOST_ROWS 40

typedef struct {
    Graph *graph;
    const Trace *trace;
    const Net *net;
    const Focus *focus;
    Phase phase;
} StepPlan;

/* Where a unit's δ stands, once it is known. */
typedef enum { DELTA_BELOW, DELTA_BESIDE, DELTA_INSTEAD } DeltaPlace;

typedef struct {
    int column, count, units[MOST_ROWS];
    gboolean has_bias, cut;
    double width, height; /* of a node */
    DeltaPlace delta;
} NumberColumn;

/* How much each unit of a column deserves a place: by its term in the equation on show, or else by
 * being near the chosen one, or the right class. */
static double *column_claims(const StepPlan *plan, int column)
{
    const Trace *trace = plan->trace;
    const int *chosen = plan->focus->units;
    const int size = column_size(plan->net, column);
    if (plan->phase.kind == PHASE_BACKWARD && column == plan->phase.layer + 2)
        return terms_backward(trace, plan->phase.layer, chosen[column - 1]);
    if (plan->phase.kind == PHASE_FORWARD && column == plan->phase.layer) {
        g_autofree double *terms = terms_forward(trace, column, chosen[column + 1]);
        return g_memdup2(terms + 1, size * sizeof *terms);
    }
    double *claims = g_new(double, size);
    for (int unit = 0; unit < size; unit++)
        claims[unit] = size - ABS(unit - chosen[column]);
    if (column == plan->net->depth && trace->problem->class_count > 2)
        claims[net_class_of(trace->r, size)] = size;
    return claims;
}

/* The rows that a bias node takes at the top of its column. */
static double bias_rows(const Graph *graph)
{
    return graph->room.pixels ? 1.25 : 1;
}

/* What is left of a column's height for its units. */
static Box unit_strip(const Graph *graph, const NumberColumn *sized, double x)
{
    const double top = sized->has_bias * bias_rows(graph);
    return (Box){x, top, sized->width, graph->room.height - top - sized->cut};
}

static NumberColumn size_column(const StepPlan *plan, int column)
{
    const Graph *graph = plan->graph;
    const gboolean pixels = graph->room.pixels;
    const int size = column_size(plan->net, column);
    const double least_pitch = pixels ? 1.1 : 1;
    /* The outputs have no bias beside them, but stay level with the other units if they can. */
    NumberColumn sized = {column,
                          .has_bias = graph->room.height > 2 &&
                                      (column < plan->net->depth || 3 * size < graph->room.height)};
    sized.cut = size > MIN(unit_strip(graph, &sized, 0).height / least_pitch, MOST_ROWS);
    const double rows = unit_strip(graph, &sized, 0).height;
    g_autofree double *claims = column_claims(plan, column);
    sized.count = pick_largest(claims, size, CLAMP((int)(rows / least_pitch), 1, MOST_ROWS),
                               plan->focus->units[column], sized.units);

    const double pitch = rows / sized.count;
    if (pixels)
        sized.height = pitch >= 2.3 ? fmin(pitch - 0.3, 2.4) : fmin(pitch - 0.15, 1.3);
    else
        sized.height = pitch >= 3 ? 3 : 1;
    sized.delta = sized.height >= 2 ? DELTA_BELOW : DELTA_INSTEAD;
    sized.width = text_width(column_unit_name(plan->net, column, size - 1).text) + 3 +
                  NODE_NUMBER_WIDTH + (sized.delta == DELTA_INSTEAD && column > 0);
    sized.width = pixels ? (sized.width + 1) * LETTER_WIDTH : sized.width;
    return sized;
}

static void add_entry(Graph *graph, Box line, Pen pen, const GraphNode *node, const char *name,
                      const char *number)
{
    /* In cells, the numbers of a column without frames line up. */
    const gboolean aligned = !graph->room.pixels && node->box.height < 2;
    g_autofree char *padded = g_strdup_printf("%*s", aligned * NODE_NUMBER_WIDTH, number);
    g_autofree char *entry =
        node->off ? g_strconcat(name, " ", number, NULL) : name_and_number(graph, name, padded);
    GraphText *text = graph_add_text(graph, line, 0.5, node->off ? PEN_FAINT : pen, entry);
    text->bold = node->emphasis >= EMPHASIS_LIT;
}

static void add_numbers(const StepPlan *plan, const NumberColumn *sized, GraphNode *node)
{
    Graph *graph = plan->graph;
    const int layer = node->column - 1;
    const LayerPass *pass = &plan->trace->pass->layers[MAX(layer, 0)];
    const Name name = column_unit_name(plan->net, node->column, node->unit);
    const gboolean known = layer < 0 || focus_reached(plan->focus, plan->net, PHASE_FORWARD, layer);
    const gboolean has_delta =
        layer >= 0 && focus_reached(plan->focus, plan->net, PHASE_BACKWARD, layer);
    const double value = (layer < 0 ? pass->inputs : pass->outputs)[node->unit];
    node->off = layer >= 0 && pass_is_dropped(pass, node->unit);
    node->tint = known && isfinite(value) ? CLAMP(value, -1, 1) : 0;

    Box line = {node->box.x, node->box.y + (node->box.height - 1) / 2, node->box.width, 1};
    Box delta_line = line;
    if (sized->delta == DELTA_BESIDE) {
        line.width -= DELTA_WIDTH;
        delta_line = (Box){line.x + line.width - 1, line.y, DELTA_WIDTH + 1, 1};
    } else if (sized->delta == DELTA_BELOW && has_delta) {
        line.y -= graph->room.pixels ? 0.48 : 0;
        delta_line.y = line.y + (graph->room.pixels ? 0.96 : 1);
    }
    const gboolean replaced = has_delta && sized->delta == DELTA_INSTEAD;
    if (!replaced || node->off)
        add_entry(graph, line, known ? PEN_TEXT : PEN_FAINT, node, name.text,
                  node->off ? "dropped"
                  : known   ? node_number(value).text
                            : "?");
    g_autofree char *symbol = g_strconcat("δ", replaced ? " " : NULL, name.text, NULL);
    if (has_delta && !(replaced && node->off))
        add_entry(graph, delta_line, PEN_DELTA, node, symbol,
                  node_number(pass->deltas[node->unit]).text);
}

static Emphasis node_emphasis(const StepPlan *plan, const GraphNode *node)
{
    const Phase phase = plan->phase;
    const int active = phase.kind == PHASE_ERROR ? plan->net->depth : phase.layer + 1;
    if (node->unit != plan->focus->units[node->column])
        return EMPHASIS_PLAIN;
    if (focus_place(plan->focus, plan->net) == 2 * node->column)
        return EMPHASIS_CURSOR;
    return phase.kind != PHASE_UPDATE && node->column == active ? EMPHASIS_LIT : EMPHASIS_PLAIN;
}

/* An input's name on its left; an output's target and name on its right. */
static void add_captions(const StepPlan *plan, const GraphNode *node, double names_width)
{
    Graph *graph = plan->graph;
    const Problem *problem = plan->trace->problem;
    const double y = node->box.y + (node->box.height - 1) / 2;
    if (node->column == 0 && names_width > 0) {
        g_autofree char *name = text_printable(problem->input_names[node->unit]);
        graph_add_text(graph, (Box){0, y, names_width - 1, 1}, 1, PEN_FAINT, name);
    }
    if (node->column < plan->net->depth)
        return;
    const double x = node->box.x + node->box.width + 1;
    const Operand target = operand_target(plan->trace, node->unit);
    g_autofree char *entry =
        name_and_number(graph, target.symbol, short_number(target.value, 5).text);
    graph_add_text(graph, (Box){x, y, TARGET_WIDTH, 1}, 0, PEN_BEST, entry)->bold =
        node->emphasis >= EMPHASIS_LIT && plan->phase.kind != PHASE_FORWARD;
    g_autofree char *name = text_printable(problem->output_names[node->unit]);
    if (names_width > 0)
        graph_add_text(graph, (Box){x + TARGET_WIDTH, y, names_width - 1, 1}, 0, PEN_FAINT, name);
}

static void add_bias(const StepPlan *plan, const NumberColumn *sized, double x)
{
    Graph *graph = plan->graph;
    g_autofree char *text =
        g_strdup_printf("%s = 1", name_source(plan->net, sized->column, 0).text);
    const double width = text_width(text) + 2;
    const Box strip = {x + sized->width - width, 0, width, bias_rows(graph)};
    GraphNode *node = graph_add_nodes(graph, sized->column, &(int){BIAS_UNIT}, 1, strip, 1);
    node->emphasis = EMPHASIS_IDLE;
    graph_add_text(graph, node->box, 0.5, PEN_TEXT, text)->small = TRUE;
}

static void add_column(const StepPlan *plan, const NumberColumn *sized, double x, double names)
{
    Graph *graph = plan->graph;
    if (sized->has_bias && sized->column < plan->net->depth)
        add_bias(plan, sized, x);
    const Box strip = unit_strip(graph, sized, x);
    GraphNode *nodes =
        graph_add_nodes(graph, sized->column, sized->units, sized->count, strip, sized->height);
    for (GraphNode *node = nodes; node < nodes + sized->count; node++) {
        node->emphasis = node_emphasis(plan, node);
        add_numbers(plan, sized, node);
        add_captions(plan, node, names);
    }
    g_autofree char *more =
        g_strdup_printf("%d more", column_size(plan->net, sized->column) - sized->count);
    if (sized->cut)
        graph_add_text(graph, (Box){x, strip.y + strip.height, strip.width, 1}, 0.5, PEN_FAINT,
                       more);
}

/* Inputs that the data calls x1, x2 and so on need no second name. */
static int names_width(char *const *names, int count)
{
    int width = 0;
    for (int i = 0; i < count && width < MOST_NAME_WIDTH; i++)
        width = MAX(width, (int)strlen(names[i]) + 1);
    return width <= 3 ? 0 : MIN(width, MOST_NAME_WIDTH);
}

/* Shares `room` between the names of the inputs and the outputs, if they stay long enough to read.
 */
static void size_names(const Problem *problem, int room, int widths[2])
{
    const int inputs =
        problem->image_width > 0 ? 0 : names_width(problem->input_names, problem->inputs);
    const int outputs = names_width(problem->output_names, problem->outputs);
    const int right = MIN(outputs, MAX(room / 2, room - inputs)), left = MIN(inputs, room - right);
    if (left >= MIN(inputs, LEAST_NAME_WIDTH) && right >= MIN(outputs, LEAST_NAME_WIDTH)) {
        widths[0] = left;
        widths[1] = right;
    }
}

/* Sizes as many columns as fit around the cursor, and gives the width that they leave. */
static ColumnRange size_columns(const StepPlan *plan, NumberColumn *columns, double *spare)
{
    const Net *net = plan->net;
    const int width = plan->graph->room.width;
    const int centre =
        plan->phase.kind == PHASE_ERROR ? net->depth : focus_weight(plan->focus, net).layer + 1;
    for (int most = width / (NODE_NUMBER_WIDTH + LEAST_GAP);; most--) {
        const ColumnRange range = columns_around(net, centre, most);
        *spare = width - TARGET_WIDTH - 0.5 * plan->graph->room.pixels;
        for (int i = 0; i < range.count; i++) {
            columns[i] = size_column(plan, range.first + i);
            *spare -= columns[i].width;
        }
        if (range.count == 2 || *spare >= LEAST_GAP * (range.count - 1))
            return range;
        most = range.count;
    }
}

static void add_columns(const StepPlan *plan)
{
    Graph *graph = plan->graph;
    g_autofree NumberColumn *columns = g_new0(NumberColumn, plan->net->depth + 1);
    double spare;
    const ColumnRange range = size_columns(plan, columns, &spare);
    const int gaps = range.count - 1, beyond = plan->net->depth - range.first - gaps;
    int names[2] = {0};
    if (gaps == plan->net->depth)
        size_names(plan->trace->problem, (int)spare - LABELLED_GAP * gaps, names);
    spare -= names[0] + names[1];
    for (NumberColumn *sized = columns; sized <= columns + gaps; sized++) {
        if (sized->column > 0 && sized->delta == DELTA_INSTEAD &&
            spare - DELTA_WIDTH >= LABELLED_GAP * gaps) {
            sized->delta = DELTA_BESIDE;
            sized->width += DELTA_WIDTH - 1;
            spare -= DELTA_WIDTH - 1;
        }
    }
    double x = names[0] + 0.5 * graph->room.pixels;
    for (int i = 0; i <= gaps; i++) {
        add_column(plan, &columns[i], x, names[i > 0]);
        x += columns[i].width + (i < gaps ? fmax(graph_snap(graph, spare / gaps), 1) : 1);
    }
    g_autofree char *further = g_strdup_printf("→ %d more", beyond);
    if (beyond > 0) {
        const double y = floor(graph->room.height / 2.0);
        graph_add_text(graph, (Box){x, y - 1, TARGET_WIDTH - 1, 1}, 0, PEN_FAINT, further);
        graph_add_text(graph, (Box){x + 2, y, TARGET_WIDTH - 3, 1}, 0, PEN_FAINT,
                       beyond > 1 ? "layers" : "layer");
    }
}

Graph *step_graph(DiagramRoom room, const Trace *trace, const Focus *focus, double travel)
{
    Graph *graph = graph_new(room);
    graph->travel = travel;
    if (graph->room.height < 2)
        return graph;
    const Net *net = trace->after;
    add_columns(&(StepPlan){graph, trace, net, focus, phase_at(net, focus->phase)});
    step_add_edges(graph, trace, focus);
    return graph;
}

char *step_title(const Trace *trace, const Focus *focus)
{
    g_autofree char *example = example_description(trace, trace->member);
    GString *title = g_string_new(trace->what_if ? "What if it learned from " : "Update ");
    if (!trace->what_if)
        g_string_append_printf(title, "%s: ", number_grouped(trace->update + 1).text);
    if (trace->count > 1)
        g_string_append_printf(title, "#%zu of %s, ", trace->member + 1,
                               number_grouped((gint64)trace->count).text);
    g_string_append_printf(title, trace->what_if ? "%s?" : "%s", example);
    if (trace->rows.weights)
        g_string_append_printf(title, "; it counts c = %s times",
                               number_worked(trace->weight).text);
    if (focus_reached(focus, trace->after, PHASE_ERROR, -1))
        g_string_append_printf(title, "; E = %s", number_worked(trace->error).text);
    return g_string_free(title, FALSE);
}

Chart *step_chart(const Trace *trace, const Focus *focus)
{
    const Net *net = trace->after;
    g_autoptr(Graph) graph = step_graph(figure_room(net), trace, focus, 1);
    g_autofree char *update = step_title(trace, focus);
    g_autofree char *phase = phase_title(net, phase_at(net, focus->phase));
    g_autofree char *title =
        g_strconcat(phase, " · ", update, *graph->note ? " · " : "", graph->note, NULL);
    return graph_to_diagram(graph, title);
}
