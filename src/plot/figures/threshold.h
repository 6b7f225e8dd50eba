/* For two classes: the ROC and precision-recall curves, which show what every threshold would give.
 * The second class counts as positive. */
#pragma once

#include "plot/figures/subset.h"

/* `metrics` are those of the subset. Each chart marks the point of this threshold. */
Chart *roc_chart(const Subset *subset, const Metrics *metrics, double threshold);
Chart *precision_recall_chart(const Subset *subset, const Metrics *metrics, double threshold);
