/* The confusion matrix is drawn as a table, with each class's rates beside it and the baseline
 * below. */
#pragma once

#include "ui/draw/heatmap.h"

/* With its frame. The charts are the two of scores_add_charts. A narrow frame leaves out the rates.
 * The table scrolls from *first, which is kept in range. Without one, a matrix that is too large
 * is drawn whole, as any other chart. */
void draw_confusion(Canvas *canvas, Rect frame, const Chart *counts, const Chart *rates,
                    GridPlace *first);

/* The room that shows all of it, when no count is above `most`. */
int confusion_width(char **classes, size_t most);
int confusion_height(int class_count);
