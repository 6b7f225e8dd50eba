/* The tables of a report: each set's figures beside the baseline, then class by class or target by
 * target. */
#pragma once

#include "train/analysis/metrics.h"
#include "train/run/run.h"

/* How the weights that a run keeps do on each set. */
typedef struct {
    Metrics *sets[SET_COUNT]; /* NULL for an empty set */
    gboolean is_partial;      /* some sets have only the figures of the run's curve */
} RunScores;

/* After Ctrl-C, a set that would take long gets only the figures that are on the run's curve. */
RunScores scores_measure(const Run *run);
void scores_clear(RunScores *scores);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunScores, scores_clear)

/* Measures the scores, and appends their tables. */
void scores_report(GString *out, const Run *run);

/* To be removed: use scores_report. */
void scores_append(GString *out, const Problem *problem, const Net *net, Loss loss);
