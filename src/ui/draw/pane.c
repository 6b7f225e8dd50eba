#include "ui/draw/pane.h"

#include "base/text.h"
#include "ui/draw/chart/parts.h"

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

ChartFrame draw_chart_pane(Canvas *canvas, Rect rect, const Chart *chart, const ChartCursor *cursor)
{
    return draw_chart(canvas, draw_pane(canvas, rect, chart->title), chart, cursor);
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

/* Where the last stretch of plain line this wide begins, in row y of a frame; −1 if there is none.
 * A piece of line is left on either side. */
static int free_stretch(const Canvas *canvas, Rect rect, int y, int width)
{
    const Rect edge = rect_intersect(canvas->clip, (Rect){rect.x + 1, y, rect.width - 2, 1});
    const gunichar line = canvas->look.glyphs == TIER_ASCII ? '-' : g_utf8_get_char("─");
    for (int x = edge.x + edge.width - 1, run = 0; x >= edge.x && edge.height > 0; x--) {
        run = canvas_cell(canvas, x, y)->character == line ? run + 1 : 0;
        if (run == width + 2)
            return x + 1;
    }
    return -1;
}

void draw_pane_legend(Canvas *canvas, Rect rect, GridScale scale, const char *low, const char *high)
{
    const int words = canvas_text_width(canvas, low) + canvas_text_width(canvas, high) + 4;
    const int edges[] = {rect.y, rect.y + rect.height - 1};
    for (int edge = 0; edge < 2 && rect.height >= 2; edge++) {
        for (int steps = DIVERGING_LEVELS; steps >= 3; steps -= 4) {
            const int y = edges[edge];
            int x = free_stretch(canvas, rect, y, words + steps);
            if (x < 0)
                continue;
            x = canvas_printf(canvas, x, y, INK_DIM, " %s ", low);
            x = draw_colour_scale(canvas, x, y, scale, steps);
            canvas_printf(canvas, x, y, INK_DIM, " %s ", high);
            return;
        }
    }
}

void draw_pane_signs(Canvas *canvas, Rect rect, double scale)
{
    const NumberText size = number_short(scale, 2);
    g_autofree char *low = scale > 0 ? g_strconcat("-", size.text, NULL) : g_strdup("negative");
    g_autofree char *high = scale > 0 ? g_strconcat("+", size.text, NULL) : g_strdup("positive");
    draw_pane_legend(canvas, rect, GRID_DIVERGING, low, high);
}

void draw_waiting(Canvas *canvas, Rect rect)
{
    if (rect.height > 0)
        canvas_text_in(canvas, rect.x, rect.y + rect.height / 2, rect.width, ALIGN_CENTRE, INK_DIM,
                       "working...");
}
