/* These functions show a diagram on the canvas, if the terminal has pictures. */
#pragma once

#include "plot/chart/diagram.h"
#include "term/canvas/canvas.h"

/* The size in points of a diagram that fills this rect. */
DiagramRoom diagram_room(const Canvas *canvas, Rect rect);

/* The diagram must not change afterwards. */
void draw_diagram(Canvas *canvas, Rect rect, const Chart *diagram);
