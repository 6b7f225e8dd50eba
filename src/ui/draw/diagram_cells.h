/* Where the terminal has no pictures, a diagram is drawn with characters. */
#pragma once

#include "plot/chart/diagram.h"
#include "term/canvas.h"

/* A cell is CHARACTER_WIDTH by LINE_HEIGHT points. */
void draw_diagram_cells(Canvas *canvas, Rect rect, const Chart *diagram);
