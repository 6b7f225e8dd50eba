/* All that the Fit view, or the Overview's panel, shows of one moment of a run. */
#pragma once

#include "plot/figures/response_plane.h"
#include "plot/figures/scores.h"
#include "train/run/run.h"

#define MOST_WORST 50

typedef enum { FIT_PLANE, FIT_UNITS, FIT_SCORES, FIT_OUTPUTS, FIT_WORST, FIT_PART_COUNT } FitPart;

typedef struct {
    gboolean wanted[FIT_PART_COUNT];
    ResponsePlane plane;
    SetKind set; /* for the last three parts; it must not be empty */
} FitChoice;

typedef struct {
    const Run *run;                /* borrowed */
    Figure *parts[FIT_PART_COUNT]; /* without charts unless wanted */
    GArray *worst;                 /* for FIT_WORST */

    /* For FIT_PLANE: the accuracy or the target's RMSE in training and validation, or NaN. */
    double scores[2];
    gboolean scores_sampled;
} Fit;

Fit *fit_new(const Run *run, const FitChoice *choice, double budget);
void fit_free(Fit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fit, fit_free)

Chart *fit_chart(const Fit *fit, FitPart part, guint index);
