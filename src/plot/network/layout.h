/* The layout decides which parts of a graph fit in its room, and where each goes. */
#pragma once

#include "plot/network/graph.h"

#define SMALL_TEXT 0.88 /* in pixels, the size of small text beside that of the terminal's */

/* Call it once for a graph. */
void graph_lay_out(Graph *graph, GraphRoom room);

/* The columns of cells that it takes to show pictures of every layer. */
int graph_least_width(const Net *net);
