/* The live run's error curves in a framed pane. */
#pragma once

#include "ui/view.h"

/* The chart, with the quantity and the axis that the user chose. */
Chart *curves_panel_chart(const Scene *scene);

/* Draws that chart with its frame and title. */
void curves_panel_draw(const Scene *scene, Canvas *canvas, Rect rect);
