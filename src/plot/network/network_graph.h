/* This is the graph of the Network view. Each unit is a picture of what it responds to, and each
 * edge is as wide as its weight is large. */
#pragma once

#include "net/learner.h"
#include "plot/network/graph.h"

/* What there is to show. A figure leaves all but the first three zero. */
typedef struct {
    const Problem *problem;
    const Net *net;
    const Responses *responses; /* must outlive the graph; NULL while they are being made */
    const Focus *focus;
    gboolean show_cursor;
    const Rule *rule; /* of the next update, whose dropped units are greyed out */
    size_t row;       /* the first training row of that update */
} NetworkState;

Graph *network_graph(const NetworkState *state);

/* The same for a file. The budget is that of plot/figures/subset.h. */
Chart *network_chart(const Problem *problem, const Net *net, double budget);
