/* The training loss over a plane of weights, with the path that descent took, as a chart. */
#pragma once

#include "plot/chart/chart.h"
#include "train/analysis/plane.h"

typedef struct {
    const Plane *plane;
    const Run *run; /* at the moment to mark as the present, somewhere on the path */
    const Trail *trail;
    gboolean ahead; /* the path is what is about to happen */
} Surface;

/* Axes, path and marks. The grid is still to be added. */
Chart *surface_chart(const Surface *surface);

/* Adds a grid of the loss at `columns` by `rows` places. It gives up, returning FALSE, when
 * `cancelled` (which may be NULL) says so. */
gboolean surface_fill(Chart *chart, const Surface *surface, int columns, int rows,
                      gboolean (*cancelled)(void *context), void *context);

/* Replays the whole run, and adds the surface over the plane in which it moved most. */
void surface_figure(Figure *figure, const Run *run);
