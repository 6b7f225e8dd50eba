#include "ui/dialogs/dialog.h"

Rect dialog_frame(Canvas *canvas, Rect rect, const char *title)
{
    canvas_fill(canvas, rect, ON(INK_PAPER), " ");
    return rect_inset(canvas_box(canvas, rect, INK_KEY, title), 1, 0);
}

int dialog_scroll(Key key, int page)
{
    switch (key) {
    case KEYS_UP:
        return -1;
    case KEYS_DOWN:
        return 1;
    case KEYS_PAGE_UP:
        return -page;
    case KEYS_PAGE_DOWN:
        return page;
    case KEYS_HOME:
        return -G_MAXINT / 2;
    case KEYS_END:
        return G_MAXINT / 2;
    default:
        return 0;
    }
}
