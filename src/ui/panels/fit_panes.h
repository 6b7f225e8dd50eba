/* The parts of a Fit on the canvas, each in a frame of its own. */
#pragma once

#include "plot/figures/fit_charts.h"
#include "ui/draw/chart.h"
#include "ui/draw/tiles.h"
#include "ui/threads/live_picture.h"

/* Its choice is a FitChoice, and its picture a Fit. */
LivePicture *live_fit_new(App *app);

/* How to show the boundary or the fitted curve. The score is the accuracy, or the RMSE. */
enum {
    SHOW_SCORE = 1 << 0,
    SHOW_LOSS = 1 << 1,
    SHOW_SQUARE = 1 << 2 /* so that a ring is round */
};

void draw_fit_plane(Canvas *canvas, Rect rect, const Fit *fit, unsigned shown,
                    const ChartCursor *cursor);
void draw_fit_units(Canvas *canvas, Rect rect, const Fit *fit, gboolean active, Tiles *tiles);
void draw_fit_space(Canvas *canvas, Rect rect, const Fit *fit);
void draw_fit_outputs(Canvas *canvas, Rect rect, const Fit *fit);

/* The confusion matrix, scrolled as draw_confusion has it, or as many targets as fit. */
void draw_fit_scores(Canvas *canvas, Rect rect, const Fit *fit, GridPlace *first);
