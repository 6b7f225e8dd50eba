/* A Run is one training run: a problem, settings, a seed and the changes made on the way. It is
 * advanced update by update. Every command and view drives a Run, so they all show the same
 * numbers. Only the code in train/ writes its fields. */
#pragma once

#include "data/problem.h"
#include "net/evaluate.h"
#include "train/run/history.h"
#include "train/settings/shape.h"

/* A live change, applied once `update` updates are done. Its text is interned. */
typedef struct {
    gint64 update;
    const char *name; /* a setting, or one weight as "w.LAYER.UNIT.SOURCE" (see run_set_weight) */
    const char *value;
    const char *before; /* these two are known once it has been applied */
    double epoch;
    gboolean by_epoch; /* It was timed as "10e", so `update` follows from `epoch`. */
} Change;

/* The setting that it changes, or SETTING_COUNT for a weight. */
SettingId change_setting(const Change *change);

/* As --at takes it: "500:rate=0.01" or "10e:rate=0.01". */
char *change_text(Change change);

typedef enum {
    STOP_NONE,
    STOP_EPOCHS,
    STOP_PATIENCE,
    STOP_ERROR,
    STOP_DIVERGED,
    STOP_INTERRUPTED,
} Stop;

extern const char *const stop_names[];

/* The stopping rules, as bits. */
typedef unsigned Limits;
enum { REACHED_EPOCHS = 1, REACHED_UPDATES = 2, REACHED_ERROR = 4, REACHED_PATIENCE = 8 };

typedef struct {
    Problem *problem;         /* a change of --derive replaces it with one that has other inputs */
    Settings start;           /* as at update 0, with every default filled in */
    Settings settings;        /* as now */
    const Net *start_weights; /* NULL when the seed gives them */
    GArray *changes;          /* of Change, by update */
    guint applied;            /* how many of them are in the past */

    Learner *learner; /* learner->net holds the current weights */
    gint64 epoch;     /* whole epochs done */
    gint64 update;    /* updates done in all */
    size_t position;  /* rows done in this epoch */
    uint32_t *order;  /* this epoch's order of the training rows */

    History *history;
    Score scores[2]; /* training and validation, at the latest evaluation */
    const Net *best; /* the weights of the lowest validation loss; NULL without that set */
    gint64 best_epoch;
    double best_loss;
    gint64 patience_epoch; /* where patience first ran out since the best epoch; otherwise 0 */
    const Net *good;       /* the last evaluated weights that had not blown up */
    gint64 good_epoch;
    gboolean diverged; /* the last update ended in NaN or infinity, and `good` was restored */

    /* This epoch's evaluation is still to be done, because it was given up or because it is a slow
     * first one. At epoch 0 the scores and the curve's one point are then NaN. */
    gboolean unscored;

    /* Usually NULL. A loaded run whose data now gives other rows may be looked at, but neither
     * trained nor saved, and this interned sentence says why. */
    const char *sealed;

    /* NULL if a replay on this machine gives the same bits. For a loaded run that may not, this
     * says why, such as "it was begun by mlpscope 1.1.0". */
    const char *inexact;
} Run;

/* What the settings say about reading DATA. */
DataOptions run_data_options(const Settings *settings, LoadProgress progress, void *context);

/* Whether another value of this setting may need the data to be opened again. */
gboolean setting_affects_data(SettingId id);

/* Opens DATA as the settings ask. `progress` may be NULL. */
Problem *run_open_problem(const char *source, const Settings *settings, LoadProgress progress,
                          void *context, GError **error);

/* The same for data that is already open, whose columns and reading stay as they are. It is split,
 * scaled and weighted again. */
Problem *run_problem_like(const Problem *problem, const Settings *settings, GError **error);

/* A run at epoch 0, evaluated unless that would take long (see `unscored`). Settings that were not
 * given get their defaults for this problem. `weights` and `at` are obeyed. */
Run *run_new(const Problem *problem, const Settings *settings, GError **error);

/* As run_new, from a copy of these starting weights (NULL: from the seed), ignoring `weights`. */
Run *run_new_from(const Problem *problem, const Settings *settings, const Net *weights,
                  GError **error);

/* The same run back at update 0, with all its changes still to come. */
Run *run_restarted(const Run *run);

/* An independent copy: a checkpoint, or a snapshot for another thread. */
Run *run_copy(const Run *run);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

/* Lets another thread or a signal cut short an evaluation or a long batch. The run stays valid,
 * and can go on later with the same results. Copies do not inherit this. */
void run_set_give_up(Run *run, GiveUp give_up);

/* Does the evaluation that an `unscored` run owes, and then makes up to `updates` updates. It stops
 * early at a change, and at the end of the epoch, where it evaluates. It returns how many updates
 * it made, and pays no heed to the stopping rules. */
gint64 run_advance(Run *run, gint64 updates);

/* Advances until run_stop gives a reason, and returns it. `keep_going`, if any, is called after
 * each epoch and every few milliseconds within one; FALSE ends with STOP_INTERRUPTED, as giving up
 * does. */
Stop run_train(Run *run, gboolean (*keep_going)(const Run *run, void *context), void *context);

/* Which stopping rule holds now. */
Stop run_stop(const Run *run);

/* The parts of run_stop, for the screen, which obeys only some of the limits. */
Limits run_limits_reached(const Run *run);
Stop stop_for_limits(Limits limits);
gint64 run_updates_left(const Run *run); /* until --updates; G_MAXINT64 if unset or passed */

/* Changes a CHANGE_LIVE setting now and records it, dropping any changes that were still to come;
 * or sets a CHANGE_LIMIT. A refused change leaves the run as it was. */
gboolean run_change(Run *run, SettingId id, const char *value, GError **error);

/* The same for one weight. Indices are those of layer_weight; its name counts layers and units
 * from 1. */
gboolean run_set_weight(Run *run, int layer, int unit, int source, double value, GError **error);

/* A copy whose current weights are evaluated even if --eval-every skips this epoch: for reports.
 * If the evaluation is given up, the copy is `unscored` and has the earlier scores. */
Run *run_concluded(const Run *run);
Run *run_concluded_until(const Run *run, GiveUp give_up); /* in place of the run's own GiveUp */

/* `stop`, unless it was that last evaluation which found the run diverged. */
Stop run_concluded_stop(const Run *run, const Run *concluded, Stop stop);

/* The best weights, or the current ones when there is no validation set. */
const Net *run_kept(const Run *run);

/* What the next update will do: its rule, with the rate decayed, where its rows begin in `order`,
 * and how many it takes. */
Rule run_rule(const Run *run);
size_t run_next_position(const Run *run);
size_t run_next_batch(const Run *run);

Rows run_rows(const Run *run, SetKind set);
gint64 run_updates_per_epoch(const Run *run);
double run_progress(const Run *run); /* epochs done, with the fraction of this one */

/* "4-8-3" */
char *run_shape_text(const Net *net);
