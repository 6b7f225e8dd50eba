/* The parts of a Fit on the canvas. The slice and the scores draw their own frames. */
#pragma once

#include "plot/figures/fit_charts.h"
#include "ui/draw/heatmap.h"
#include "ui/threads/live_picture.h"

/* Its choice is a FitChoice, and its picture a Fit. */
LivePicture *live_fit_new(App *app);

void draw_fit_plane(Canvas *canvas, Rect rect, const Fit *fit);

/* On the frame of at least one hidden unit's map, with numbers if all the maps have one scale.
 * Curves need none. */
void draw_units_legend(Canvas *canvas, Rect frame, const Fit *fit);

/* The confusion matrix, scrolled as draw_confusion has it, or as many targets as fit. */
void draw_fit_scores(Canvas *canvas, Rect rect, const Fit *fit, GridPlace *first);
