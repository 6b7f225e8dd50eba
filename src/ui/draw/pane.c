#include "ui/draw/pane.h"

#include "base/text.h"

#include <string.h>

Rect draw_pane(Canvas *canvas, Rect rect, const char *title)
{
    const char *comma = strstr(title, ", ");
    if (!comma || canvas_text_width(canvas, title) <= rect.width - TITLE_MARGIN)
        return canvas_box(canvas, rect, INK_FAINT, title);
    g_autofree char *head = g_strndup(title, comma - title);
    const Rect inside = canvas_box(canvas, rect, INK_FAINT, head);
    draw_pane_remark(canvas, rect, comma + 2);
    return inside;
}

void draw_pane_remark(Canvas *canvas, Rect rect, const char *text)
{
    const int width = MIN(canvas_text_width(canvas, text), rect.width - 4);
    if (width <= 0 || rect.height < 2)
        return;
    const int x = rect.x + MAX(rect.width - width - 3, 2), y = rect.y + rect.height - 1;
    canvas_fill(canvas, (Rect){x - 1, y, width + 2, 1}, INK_DIM, " ");
    canvas_text_in(canvas, x, y, width, ALIGN_LEFT, INK_DIM, text);
}

/* Whether a stretch of a frame's top edge is still plain line. */
static gboolean edge_is_free(const Canvas *canvas, Rect rect, int from)
{
    const int last = rect.x + rect.width - 2;
    if (from <= rect.x || rect.height == 0 || !rect_contains(canvas->clip, last, rect.y))
        return FALSE;
    for (int x = from - 1; x < last; x++)
        if (canvas_cell(canvas, x, rect.y)->character !=
            canvas_cell(canvas, last, rect.y)->character)
            return FALSE;
    return TRUE;
}

void draw_pane_legend(Canvas *canvas, Rect rect, Ink (*ink_of)(double), double from,
                      const char *low, const char *high)
{
    const int words = canvas_text_width(canvas, low) + canvas_text_width(canvas, high) + 4;
    for (int steps = DIVERGING_LEVELS; steps >= 3; steps -= 4) {
        int x = rect.x + rect.width - 2 - words - steps;
        if (!edge_is_free(canvas, rect, x))
            continue;
        x = canvas_printf(canvas, x, rect.y, INK_DIM, " %s ", low);
        for (int i = 0; i < steps; i++) {
            const Ink ink = ink_of(from + (1 - from) * i / (steps - 1));
            canvas_text(canvas, x, rect.y, INK_TEXT, " ");
            canvas_pixels(canvas, x++, rect.y, ink, ink);
        }
        canvas_printf(canvas, x, rect.y, INK_DIM, " %s ", high);
        return;
    }
}

void draw_pane_signs(Canvas *canvas, Rect rect, double scale)
{
    const NumberText size = number_short(scale, 2);
    g_autofree char *low = scale > 0 ? g_strconcat("-", size.text, NULL) : g_strdup("negative");
    g_autofree char *high = scale > 0 ? g_strconcat("+", size.text, NULL) : g_strdup("positive");
    draw_pane_legend(canvas, rect, ink_diverging, -1, low, high);
}

void draw_waiting(Canvas *canvas, Rect rect)
{
    if (rect.height > 0)
        canvas_text_in(canvas, rect.x, rect.y + rect.height / 2, rect.width, ALIGN_CENTRE, INK_DIM,
                       "working...");
}

int even_extent(int count, int room, int most_each)
{
    return count <= room ? count * MIN(room / count, most_each) : room;
}
