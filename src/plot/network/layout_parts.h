/* The layout has three parts. layout.c places the nodes, lettering.c writes in and around them, and
 * wiring.c routes and labels the edges. */
#pragma once

#include "plot/network/layout.h"

/* Where a unit's δ stands. */
typedef enum { DELTA_BELOW, DELTA_BESIDE, DELTA_INSTEAD } DeltaPlace;

#define DELTA_WIDTH (NODE_DIGITS + 3)

/* How one column is drawn. */
typedef struct {
    GraphColumn *column;
    int shown;     /* how many of its units */
    Box strip;     /* what those are spread over */
    double height; /* of a node */
    double bias_height;

    /* A hidden unit's name beside its picture, or a δ beside its value, makes the node wider. */
    double extra;
    double caption; /* outside the first or the last column, for names */
    double target;

    gboolean named_above;
    DeltaPlace delta;
} ColumnPlan;

/* Rounds down to a whole cell, unless the graph is drawn in pixels. */
double graph_snap(const Graph *graph, double length);

/* --- lettering.c */

/* Cells have no room for the blanks around an equals sign. */
const char *graph_wording(Graph *graph, const char *text);
double graph_text_width(const Graph *graph, const char *text, gboolean small);

/* The result is valid until the next text is added. */
GraphText *graph_add_text(Graph *graph, Box box, double anchor, Pen pen, const char *text);

/* `side` is 0 for the first column on show, 1 for the last, and ½ for the others. */
void letter_column(Graph *graph, const ColumnPlan *plan, double side, double gap);

/* --- wiring.c */

/* Returns whether every edge between the nodes on show is drawn. */
gboolean wire_graph(Graph *graph);
