/* These functions show a diagram on the canvas: as a picture if the terminal has pictures, and
 * otherwise in cells. */
#pragma once

#include "plot/chart/diagram.h"
#include "term/canvas.h"

/* The size in points of a diagram that fills this rect. */
DiagramRoom diagram_room(const Canvas *canvas, Rect rect);

/* The diagram comes from diagram_new with the size of that room, and must not change afterwards. */
void draw_diagram(Canvas *canvas, Rect rect, const Chart *diagram);

/* The point of the diagram in the middle of a cell of the screen. */
ChartPoint diagram_point(const DiagramRoom *room, Rect rect, int x, int y);
