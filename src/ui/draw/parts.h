/* These functions draw the parts of a chart in cells. */
#pragma once

#include "ui/draw/chart.h"

/* The lines above the plot area: the y label, the named series, the colour bar and the note.
 * Returns the rows used, which are at most rect.height. */
int draw_legend(Canvas *canvas, Rect rect, const Chart *chart);

/* A title such as "Error (per example)" has already said what the y axis is. */
gboolean needs_y_label(const Chart *chart);

/* Draws the legend and the axes inside the frame's area, and shrinks that to the plot area. */
void draw_axes(Canvas *canvas, ChartFrame *frame, Rect legend, const Chart *chart);

/* The largest square in the middle of the area, if the chart asks for one; otherwise the area. */
Rect square_if_wanted(const Canvas *canvas, const Chart *chart, Rect area);

/* The plot area's columns from x to x_end. */
Rect frame_columns(const ChartFrame *frame, double x, double x_end);

/* These stay inside the frame's area. */
void draw_grid(Canvas *canvas, const ChartFrame *frame, const Grid *grid);
void draw_series(Canvas *canvas, const ChartFrame *frame, const Chart *chart, const Series *series);

/* The screen cells of the grid's cell at (x, y). */
Rect grid_cell_rect(const ChartFrame *frame, const Grid *grid, double x, double y);

/* A scale's colours from end to end, in two columns or more. Returns the column after them. */
int draw_colour_scale(Canvas *canvas, int x, int y, GridScale scale, int length);

/* One column that stands for a series, and its style. */
const char *series_key(const Canvas *canvas, const Series *series);
Style series_style(const Series *series);
