/* This file writes text on a canvas. It cleans, measures, cuts and wraps the text. */
#include "base/text.h"
#include "term/canvas/cell.h"
#include "term/canvas/spelling.h"

#include <string.h>

/* The text as it will appear. */
static char *shown(const Canvas *canvas, const char *text)
{
    g_autofree char *safe = text_printable(text);
    return canvas->look.glyphs == TIER_ASCII ? spell_in_ascii(safe)
                                             : g_utf8_normalize(safe, -1, G_NORMALIZE_NFC);
}

static CanvasCell *put_wide(Canvas *canvas, int x, int y, Style style, gunichar character)
{
    CanvasCell *left = cell_put(canvas, x, y, style, ' ');
    CanvasCell *right = cell_put(canvas, x + 1, y, style, ' ');
    if (!left || !right)
        return NULL;
    left->character = character;
    right->character = 0;
    return left;
}

/* Variation selectors are left out, because terminals disagree on how wide they make a symbol. */
static gboolean combines(gunichar character)
{
    return g_unichar_ismark(character) && (character < 0xfe00 || character > 0xfe0f);
}

static int put_shown(Canvas *canvas, int x, int y, Style style, const char *text, const char *end)
{
    CanvasCell *cell = NULL;
    int marks = 0;
    for (const char *at = text; at < end; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        const int width = text_char_width(character);
        if (width > 0) {
            cell = (width == 1 ? cell_put : put_wide)(canvas, x, y, style, character);
            marks = 0;
        } else if (cell && marks < CELL_MARKS && combines(character)) {
            cell->marks[marks++] = character;
        }
        x += width;
    }
    return x;
}

int canvas_text_width(const Canvas *canvas, const char *text)
{
    g_autofree char *visible = shown(canvas, text);
    return text_width(visible);
}

int canvas_text(Canvas *canvas, int x, int y, Style style, const char *text)
{
    g_autofree char *visible = shown(canvas, text);
    return put_shown(canvas, x, y, style, visible, strchr(visible, '\0'));
}

int canvas_printf(Canvas *canvas, int x, int y, Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return canvas_text(canvas, x, y, style, text);
}

int canvas_text_in(Canvas *canvas, int x, int y, int width, Align align, Style style,
                   const char *text)
{
    if (width <= 0)
        return x;
    g_autofree char *visible = shown(canvas, text);
    g_autofree char *fitted = text_fit(visible, width);
    const int gap = width - text_width(fitted);
    x += align == ALIGN_RIGHT ? gap : align == ALIGN_CENTRE ? gap / 2 : 0;
    return put_shown(canvas, x, y, style, fitted, strchr(fitted, '\0'));
}

/* After the last whole word that fits, or else as much of a word as does: at least a character. */
static const char *line_end(const char *text, int width)
{
    const char *space = NULL;
    const char *at = text;
    for (; *at; at = g_utf8_next_char(at)) {
        if (*at == ' ' && at > text)
            space = at;
        width -= text_char_width(g_utf8_get_char(at));
        if (width < 0 && at > text)
            return space ? space : at;
    }
    return at;
}

int canvas_paragraph(Canvas *canvas, Rect rect, Style style, const char *text)
{
    const Rect outer = canvas_clip(canvas, rect);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    int rows = 0;
    for (char **line = lines; *line; line++) {
        g_autofree char *visible = shown(canvas, *line);
        const char *rest = visible;
        do {
            const char *end = line_end(rest, rect.width);
            put_shown(canvas, rect.x, rect.y + rows++, style, rest, end);
            rest = end + strspn(end, " ");
        } while (*rest);
    }
    canvas->clip = outer;
    return rows;
}

void canvas_fill(Canvas *canvas, Rect rect, Style style, const char *character)
{
    g_autofree char *visible = shown(canvas, character);
    const gunichar first = *visible ? g_utf8_get_char(visible) : ' ';
    rect = rect_intersect(rect, canvas->clip);
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            cell_put(canvas, x, y, style, first);
}
