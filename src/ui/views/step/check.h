/* The gradient check of the cursor's weight: in a pane of its own, or in one line. */
#pragma once

#include "term/canvas.h"
#include "train/worked/gradient_check.h"
#include "ui/views/step/focus.h"

#define CHECK_PANE_WIDTH 38

void check_draw_pane(Canvas *canvas, Rect rect, const Trace *trace, const Focus *focus,
                     const GradientCheck *check);
void check_draw_line(Canvas *canvas, Rect rect, const Trace *trace, const Focus *focus,
                     const GradientCheck *check);
