/* For image data, a page of the Weights view lays out the weights into each unit as an image. */
#pragma once

#include "plot/figures/inspection.h"
#include "ui/draw/tiles.h"
#include "ui/view.h"

#define PICTURES_TITLE "Each unit's weights as a picture"

/* Starts as all zero. */
typedef struct {
    Tiles tiles;
    gboolean zoomed; /* as large as one picture can be */
} WeightImages;

void pictures_draw(WeightImages *pictures, const Inspection *inspection, Canvas *canvas, Rect area);
gboolean pictures_act(WeightImages *pictures, Action action);
void pictures_status(const WeightImages *pictures, const Inspection *inspection, Status *status);
