/* The list of the worst examples. */
#pragma once

#include "plot/figures/fit_charts.h"
#include "term/canvas.h"

typedef struct {
    int selected, first;
    Rect rows; /* as last drawn */
} WorstList;

/* With its frame. */
void draw_worst(Canvas *canvas, Rect rect, const Fit *fit, SetKind set, gboolean show_selected,
                WorstList *list);

/* The selected one; this keeps the selection within the list. */
const ExampleError *worst_selected(WorstList *list, const Fit *fit);
