/* The Weights view's page for image data: the weights into each unit, laid out as the image. */
#pragma once

#include "plot/figures/inspection.h"
#include "ui/draw/tiles.h"
#include "ui/view.h"

#define PICTURES_TITLE "Each unit's weights as a picture"

/* Starts as all zero. */
typedef struct {
    Tiles tiles;
    gboolean zoomed; /* as large as one picture can be */
} Pictures;

void pictures_draw(Pictures *pictures, const Inspection *inspection, Canvas *canvas, Rect area);
gboolean pictures_act(Pictures *pictures, Action action);
void pictures_status(const Pictures *pictures, const Inspection *inspection, Status *status);
