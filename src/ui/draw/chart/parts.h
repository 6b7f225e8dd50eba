/* These functions draw the parts of a chart. Only ui/draw uses them. */
#pragma once

#include "ui/draw/chart.h"

/* A title such as "Error (per example)" has already said what the y axis is. */
gboolean needs_y_label(const Chart *chart);

/* Draws the axes in cells inside the frame's area, and shrinks that to the plot area. `height` is
 * that of the whole chart. */
void draw_axes(Canvas *canvas, ChartFrame *frame, int height, const Chart *chart);

/* Fills the frame's area, with a picture or with cells. `cursor` may be NULL. */
void draw_plot(Canvas *canvas, ChartFrame *frame, const Chart *chart, const ChartCursor *cursor);

/* A list that is too long leaves out its smallest bars. */
ChartFrame draw_bar_list(Canvas *canvas, Rect rect, const Chart *list);

/* The largest square in the middle of the area, if the chart asks for one; otherwise the area. */
Rect square_if_wanted(const Canvas *canvas, const Chart *chart, Rect area);

/* The plot area's columns from x to x_end. */
Rect frame_columns(const ChartFrame *frame, double x, double x_end);

/* These draw in cells, and stay inside the frame's area. */
void draw_grid(Canvas *canvas, const ChartFrame *frame, const Grid *grid);
void draw_grid_cursor(Canvas *canvas, const ChartFrame *frame, const Grid *grid, ChartCursor at);
void draw_series(Canvas *canvas, ChartFrame *frame, const Chart *chart);

/* Whether cells leave out this faint line of a sparse chart, because it would hide the grid. */
gboolean line_is_left_out(const Canvas *canvas, const Chart *chart, const Series *series);

/* The screen cells of the grid's cell at (x, y). */
Rect grid_cell_rect(const ChartFrame *frame, const Grid *grid, double x, double y);

/* A scale's colours from end to end, in two columns or more. Returns the column after them. */
int draw_colour_scale(Canvas *canvas, int x, int y, GridScale scale, int length);

/* One column that stands for a series, and its style. */
const char *series_key(const Canvas *canvas, const Series *series);
Style series_style(const Series *series);
