/* A pane is a framed part of a view. Its title, remarks and legend are written on its edges. */
#pragma once

#include "ui/draw/chart.h"

#define TITLE_MARGIN 6 /* the corners, and the space round a title */

/* A frame. If the title is too long, what follows its first ", " moves to the bottom edge.
 * Returns the inside. */
Rect draw_pane(Canvas *canvas, Rect rect, const char *title);

/* A chart in a frame that has its title. `cursor` may be NULL. */
ChartFrame draw_chart_pane(Canvas *canvas, Rect rect, const Chart *chart,
                           const ChartCursor *cursor);

/* A remark at the right of a frame's bottom edge. */
void draw_pane_remark(Canvas *canvas, Rect rect, const char *text);

/* Colours between the names of their ends: on a frame's top edge, or else its bottom edge, where
 * the title and any remark have left room. */
void draw_pane_legend(Canvas *canvas, Rect rect, GridScale scale, const char *low,
                      const char *high);

/* The same for blue and orange. A scale of 0 stands for several. */
void draw_pane_signs(Canvas *canvas, Rect rect, double scale);

/* In place of a picture that is not ready. */
void draw_waiting(Canvas *canvas, Rect rect);
