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

/* A bar for each output unit: equation 20. */
Chart *output_errors_chart(const Subset *subset, const Net *net, const Metrics *metrics);

/* For one example's inputs: a bar for each class's output, or each target in the file's units. */
Chart *prediction_chart(const Run *run, const float *x);

/* With a single output y, the second class has the output y and the first has 1 − y. */
double class_output(const float *y, int outputs, int class_index);

/* Makes room for `count` names along x, which the caller fills in as it adds the bars. */
Series *chart_add_named_bars(Chart *chart, Pen pen, int count);
