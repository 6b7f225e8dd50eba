#include "ui/dialogs/dialog.h"

#define MOST_MESSAGE_ROWS 5

int dialog_message(Canvas *canvas, const Layout *layout, Ink ink, const char *text)
{
    Rect place = layout->status;
    const int rows = canvas_paragraph(canvas, (Rect){0, 0, place.width - 2, 0}, ink, text);
    place.height = CLAMP(rows, 1, MOST_MESSAGE_ROWS);
    place.y -= place.height - 1;
    canvas_fill(canvas, place, ON(INK_PAPER), " ");
    canvas_paragraph(canvas, rect_inset(place, 1, 0), ink == INK_ERROR ? ink | BOLD : ink, text);
    return place.height;
}

Rect dialog_frame(Canvas *canvas, Rect rect, const char *title)
{
    canvas_fill(canvas, rect, ON(INK_PAPER), " ");
    return rect_inset(canvas_box(canvas, rect, INK_TEXT, title), 1, 0);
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
