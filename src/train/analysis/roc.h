/* With two classes, a network predicts the second one, called positive, when its probability is
 * above a threshold. The ROC and precision-recall curves show what every threshold would give. */
#pragma once

#include "data/problem.h"
#include "train/settings/settings.h"

/* The rows that are predicted positive with this threshold. */
typedef struct {
    float threshold;
    uint32_t true_positives, false_positives;
} RocPoint;

typedef struct {
    size_t positives, negatives; /* the rows of each actual class */
    size_t count;
    RocPoint *points; /* from no row predicted positive to all; the last threshold is −infinity */
    double auc, average_precision; /* NaN unless the set has rows of the classes that they need */
} Roc;

/* `y` holds a row of the network's one or two outputs for each example. */
Roc *roc_new(const Examples *examples, const float *y, int outputs);
void roc_free(Roc *roc);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roc, roc_free)

/* The point whose counts hold at this threshold. */
const RocPoint *roc_at(const Roc *roc, double threshold);

/* The number that is compared with the threshold, for one row of outputs. */
float positive_probability(const float *y, int outputs);

/* The class that one row of outputs predicts. Only two classes may have another threshold than the
 * default. */
int predicted_class(const float *y, int outputs, double threshold);
