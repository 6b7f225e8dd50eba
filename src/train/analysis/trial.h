/* A trial trains a copy of a run from the start with some causes removed, exactly as the command
 * with that remedy would. It never looks at the test rows. */
#pragma once

#include "train/analysis/causes.h"
#include "train/analysis/metrics.h"

/* A set of causes, with a bit for each of Causes.items. */
typedef guint64 CauseSet;
#define CAUSE_BIT(index) ((CauseSet)1 << (index))

typedef struct {
    GStrv remedy;
    Metrics *metrics; /* on the validation rows, or else the training rows; NULL if it diverged */
    gint64 epochs, best_epoch;
    gboolean is_cut_short; /* It used up its share of the work before a stopping rule ended it. */
} RemedyTrial;

/* The trials of one run, which share a budget of work. */
typedef struct {
    const Run *run;
    Causes *causes;
    gboolean repeats_changes; /* Otherwise a trial starts with the run's present settings. */
    double work_left;         /* in the units of epoch_work */
    GiveUp give_up;
    GPtrArray *done; /* of RemedyTrial; NULL at first */
} Trials;

void trials_clear(Trials *trials);

/* The trial belongs to `trials`. It is NULL if the remedy makes no valid run, if too little work
 * is left for one epoch, or if it was told to give up. */
const RemedyTrial *trial_run(Trials *trials, CauseSet removed);

/* The same for the run's own settings, with other starting weights for each `draw` from 1 up. */
const RemedyTrial *trial_redraw(Trials *trials, int draw);

/* The work in one epoch, counted from the sizes alone so that every machine gives the same advice.
 * A unit is about a nanosecond. */
double epoch_work(const Run *run);
