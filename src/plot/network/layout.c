/* Placing a graph's nodes, joining them, and finding room for the labels of its edges. */
#include "plot/network/layout.h"

#include "base/text.h"

#define PORT_SPREAD 0.45 /* the share of a picture's side over which its edges end */
#define LABEL_PLACES 13  /* tried along an edge */

ColumnRange columns_around(const Net *net, int centre, int most)
{
    const int count = CLAMP(most, 2, net->depth + 1);
    return (ColumnRange){CLAMP(centre - count / 2, 0, net->depth + 1 - count), count};
}

double graph_snap(const Graph *graph, double length)
{
    return graph->room.pixels ? length : floor(length + 1e-9);
}

GraphNode *graph_add_nodes(Graph *graph, int column, const int *units, int count, Box strip,
                           double height)
{
    const double pitch = graph_snap(graph, strip.height / count);
    const double top =
        strip.y + graph_snap(graph, (strip.height - pitch * (count - 1) - height) / 2);
    for (int i = 0; i < count; i++) {
        const GraphNode node = {
            column, units[i], .box = {strip.x, top + i * pitch, strip.width, height},
            .emphasis = EMPHASIS_PLAIN, .crowded = count > 1 && pitch <= height};
        g_array_append_val(graph->nodes, node);
    }
    return GRAPH_NODE(graph, graph->nodes->len - count);
}

/* Where an edge meets a node. On a picture the edges end side by side, so each can be followed. */
static double port_height(const Graph *graph, const GraphNode *node, const GraphNode *other)
{
    const double middle = node->box.y + node->box.height / 2;
    const double slant = (other->box.y + other->box.height / 2 - middle) / graph->room.height;
    return middle + (graph->room.pixels ? PORT_SPREAD * slant * node->picture.height : 0);
}

void graph_connect(Graph *graph)
{
    for (guint k = 0; k < graph->nodes->len; k++) {
        const GraphNode *to = GRAPH_NODE(graph, k);
        for (guint i = 0; i < k && to->unit != BIAS_UNIT; i++) {
            const GraphNode *from = GRAPH_NODE(graph, i);
            if (from->column + 1 != to->column)
                continue;
            const GraphEdge edge = {.weight = {from->column, to->unit, from->unit + 1},
                                    .x0 = from->box.x + from->box.width,
                                    .y0 = port_height(graph, from, to),
                                    .x1 = to->box.x,
                                    .y1 = port_height(graph, to, from),
                                    .emphasis = EMPHASIS_PLAIN};
            g_array_append_val(graph->edges, edge);
        }
    }
}

static int compare_edges(const void *a, const void *b)
{
    const GraphEdge *one = a, *other = b;
    if (one->emphasis != other->emphasis)
        return (int)one->emphasis - (int)other->emphasis;
    return (fabs(one->strength) > fabs(other->strength)) -
           (fabs(one->strength) < fabs(other->strength));
}

gboolean graph_rank_edges(Graph *graph, double least, int most)
{
    double largest = fmax(least, G_MINDOUBLE);
    for (guint i = 0; i < graph->edges->len; i++) {
        GraphEdge *edge = GRAPH_EDGE(graph, i);
        edge->strength = isfinite(edge->strength) ? edge->strength : 0;
        largest = fmax(largest, fabs(edge->strength));
    }
    g_array_sort(graph->edges, compare_edges);

    const guint all = graph->edges->len;
    int counts[NET_MAX_LAYERS] = {0}, kept[NET_MAX_LAYERS] = {0};
    for (guint i = 0; i < all; i++)
        counts[GRAPH_EDGE(graph, i)->weight.layer]++;
    for (guint i = all; i-- > 0;) {
        GraphEdge *edge = GRAPH_EDGE(graph, i);
        edge->strength /= largest;
        const int layer = edge->weight.layer;
        const gboolean surplus =
            edge->emphasis == EMPHASIS_IDLE ? counts[layer] > most : ++kept[layer] > most;
        if (surplus && edge->emphasis < EMPHASIS_LIT)
            g_array_remove_index(graph->edges, i);
    }
    return graph->edges->len < all;
}

gboolean same_weight(WeightIndex a, WeightIndex b)
{
    return a.layer == b.layer && a.unit == b.unit && a.source == b.source;
}

/* --- Labels */

