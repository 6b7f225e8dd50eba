/* This file chooses the edges that a graph has room for, routes them, and labels them.
 *
 * Cells cannot show many lines that cross. There, a dense graph of pictures keeps its strongest
 * edges, and one of numbers keeps those of the chosen units, which join at right angles. */
#include "plot/network/layout_parts.h"

#define INK_SHARE 0.42 /* of a gap's cells, that its edges may cover */
#define FEW_EDGES 6    /* always fit in a gap, in cells */
#define FINER 7        /* so many times more fit in pixels, up to MOST_EDGES */
#define MOST_EDGES 72
#define PORT_SPREAD 0.75 /* the share of a node's side over which its edges end */
#define LEAST_BEND 4     /* what a label must leave of its edge */

/* The edges between two columns, from the least important to the most. */
typedef struct {
    Graph *graph;
    GraphEdge *edges;
    int count;
    const GraphColumn *left;
    double width;
} Gap;

static int compare_edges(const void *a, const void *b)
{
    const GraphEdge *one = a, *other = b;
    if (one->weight.layer != other->weight.layer)
        return one->weight.layer - other->weight.layer;
    if (one->emphasis != other->emphasis)
        return (int)one->emphasis - (int)other->emphasis;
    return (fabs(one->strength) > fabs(other->strength)) -
           (fabs(one->strength) < fabs(other->strength));
}

/* Keeps the edges between nodes on show, scales their strengths and sorts them. */
static void rank_edges(Graph *graph)
{
    double largest = fmax(graph->full_strength, G_MINDOUBLE);
    guint kept = 0;
    for (guint i = 0; i < graph->edges->len; i++) {
        GraphEdge edge = *GRAPH_EDGE(graph, i);
        if (edge.from->box.width == 0 || edge.to->box.width == 0)
            continue;
        if (edge.emphasis == EMPHASIS_IDLE && graph->kind == GRAPH_OF_PICTURES &&
            !graph->room.pixels)
            continue; /* the grey edges of a dropped unit would look like weak ones */
        edge.strength = isfinite(edge.strength) ? edge.strength : 0;
        largest = fmax(largest, fabs(edge.strength));
        *GRAPH_EDGE(graph, kept++) = edge;
    }
    g_array_set_size(graph->edges, kept);
    for (guint i = 0; i < kept; i++)
        GRAPH_EDGE(graph, i)->strength /= largest;
    g_array_sort(graph->edges, compare_edges);
}

/* The gap of a layer's weights. It has no edges if a column beside it is not on show. */
static Gap gap_of(Graph *graph, int layer)
{
    Gap gap = {graph, .left = &graph->columns[layer]};
    for (guint i = graph->edges->len; i-- > 0;) {
        GraphEdge *edge = GRAPH_EDGE(graph, i);
        if (edge->weight.layer == layer) {
            gap.edges = edge;
            gap.count++;
            gap.width = edge->to->box.x - edge->from->box.x - edge->from->box.width;
        }
    }
    return gap;
}

/* An edge covers a cell in each column, and on average in a third of the rows. */
static int most_edges(const Gap *gap)
{
    const GraphRoom room = gap->graph->room;
    const double fit = INK_SHARE * gap->width * room.height / (gap->width + room.height / 3);
    return MIN(MAX((int)fit, FEW_EDGES) * (room.pixels ? FINER : 1), MOST_EDGES);
}

/* Whether an edge is the most important one at either of its ends. */
static gboolean leads(const Gap *gap, const GraphEdge *edge)
{
    gboolean from = TRUE, to = TRUE;
    for (const GraphEdge *later = edge + 1; later < gap->edges + gap->count; later++) {
        from &= later->from != edge->from;
        to &= later->to != edge->to;
    }
    return from || to;
}

/* Each node keeps its strongest edge on either side, so that none seems to be cut off. It is not
 * worth leaving out only one or two. */
