/* A graph reaches cairo as a diagram of plain shapes, on the screen and in files alike. */
#pragma once

#include "plot/network/focus.h"
#include "plot/network/graph.h"

/* The room that a graph of this network gets in a file. */
DiagramRoom figure_room(const Net *net);

/* `title` may be NULL. */
Chart *graph_to_diagram(const Graph *graph, const char *title);
