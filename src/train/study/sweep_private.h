/* What the files of a sweep share. sweep_plan.c checks and orders the combinations, sweep.c trains
 * them, and sweep_results.c ranks them. */
#pragma once

#include "train/study/sweep.h"
#include "train/study/watcher.h"

typedef struct {
    int combination;
    int data;    /* combinations with the same number share a Problem */
    double cost; /* of an epoch, as search_epoch_work estimates it */
} PlannedCombination;

/* One repeat of one combination. */
typedef struct {
    Stop stop; /* STOP_NONE until it is done */
    double measures[MEASURE_COUNT];
    gint64 epochs;
    gboolean goes_on, dropped; /* after a round of the search */
} RepeatResult;

static inline gboolean sweep_is_over(const RepeatResult *finished)
{
    return finished->stop != STOP_NONE && !finished->goes_on;
}

struct Sweep {
    Variation *variation;
    Settings base;
    char *source;
    int repeats, runs;
    gint64 round_end; /* the epoch at which the present round of a search ends */
    Watcher watcher;

    PlannedCombination *plan; /* in the order of training */
    Problem *first;           /* of the first combination, with which all others are compared */
    Measure ranked_by;
    double default_rates[2];

    pthread_mutex_t data_lock; /* guards the next two */
    Problem *latest;
    int latest_data;

    pthread_mutex_t lock;   /* guards the rest */
    RepeatResult *finished; /* [combination * repeats + repeat] */
    Run **first_runs;       /* of each combination, as long as it may be needed */
    int leader;             /* the best combination whose repeats are all done, or −1 */
};

/* Fills in the four fields from `plan` on. Refuses combinations that cannot be trained or ranked.
 * `problem` is the data as the base settings open it. */
gboolean sweep_make_plan(Sweep *sweep, const Problem *problem, GError **error);

/* The data for a combination with these settings. The caller unrefs it. */
Problem *sweep_problem(Sweep *sweep, int combination, const Settings *settings, GError **error);

/* Starts an error's message with the combination that it is about. */
void sweep_blame(const Sweep *sweep, int combination, GError **error);

/* The caller of these two holds the lock. The trial has no history. */
Trial sweep_trial(const Sweep *sweep, int combination);
gboolean sweep_outranks(const Sweep *sweep, int combination, int other);
