#include "plot/network/step_graph.h"

#include "plot/network/shapes.h"
#include "train/worked/working.h"

#include <string.h>

#define SMALL_LAYER 9 /* weights, that are all labelled */

typedef struct {
    Graph *graph;
    const Trace *trace;
    const Net *net;
    const Focus *focus;
    Phase phase;
} StepPlan;

/* Five digits, or an exponent: at most NODE_DIGITS columns. */
static NumberText node_number(double value)
{
    const double size = fabs(value);
    NumberText number = number_short(value, 1);
    if (size == 0 || !isfinite(value))
        return number;
    if (size >= 1e-3 && size < 99999) {
        const int whole_digits = size < 1 ? 1 : (int)log10(size * 1.0001) + 1;
        g_snprintf(number.text, sizeof number.text, "%.*f", 5 - whole_digits, value);
        return number;
    }
    g_snprintf(number.text, sizeof number.text, size > 1e-9 && size < 1e9 ? "%.1e" : "%.0e", value);
    char *exponent = strchr(number.text, 'e') + 2;
    if (*exponent == '0')
        memmove(exponent, exponent + 1, strlen(exponent));
    return number;
}

/* As the equations write it if that is short, and otherwise as above. */
static NumberText brief_number(double value)
{
    const NumberText full = number_worked(value);
    return strlen(full.text) <= NODE_DIGITS ? full : node_number(value);
}

/* --- Nodes */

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

static void describe_node(const StepPlan *plan, GraphNode *node)
{
    Graph *graph = plan->graph;
    const int layer = node->column - 1;
    const LayerPass *pass = &plan->trace->pass->layers[MAX(layer, 0)];
    node->emphasis = node_emphasis(plan, node);
    node->dropped = layer >= 0 && pass_is_dropped(pass, node->unit);
    if (layer < 0 || focus_reached(plan->focus, plan->net, PHASE_FORWARD, layer)) {
        const double value = (layer < 0 ? pass->inputs : pass->outputs)[node->unit];
        node->value = graph_printf(graph, "%s", node_number(value).text);
        node->tint = isfinite(value) ? CLAMP(value, -1, 1) : 0;
    }
    if (layer >= 0 && focus_reached(plan->focus, plan->net, PHASE_BACKWARD, layer))
        node->delta = graph_printf(graph, "%s", node_number(pass->deltas[node->unit]).text);
    if (layer >= 0 || plan->trace->problem->image_width == 0)
        node->caption = graph_meaning(graph, plan->trace->problem, node);
    if (node->column < graph->depth)
        return;
    const Operand target = operand_target(plan->trace, node->unit);
    node->target = graph_printf(graph, "%s = %s", target.symbol, brief_number(target.value).text);
    if (g_strcmp0(node->caption, target.symbol) == 0)
        node->caption = NULL;
}

static void describe_column(const StepPlan *plan, int index)
{
    Graph *graph = plan->graph;
    g_autofree double *claims = column_claims(plan, index);
    GraphColumn *column =
        graph_add_nodes(graph, plan->net, index, claims, plan->focus->units[index]);
    column->fans_out = plan->phase.kind == PHASE_BACKWARD && index == plan->phase.layer + 1;
    if (index < graph->depth)
        column->bias.name = graph_printf(graph, "%s = 1", name_source(plan->net, index, 0).text);
    for (int i = 0; i < column->count; i++)
        describe_node(plan, &column->nodes[i]);
}

/* --- Edges */

/* Sets what an edge carries in this phase. A unit's sum uses the edges into it, and its δ those out
 * of it. A bias has no δ, so nothing flows back to it. Nothing travels to or from a dropped unit,
 * though momentum may still change its weights. */
