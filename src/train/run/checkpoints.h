/* Checkpoints are copies of a run at earlier moments, from which a timeline replays it. This file
 * decides which moments are worth keeping within a budget of memory. */
#pragma once

#include "train/run/run.h"

typedef struct {
    GPtrArray *runs; /* of Run, by update. Update 0 is not kept, since the seed gives it again */
    size_t budget;   /* in bytes */
    /* The update at which the run was loaded, or 0. A replay on this processor may not lead to that
     * state, so its checkpoint is never dropped, even if it alone is over the budget. */
    gint64 loaded_at;
} Checkpoints;

Checkpoints checkpoints_new(size_t budget, gint64 loaded_at);
void checkpoints_clear(Checkpoints *checkpoints);

/* The last one at or before this update and this many epochs; NULL if there is none. */
const Run *checkpoints_find(const Checkpoints *checkpoints, gint64 update, double epochs);

/* Whether the budget has room for any checkpoint of this run. */
gboolean checkpoints_can_hold(const Checkpoints *checkpoints, const Run *run);

/* Keeps a copy of `run` if it is far enough from the checkpoint before it. To make room, those
 * that are far from the `present` go first. `end` is the furthest state of the run. */
void checkpoints_offer(Checkpoints *checkpoints, const Run *run, const Run *present,
                       const Run *end);

/* Drops those that come after this update. */
void checkpoints_truncate(Checkpoints *checkpoints, gint64 update);
