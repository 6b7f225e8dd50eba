/* A graph reaches cairo as a diagram of plain shapes, on the screen and in files alike. */
#pragma once

#include "plot/network/graph.h"

/* For a graph that is laid out in pixels. `title` may be NULL. */
Chart *graph_diagram(const Graph *graph, const char *title);

/* Lays a graph out for a file, with its note below. */
Chart *graph_figure(Graph *graph, const char *title);
