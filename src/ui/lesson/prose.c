#include "ui/lesson/prose.h"

#include <string.h>

#define MARKS PROSE_STRONG PROSE_KEY

typedef struct {
    Style style;
    gboolean strong, key;
} ProseStyle;

/* Returns the column after the word. */
static int draw_word(Canvas *canvas, int x, int y, ProseStyle *pen, const char *word)
{
    for (const char *at = word; *at;) {
        const size_t length = strcspn(at, MARKS);
        g_autofree char *part = g_strndup(at, length);
        x = canvas_text(canvas, x, y,
                        pen->key ? INK_CHANGE | BOLD : pen->style | (pen->strong ? BOLD : 0), part);
        pen->strong ^= at[length] == *PROSE_STRONG;
        pen->key ^= at[length] == *PROSE_KEY;
        at += length + (at[length] != '\0');
    }
    return x;
}

static int word_width(const Canvas *canvas, const char *word)
{
    int marks = 0; /* the canvas would show each as one '?' */
    for (const char *at = word; *at; at++)
        marks += strchr(MARKS, *at) != NULL;
    return canvas_text_width(canvas, word) - marks;
}

/* Text without spaces, such as Chinese, is broken wherever a line is full. */
static int draw_long_word(Canvas *canvas, Rect rect, int x, int *y, ProseStyle *pen,
                          const char *word)
{
    for (const char *at = word; *at; at = g_utf8_next_char(at)) {
        g_autofree char *character = g_utf8_substring(at, 0, 1);
        if (x > rect.x && x + word_width(canvas, character) > rect.x + rect.width) {
            x = rect.x;
            ++*y;
        }
        x = draw_word(canvas, x, *y, pen, character);
    }
    return x;
}

int prose_draw(Canvas *canvas, Rect rect, Style style, const char *prose)
{
    const Rect outer = canvas_clip(canvas, rect);
    /* A line does not break inside "z1 = 0.59" or "r − y". */
    g_auto(GStrv) words = g_regex_split_simple("(?<![=−]) (?![=−] )", prose, 0, 0);
    ProseStyle pen = {.style = style};
    int x = rect.x, y = rect.y;
    for (char **word = words; *word; word++) {
        const int width = word_width(canvas, *word);
        if (width > rect.width) {
            x = draw_long_word(canvas, rect, x, &y, &pen, *word) + 1;
            continue;
        }
        if (x + width > rect.x + rect.width) {
            x = rect.x;
            y++;
        }
        x = draw_word(canvas, x, y, &pen, *word) + (width > 0);
    }
    canvas->clip = outer;
    return *prose ? y - rect.y + 1 : 0;
}

int prose_rows(const char *prose, int width, GlyphTier glyphs)
{
    g_autoptr(Canvas) ruler = canvas_new(1, 1, (Look){glyphs, COLOURS_NONE});
    return prose_draw(ruler, (Rect){.width = width}, INK_TEXT, prose);
}

char *prose_plain(const char *prose, int width, GlyphTier glyphs)
{
    g_autoptr(Canvas) canvas =
        canvas_new(width, prose_rows(prose, width, glyphs), (Look){glyphs, COLOURS_NONE});
    prose_draw(canvas, canvas_bounds(canvas), INK_TEXT, prose);
    return canvas_to_text(canvas);
}
