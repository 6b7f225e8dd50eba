/* The edges of the Step view's graph, and the short numbers that it writes. */
#pragma once

#include "base/text.h"
#include "plot/network/focus.h"
#include "plot/network/graph.h"

#define NODE_NUMBER_WIDTH 7

/* Joins the graph's nodes, labels the edges and says in its note what their widths mean. */
void step_add_edges(Graph *graph, const Trace *trace, const Focus *focus);

/* "w11 = 0.15". Cells have no room for the blanks. */
char *name_and_number(const Graph *graph, const char *name, const char *number);

/* Five digits, or an exponent: at most NODE_NUMBER_WIDTH columns. */
NumberText node_number(double value);

/* As the equations write it if that takes at most `width` columns, and otherwise as above. */
NumberText short_number(double value, int width);
