/* The blackboard shows the present phase's equations for the weight or unit under the cursor. */
#pragma once

#include "plot/network/focus.h"
#include "term/canvas.h"
#include "train/worked/gradient_check.h"

typedef struct {
    const Trace *trace;
    const Focus *focus;
    const GradientCheck *check; /* to show in one line; NULL when it has a panel of its own */
    gboolean looks_ahead;       /* a δ is followed by the change that it will make */
    gboolean unframed;          /* it has only a ruled title, to save a row */
} Blackboard;

/* The least that the equations need with all their numbers, frame included. */
int board_rows(const Blackboard *board, const Canvas *canvas, int width);

/* Returns whether there was room to explain the phase. */
gboolean board_draw(const Blackboard *board, Canvas *canvas, Rect rect);
