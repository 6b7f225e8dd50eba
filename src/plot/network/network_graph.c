#include "plot/network/network_graph.h"

#include "base/text.h"
#include "net/dropout.h"
#include "plot/figures/layers.h"
#include "plot/network/shapes.h"

#define FULL_WEIGHT 1.5 /* smaller weights are never drawn at full width, so growth shows */
#define TINY_NETWORK 9  /* weights and biases, that are all written out */

static void describe_column(Graph *graph, const NetworkState *state, int index)
{
    const Net *net = state->net;
    const Focus *cursor = state->show_cursor ? state->focus : NULL;
    const gboolean hidden = index > 0 && index < net->depth;
    const int size = column_size(net, index);
    g_autofree double *claims = g_new(double, size);
    for (int unit = 0; unit < size; unit++)
        claims[unit] = responses_strength(state->responses, index, unit);
    GraphColumn *column =
        graph_add_nodes(graph, net, index, claims, cursor ? cursor->units[index] : -1);
    column->pictures = responses_kind(state->problem, index);
    column->heading =
        hidden ? activation_names[net->layers[index - 1].activation]
               : graph_printf(graph, "%s%s", index ? "output" : "input", text_plural(size));
    column->resizable =
        hidden && state->focus && focus_hidden_layer(state->focus, net) == index - 1;

    for (GraphNode *node = column->nodes; node < column->nodes + column->count; node++) {
        const char *meaning = graph_meaning(graph, state->problem, node);
        node->name = meaning ? meaning : node->name;
        node->response = responses_picture(state->responses, index, node->unit);
        node->dropped =
            hidden && state->rule && !dropout_keeps(state->rule, state->row, index - 1, node->unit);
        if (cursor && cursor->place == 2 * index && node->unit == column->chosen)
            node->emphasis = EMPHASIS_CURSOR;
        if (graph->weights_matter && index > 0)
            node->value = graph_printf(
                graph, "bias %s", number_short(net->layers[index - 1].bias[node->unit], 3).text);
    }
}

static void describe_edge(Graph *graph, const NetworkState *state, GraphEdge *edge)
{
    const Focus *cursor = state->show_cursor ? state->focus : NULL;
    edge->strength = weight_in(state->net, edge->weight);
    if (cursor && focus_on_weight(cursor, state->net, edge->weight))
        edge->emphasis = EMPHASIS_CURSOR;
    else if (edge->from->dropped || edge->to->dropped)
        edge->emphasis = EMPHASIS_IDLE;
    else if (edge->from->emphasis == EMPHASIS_CURSOR || edge->to->emphasis == EMPHASIS_CURSOR)
        edge->emphasis = EMPHASIS_LIT;
    if (edge->emphasis == EMPHASIS_CURSOR || graph->weights_matter)
        for (int i = 0; i < LABEL_WORDINGS; i++)
            edge->label[i] = graph_printf(graph, "%s", number_short(edge->strength, 3 - i).text);
    if (!isfinite(edge->strength))
        graph->note = NOT_FINITE_NOTE;
}

Graph *network_graph(const NetworkState *state)
{
    Graph *graph = graph_new(GRAPH_OF_PICTURES, state->net);
    graph->centre = state->focus ? (state->focus->place + 1) / 2 : 0;
    graph->full_strength = FULL_WEIGHT;
    graph->weights_matter = net_weight_count(state->net) <= TINY_NETWORK;
    graph->classes = state->problem->class_count;
    if (state->rule && state->rule->dropout > 0)
        graph->note = "grey: dropped out";
    for (int column = 0; column <= graph->depth; column++)
        describe_column(graph, state, column);
    graph_connect(graph);
    for (guint i = 0; i < graph->edges->len; i++)
        describe_edge(graph, state, GRAPH_EDGE(graph, i));
    return graph;
}

Chart *network_chart(const Problem *problem, const Net *net, double budget)
{
    g_autoptr(Responses) responses = responses_new(problem, net, (Focus){0}.units, budget);
    g_autoptr(Graph) graph = network_graph(&(NetworkState){problem, net, .responses = responses});
    return graph_figure(graph, graph_printf(graph, "Network: %s", responses_meaning(problem)));
}
