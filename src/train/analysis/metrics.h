/* Metrics say how well a network does on one set of rows. They are compared with a baseline, which
 * always answers with the commonest class or the mean of the training rows. A figure that is
 * undefined is NaN. */
#pragma once

#include "net/evaluate.h"
#include "train/analysis/roc.h"
#include "train/json/writer.h"

typedef struct {
    double error;         /* equation 20, in the network's units */
    double rmse, mae, r2; /* regression, in the file's units */
    double baseline_rmse;
} OutputMetrics;

typedef struct {
    double tpr; /* recall: the share of the class's rows that were found */
    double ppv; /* precision: the share of its predictions that were right */
    double tnr; /* specificity: the share of the other rows that were not taken for it */
    double f1;
} ClassMetrics;

typedef struct {
    size_t rows;                   /* 0 if that is not known */
    Score score;                   /* Its accuracy obeys the threshold. */
    double baseline_squared_error; /* of always giving the training rows' mean targets */
    int output_count, class_count;
    OutputMetrics *outputs; /* this and the next two are NULL if only `score` is known */

    size_t *confusion; /* [actual * class_count + predicted] */
    ClassMetrics *classes;
    int baseline_class;
    double baseline_accuracy;
    double balanced_accuracy; /* the mean recall of the classes that the set has */
    Roc *roc;                 /* for two classes; otherwise NULL */

    double rmse, mae, r2, baseline_rmse, baseline_r2; /* means over the targets */
} Metrics;

/* NULL for an empty set, or if it is told to give up. */
Metrics *metrics_measure(const Problem *problem, SetKind set, const Net *net, Loss loss,
                         double threshold, GiveUp give_up);

/* For metrics that have a `roc`: makes them what this threshold would have given. */
void metrics_set_threshold(Metrics *metrics, double threshold);

/* Metrics that hold a score which is already known, and nothing else. */
Metrics *metrics_from_score(const Problem *problem, SetKind set, Score score);

void metrics_free(Metrics *metrics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Metrics, metrics_free)

/* The "train", "validation" or "test" value of --json; null for NULL. */
json_t *metrics_json(const Metrics *metrics);
