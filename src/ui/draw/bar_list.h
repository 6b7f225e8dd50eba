/* A chart with one series of named bars can be drawn as a list, with each name and value written
 * out. */
#pragma once

#include "plot/chart/chart.h"
#include "term/canvas.h"

/* A long list runs on in further columns, and then leaves out its smallest bars. */
void draw_bar_list(Canvas *canvas, Rect rect, const Chart *chart);
