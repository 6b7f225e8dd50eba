/* The blackboard shows the present phase's equations for the weight or unit under the cursor. */
#pragma once

#include "term/canvas.h"
#include "train/worked/gradient_check.h"
#include "ui/views/step/focus.h"

typedef struct {
    const Trace *trace;
    const Focus *focus;
    const GradientCheck *check; /* to show in one line; NULL when it has a panel of its own */
} Blackboard;

/* The least that the equations need with all their numbers, frame included. */
int board_rows(const Blackboard *board, const Canvas *canvas, int width);

/* Returns whether there was room to explain the phase. */
gboolean board_draw(const Blackboard *board, Canvas *canvas, Rect rect);
