/* A TextTable is drawn as a line of titles, and as many rows as fit around the selected one. */
#pragma once

#include "plot/chart/text_table.h"
#include "term/canvas/canvas.h"

/* Keep it between frames, so that scrolling is steady and clicks make sense. Starts as all zero. */
typedef struct {
    Rect rows;    /* where the rows were drawn */
    int top;      /* the first of them */
    int left_out; /* optional columns that did not fit */
} TextTableFrame;

/* `selected` may be −1. */
void draw_text_table(Canvas *canvas, Rect rect, const TextTable *table, int selected,
                     TextTableFrame *frame);