static void thin_out(Gap *gap, gboolean squared)
{
    const GraphColumn *left = gap->left, *right = left + 1;
    const int all = gap->count, most = most_edges(gap);
    for (int i = all; i-- > 0;) {
        const GraphEdge *edge = &gap->edges[i];
        gboolean keep;
        if (squared)
            keep =
                left->fans_out ? edge->from->unit == left->chosen : edge->to->unit == right->chosen;
        else if (edge->emphasis == EMPHASIS_IDLE)
            keep = all <= most;
        else
            keep = edge->emphasis >= EMPHASIS_LIT || all - i <= most || all <= most + 2 ||
                   leads(gap, edge);
        if (!keep) {
            g_array_remove_index(gap->graph->edges, (guint)(edge - GRAPH_EDGE(gap->graph, 0)));
            gap->count--;
        }
    }
}

/* Edges meet a node side by side, in the order of their other ends, so each can be followed. */
static double port_height(const Graph *graph, const GraphNode *node, const GraphNode *other)
{
    const gboolean spread = graph->room.pixels || node->picture.width == node->box.width;
    const double slant = box_middle(other->box) / graph->room.height - 0.5;
    return box_middle(node->box) + spread * PORT_SPREAD * slant * fmin(node->box.height, 4);
}

static void route(const Gap *gap, GraphEdge *edge, gboolean squared)
{
    edge->bend1 = edge->x1 = edge->to->box.x;
    edge->bend0 = edge->x0 = edge->x1 - gap->width;
    edge->y0 = port_height(gap->graph, edge->from, edge->to);
    edge->y1 = port_height(gap->graph, edge->to, edge->from);
    if (squared)
        edge->bend0 = edge->bend1 = gap->left->fans_out ? edge->x0 + fmin(2.5, gap->width - 0.5)
                                                        : edge->x1 - fmin(2.5, gap->width - 0.5);
}

/* --- Labels. An edge runs level under its label, at the end where the labelled edges are apart. */

static const GraphNode *labelled_end(const Gap *gap, const GraphEdge *edge)
{
    return gap->left->fans_out ? edge->to : edge->from;
}

static double label_width(Graph *graph, const char *text)
{
    return graph_text_width(graph, graph_wording(graph, text), TRUE) + 1.5 * graph->room.pixels;
}

/* The first wording that fits, or LABEL_WORDINGS. */
static int first_wording(const Gap *gap, const GraphEdge *edge)
{
    int wording = 0;
    while (wording < LABEL_WORDINGS &&
           label_width(gap->graph, edge->label[wording]) + 1 + LEAST_BEND > gap->width)
        wording++;
    return wording;
}

/* Labels outside the equation stay only if they leave the edges in sight. */
static void drop_spare_labels(const Gap *gap)
{
    const Graph *graph = gap->graph;
    int labels = 0;
    for (int i = 0; i < gap->count; i++)
        labels += gap->edges[i].label[0] != NULL;
    const gboolean roomy = (graph->weights_matter ? labels : 2 * labels) <= graph->room.height;
    for (int i = 0; i < gap->count && !roomy; i++)
        if (gap->edges[i].emphasis < EMPHASIS_LIT)
            gap->edges[i].label[0] = NULL;
}

/* The labels at one node are stacked. Of a stack that is too tall only the most important label
 * stays, if it is in the equation, and the others get NaN. */
static double label_height(const Gap *gap, const GraphEdge *edge)
{
    const GraphNode *node = labelled_end(gap, edge);
    const GraphEdge *best = edge;
    int stack = 0, above = 0;
    for (const GraphEdge *other = gap->edges; other < gap->edges + gap->count; other++)
        if (other->label[0] && labelled_end(gap, other) == node) {
            best = other;
            stack++;
            above += other->from->box.y + other->to->box.y < edge->from->box.y + edge->to->box.y;
        }
    const gboolean too_tall = stack > fmin(node->pitch, node->box.height + 0.7);
    if (too_tall && (edge != best || edge->emphasis < EMPHASIS_LIT))
        return NAN;
    const double shift = too_tall ? 0 : above - (stack - 1) / 2.0;
    if (gap->graph->room.pixels)
        return box_middle(node->box) + shift;
    return node->box.y + floor((node->box.height - 1) / 2) + ceil(shift) + 0.5;
}

