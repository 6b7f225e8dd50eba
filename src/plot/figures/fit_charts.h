/* All that the Fit view, or the Overview's panel, shows of one moment of a run. */
#pragma once

#include "plot/figures/response_plane.h"
#include "plot/figures/scores.h"
#include "plot/figures/worst_examples.h"

#define MOST_WORST 50

typedef enum {
    FIT_PLANE,   /* the decision boundary, or the fitted curve or surface */
    FIT_UNITS,   /* a map of each hidden unit */
    FIT_SPACE,   /* the examples as the last hidden layer sees them */
    FIT_SCORES,  /* the confusion matrix, or predicted against actual */
    FIT_ROC,     /* for two classes; the view makes its charts from `metrics` */
    FIT_WORST,   /* the worst examples */
    FIT_OUTPUTS, /* each output's error */
    FIT_EXAMPLE, /* one example, which the view draws by itself */
    FIT_PART_COUNT,
} FitPart;

typedef struct {
    gboolean wanted[FIT_PART_COUNT];
    ResponsePlane plane;
    SetKind set; /* that is scored; it must not be empty */
} FitChoice;

typedef struct {
    const Run *run;                /* borrowed */
    Figure *parts[FIT_PART_COUNT]; /* without charts unless wanted */
    GArray *worst;                 /* for FIT_WORST: of ExampleError */
    Figure *images;                /* and for image data, their images */

    /* The rows that were scored and their metrics, if any part needs them. */
    Subset *scored;
    Metrics *metrics;

    /* For FIT_PLANE: the loss, and the accuracy or the target's RMSE, of each set; NaN if it is
     * empty. */
    double losses[2], scores[2];
    gboolean scores_sampled;
} Fit;

Fit *fit_new(const Run *run, const FitChoice *choice, double budget);
void fit_free(Fit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fit, fit_free)

Chart *fit_chart(const Fit *fit, FitPart part, guint index);
