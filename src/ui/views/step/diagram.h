/* The network drawn as units and connections, with the present phase's part lit. Where a layer is
 * too tall, it shows the chosen unit and those behind its largest terms. */
#pragma once

#include "term/canvas.h"
#include "ui/views/step/focus.h"

#define DIAGRAM_COLUMNS 12
#define DIAGRAM_ROWS 40

typedef struct {
    int x, width; /* of its units */
    int count;    /* how many of them are shown */
    int units[DIAGRAM_ROWS], rows[DIAGRAM_ROWS];
    int pitch; /* 1: a line for each unit; 2: its δ below it; more: a box */
} DiagramColumn;

typedef struct {
    Rect rect;
    WeightIndex weight;
} DiagramLabel;

/* Where things were drawn. */
typedef struct {
    Rect area;
    int first, count; /* the network's columns that there is room for */
    DiagramColumn columns[DIAGRAM_COLUMNS];
    int input_names_width, output_names_width; /* room on either side, or 0 */
    DiagramLabel labels[4 * DIAGRAM_ROWS];
    int label_count;
} Diagram;

void diagram_draw(Diagram *diagram, Canvas *canvas, Rect area, const Trace *trace,
                  const Focus *focus);

/* Moves the cursor to the unit, label or connection at a cell. */
void diagram_click(const Diagram *diagram, Focus *focus, const Net *net, int x, int y);
