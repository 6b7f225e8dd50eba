/* The weights that a run went through, found by replaying it, so that training pays nothing for
 * them. Memory is bounded: a full trail is thinned, least at its start, where weights move fastest.
 * Gaps stay odd, because even ones would land on one side of a zigzag every time, and hide it. */
#pragma once

#include "train/run/run.h"

typedef struct {
    Run *replay;
    size_t count, capacity;
    float *points;   /* each a copy of the network's block */
    gint64 *updates; /* done before each point */
    double spacing;  /* a gap as a share of the updates since the first point; 0 until thinned */
    Shape shape;
} Trail;

/* Takes the run, and begins where that is. */
Trail *trail_new(Run *from);
void trail_free(Trail *trail);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trail, trail_free)

/* Whether this state of the same run is one that the trail has passed or can reach: not so after
 * a fork behind the replay, or when rewound to before a change of shape. */
gboolean trail_leads_to(const Trail *trail, const Run *run);

/* Replays a few milliseconds' worth towards `update`, making the changes that `run` made. Returns
 * whether it has arrived. A change of shape starts the trail afresh. */
gboolean trail_extend(Trail *trail, const Run *run, gint64 update);

const float *trail_point(const Trail *trail, size_t index);

/* Whether the weights of one are those of the other, whatever their activations. */
gboolean same_sizes(const Shape *a, const Shape *b);
