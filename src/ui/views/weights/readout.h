/* The read-out gives the numbers under the Weights view's cursor, in a frame of its own. */
#pragma once

#include "plot/figures/inspection.h"
#include "train/worked/symbols.h"
#include "ui/draw/heatmap.h"

#define READOUT_ROWS 6

/* Its value, gradient and last change, and the training loss. */
void draw_weight_readout(Canvas *canvas, Rect rect, const Inspection *inspection,
                         WeightIndex weight);

void draw_activation_readout(Canvas *canvas, Rect rect, const Inspection *inspection, int layer,
                             GridPlace place);
