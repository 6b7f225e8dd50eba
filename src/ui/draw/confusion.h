/* The confusion matrix is drawn as a table, with each class's rates beside it and the baseline
 * below. */
#pragma once

#include "ui/draw/heatmap.h"

/* The charts are the two of scores_add_charts. The rates are left out of a narrow rect. The table
 * scrolls from *first, which is kept in range; without one, a matrix too large is a picture. */
void draw_confusion(Canvas *canvas, Rect rect, const Chart *counts, const Chart *rates,
                    GridPlace *first);

/* The room that shows all of it, when no count is above `most`. */
int confusion_width(const char *const *classes, size_t most);
int confusion_height(int class_count);
