/* The gradient check of the cursor's weight has a pane of its own on a wide screen, and one line on
 * a narrow one. */
#pragma once

#include "plot/network/focus.h"
#include "term/canvas.h"
#include "train/worked/gradient_check.h"

#define CHECK_PANE_WIDTH 38

void check_draw_pane(Canvas *canvas, Rect rect, const Trace *trace, const Focus *focus,
                     const GradientCheck *check);
void check_draw_line(Canvas *canvas, Rect rect, const Trace *trace, const Focus *focus,
                     const GradientCheck *check);
