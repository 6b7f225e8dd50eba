/* Many small maps can become one chart, so that a figure does not have hundreds of axes. */
#pragma once

#include "plot/chart/chart.h"

/* The tiles are at least one chart, all of one kind. Curves are overlaid. Grids keep their order
 * and each its own scale, and a row of them is named by its first and last titles. */
Chart *tiled_chart(const char *title, const Figure *tiles);
