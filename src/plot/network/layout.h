/* The steps of laying out a graph that the Network view and the Step view have in common. */
#pragma once

#include "plot/network/focus.h"
#include "plot/network/graph.h"

/* The columns of the network that a graph has room for. */
typedef struct {
    int first, count;
} ColumnRange;

/* At most `most` columns around `centre`, and at least two. */
ColumnRange columns_around(const Net *net, int centre, int most);

/* Rounds down to a whole cell, unless the graph is drawn in pixels. */
double graph_snap(const Graph *graph, double length);

/* Adds a node for each of the units, `height` tall, spread evenly down the strip. Returns the first
 * of them, which is valid until more are added. */
GraphNode *graph_add_nodes(Graph *graph, int column, const int *units, int count, Box strip,
                           double height);

/* Adds an edge from each node to each unit in the next column, with no strength yet. */
void graph_connect(Graph *graph);

/* Scales the strengths so that the largest, or `least` if that is more, becomes 1. Then keeps
 * `most` edges in each gap, the lit and the strong ones, and puts those last. Idle edges stay only
 * where all fit. Returns whether it
 * left any out. */
gboolean graph_rank_edges(Graph *graph, double least, int most);

/* Writes on an edge or beside it, where that hides the least of the others. Returns NULL if there
 * is no room. */
GraphText *graph_label_edge(Graph *graph, const GraphEdge *edge, const char *text);

gboolean same_weight(WeightIndex a, WeightIndex b);

/* Moves the cursor to the label, node or edge at a point. */
void graph_click(const Graph *graph, Focus *focus, const Net *net, double x, double y);
