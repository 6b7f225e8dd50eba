/* How well a network does on a sample, as charts and as a list of its worst examples. */
#pragma once

#include "plot/chart/chart.h"
#include "plot/figures/subset.h"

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
Chart *prediction_chart(const Problem *problem, const Net *net, const float *x);

typedef struct {
    size_t row;            /* in the whole set */
    double error;          /* equation 19 */
    int actual, predicted; /* classes */
    double output;         /* for the predicted class; for regression, in the file's units */
    int target;            /* for regression: the one that is furthest off */
    double wanted;         /* and its actual value */
} ExampleError;

/* Of ExampleError, the worst first. */
GArray *worst_examples(const Subset *subset, const Net *net, guint most);

/* A bar for each of the first few. */
Chart *worst_examples_chart(const Subset *subset, const GArray *worst);
