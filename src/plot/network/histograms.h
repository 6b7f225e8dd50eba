/* These charts show whether a run is healthy, layer by layer. */
#pragma once

#include "plot/chart/chart.h"
#include "train/run/run.h"

/* The usual rule of thumb is that one update moves the weights by about a thousandth of their size.
 */
#define HEALTHY_RATIO_LOW 1e-4
#define HEALTHY_RATIO_HIGH 1e-2

typedef enum {
    HISTOGRAM_ACTIVATIONS,
    HISTOGRAM_WEIGHTS,
    HISTOGRAM_GRADIENTS,
    HISTOGRAM_RATIO, /* no histogram, but one point on a logarithmic scale */
    HISTOGRAMS_PER_LAYER,
} HistogramKind;

/* Adds those four charts for each layer. The budget is that of plot/figures/subset.h. */
void histograms_add_charts(Figure *figure, const Run *run, const Net *gradient, double budget);

/* The number that a HISTOGRAM_RATIO chart shows: the size of an update over that of the weights. */
double ratio_in_chart(const Chart *chart);
