/* These functions draw a chart on the canvas at any size, with its legend and axes. The caller
 * draws the frame and the title: canvas_box(canvas, rect, INK_FAINT, chart->title) gives the
 * rect. */
#pragma once

#include "plot/chart/grid.h"
#include "plot/chart/ticks.h"
#include "term/canvas.h"

/* Where a chart was drawn. Keep it to place things over the chart, or to make sense of a click. */
typedef struct {
    Rect area; /* the plot area; empty if there was no room */
    AxisRange x, y;
    Ticks x_ticks, y_ticks; /* of axes that are drawn in cells */
} ChartFrame;

/* `cursor` may be NULL. */
ChartFrame draw_chart(Canvas *canvas, Rect rect, const Chart *chart, const ChartCursor *cursor);

/* The plot area alone, filling the rect: for thumbnails, and panels with labels of their own. */
ChartFrame draw_chart_bare(Canvas *canvas, Rect rect, const Chart *chart);

/* The cell of a value, kept within the plot area, and the value in the middle of a cell. */
int frame_column(const ChartFrame *frame, double x);
int frame_row(const ChartFrame *frame, double y);
double frame_x(const ChartFrame *frame, int column);
double frame_y(const ChartFrame *frame, int row);

Ink pen_ink(Pen pen);
