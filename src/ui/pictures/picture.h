/* A Picture is a chart that waits on the canvas to be drawn in pixels. It holds its own copy of the
 * chart, so another thread can draw it while the view goes on. */
#pragma once

#include "plot/render/render.h"
#include "term/canvas/canvas.h"

typedef struct {
    Rect rect;
    Rect plot; /* the plot area; if it is smaller than `rect`, the axes are drawn round it */
    AxisRange x, y;
    ChartCursor cursor; /* x is NaN if there is none */
    Chart *chart;
} Picture;

/* Gives the cells of `rect` to a picture of the chart, which may be a diagram. Whatever is drawn on
 * them later covers the picture. `cursor` may be NULL. */
void picture_add(Canvas *canvas, Rect rect, Rect plot, const Chart *chart,
                 const ChartCursor *cursor);

/* Draws on a surface that is as large as the picture's rect. */
void picture_draw(const Picture *picture, cairo_surface_t *surface, const PictureTheme *theme,
                  PixelSize cell);
