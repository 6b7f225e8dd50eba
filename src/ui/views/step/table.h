/* The table of weights that stands beside the diagram on a wide screen. */
#pragma once

#include "term/canvas.h"
#include "ui/views/step/focus.h"

#define TABLE_WIDTH 46

/* Every weight if they fit, and otherwise those around the cursor in its layer. A gradient or a new
 * value appears once the update has come that far. */
void table_draw(Canvas *canvas, Rect rect, const Trace *trace, const Focus *focus);

/* The weight on the screen's row y of that table, if there is one. */
gboolean table_weight_at(Rect rect, const Net *net, const Focus *focus, int y, WeightIndex *at);
