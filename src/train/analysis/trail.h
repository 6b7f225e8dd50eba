/* The weights that a run went through. They are found by replaying the run, so training itself pays
 * nothing for them. When the trail is full it drops points, and keeps most near the start, where
 * the weights move fastest. The gap between two points is always an odd number of updates, because
 * even gaps would land on the same side of a zigzag every time and hide it. */
#pragma once

#include "train/run/run.h"

typedef struct {
    Run *replay; /* may be NULL if start_only */
    size_t count, capacity;
    size_t size;     /* floats in each point */
    float *points;   /* each a copy of the network's block */
    gint64 *updates; /* done before each point */
    double spacing;  /* a gap as a share of the updates since the first point; 0 until thinned */
    Shape shape;
    const Problem *problem; /* only to notice that the derived inputs have changed */
    gboolean start_only;    /* the network is too large to keep more than one point */
} Trail;

/* Takes the run, and begins where that is. */
Trail *trail_new(Run *from);

/* Begins where the run began. If it can keep only that point, it never replays. */
Trail *trail_from_start(const Run *run);

void trail_free(Trail *trail);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trail, trail_free)

/* Whether the trail has passed this state of the same run, or can reach it. It cannot if the user
 * changed a setting at a moment already replayed, or rewound to before the trail's first point. */
gboolean trail_leads_to(const Trail *trail, const Run *run);

/* Replays a few milliseconds' worth towards `update`, making the changes that `run` made. Returns
 * whether it has arrived. A change of shape starts the trail afresh. */
gboolean trail_extend(Trail *trail, const Run *run, gint64 update, GiveUp give_up);

const float *trail_point(const Trail *trail, size_t index);

/* Whether the network keeps its inputs, sizes and activations from now until that update. */
gboolean keeps_shape(const Run *run, gint64 until);

/* Whether a trail can keep more than the start of this network's path. */
gboolean trail_has_room(const Net *net);