static void weigh(const StepPlan *plan, GraphEdge *edge)
{
    const Phase phase = plan->phase;
    const int *units = plan->focus->units;
    const WeightIndex at = edge->weight;
    const LayerPass *pass = &plan->trace->pass->layers[at.layer];
    const double weight = weight_in(plan->trace->before->net, at);
    const gboolean open = !edge->from->dropped && !edge->to->dropped;
    const gboolean into_chosen = at.unit == units[at.layer + 1];
    gboolean lit = into_chosen && at.layer == focus_weight(plan->focus, plan->net).layer;
    if (open && phase.kind == PHASE_FORWARD && at.layer == phase.layer) {
        edge->strength = weight * pass_source(pass, at.source);
        edge->flow = 1;
        plan->graph->note = "line width: weight × value";
    } else if (open && plan->graph->columns[at.layer].fans_out && at.source > 0) {
        edge->strength = weight * pass->deltas[at.unit];
        edge->flow = -1;
        lit = edge->from->unit == units[at.layer];
        plan->graph->note = "line width: δ × weight";
    } else if (phase.kind == PHASE_UPDATE) {
        edge->strength = weight_in(plan->net, at) - weight;
        plan->graph->note = "new weights; line width: their change";
    } else {
        edge->emphasis = open && into_chosen ? EMPHASIS_PLAIN : EMPHASIS_IDLE;
        lit &= phase.kind == PHASE_INPUT;
    }
    if (focus_on_weight(plan->focus, plan->net, at))
        edge->emphasis = EMPHASIS_CURSOR;
    else if (lit)
        edge->emphasis = EMPHASIS_LIT;
}

/* In the update phase, labels give the new values of the weights that change. */
static void describe_edge(const StepPlan *plan, GraphEdge *edge)
{
    Graph *graph = plan->graph;
    weigh(plan, edge);
    const Layer *layer = &plan->net->layers[edge->weight.layer];
    const gboolean updated = plan->phase.kind == PHASE_UPDATE;
    const gboolean wanted =
        edge->emphasis == EMPHASIS_LIT || (layer->inputs + 1) * layer->units <= SMALL_LAYER;
    if (edge->emphasis != EMPHASIS_CURSOR && (!wanted || (updated && edge->strength == 0)))
        return;
    const Operand weight = operand_weight(plan->trace, edge->weight);
    const double value = updated ? weight_in(plan->net, edge->weight) : weight.value;
    const char *brief = graph_printf(graph, "%s", brief_number(value).text);
    const char *exact = graph_printf(graph, "%s = %s", weight.symbol, number_worked(value).text);
    edge->label[1] = graph_printf(graph, "%s = %s", weight.symbol, brief);
    edge->label[0] = updated ? exact : edge->label[1];
    edge->label[2] = brief;
}

Graph *step_graph(const Trace *trace, const Focus *focus)
{
    const Net *net = trace->after;
    Graph *graph = graph_new(GRAPH_OF_NUMBERS, net);
    const StepPlan plan = {graph, trace, net, focus, phase_at(net, focus->phase)};
    graph->centre =
        plan.phase.kind == PHASE_ERROR ? net->depth : focus_weight(focus, net).layer + 1;
    graph->weights_matter = plan.phase.kind == PHASE_UPDATE;
    graph->travel = 1;
    for (int column = 0; column <= net->depth; column++)
        describe_column(&plan, column);
    graph_connect(graph);
    for (guint i = 0; i < graph->edges->len; i++)
        describe_edge(&plan, GRAPH_EDGE(graph, i));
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
        g_string_append_printf(title, "; c = %s", number_worked(trace->weight).text);
    if (focus_reached(focus, trace->after, PHASE_ERROR, -1))
        g_string_append_printf(title, "; E = %s", number_worked(trace->error).text);
    return g_string_free(title, FALSE);
}

Chart *step_chart(const Trace *trace, const Focus *focus)
{
    g_autoptr(Graph) graph = step_graph(trace, focus);
    g_autofree char *update = step_title(trace, focus);
    g_autofree char *phase = phase_title(trace->after, phase_at(trace->after, focus->phase));
    return graph_figure(graph, graph_printf(graph, "%s · %s", phase, update));
}
