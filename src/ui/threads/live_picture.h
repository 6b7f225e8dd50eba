/* A picture that keeps up with the run from a background job. While the run goes on it is redone a
 * few times a second on a small budget; once the run rests it is redone in full. */
#pragma once

#include "ui/snapshot.h"
#include "ui/threads/job.h"

typedef struct LivePicture LivePicture;

/* Runs on the job's thread. The run outlives the picture; the budget is that of
 * plot/figures/subset.h. */
typedef void *(*FollowWork)(const Run *run, const void *choice, double budget);

/* A choice says what to show: `choice_size` bytes of plain values, without padding. */
LivePicture *live_picture_new(App *app, FollowWork work, GDestroyNotify free_picture,
                              size_t choice_size);
void live_picture_free(LivePicture *live);

/* Stops the work and frees the pictures, until the next live_picture_ask. */
void live_picture_clear(LivePicture *live);

/* Asks for the snapshot's picture, and returns the newest one of the same data and choice, which
 * may be of an earlier moment; or NULL. It is valid until the next call. */
void *live_picture_ask(LivePicture *live, const Snapshot *snapshot, const void *choice);

/* What live_picture_ask last returned. */
void *live_picture_latest(const LivePicture *live);
