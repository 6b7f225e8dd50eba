/* The live run's error curves in a framed pane. */
#pragma once

#include "ui/draw/chart.h"
#include "ui/view.h"

/* The chart, with the quantity and the axis that the user chose. */
Chart *curves_panel_chart(const Scene *scene);

/* Draws that chart with its frame and title. `cursor` may be NULL. */
ChartFrame curves_panel_draw_chart(Canvas *canvas, Rect rect, const Chart *chart,
                                   const ChartCursor *cursor);

/* Both in one call. */
void curves_panel_draw(const Scene *scene, Canvas *canvas, Rect rect);
