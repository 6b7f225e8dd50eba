#include "term/canvas/cell.h"

Canvas *canvas_new(int width, int height, Look look)
{
    Canvas *canvas = g_new(Canvas, 1);
    const size_t count = (size_t)width * height;
    *canvas = (Canvas){width, height, look, .clip = {0, 0, width, height},
                       .cells = g_new(CanvasCell, count)};
    canvas->pictures = g_ptr_array_new();
    for (size_t i = 0; i < count; i++)
        canvas->cells[i] = (CanvasCell){.character = ' ', .background = INK_PAPER};
    return canvas;
}

void canvas_free(Canvas *canvas)
{
    if (!canvas)
        return;
    g_free(canvas->cells);
    g_ptr_array_unref(canvas->pictures);
    g_free(canvas);
}

Rect canvas_bounds(const Canvas *canvas)
{
    return (Rect){0, 0, canvas->width, canvas->height};
}

const CanvasCell *canvas_cell(const Canvas *canvas, int x, int y)
{
    return &canvas->cells[y * canvas->width + x];
}

Rect canvas_clip(Canvas *canvas, Rect rect)
{
    const Rect old = canvas->clip;
    canvas->clip = rect_intersect(old, rect);
    return old;
}

gboolean canvas_has_shades(const Canvas *canvas)
{
    return canvas->look.colours == COLOURS_256;
}

char *canvas_to_text(const Canvas *canvas)
{
    GString *text = g_string_new("");
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            const CanvasCell *cell = canvas_cell(canvas, x, y);
            if (cell->character)
                g_string_append_unichar(text, cell->character);
            for (int i = 0; i < CELL_MARKS && cell->marks[i]; i++)
                g_string_append_unichar(text, cell->marks[i]);
        }
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

CanvasCell *cell_put(Canvas *canvas, int x, int y, Style style, gunichar character)
{
    if (!rect_contains(canvas->clip, x, y))
        return NULL;
    CanvasCell *cell = &canvas->cells[y * canvas->width + x];
    /* Half of a wide character cannot stay behind. */
    if (!cell->character && x > 0)
        cell[-1].character = ' ';
    if (x + 1 < canvas->width && !cell[1].character)
        cell[1].character = ' ';
    const guint8 background = (style >> 8) & 0xff;
    *cell = (CanvasCell){character, .ink = style & 0xff,
                         .background = background ? background : cell->background,
                         .attributes = style >> 16};
    return cell;
}

void canvas_shade(Canvas *canvas, Rect rect, Ink background)
{
    rect = rect_intersect(rect, canvas->clip);
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            canvas->cells[y * canvas->width + x].background = background ? background : INK_PAPER;
}

Rect canvas_box(Canvas *canvas, Rect rect, Ink frame, const char *title)
{
    const Rect inside = rect_inset(rect, 1, 1);
    if (rect.width < 2 || rect.height < 2)
        return inside;
    const int right = rect.x + rect.width - 1, bottom = rect.y + rect.height - 1;
    canvas_fill(canvas, (Rect){inside.x, rect.y, inside.width, 1}, frame, "─");
    canvas_fill(canvas, (Rect){inside.x, bottom, inside.width, 1}, frame, "─");
    canvas_fill(canvas, (Rect){rect.x, inside.y, 1, inside.height}, frame, "│");
    canvas_fill(canvas, (Rect){right, inside.y, 1, inside.height}, frame, "│");

    /* A font without braille, such as the Linux console's, lacks round corners too. */
    const gboolean rounded = canvas->look.glyphs == TIER_BRAILLE;
    canvas_text(canvas, rect.x, rect.y, frame, rounded ? "╭" : "┌");
    canvas_text(canvas, right, rect.y, frame, rounded ? "╮" : "┐");
    canvas_text(canvas, rect.x, bottom, frame, rounded ? "╰" : "└");
    canvas_text(canvas, right, bottom, frame, rounded ? "╯" : "┘");

    if (title && *title && rect.width > 6) {
        const int start = canvas_text(canvas, rect.x + 2, rect.y, INK_TEXT, " ");
        const int end =
            canvas_text_in(canvas, start, rect.y, rect.width - 6, ALIGN_LEFT, BOLD, title);
        canvas_text(canvas, end, rect.y, INK_TEXT, " ");
    }
    return inside;
}

gboolean canvas_has_pictures(const Canvas *canvas)
{
    return canvas->cell_size.height > 0;
}

void canvas_add_picture(Canvas *canvas, Rect rect, void *picture, GDestroyNotify free_picture)
{
    g_ptr_array_set_free_func(canvas->pictures, free_picture);
    g_ptr_array_add(canvas->pictures, picture);
    /* A sixel picture on the last line would scroll the screen. */
    rect = rect_intersect(
        rect, rect_intersect(canvas->clip, (Rect){0, 0, canvas->width, canvas->height - 1}));
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            cell_put(canvas, x, y, ON(INK_PAPER), ' ')->picture = canvas->pictures->len;
}
