/* A plane through the space of weights, with a run's path projected onto it. */
#pragma once

#include "train/analysis/trail.h"
#include "train/worked/symbols.h"

typedef enum {
    PLANE_PRINCIPAL,    /* the way that the path went most, and the way it swung most across that */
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
    PlaneChoice choice; /* as made, with the weights filled in */
    Net *origin;        /* the end of the path */
    Net *axes[2];       /* of unit length, at right angles */
    double centre[2];   /* the origin's coordinates: its two weights, or else zero */
    GArray *path;       /* of PathPoint; the last is the origin */
    double share;       /* of the path's squared distances from the origin that lie in the plane */
} Plane;

/* Through the weights of `end`, for the trail's points before that. Points that have blown up are
 * left out, as is a trail of another shape. */
Plane *plane_new(const Trail *trail, const Run *end, PlaneChoice choice);
void plane_free(Plane *plane);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plane, plane_free)

/* `weights` is the block of a network of the origin's shape. */
PathPoint plane_project(const Plane *plane, const float *weights, gint64 update);

/* Sets a copy of the origin to the weights at (x, y). */
void plane_weights_at(const Plane *plane, double x, double y, Net *net);

/* Whether the weights have grown so far past those of `from` as to dwarf any path between. */
gboolean has_run_away(const Net *net, const Net *from);
