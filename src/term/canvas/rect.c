#include "term/canvas/rect.h"

gboolean rect_contains(Rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

gboolean rect_equal(Rect a, Rect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

Rect rect_intersect(Rect a, Rect b)
{
    const int left = MAX(a.x, b.x), right = MIN(a.x + a.width, b.x + b.width);
    const int top = MAX(a.y, b.y), bottom = MIN(a.y + a.height, b.y + b.height);
    return (Rect){left, top, MAX(right - left, 0), MAX(bottom - top, 0)};
}

Rect rect_inset(Rect rect, int columns, int rows)
{
    return (Rect){rect.x + columns, rect.y + rows, MAX(rect.width - 2 * columns, 0),
                  MAX(rect.height - 2 * rows, 0)};
}

Rect rect_centred(Rect outer, int width, int height)
{
    width = CLAMP(width, 0, outer.width);
    height = CLAMP(height, 0, outer.height);
    return (Rect){outer.x + (outer.width - width) / 2, outer.y + (outer.height - height) / 2, width,
                  height};
}

Rect rect_cut_top(Rect *rect, int rows)
{
    const Rect strip = {rect->x, rect->y, rect->width, CLAMP(rows, 0, rect->height)};
    rect->y += strip.height;
    rect->height -= strip.height;
    return strip;
}

Rect rect_cut_bottom(Rect *rect, int rows)
{
    rows = CLAMP(rows, 0, rect->height);
    rect->height -= rows;
    return (Rect){rect->x, rect->y + rect->height, rect->width, rows};
}

Rect rect_cut_left(Rect *rect, int columns)
{
    const Rect strip = {rect->x, rect->y, CLAMP(columns, 0, rect->width), rect->height};
    rect->x += strip.width;
    rect->width -= strip.width;
    return strip;
}

Rect rect_cut_right(Rect *rect, int columns)
{
    columns = CLAMP(columns, 0, rect->width);
    rect->width -= columns;
    return (Rect){rect->x + rect->width, rect->y, columns, rect->height};
}
