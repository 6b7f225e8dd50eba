/* A sweep trains every combination of some settings, and ranks them on the same validation rows.
 * It never looks at the test rows. */
#pragma once

#include "train/settings/options.h"
#include "train/study/study.h"
#include "train/study/vary.h"

#define SWEEP_MAX_RUNS 1000000 /* combinations × repeats */

typedef struct Sweep Sweep;

/* One combination, over those of its repeats that are done. */
typedef struct {
    int done, diverged;
    Spread spreads[MEASURE_COUNT];
    gint64 best_epoch, epochs; /* of the first repeat */

    /* Only for the automatic search. */
    gboolean dropped;
    History *history; /* NULL until its first round is over */
} Trial;

typedef struct {
    Variation *variation;
    Settings base;
    Task task;
    size_t rows; /* of validation */
    int repeats, runs, runs_done;
    /* The loss, unless the combinations measure that differently: then accuracy or RMSE. */
    Measure ranked_by;
    double default_rates[2]; /* the lowest and the highest; NaN if the rate was given */
    Trial *trials;           /* by combination */
    int *ranking; /* combinations: best first, then those that diverged, then those not done */
    int ranked;   /* how many of them have a result */
} SweepResults;

/* Follows options->vary and options->repeats. Without options->vary it is the automatic search of
 * search.h, and variation->listed is set. `problem` is `source` as the settings open it. Refuses a
 * combination that cannot be trained or that would change the validation rows. */
Sweep *sweep_new(const Problem *problem, const char *source, const Options *options,
                 GError **error);
void sweep_free(Sweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sweep, sweep_free)

/* Trains on all cores until done or stopped; the numbers do not depend on how many there are.
 * Repeat n has the weights and row order of seed + n − 1. `watch` may be NULL. Call it once. */
gboolean sweep_run(Sweep *sweep, StudyWatch watch, void *context, GError **error);

/* After sweep_run: a combination's first repeat as it ended. The winner's is always kept, unless
 * the sweep was stopped before that repeat was done. Any other may be NULL. */
const Run *sweep_kept_run(const Sweep *sweep, int combination);

/* A copy of what is known so far. Any thread may ask at any time. */
SweepResults *sweep_results(Sweep *sweep);
void sweep_results_free(SweepResults *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SweepResults, sweep_results_free)

/* The settings with which `train` repeats a combination's first repeat. */
Settings sweep_settings(const SweepResults *results, int combination);

/* The best combination so far, or −1 if none has trained without diverging. */
int sweep_winner(const SweepResults *results);
