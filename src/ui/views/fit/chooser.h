/* The keys that choose a response plane: its two inputs, its target, and the examples on it. */
#pragma once

#include "plot/figures/response_plane.h"
#include "ui/app.h"

typedef struct {
    const Problem *problem; /* borrowed */
    ResponsePlane plane;
} PlaneChooser;

gboolean chooser_act(PlaneChooser *chooser, App *app, Action action);
