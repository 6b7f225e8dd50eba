/* The Step view has a row of phases, the network, the blackboard and, on a wide screen, the
 * gradient check and a table of weights. */
#pragma once

#include "plot/network/focus.h"
#include "plot/network/graph.h"
#include "ui/view.h"

/* As last drawn. Starts as all zero. */
typedef struct {
    Rect phase_names[2 * NET_MAX_LAYERS + 3];
    Graph *graph;
    Rect graph_rect, table;
    gboolean explained; /* the blackboard had room to explain the phase */
} StepPanes;

/* What there is to draw. */
typedef struct {
    const Scene *scene;
    const Trace *trace;
    const Focus *focus;
    double travel; /* as in a Graph */
} StepMoment;

/* Returns whether values are still on their way, so that another frame should follow. */
gboolean panes_draw(StepPanes *panes, Canvas *canvas, Rect area, const StepMoment *moment);
void panes_clear(StepPanes *panes);

/* The phase whose name stands at a cell, or −1. */
int panes_phase_at(const StepPanes *panes, const Net *net, int x, int y);

/* Moves the cursor to the unit or the weight at a cell, if there is one. */
void panes_click(const StepPanes *panes, Focus *focus, const Net *net, int x, int y);
