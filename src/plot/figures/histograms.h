/* These charts show whether a run is healthy, layer by layer. */
#pragma once

#include "plot/chart/chart.h"
#include "train/run/run.h"

typedef enum {
    HISTOGRAM_ACTIVATIONS,
    HISTOGRAM_WEIGHTS,
    HISTOGRAM_GRADIENTS,
    HISTOGRAM_RATIO, /* no histogram, but one point on a logarithmic scale */
    HISTOGRAMS_PER_LAYER,
} HistogramKind;

/* Adds those four charts for each layer. The budget is that of plot/figures/subset.h. */
void histograms_add_charts(Figure *figure, const Run *run, const Net *gradient, double budget);

/* The point of a HISTOGRAM_RATIO chart: the size of an update over that of the weights. Its name
 * gives the number and the verdict. */
const Series *ratio_marker(const Chart *chart);
