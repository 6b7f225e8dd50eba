/* Charts of how well a network does on a set of rows, or on a sample of it. */
#pragma once

#include "plot/chart/chart.h"
#include "plot/figures/subset.h"
#include "train/run/run.h"

#define MOST_TARGET_CHARTS 12

/* For classes, two charts. First the confusion matrix, with a row for each actual class. Then TPR,
 * PPV, TNR and F1, with a row for each class and a last one for the baseline's class when that is
 * always the answer. For regression, predicted against actual in the file's units, for up to
 * MOST_TARGET_CHARTS targets from `first_target`. Notes give the score beside the baseline's. */
void scores_add_charts(Figure *figure, const Subset *subset, const Net *net, const Metrics *metrics,
                       int first_target);

/* A bar list of each output unit's summed squared error. */
Chart *output_errors_chart(const Subset *subset, const Metrics *metrics);

/* For one example's inputs: a bar list of each class's output, or of each target in the file's
 * units. */
Chart *prediction_chart(const Run *run, const float *x);

/* With a single output y, the second class has the output y and the first has 1 − y. */
double class_output(const float *y, int outputs, int class_index);
