/* A flat slice through the space of all weights, with a run's path projected onto it. The error
 * surface is drawn over this plane. */
#pragma once

#include "train/analysis/trail.h"
#include "train/worked/symbols.h"

typedef enum {
    PLANE_PRINCIPAL,    /* the path's main direction, and the main direction of its zigzags */
    PLANE_BUSY_WEIGHTS, /* the two single weights that moved most */
    PLANE_CHOSEN_WEIGHTS,
} PlaneKind;

typedef struct {
    PlaneKind kind;
    WeightIndex weights[2]; /* if chosen; a pair that the network lacks counts as not chosen */
} PlaneChoice;

typedef struct {
    double at[2];
    gint64 update;
} PathPoint;

typedef struct {
    PlaneChoice choice; /* what was really used, with the two weights filled in */
    const Net *origin;  /* the end of the path; borrowed */
    Net *axes[2];       /* of unit length, at right angles */
    double centre[2];   /* the origin's coordinates: its two weights, or else zero */
    GArray *path;       /* of PathPoint; the last is the origin */
    double share; /* how much of the path's squared distance from the origin is in the plane */
} Plane;

/* The plane through the weights of `end`, which must outlive it. The path is made of the trail's
 * points before that moment, without any whose weights have blown up. */
Plane *plane_new(const Trail *trail, const Run *end, PlaneChoice choice, GiveUp give_up);
void plane_free(Plane *plane);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plane, plane_free)

/* `weights` is the block of a network of the origin's shape. */
PathPoint plane_project(const Plane *plane, const float *weights, gint64 update);

/* Sets the weights of `net`, which has the origin's shape, to those at (x, y). */
void plane_weights_at(const Plane *plane, double x, double y, Net *net);

/* Whether the weights are so much larger than those of `from` that no picture could show both. */
gboolean weights_have_blown_up(const Net *net, const Net *from);
