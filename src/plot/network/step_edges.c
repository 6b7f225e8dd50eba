/* Gives each edge of the Step view its share of the present phase, and labels those that the
 * phase's equation uses. */
#include "plot/network/step_edges.h"

#include "plot/network/layout.h"
#include "train/worked/working.h"

#include <string.h>

#define MOST_EDGES 48 /* in one gap of a picture */
#define MOST_LABELS 9 /* in one gap, if they are not all in the equation */

NumberText node_number(double value)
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

char *name_and_number(const Graph *graph, const char *name, const char *number)
{
    return g_strconcat(name, graph->room.pixels ? " = " : "=", number, NULL);
}

NumberText short_number(double value, int width)
{
    const NumberText full = number_worked(value);
    return (int)strlen(full.text) <= width ? full : node_number(value);
}

/* Sets what an edge carries in this phase. A unit's sum uses the edges into it, and its δ those out
 * of it. A bias has no δ, so nothing flows back to it. */
static void weigh(GraphEdge *edge, const Trace *trace, const Focus *focus, Phase phase)
{
    const WeightIndex at = edge->weight, chosen = focus_weight(focus, trace->after);
    const LayerPass *pass = &trace->pass->layers[at.layer];
    const double weight = operand_weight(trace, at).value;
    gboolean lit = at.layer == chosen.layer && at.unit == chosen.unit;
    /* Nothing travels to or from a dropped unit, though momentum may still change its weights. */
    const gboolean open =
        !pass_is_dropped(pass, at.unit) &&
        !(at.layer > 0 && at.source > 0 && pass_is_dropped(pass - 1, at.source - 1));
    if (open && phase.kind == PHASE_FORWARD && at.layer == phase.layer) {
        edge->strength = weight * pass_source(pass, at.source);
        edge->flow = 1;
    } else if (open && phase.kind == PHASE_BACKWARD && at.layer == phase.layer + 1 &&
               at.source > 0) {
        edge->strength = weight * pass->deltas[at.unit];
        edge->flow = -1;
        lit = at.source == focus->units[at.layer] + 1;
    } else if (phase.kind == PHASE_UPDATE) {
        edge->strength = weight_in(trace->after, at) - weight;
    } else {
        edge->emphasis =
            open && at.unit == focus->units[at.layer + 1] ? EMPHASIS_PLAIN : EMPHASIS_IDLE;
        lit &= phase.kind == PHASE_INPUT;
    }
    if (same_weight(at, chosen) && !focus_on_unit(focus))
        edge->emphasis = EMPHASIS_CURSOR;
    else if (lit)
        edge->emphasis = EMPHASIS_LIT;
}

/* Tries ever shorter wordings. In the update phase they give the weight's new value. */
static void label(Graph *graph, const GraphEdge *edge, const Trace *trace, gboolean updated)
{
    const Operand weight = operand_weight(trace, edge->weight);
    const double value = updated ? weight_in(trace->after, edge->weight) : weight.value;
    const gboolean cursor = edge->emphasis == EMPHASIS_CURSOR;
    g_autofree char *change = g_strdup_printf(
        "%s: %s → %s", weight.symbol, number_worked(weight.value).text, number_worked(value).text);
    g_autofree char *exact = name_and_number(graph, weight.symbol, number_worked(value).text);
    g_autofree char *rounded =
        name_and_number(graph, weight.symbol, short_number(value, NODE_NUMBER_WIDTH).text);
    /* Beside other labels, a long name would hide the edges that they are meant to explain. */
    const gboolean brief =
        graph->room.pixels && !cursor && text_width(rounded) > 0.7 * (edge->x1 - edge->x0);
    if (brief) {
        graph_label_edge(graph, edge, short_number(value, NODE_NUMBER_WIDTH).text);
        return;
    }
    const char *wordings[] = {updated && cursor ? change : NULL, updated ? exact : NULL, rounded,
                              cursor ? weight.symbol : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(wordings); i++)
        if (wordings[i] && graph_label_edge(graph, edge, wordings[i]))
            return;
}

/* A small layer has all its weights labelled, if that leaves its edges in sight. */
static gboolean labels_all(const Graph *graph, const Layer *layer, gboolean updated)
{
    const int count = (layer->inputs + 1) * layer->units;
    return count <= MOST_LABELS && (updated ? count + 2 : 2 * count) <= graph->room.height;
}

void step_add_edges(Graph *graph, const Trace *trace, const Focus *focus)
{
    static const char *const meanings[] = {[PHASE_FORWARD] = "line width: weight × value",
                                           [PHASE_BACKWARD] = "line width: δ × weight",
                                           [PHASE_UPDATE] = "line width: the weight's change"};
    const Net *net = trace->after;
    const Phase phase = phase_at(net, focus->phase);
    const gboolean updated = phase.kind == PHASE_UPDATE;
    graph_connect(graph);
    for (guint i = 0; i < graph->edges->len; i++)
        weigh(GRAPH_EDGE(graph, i), trace, focus, phase);
    graph_rank_edges(graph, 0,
                     graph->room.pixels ? MOST_EDGES : MAX(graph->room.height * 2 / 3, 6));
    int lit = 0;
    for (guint i = 0; i < graph->edges->len; i++)
        lit += GRAPH_EDGE(graph, i)->emphasis >= EMPHASIS_LIT;
    const gboolean roomy = lit * (graph->room.pixels ? 1.4 : 2) <= graph->room.height;
    for (guint i = graph->edges->len; i-- > 0;) {
        const GraphEdge *edge = GRAPH_EDGE(graph, i);
        if (updated && edge->strength == 0 && edge->emphasis != EMPHASIS_CURSOR)
            continue; /* a frozen bias, or a weight that this example leaves alone */
        if (edge->emphasis == EMPHASIS_CURSOR || (edge->emphasis == EMPHASIS_LIT && roomy) ||
            labels_all(graph, &net->layers[edge->weight.layer], updated))
            label(graph, edge, trace, updated);
        if (edge->flow || updated)
            g_strlcpy(graph->note, meanings[phase.kind], sizeof graph->note);
    }
}
