/* What the files of a sweep share. sweep_plan.c checks and orders the combinations, sweep.c trains
 * them, and sweep_results.c ranks them. */
#pragma once

#include "train/study/sweep.h"
#include "train/study/watcher.h"

typedef struct {
    int combination;
    int data;    /* combinations with the same number share a Problem */
    double cost; /* a guess at the time of an epoch */
} Planned;

/* One repeat of one combination. */
typedef struct {
    Stop stop; /* STOP_NONE until it is done */
    double measures[MEASURE_COUNT];
} Finished;

struct Sweep {
    Variation *variation;
    Settings base;
    char *source;
    int repeats, runs;
    Watcher watcher;

    Planned *plan;  /* in the order of training */
    Problem *first; /* of the first combination, with which all others are compared */
    Measure ranked_by;
    double default_rates[2];

    pthread_mutex_t data_lock; /* guards the next two */
    Problem *latest;
    int latest_data;

    pthread_mutex_t lock; /* guards the rest */
    Finished *finished;   /* [combination * repeats + repeat] */
};

/* Fills in the four fields from `plan` on. Refuses combinations that cannot be trained or ranked.
 * `problem` is the data as the base settings open it. */
gboolean sweep_make_plan(Sweep *sweep, const Problem *problem, GError **error);

/* The data for a combination with these settings. The caller unrefs it. */
Problem *sweep_problem(Sweep *sweep, int combination, const Settings *settings, GError **error);

/* Starts an error's message with the combination that it is about. */
void sweep_blame(const Sweep *sweep, int combination, GError **error);
