/* This is the graph of the Step view: one example on its way through the network, as far as the
 * present phase. The biases are units, and each edge is as strong as its share of the phase's sums.
 */
#pragma once

#include "plot/network/graph.h"

Graph *step_graph(const Trace *trace, const Focus *focus);

/* The same for a file, under a title. */
Chart *step_chart(const Trace *trace, const Focus *focus);

/* "Update 3: data row 57 (training), class setosa; E = 0.31" */
char *step_title(const Trace *trace, const Focus *focus);
