/* How the Step view shares its area: the phases in a row, the network, and the blackboard. */
#pragma once

#include "ui/views/step/diagram.h"

/* As last drawn. Starts as all zero. */
typedef struct {
    Rect phase_names[2 * NET_MAX_LAYERS + 3];
    Diagram diagram;
    Shape shape; /* of the network in that diagram */
    Rect table;
    gboolean explained; /* the blackboard had room to explain the phase */
} Panes;

void panes_draw(Panes *panes, Canvas *canvas, Rect area, const Trace *trace, const Focus *focus);

/* The phase whose name stands at a cell, or −1. */
int panes_phase_at(const Panes *panes, const Net *net, int x, int y);

/* Moves the cursor to the unit or the weight at a cell, if there is one. */
void panes_click(const Panes *panes, Focus *focus, const Net *net, int x, int y);
