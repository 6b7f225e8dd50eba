#include "plot/network/graph.h"

#include "base/text.h"
#include "plot/figures/layers.h"

#define WEAKEST_ARROW 0.05

Graph *graph_new(GraphKind kind, const Net *net)
{
    Graph *graph = g_new0(Graph, 1);
    graph->kind = kind;
    graph->depth = net->depth;
    graph->columns = g_new0(GraphColumn, net->depth + 1);
    for (int column = 0; column <= net->depth; column++)
        graph->columns[column].size = column_size(net, column);
    graph->edges = g_array_new(FALSE, TRUE, sizeof(GraphEdge));
    graph->strings = g_string_chunk_new(4096);
    graph->nodes = g_ptr_array_new();
    graph->texts = g_array_new(FALSE, TRUE, sizeof(GraphText));
    return graph;
}

void graph_free(Graph *graph)
{
    g_free(graph->columns);
    g_array_unref(graph->edges);
    g_strfreev(graph->offers);
    g_string_chunk_free(graph->strings);
    g_ptr_array_unref(graph->nodes);
    g_array_unref(graph->texts);
    g_free(graph);
}

const char *graph_printf(Graph *graph, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(graph->strings, text);
}

/* One output for two classes answers the question whether it is the second. */
const char *graph_meaning(Graph *graph, const Problem *problem, const GraphNode *node)
{
    if (node->column > 0 && node->column < graph->depth)
        return NULL;
    g_autofree char *meaning = (node->column ? output_meaning : input_meaning)(problem, node->unit);
    g_autofree char *name = text_fit(meaning, 40);
    const gboolean decides = node->column && problem->class_count == 2 && problem->outputs == 1;
    return *name ? graph_printf(graph, "%s%s", name, decides ? "?" : "") : NULL;
}

GraphColumn *graph_add_nodes(Graph *graph, const Net *net, int column, const double *claims,
                             int chosen)
{
    GraphColumn *filled = &graph->columns[column];
    int units[MOST_UNITS_SHOWN];
    filled->chosen = chosen;
    filled->count = pick_largest(claims, filled->size, MOST_UNITS_SHOWN, chosen, units);
    for (int i = 0; i < filled->count; i++) {
        const Name name =
            column ? name_unit(net, column - 1, units[i]) : name_source(net, 0, units[i] + 1);
        filled->nodes[i] = (GraphNode){column, units[i], claims[units[i]], EMPHASIS_PLAIN,
                                       .name = graph_printf(graph, "%s", name.text)};
    }
    filled->bias = (GraphNode){column, BIAS_UNIT, .emphasis = EMPHASIS_IDLE};
    return filled;
}

void graph_connect(Graph *graph)
{
    for (int layer = 0; layer < graph->depth; layer++) {
        const GraphColumn *left = &graph->columns[layer], *right = left + 1;
        for (const GraphNode *to = right->nodes; to < right->nodes + right->count; to++)
            for (int i = graph->kind == GRAPH_OF_NUMBERS ? -1 : 0; i < left->count; i++) {
                const GraphNode *from = i < 0 ? &left->bias : &left->nodes[i];
                const GraphEdge edge = {
                    {layer, to->unit, from->unit + 1}, from, to, .emphasis = EMPHASIS_PLAIN};
                g_array_append_val(graph->edges, edge);
            }
    }
}

int graph_tallest(const Graph *graph)
{
    int tallest = 0;
    for (int column = 0; column <= graph->depth; column++)
        tallest = MAX(tallest, graph->columns[column].size);
    return tallest;
}

/* In pixels the bend is the curve of a SHAPE_WIRE. In cells it is straight. */
double edge_height(const Graph *graph, const GraphEdge *edge, double x)
{
    if (x <= edge->bend0 || x >= edge->bend1)
        return x <= edge->bend0 ? edge->y0 : edge->y1;
    const double along = (x - edge->bend0) / (edge->bend1 - edge->bend0);
    return edge->y0 +
           (edge->y1 - edge->y0) * (graph->room.pixels ? along * along * (3 - 2 * along) : along);
}

/* At rest, only the edges in the equation keep their arrowheads. */
double edge_arrow(const Graph *graph, const GraphEdge *edge)
{
    const gboolean moving = graph->travel < 1 && fabs(edge->strength) > WEAKEST_ARROW;
    if (!edge->flow || (edge->emphasis < EMPHASIS_LIT && !moving))
        return NAN;
    const double come = 0.5 + graph->travel * (edge->x1 - edge->x0 - 0.6);
    return edge->flow > 0 ? edge->x0 + come : edge->x1 - come;
}

/* --- The mouse */

static ChartCursor in_room(const Graph *graph, int column, int row)
{
    return (ChartCursor){(column - graph->room.left + 0.5) / graph->zoom,
                         (row - graph->room.top + 0.5) / graph->zoom};
}

static gboolean box_holds(Box box, double x, double y)
{
    return x >= box.x - 0.25 && x <= box.x + box.width + 0.25 &&
           fabs(y - box_middle(box)) <= fmax(box.height, 1) / 2;
}

const GraphText *graph_button_at(const Graph *graph, int column, int row)
{
    const ChartCursor at = in_room(graph, column, row);
    for (guint i = 0; i < graph->texts->len; i++) {
        const GraphText *text = GRAPH_TEXT(graph, i);
        if ((text->edge || text->formula || text->resize) && box_holds(text->box, at.x, at.y))
            return text;
    }
    return NULL;
}

/* Anywhere in a column, the nearest of its nodes. */
static const GraphNode *node_at(const Graph *graph, double x, double y)
{
    const GraphNode *nearest = NULL;
    double least = INFINITY;
    for (guint i = 0; i < graph->nodes->len; i++) {
        const Box box = GRAPH_NODE(graph, i)->box;
        const double miss = fabs(y - box_middle(box)) - box.height / 2;
        if (box_holds(box, x, box_middle(box)) && miss < least) {
            least = miss;
            nearest = GRAPH_NODE(graph, i);
        }
    }
    return nearest;
}

/* Anywhere in a gap, the nearest of its edges. */
static const GraphEdge *edge_at(const Graph *graph, double x, double y)
{
    const GraphEdge *nearest = NULL;
    double least = INFINITY;
    for (guint i = 0; i < graph->edges->len; i++) {
        const GraphEdge *edge = GRAPH_EDGE(graph, i);
        const double miss = fabs(y - edge_height(graph, edge, x));
        if (x >= edge->x0 && x < edge->x1 && miss <= least) {
            least = miss;
            nearest = edge;
        }
    }
    return nearest;
}

/* The network may have changed its shape since the graph was made. */
gboolean graph_point_at(const Graph *graph, int column, int row, Focus *focus, const Net *net)
{
    const ChartCursor at = in_room(graph, column, row);
    if (at.x < 0 || at.y < 0 || at.x > graph->room.width || at.y > graph->room.height)
        return FALSE;
    const GraphText *label = graph_button_at(graph, column, row);
    const GraphNode *node = node_at(graph, at.x, at.y);
    const GraphEdge *edge = label && label->edge ? label->edge
                            : node               ? NULL
                                                 : edge_at(graph, at.x, at.y);
    if (edge) {
        focus_choose_weight(focus, net, edge->weight);
    } else if (node && node->unit == BIAS_UNIT) {
        focus_choose_weight(focus, net,
                            (WeightIndex){node->column, focus->units[node->column + 1], 0});
    } else if (node) {
        focus->units[node->column] = node->unit;
        focus_go_to(focus, net, 2 * node->column);
    }
    focus_clamp(focus, net);
    return TRUE;
}
