/* A page of the Weights view has a row for each layer: three histograms, and the ratio of update to
 * weight. */
#pragma once

#include "plot/figures/inspection.h"
#include "term/canvas/canvas.h"

/* *first is the layer in the top row. It is brought within range. */
void histogram_page_draw(Canvas *canvas, Rect area, const Inspection *inspection, int *first);
