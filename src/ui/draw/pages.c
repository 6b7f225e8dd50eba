#include "ui/draw/pages.h"

#include "base/text.h"

int pages_width(const Pages *pages)
{
    int width = 0;
    for (int i = 0; i < pages->count; i++)
        width += text_width(pages->names[i]) + 2;
    return width;
}

void draw_tabs(Canvas *canvas, int x, int y, Pages *pages)
{
    for (int i = 0; i < pages->count; i++) {
        const Style style = i == pages->current ? ON(INK_ACTIVE) | BOLD : INK_DIM;
        const int end = canvas_printf(canvas, x, y, style, " %s ", pages->names[i]);
        pages->tabs[i] = (Rect){x, y, end - x, 1};
        x = end;
    }
}

void draw_pages(Canvas *canvas, Rect *area, Pages *pages)
{
    const Rect line = rect_cut_top(area, 1);
    draw_tabs(canvas, canvas_text(canvas, line.x + 1, line.y, INK_KEY | BOLD, "v "), line.y, pages);
}

gboolean pages_act(Pages *pages, Action action)
{
    if (action != ACTION_NEXT_PAGE && action != ACTION_PREVIOUS_PAGE)
        return FALSE;
    pages->current += action == ACTION_NEXT_PAGE ? 1 : pages->count - 1;
    pages->current %= pages->count;
    return TRUE;
}

gboolean pages_click(Pages *pages, Mouse mouse)
{
    for (int i = 0; i < pages->count; i++)
        if (!mouse.wheel && rect_contains(pages->tabs[i], mouse.x, mouse.y)) {
            pages->current = i;
            return TRUE;
        }
    return FALSE;
}
