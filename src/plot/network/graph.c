/* The parts of a graph, the shape of its edges, and what lies under the mouse. */
#include "plot/network/graph.h"

#define ARROW_TRAVEL 0.88 /* an arrowhead stops short of the node, where the edges are apart */

Graph *graph_new(DiagramRoom room)
{
    Graph *graph = g_new0(Graph, 1);
    graph->room = (GraphRoom){(int)lround(room.width / room.column_width),
                              (int)lround(room.height / LINE_HEIGHT),
                              LINE_HEIGHT / room.column_width, !room.coarse};
    graph->nodes = g_array_new(FALSE, TRUE, sizeof(GraphNode));
    graph->edges = g_array_new(FALSE, TRUE, sizeof(GraphEdge));
    graph->texts = g_array_new(FALSE, TRUE, sizeof(GraphText));
    return graph;
}

void graph_free(Graph *graph)
{
    g_array_unref(graph->nodes);
    g_array_unref(graph->edges);
    g_array_unref(graph->texts);
    g_free(graph);
}

GraphText *graph_add_text(Graph *graph, Box box, double anchor, Pen pen, const char *text)
{
    GraphText added = {box, anchor, .pen = pen};
    g_strlcpy(added.text, text, sizeof added.text);
    const char *end;
    g_utf8_validate(added.text, -1, &end); /* the cut may have split a character */
    added.text[end - added.text] = '\0';
    g_array_append_val(graph->texts, added);
    return GRAPH_TEXT(graph, graph->texts->len - 1);
}

double edge_height(const Graph *graph, const GraphEdge *edge, double along)
{
    const Box span = {0, edge->y0, 1, edge->y1 - edge->y0};
    if (!graph->curved)
        return span.y + along * span.height;
    double share = along; /* of the curve's length, which a few corrections find */
    for (int i = 0; i < 4; i++)
        share += along - wire_point(span, share).x;
    return wire_point(span, share).y;
}

/* At rest, only the edges in the equation keep their arrowheads. */
gboolean edge_has_arrow(const Graph *graph, const GraphEdge *edge)
{
    return edge->flow &&
           (edge->emphasis >= EMPHASIS_LIT || (graph->travel < 1 && fabs(edge->strength) > 0.05));
}

double edge_arrow_place(const GraphEdge *edge, double travel)
{
    const double come = ARROW_TRAVEL * travel;
    return edge->flow > 0 ? come : 1 - come;
}

static gboolean box_holds(Box box, double x, double y)
{
    return x >= box.x - 0.25 && x <= box.x + box.width + 0.25 &&
           fabs(y - box.y - box.height / 2) <= fmax(box.height, 1) / 2;
}

const GraphText *graph_text_at(const Graph *graph, double x, double y)
{
    for (guint i = 0; i < graph->texts->len; i++) {
        const GraphText *text = GRAPH_TEXT(graph, i);
        if (text->click != CLICK_NOTHING && box_holds(text->box, x, y))
            return text;
    }
    return NULL;
}

/* Anywhere in a column, the nearest of its nodes. */
const GraphNode *graph_node_at(const Graph *graph, double x, double y)
{
    const GraphNode *nearest = NULL;
    double least = INFINITY;
    for (guint i = 0; i < graph->nodes->len; i++) {
        const GraphNode *node = GRAPH_NODE(graph, i);
        const double middle = node->box.y + node->box.height / 2;
        const double miss = fabs(y - middle) - node->box.height / 2;
        if (box_holds(node->box, x, middle) && miss < least) {
            least = miss;
            nearest = node;
        }
    }
    return nearest;
}

/* Anywhere in a gap, the nearest of its edges. */
const GraphEdge *graph_edge_at(const Graph *graph, double x, double y)
{
    const GraphEdge *nearest = NULL;
    double least = INFINITY;
    for (guint i = 0; i < graph->edges->len; i++) {
        const GraphEdge *edge = GRAPH_EDGE(graph, i);
        if (x < edge->x0 || x >= edge->x1)
            continue;
        const double miss =
            fabs(y - edge_height(graph, edge, (x - edge->x0) / (edge->x1 - edge->x0)));
        if (miss <= least) {
            least = miss;
            nearest = edge;
        }
    }
    return nearest;
}
