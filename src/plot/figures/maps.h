/* Ready-made figures of a network: each adds its charts for `net`, which need not be the run's
 * current weights. None of them looks at the test rows. */
#pragma once

#include "plot/chart/chart.h"
#include "train/run/run.h"

/* A heatmap for each layer. */
void weights_figure(Figure *figure, const Run *run, const Net *net);

/* The most telling picture: the boundary, the fitted curve, or else that of scores_figure. */
void fit_figure(Figure *figure, const Run *run, const Net *net);
gboolean fit_is_a_plane(const Problem *problem); /* whether it is one of the first two */

/* The decision boundary, curve or surface; with more than two inputs, a slice through the two that
 * say most about the target. */
void boundary_figure(Figure *figure, const Run *run, const Net *net);

/* The confusion matrix and each class's rates, or predicted against actual for each target: on the
 * validation rows, or the training rows if there are none. */
void scores_figure(Figure *figure, const Run *run, const Net *net);
