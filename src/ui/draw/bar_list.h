/* A chart of one series of named bars as a list, with each name and value spelled out. */
#pragma once

#include "plot/chart/chart.h"
#include "term/canvas.h"

/* A long list runs on in further columns, and then leaves out its smallest bars. */
void draw_bar_list(Canvas *canvas, Rect rect, const Chart *chart);
