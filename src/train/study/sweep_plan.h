/* Before any training, a sweep's plan checks that its combinations can be compared, and puts them
 * in order. It then opens the data for each. */
#pragma once

#include "train/study/sweep.h"

#include <pthread.h>

typedef struct {
    int combination;
    int data;    /* combinations with the same number share a Problem */
    double cost; /* of an epoch, as search_epoch_work estimates it */
} PlannedCombination;

typedef struct {
    SweepResults outline; /* the results before any training, which have no trials */
    char *source;
    PlannedCombination *order;
    Problem *first; /* of the first combination, with which all others are compared */

    pthread_mutex_t lock; /* guards the next two */
    Problem *latest;
    int latest_data;
} SweepPlan;

/* Fills in a plan that is all zero, as sweep_new describes. Clear it even if that fails. */
gboolean plan_init(SweepPlan *plan, const Problem *problem, const char *source,
                   const Options *options, GError **error);
void plan_clear(SweepPlan *plan);

/* One repeat of a combination, at epoch 0. Any thread may ask. */
Run *plan_open_run(SweepPlan *plan, int combination, int repeat, GError **error);