/* Keeps the first `length` of an edge level, counted from its labelled end. */
static void keep_level(const Gap *gap, GraphEdge *edge, double length)
{
    if (gap->left->fans_out)
        edge->bend1 = fmin(edge->bend1, edge->x1 - length);
    else
        edge->bend0 = fmax(edge->bend0, edge->x0 + length);
}

/* Returns the length of the edge that the label needs to be level. */
static double add_label(const Gap *gap, GraphEdge *edge, const char *wording)
{
    Graph *graph = gap->graph;
    const double width = label_width(graph, wording), y = label_height(gap, edge);
    if (isnan(y))
        return 0;
    /* Moving the cursor through a graph of pictures should not bend its edges. */
    const gboolean midway = graph->kind == GRAPH_OF_PICTURES && !graph->weights_matter;
    const double inset = midway ? graph_snap(graph, (gap->width - width) / 2) : 1;
    const double x = gap->left->fans_out ? edge->x1 - inset - width : edge->x0 + inset;
    if (!midway)
        *(gap->left->fans_out ? &edge->y1 : &edge->y0) = y;
    const double top = graph->room.pixels ? 0.5 : 0;
    const double middle = midway ? edge_height(graph, edge, x + width / 2) : y;
    const gboolean idle = edge->emphasis < EMPHASIS_LIT && edge->strength == 0;
    GraphText *label =
        graph_add_text(graph, (Box){x, graph_snap(graph, middle - top), width, 1}, 0.5,
                       idle ? PEN_FAINT : PEN_TEXT, graph_wording(graph, wording));
    label->small = TRUE;
    label->cursor = edge->emphasis == EMPHASIS_CURSOR;
    label->edge = edge;
    return midway ? 0 : inset + width;
}

/* All the labels in a gap have the same wording, but the cursor's may be longer. */
static void label_gap(const Gap *gap)
{
    drop_spare_labels(gap);
    int common = 0;
    for (const GraphEdge *edge = gap->edges; edge < gap->edges + gap->count; edge++)
        if (edge->label[0] && edge->emphasis != EMPHASIS_CURSOR)
            common = MAX(common, first_wording(gap, edge));
    double longest = 0;
    for (GraphEdge *edge = gap->edges; edge < gap->edges + gap->count; edge++) {
        const gboolean cursor = edge->emphasis == EMPHASIS_CURSOR;
        const int wording = edge->label[0] && cursor ? first_wording(gap, edge) : common;
        if (!edge->label[0] || wording == LABEL_WORDINGS)
            continue;
        const double length = add_label(gap, edge, edge->label[wording]);
        keep_level(gap, edge, length);
        longest = fmax(longest, length);
    }
    /* In cells a label would wipe out the edges that pass under it, so they all bend after it. */
    for (int i = 0; i < gap->count && !gap->graph->room.pixels; i++)
        keep_level(gap, &gap->edges[i], longest);
}

gboolean wire_graph(Graph *graph)
{
    rank_edges(graph);
    const guint all = graph->edges->len;
    gboolean squared = FALSE;
    for (int layer = 0; layer < graph->depth; layer++) {
        const Gap gap = gap_of(graph, layer);
        squared |=
            !graph->room.pixels && graph->kind == GRAPH_OF_NUMBERS && gap.count > most_edges(&gap);
    }
    /* Thinning a gap moves only the edges of later layers, so labels can point to their edges. */
    for (int layer = 0; layer < graph->depth; layer++) {
        Gap gap = gap_of(graph, layer);
        thin_out(&gap, squared);
        for (int i = 0; i < gap.count; i++)
            route(&gap, &gap.edges[i], squared);
        label_gap(&gap);
    }
    return graph->edges->len == all;
}
