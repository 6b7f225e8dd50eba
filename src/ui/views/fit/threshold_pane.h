/* The ROC page: two curves and the confusion matrix, at a threshold that the arrow keys move. */
#pragma once

#include "plot/figures/fit_charts.h"
#include "ui/app.h"

/* Starts as all zero. */
typedef struct {
    gboolean moved; /* otherwise the threshold is the run's own */
    double value;
} ThresholdCursor;

/* The two curves, the confusion matrix and its rates, at the cursor's threshold. */
void threshold_add_charts(Figure *figure, const ThresholdCursor *cursor, const Fit *fit);

void threshold_draw(const ThresholdCursor *cursor, const Fit *fit, Canvas *canvas, Rect rect);
void threshold_explain(const ThresholdCursor *cursor, const Fit *fit, Status *line);
gboolean threshold_act(ThresholdCursor *cursor, App *app, Action action);
