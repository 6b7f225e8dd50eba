/* The training loss over a plane of weights, with the path that descent took, as a chart. */
#pragma once

#include "plot/chart/chart.h"
#include "train/analysis/plane.h"

typedef struct {
    const Plane *plane;
    const Run *run;      /* at the moment to mark as the present, somewhere on the path */
    const Racer *racers; /* those of the plane */
    gboolean ahead;      /* the path is what is about to happen */
} Surface;

/* The axes, the path and its marks, without the surface behind them. */
Chart *surface_chart(const Surface *surface);

/* Gives the chart a grid of the loss at `columns` by `rows` places. If it is given up, it returns
 * FALSE, and the rest of the grid stays empty. */
gboolean surface_fill(Chart *chart, const Surface *surface, int columns, int rows, GiveUp give_up);
