/* The Landscape view's background work. It replays the run to find its path, chooses the plane, and
 * charts the error surface, roughly at first and then more finely. */
#pragma once

#include "plot/figures/surface.h"
#include "ui/pins.h"
#include "ui/view.h"

typedef struct {
    PlaneChoice plane;
    gboolean ahead; /* chart the next updates, and not those so far */
    gboolean alone; /* leave the pinned runs out */
} SurfaceOptions;

typedef struct {
    guint64 generation; /* of the run that it shows */
    Chart *chart;
    PlaneChoice plane;
    int ahead;         /* how many updates it looks ahead */
    gboolean blows_up; /* the last of those updates blows the weights up */
    int rivals;        /* pinned runs that it shows */
    double replayed;   /* the share of the path that is known */
} Landscape;

typedef struct SurfaceJob SurfaceJob;

SurfaceJob *surface_job_new(App *app);
void surface_job_free(SurfaceJob *job);

/* Starts work if the snapshot, the pins or the options are new. Returns the latest picture of this
 * run, or NULL if there is none yet. It is valid until the next call. */
const Landscape *surface_job_follow(SurfaceJob *job, const Snapshot *snapshot, const PinList *pins,
                                    SurfaceOptions options);

/* Stops the work and frees the picture. The path so far is kept, unless the network is large. */
void surface_job_clear(SurfaceJob *job);
