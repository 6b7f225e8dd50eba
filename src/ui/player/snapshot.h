/* A snapshot is a copy of the run at one moment, which the training thread hands to the screen. It
 * never changes, and its references are counted, so a background job may keep one. */
#pragma once

#include "train/run/run.h"
#include "train/settings/options.h"

/* A counted copy of a run, which several snapshots can use. */
typedef struct SharedRun SharedRun;
SharedRun *shared_run_new(const Run *run);
void shared_run_unref(SharedRun *shared);

typedef struct {
    guint64 serial;        /* differs whenever `run` does */
    guint64 generation;    /* differs after starting over or opening other data */
    const char *source;    /* the DATA; interned */
    const Run *run;        /* at the present position */
    const Run *end;        /* at the furthest one: the whole curve. It is `run` unless rewound */
    SharedRun *shared_end; /* holds `end` while rewound, because rewinding does not change it */
    GPtrArray *ghosts;     /* of History: abandoned futures, oldest first */

    guint64 orders; /* how many of the screen's orders have been carried out */
    gboolean paused, seeking;
    gboolean drifted; /* the replay has left the saved curve, because it rounds differently */
    Stop stop;        /* the rule that paused it, if one did */
    double pace;      /* epochs a second asked for, or PACE_MAX */
    double speed;     /* and reached */
    double seconds;   /* spent training this run */
} Snapshot;

/* Copies `live`, which only borrows its runs and ghosts. */
const Snapshot *snapshot_new(const Snapshot *live);
const Snapshot *snapshot_ref(const Snapshot *snapshot);
void snapshot_unref(const Snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, snapshot_unref)

/* The moment that is shown, or the end if a replay is still on its way or has drifted. */
const Run *snapshot_settled_run(const Snapshot *snapshot);

/* Whether measuring the run's errors afresh would keep the user waiting. */
gboolean is_slow_to_evaluate(const Run *run);

/* A copy of a snapshot's run, to save or report. A slow one keeps the scores that it has. */
Run *snapshot_copy_run(const Run *run);
