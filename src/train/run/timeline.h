/* A timeline is a run that can be rewound. Going back means copying the nearest checkpoint and
 * replaying from there, so the run at its furthest point is never touched by looking. */
#pragma once

#include "train/run/run.h"

#define TIMELINE_BUDGET (256u << 20) /* bytes of checkpoints */

typedef struct Timeline Timeline;

Timeline *timeline_new(Run *run); /* takes the run, which may be a loaded one */
void timeline_free(Timeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timeline, timeline_free)

/* run_set_give_up, for the run and its replays. */
void timeline_set_give_up(Timeline *timeline, GiveUp give_up);

/* The run at the present position, and at the furthest that it has reached. They are the same
 * object unless it is rewound. Both are valid until the next call that is not const. */
const Run *timeline_now(const Timeline *timeline);
const Run *timeline_end(const Timeline *timeline);

/* Whether the present is a replay that has left the curve. A run that was saved on another
 * processor, or by another release, may do so. At the best epoch, and at the point where the run
 * was loaded, the replay is put back on the saved weights. */
gboolean timeline_has_drifted(const Timeline *timeline);

/* run_advance. In the past this repeats the run, changes and all. */
gint64 timeline_advance(Timeline *timeline, gint64 updates);

/* Moves towards a moment between the start and the end, replaying at most `budget` updates.
 * Call it again until it returns TRUE, for having arrived. */
gboolean timeline_seek_epoch(Timeline *timeline, gint64 epoch, gint64 budget);
gboolean timeline_seek_update(Timeline *timeline, gint64 update, gint64 budget);

/* A loaded run has no checkpoints. This replays at most `budget` updates of its past to make some,
 * without moving the present. It returns TRUE once there is no more to do. */
gboolean timeline_prepare(Timeline *timeline, gint64 budget);

/* run_change and run_set_weight. In the past they fork the run: its future becomes a ghost. */
gboolean timeline_change(Timeline *timeline, SettingId id, const char *value, GError **error);
gboolean timeline_set_weight(Timeline *timeline, int layer, int unit, int source, double value,
                             GError **error);

/* The Histories of the last few abandoned futures, oldest first. */
GPtrArray *timeline_ghosts(const Timeline *timeline);
