/* An inspection holds all that the Weights view shows of one moment of a run. */
#pragma once

#include "plot/figures/layers.h"
#include "train/run/run.h"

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

    /* These two are NULL on pages that read out no weight. */
    Net *gradient; /* of the training loss */
    Net *change;   /* as learner_last_change gives it */

    char *rows; /* those that the gradient and the losses cover, in words */
    gboolean sampled;
    double loss;
} Inspection;

Inspection *inspection_new(const Run *run, InspectPage page, double budget);
void inspection_free(Inspection *inspection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inspection, inspection_free)
