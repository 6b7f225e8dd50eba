/* A Rect is a rectangle of character cells. These functions cut one up, and never give a
 * negative size. */
#pragma once

#include <glib.h>

typedef struct {
    int x, y, width, height;
} Rect;

gboolean rect_contains(Rect rect, int x, int y);
gboolean rect_equal(Rect a, Rect b);
Rect rect_intersect(Rect a, Rect b);
Rect rect_inset(Rect rect, int columns, int rows); /* from each side */
Rect rect_centred(Rect outer, int width, int height);

/* Each takes a strip, or as much of it as there is, off one side of *rect and returns the strip. */
Rect rect_cut_top(Rect *rect, int rows);
Rect rect_cut_bottom(Rect *rect, int rows);
Rect rect_cut_left(Rect *rect, int columns);
Rect rect_cut_right(Rect *rect, int columns);
