/* The Step view has a row of phases, the network, the blackboard and, on a wide screen, the
 * gradient check and a table of weights. */
#pragma once

#include "ui/views/step/diagram.h"

/* As last drawn. Starts as all zero. */
typedef struct {
    Rect phase_names[2 * NET_MAX_LAYERS + 3];
    Diagram diagram;
    Shape shape; /* of the network in that diagram */
    Rect table;
    gboolean explained; /* the blackboard had room to explain the phase */
} StepPanes;

void panes_draw(StepPanes *panes, Canvas *canvas, Rect area, const Trace *trace,
                const Focus *focus);

/* The phase whose name stands at a cell, or −1. */
int panes_phase_at(const StepPanes *panes, const Net *net, int x, int y);

/* Moves the cursor to the unit or the weight at a cell, if there is one. */
void panes_click(const StepPanes *panes, Focus *focus, const Net *net, int x, int y);
