/* The report ends with tables of scores: each set beside the baseline, and then each class or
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

void scores_append(GString *out, const Run *run, const RunScores *scores);
