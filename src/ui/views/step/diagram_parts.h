/* What the files that draw the diagram share. */
#pragma once

#include "base/text.h"
#include "ui/views/step/diagram.h"

#define VALUE_WIDTH 7
#define TARGET_WIDTH 11
#define BOX_PITCH 3

typedef struct {
    Diagram *diagram;
    Canvas *canvas;
    const Trace *trace;
    const Net *net;
    const Focus *focus;
    Phase phase;
    WeightIndex chosen;
} Painter;

void diagram_lay_out(Diagram *diagram, Rect area, const Trace *trace, const Focus *focus);
void diagram_draw_gap(const Painter *painter, int gap);

Name diagram_unit_name(const Net *net, int column, int unit);
NumberText diagram_number(double value); /* at most VALUE_WIDTH columns */
