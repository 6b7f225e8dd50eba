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

#define MOST_RACERS 10

/* A run whose path is drawn. The path is the trail's points before `end`, and then `end` itself. */
typedef struct {
    const Trail *trail;
    const Run *end;
    const char *name; /* these two are for any run but the first */
    int number;
} Racer;

typedef struct {
    PlaneChoice choice;         /* what was really used, with the two weights filled in */
    const Net *origin;          /* the end of the first path; borrowed */
    Net *axes[2];               /* of unit length, at right angles */
    double centre[2];           /* the origin's coordinates: its two weights, or else zero */
    GArray *paths[MOST_RACERS]; /* of PathPoint, for each racer; the first ends at the origin */
    double share; /* how much of the paths' squared distance from the origin is in the plane */
} Plane;

/* The plane through the end of the first racer's path, which must outlive it. Its directions suit
 * all the paths. The ends have the same layer sizes. Points that have blown up are left out. */
Plane *plane_new(const Racer *racers, int count, PlaneChoice choice, GiveUp give_up);
void plane_free(Plane *plane);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plane, plane_free)

/* `weights` is the block of a network of the origin's shape. */
PathPoint plane_project(const Plane *plane, const float *weights, gint64 update);

/* Sets the weights of `net`, which has the origin's shape, to those at (x, y). */
void plane_weights_at(const Plane *plane, double x, double y, Net *net);

/* Whether the weights are so much larger than those of `from` that no picture could show both. */
gboolean weights_have_blown_up(const Net *net, const Net *from);
