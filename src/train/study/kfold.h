/* K-fold cross-validation. It finds each fold's best epoch, and then trains one final network on
 * all the folds for the rounded mean of those epochs. The test rows take no part. */
#pragma once

#include "train/study/study.h"

#define KFOLD_CURVES 20 /* folds whose curves are kept */

typedef struct Kfold Kfold;

typedef struct {
    size_t rows;                    /* held out; 0 until the fold starts */
    gint64 epochs;                  /* so far */
    Stop stop;                      /* STOP_NONE until the fold is done */
    double measures[MEASURE_COUNT]; /* before it is done, only the loss and the best epoch */
    History *history;               /* may be NULL */
} Fold;

typedef struct {
    int count, done, diverged;
    Fold *folds;
    Spread spreads[MEASURE_COUNT]; /* over the folds that are done */
    gint64 final_epochs;           /* the rounded mean; −1 until every fold is done */
    gint64 final_progress;         /* the final network's epochs so far */
    History *final_history;        /* NULL until the final network is trained */
} KfoldResults;

/* Defaults are resolved once, on the whole problem. */
Kfold *kfold_new(const Problem *whole, const Settings *settings, int folds, GError **error);
void kfold_free(Kfold *kfold);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Kfold, kfold_free)

/* Trains on all cores until done or stopped; the numbers do not depend on how many there are.
 * `watch` may be NULL. Call it once. */
gboolean kfold_run(Kfold *kfold, StudyWatch watch, void *context, GError **error);

/* Before or after kfold_run: the final network's run, and why it stopped. */
const Run *kfold_final(const Kfold *kfold);
Stop kfold_final_stop(const Kfold *kfold);

/* A copy of what is known so far. Any thread may ask at any time. */
KfoldResults *kfold_results(Kfold *kfold);
void kfold_results_free(KfoldResults *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KfoldResults, kfold_results_free)
