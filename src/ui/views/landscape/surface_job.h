/* The Landscape view's background work: replay the path, find the plane, and chart the surface,
 * roughly at first and then more finely. */
#pragma once

#include "plot/figures/surface.h"
#include "ui/view.h"

typedef struct {
    PlaneChoice plane;
    gboolean ahead; /* chart the next updates, and not those so far */
} SurfaceOptions;

typedef struct {
    Figure *figure; /* holds the chart, so that it can be shared */
    const Chart *chart;
    PlaneChoice plane;
    int ahead;          /* how many updates it looks ahead */
    gboolean runs_away; /* the last of those blows the weights up */
    double replayed;    /* the share of the path that is known */
} Landscape;

typedef struct SurfaceJob SurfaceJob;

SurfaceJob *surface_job_new(App *app);
void surface_job_free(SurfaceJob *surface_job);

/* Sets work going if the snapshot or the options are new, and returns the latest survey of this
 * run, or NULL. It is valid until the next call. */
const Landscape *surface_job_follow(SurfaceJob *surface_job, const Snapshot *snapshot,
                                    SurfaceOptions options);

/* Stops the work, for when the view is out of sight. The path so far is kept. */
void surface_job_rest(SurfaceJob *surface_job);
