/* What a network answers over the plane of two inputs, or along its only one, in the file's units.
 * Any other inputs are held at their mean. */
#pragma once

#include "plot/chart/chart.h"
#include "plot/figures/subset.h"

#define SLICE_SIDE 112 /* samples along each side, if the budget allows */
#define MOST_UNIT_MAPS 512

typedef struct {
    int across, up;          /* inputs */
    int target;              /* for regression */
    gboolean hidden_sets[2]; /* keeps the points of SET_TRAIN or SET_VALIDATION off */
} ResponsePlane;

/* The two inputs that, each alone, explain most of the training rows' targets. Those with more
 * than two values come first. */
ResponsePlane response_plane_most_telling(const Problem *problem);

/* The decision boundary, or the fitted curve or surface, under the examples. */
Chart *response_plane_chart(const Problem *problem, const Net *net, const ResponsePlane *slice,
                            double budget);

/* A small map or curve of each hidden unit's output, layer by layer, up to MOST_UNIT_MAPS. */
void response_plane_add_unit_charts(Figure *figure, const Problem *problem, const Net *net,
                                    const ResponsePlane *slice, double budget);

/* A value as the network has it, in the file's units. */
static inline double in_file_units(const Scaling *scaling, double value)
{
    return scaling->offset + scaling->factor * value;
}
