/* The parts of a Fit that both the Overview and the Fit view show. Each draws its own frame. */
#pragma once

#include "plot/fit.h"
#include "ui/draw/heatmap.h"
#include "ui/threads/follow.h"

/* Its choice is a FitChoice, and its picture a Fit. */
Follower *fit_follower_new(App *app);

void draw_fit_slice(Canvas *canvas, Rect rect, const Fit *fit);

/* The confusion matrix, scrolled as draw_confusion has it, or as many targets as fit. */
void draw_fit_scores(Canvas *canvas, Rect rect, const Fit *fit, GridPlace *first);
