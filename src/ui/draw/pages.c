#include "ui/draw/pages.h"

void draw_pages(Canvas *canvas, Rect *area, Pages *pages)
{
    const Rect line = rect_cut_top(area, 1);
    int x = canvas_text(canvas, line.x + 1, line.y, INK_KEY | BOLD, "v ");
    for (int i = 0; i < pages->count; i++) {
        const Style style = i == pages->current ? ON(INK_ACTIVE) | BOLD : INK_DIM;
        const int end = canvas_printf(canvas, x, line.y, style, " %s ", pages->names[i]);
        pages->tabs[i] = (Rect){x, line.y, end - x, line.height};
        x = end;
    }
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
