/* These functions draw a chart on the canvas at any size: as a picture if the terminal shows
 * pictures, and otherwise in cells. A view does not know which. */
#pragma once

#include "plot/chart/grid.h"
#include "plot/chart/ticks.h"
#include "term/canvas/canvas.h"

/* Where a chart was drawn. Keep it to place things over the chart, or to make sense of a click. */
typedef struct {
    Rect area; /* the plot area; empty if there was no room */
    AxisRange x, y;
    Ticks x_ticks, y_ticks; /* of axes that are drawn in cells */
    gboolean thinned;       /* some points of a sparse chart were left out */
} ChartFrame;

/* `cursor` may be NULL. */
ChartFrame draw_chart(Canvas *canvas, Rect rect, const Chart *chart, const ChartCursor *cursor);

/* The same, with the legend in a place of its own. The rows that it takes are cut off *legend. */
ChartFrame draw_chart_and_legend(Canvas *canvas, Rect rect, Rect *legend, const Chart *chart,
                                 const ChartCursor *cursor);

/* A legend alone: the axes' labels, the colour bar, the named series and the note. Returns the rows
 * that it took, which are at most rect.height. */
int draw_legend(Canvas *canvas, Rect rect, const Chart *chart);

/* The plot area alone, filling the rect: for thumbnails, and panels with labels of their own. */
ChartFrame draw_chart_bare(Canvas *canvas, Rect rect, const Chart *chart);

/* The cell of a value, kept within the plot area, and the value in the middle of a cell. */
int frame_column(const ChartFrame *frame, double x);
int frame_row(const ChartFrame *frame, double y);
double frame_x(const ChartFrame *frame, int column);
double frame_y(const ChartFrame *frame, int row);

Ink pen_ink(Pen pen);
