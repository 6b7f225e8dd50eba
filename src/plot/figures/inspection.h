/* An inspection holds all that the Weights view shows of one moment of a run. */
#pragma once

#include "plot/figures/layers.h"
#include "train/run/run.h"
#include "train/worked/symbols.h"

typedef enum {
    INSPECT_WEIGHTS,
    INSPECT_GRADIENTS,
    INSPECT_CHANGES,
    INSPECT_ACTIVATIONS,
    INSPECT_SIZES,
    INSPECT_HISTOGRAMS,
    INSPECT_PICTURES,
} InspectPage;

typedef struct {
    const Run *run; /* borrowed */
    Figure *maps;   /* the page's charts */
    Chart *sizes;
    gboolean units_across; /* in the maps of activations, each unit has a column */

    /* Each is as large as the network, so a page keeps them only if it cannot do without. Read them
     * with the functions below. */
    InspectPage page;
    Net *gradient, *change;

    char *rows; /* those that the gradient and the losses cover, in words */
    gboolean sampled;
    double loss;
} Inspection;

Inspection *inspection_new(const Run *run, InspectPage page, double budget);
void inspection_free(Inspection *inspection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inspection, inspection_free)

/* On the pages of weights, gradients and changes: the gradient of the training loss for one weight,
 * and its latest change as learner_last_change gives it. */
double inspection_gradient(const Inspection *inspection, WeightIndex at);
double inspection_change(const Inspection *inspection, WeightIndex at);
