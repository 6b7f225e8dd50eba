/* A live picture keeps up with the run from the background. While the run goes on, it is made again
 * and again from a sample of the rows. When the run pauses, it is made in full. */
#pragma once

#include "ui/player/snapshot.h"
#include "ui/threads/job.h"

typedef struct LivePicture LivePicture;

/* Runs on the job's thread. The run outlives the picture; the budget is that of
 * plot/figures/subset.h. */
typedef void *(*PictureWork)(const Run *run, const void *choice, double budget);

/* A choice says what to show: `choice_size` bytes of plain values, without padding. */
LivePicture *live_picture_new(App *app, PictureWork work, GDestroyNotify free_picture,
                              size_t choice_size);
void live_picture_free(LivePicture *live);

/* Stops the work and frees the pictures, until the next live_picture_ask. */
void live_picture_clear(LivePicture *live);

/* Asks for the snapshot's picture, and returns the newest one of the same data and choice, which
 * may be of an earlier moment; or NULL. It is valid until the next call. */
void *live_picture_ask(LivePicture *live, const Snapshot *snapshot, const void *choice);

/* What live_picture_ask last returned. */
void *live_picture_latest(const LivePicture *live);
