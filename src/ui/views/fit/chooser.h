/* The keys that choose a slice: its two inputs, its target, and the points drawn over it. */
#pragma once

#include "plot/figures/response_plane.h"
#include "ui/app.h"

typedef struct {
    const Problem *problem; /* borrowed */
    ResponsePlane slice;
} SliceChooser;

gboolean chooser_act(SliceChooser *chooser, App *app, Action action);
