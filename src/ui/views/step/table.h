/* On a wide screen, a table of weights stands beside the diagram. */
#pragma once

#include "plot/network/focus.h"
#include "term/canvas.h"

#define WEIGHT_TABLE_WIDTH 46

/* Every weight if they fit, and otherwise those around the cursor in its layer. A gradient or a new
 * value appears once the update has come that far. */
void weight_table_draw(Canvas *canvas, Rect rect, const Trace *trace, const Focus *focus);

/* The weight on the screen's row y of that table, if there is one. */
gboolean weight_table_at(Rect rect, const Net *net, const Focus *focus, int y, WeightIndex *at);
