/* Charts of what a network answers over the plane of two inputs, or along its only input: the
 * decision boundary, the fitted curve or surface, and each hidden unit's output. */
#pragma once

#include "plot/figures/input_window.h"
#include "train/run/run.h"

#define SLICE_SIDE 160 /* samples along each side, if the budget allows */
#define MOST_UNIT_MAPS 512
#define SAMPLE_NOTE "some rows"

typedef struct {
    int across, up;          /* inputs */
    int target;              /* for regression */
    gboolean hidden_sets[2]; /* leaves out the examples of SET_TRAIN or SET_VALIDATION */
} ResponsePlane;

/* Over the inputs that input_window_best_inputs chooses. */
ResponsePlane response_plane_default(const Problem *problem);

/* Whether one such chart shows the whole fit: one input, or two with classes or one target. */
gboolean response_plane_shows_all(const Problem *problem);

/* The decision boundary, or the fitted curve or surface, with the examples on top. */
Chart *response_plane_chart(const Run *run, const Net *net, const ResponsePlane *plane,
                            double budget);

/* A small map or curve of each hidden unit's output, layer by layer, up to MOST_UNIT_MAPS. A map
 * is measured from the middle of the unit's range, so its colour is the sign of the unit's sum. */
void response_plane_add_unit_charts(Figure *figure, const Problem *problem, const Net *net,
                                    const ResponsePlane *plane, double budget);

/* Gives a chart the map of `y`, the network's outputs at side × side places. For classes it shows
 * the winner, shaded by how far it leads. For regression it shows one target. */
void chart_add_answer_map(Chart *chart, const Run *run, const float *y, int side, int target);

/* Adds a marker for each training and validation example that the plane shows, at its place. Those
 * of validation rows are hollow. */
void chart_add_examples(Chart *chart, Subset *const subsets[2], ChartPoint *const places[2],
                        const ResponsePlane *plane);