static gboolean meets_a_text(const Graph *graph, Box box)
{
    for (guint i = 0; i < graph->texts->len; i++) {
        const GraphText *text = GRAPH_TEXT(graph, i);
        const double margin = text->click == CLICK_WEIGHT ? 0.9 : -0.1;
        if (box.x < text->box.x + text->box.width + margin &&
            text->box.x < box.x + box.width + margin && box.y < text->box.y + text->box.height &&
            text->box.y < box.y + box.height)
            return TRUE;
    }
    return FALSE;
}

/* How many columns of an edge a box covers. */
static int columns_hidden(const Graph *graph, const GraphEdge *edge, Box box)
{
    int hidden = 0;
    for (int i = 0; i < box.width; i++) {
        const double y =
            edge_height(graph, edge, (box.x + i + 0.5 - edge->x0) / (edge->x1 - edge->x0));
        hidden += y >= box.y && y < box.y + box.height;
    }
    return hidden;
}

/* In pixels a label reads best on its own edge. In cells it would wipe out most of that edge. */
static double label_cost(const Graph *graph, const GraphEdge *edge, Box box)
{
    double cost = graph->room.pixels ? 0 : columns_hidden(graph, edge, box);
    const double arrow = edge->x0 + edge_arrow_place(edge, 1) * (edge->x1 - edge->x0);
    if (edge->flow && arrow > box.x - 1.5 && arrow < box.x + box.width + 1.5)
        cost += 12;
    for (guint i = 0; i < graph->edges->len; i++) {
        const GraphEdge *other = GRAPH_EDGE(graph, i);
        if (other != edge && other->weight.layer == edge->weight.layer)
            cost += (1.0 + other->emphasis) * columns_hidden(graph, other, box);
    }
    return cost;
}

GraphText *graph_label_edge(Graph *graph, const GraphEdge *edge, const char *text)
{
    const gboolean pixels = graph->room.pixels;
    const double height = pixels ? SMALL_TEXT : 1,
                 width = pixels ? (text_width(text) * LETTER_WIDTH + 1) * height : text_width(text);
    const double gap = edge->x1 - edge->x0, slack = gap - width - 2;
    double least = INFINITY;
    Box best = {0};
    for (int place = 0; place < LABEL_PLACES && slack >= 0; place++) {
        const double share = place / (LABEL_PLACES - 1.0);
        const double x = graph_snap(graph, edge->x0 + 1 + share * slack);
        const double middle = edge_height(graph, edge, (x + width / 2 - edge->x0) / gap);
        for (int shift = pixels - 1; shift <= 1 - pixels; shift++) {
            const Box box = {x, pixels ? middle - height / 2 : floor(middle) + shift, width,
                             height};
            if (box.y < 0 || box.y + height > graph->room.height || meets_a_text(graph, box))
                continue;
            const double cost = label_cost(graph, edge, box) + 2 * ABS(shift) + fabs(share - 0.5);
            if (cost < least) {
                least = cost;
                best = box;
            }
        }
    }
    if (least == INFINITY)
        return NULL;
    const Pen pen = edge->emphasis >= EMPHASIS_LIT || edge->strength != 0 ? PEN_TEXT : PEN_FAINT;
    GraphText *label = graph_add_text(graph, best, 0.5, pen, text);
    label->small = TRUE;
    label->cursor = edge->emphasis == EMPHASIS_CURSOR;
    label->click = CLICK_WEIGHT;
    label->weight = edge->weight;
    return label;
}

/* The graph may be of a network that has changed its shape since. */
void graph_click(const Graph *graph, Focus *focus, const Net *net, double x, double y)
{
    const GraphText *label = graph_text_at(graph, x, y);
    const GraphNode *node = graph_node_at(graph, x, y);
    const GraphEdge *edge = graph_edge_at(graph, x, y);
    if (label && label->click == CLICK_WEIGHT) {
        focus_choose_weight(focus, net, label->weight);
    } else if (node && node->unit == BIAS_UNIT) {
        focus_choose_weight(focus, net,
                            (WeightIndex){node->column, focus->units[node->column + 1], 0});
    } else if (node) {
        focus->units[node->column] = node->unit;
        focus_go_to(focus, net, 2 * node->column);
    } else if (edge) {
        focus_choose_weight(focus, net, edge->weight);
    }
    focus_clamp(focus, net);
}
