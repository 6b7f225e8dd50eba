/* The curves of several runs on one chart. */
#pragma once

#include "plot/figures/curves.h"

typedef struct {
    const char *name;
    Pen pen;
    const History *history;
    gint64 best_epoch; /* −1 for a run with no validation rows, which shows its training curve */
    gboolean dimmed;
} Overlaid;

/* What the user is looking at; −1 for neither. */
typedef struct {
    int chosen;             /* this run lies over the others */
    gint64 epoch;           /* the legend reads off the values here */
    gboolean with_training; /* the chosen run has its training curve too */
} OverlayFocus;

#define OVERLAY_NO_FOCUS ((OverlayFocus){-1, -1, FALSE})

/* The axes are those of `like`. */
Chart *overlay_chart(const Overlaid *runs, int count, const Run *like, CurveOptions options,
                     OverlayFocus focus);
