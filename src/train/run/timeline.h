/* A run that can be rewound: checkpoints within a memory budget, and replay from the nearest. */
#pragma once

#include "train/run/run.h"

#define TIMELINE_BUDGET (256u << 20) /* bytes of checkpoints */

typedef struct Timeline Timeline;

Timeline *timeline_new(Run *run); /* takes the run, which may be a loaded one */
void timeline_free(Timeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timeline, timeline_free)

/* The run at the present position, and at the furthest that it has reached. They are the same
 * object unless it is rewound. Both are valid until the next call that is not const. */
const Run *timeline_now(const Timeline *timeline);
const Run *timeline_end(const Timeline *timeline);

/* run_advance. In the past this repeats the run exactly, changes and all. */
gint64 timeline_advance(Timeline *timeline, gint64 updates);

/* Moves towards a moment between the start and the end, replaying at most `budget` updates.
 * Call it again until it returns TRUE, for having arrived. */
gboolean timeline_seek_epoch(Timeline *timeline, gint64 epoch, gint64 budget);
gboolean timeline_seek_update(Timeline *timeline, gint64 update, gint64 budget);

/* run_change and run_set_weight. In the past they fork the run: its future becomes a ghost. */
gboolean timeline_change(Timeline *timeline, SettingId id, const char *value, GError **error);
gboolean timeline_set_weight(Timeline *timeline, int layer, int unit, int source, double value,
                             GError **error);

/* The Histories of the last few abandoned futures, oldest first. The array never changes once
 * returned, so g_ptr_array_ref shares it with another thread. */
GPtrArray *timeline_ghosts(const Timeline *timeline);
