/* The worst examples on the canvas: a table, or for image data the images themselves. */
#pragma once

#include "plot/figures/fit_charts.h"
#include "ui/draw/tiles.h"
#include "ui/view.h"

/* A table counts as tiles that are one line high and one across. Starts as all zero. */
typedef Tiles WorstList;

/* With its frame. */
void draw_worst(Canvas *canvas, Rect rect, const Fit *fit, SetKind set, gboolean show_selected,
                WorstList *list);

/* The selected one; this keeps the selection within the list. */
const ExampleError *worst_selected(WorstList *list, const Fit *fit);

/* Says of the selected image what a line of the table would. */
void worst_explain(WorstList *list, const Fit *fit, SetKind set, Status *line);
