/* This file draws dots, lines and half-cell pixels with the characters that the terminal has. */
#include "term/canvas/cell.h"

#include <math.h>

#define BRAILLE 0x2800
#define UPPER_HALF 0x2580
#define LOWER_HALF 0x2584
#define FULL_BLOCK 0x2588

/* Unicode's bit for each dot, by row and column. */
static const guint8 dot_bits[DOTS_DOWN][DOTS_ACROSS] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
#define UPPER_DOTS 0x1b

const char *canvas_marker(const Canvas *canvas, int series)
{
    static const char *const shapes[SERIES_COUNT] = {"●", "▲", "■", "◆", "▼",
                                                     "+", "×", "*", "#", "%"};
    static const char *const letters[SERIES_COUNT] = {"o", "x", "#", "+", "v",
                                                      "@", "%", "*", "&", "$"};
    return (canvas->look.glyphs == TIER_ASCII ? letters : shapes)[ABS(series % SERIES_COUNT)];
}

/* The character that draws a curve of this ink, or NULL if dots do. */
static const char *line_mark(const Canvas *canvas, Ink ink)
{
    const gboolean ascii = canvas->look.glyphs == TIER_ASCII;
    if (!ascii && canvas_has_shades(canvas))
        return NULL;
    if (ink == INK_VALIDATION || (ink == INK_POSITIVE && canvas->look.colours == COLOURS_NONE))
        return "o";
    if (ink == INK_TEST)
        return "x";
    if (ink > INK_SERIES && ink < INK_NEGATIVE) {
        static const char *const marks[SERIES_COUNT - 1] = {"o", "x", "+", "#", "v",
                                                            "@", "%", "&", "$"};
        return marks[ink - INK_SERIES - 1];
    }
    if (ink == INK_DIM || ink == INK_FAINT)
        return ascii || canvas->look.glyphs == TIER_BLOCK ? "." : NULL;
    return ascii ? "*" : NULL;
}

const char *canvas_line_key(const Canvas *canvas, Ink ink)
{
    const char *mark = line_mark(canvas, ink);
    return mark ? mark : canvas->look.glyphs == TIER_BRAILLE ? "━" : "▄";
}

static gunichar dots_character(const Canvas *canvas, guint8 dots, Ink ink)
{
    const char *mark = line_mark(canvas, ink);
    if (mark)
        return *mark;
    if (canvas->look.glyphs == TIER_BRAILLE)
        return BRAILLE + dots;
    return !(dots & UPPER_DOTS) ? LOWER_HALF : dots & ~UPPER_DOTS ? FULL_BLOCK : UPPER_HALF;
}

void canvas_dot(Canvas *canvas, int x, int y, Ink ink)
{
    const int column = x / DOTS_ACROSS, row = y / DOTS_DOWN;
    if (x < 0 || y < 0 || !rect_contains(canvas->clip, column, row))
        return;
    const guint8 dots =
        canvas_cell(canvas, column, row)->dots | dot_bits[y % DOTS_DOWN][x % DOTS_ACROSS];
    cell_put(canvas, column, row, ink, dots_character(canvas, dots, ink))->dots = dots;
}

/* Narrows [*enter, *leave] to where start + t × change lies between low and high. */
static void clip_span(double start, double change, double low, double high, double *enter,
                      double *leave)
{
    if (change == 0) {
        if (start < low || start > high)
            *leave = -1;
        return;
    }
    const double a = (low - start) / change, b = (high - start) / change;
    *enter = fmax(*enter, fmin(a, b));
    *leave = fmin(*leave, fmax(a, b));
}

void canvas_line(Canvas *canvas, double x0, double y0, double x1, double y1, Ink ink)
{
    const double dx = x1 - x0, dy = y1 - y0;
    if (!isfinite(dx) || !isfinite(dy))
        return;
    const double width = canvas->width * DOTS_ACROSS, height = canvas->height * DOTS_DOWN;
    double enter = 0, leave = 1;
    clip_span(x0, dx, -1, width, &enter, &leave);
    clip_span(y0, dy, -1, height, &enter, &leave);
    if (enter > leave)
        return;
    /* Rounding can throw a very distant end far off, even after clipping. */
    const long left = lround(CLAMP(x0 + enter * dx, -1, width));
    const long top = lround(CLAMP(y0 + enter * dy, -1, height));
    const long across = lround(CLAMP(x0 + leave * dx, -1, width)) - left;
    const long down = lround(CLAMP(y0 + leave * dy, -1, height)) - top;
    const long steps = MAX(ABS(across), ABS(down));
    for (long step = 0; step <= steps; step++) {
        const double t = steps ? (double)step / steps : 0;
        canvas_dot(canvas, left + lround(t * across), top + lround(t * down), ink);
    }
}

/* How much a pixel stands out, to choose between two that share a character. */
static int strength(Ink ink)
{
    if (ink >= INK_SEQUENTIAL)
        return 1 + (int)(ink - INK_SEQUENTIAL);
    if (ink >= INK_DIVERGING)
        return 1 + ABS((int)ink - (int)ink_diverging(0));
    return ink >= INK_SERIES;
}

/* Without shades a pixel is a character, in one of the few colours that there may be. */
static void put_pixel_character(Canvas *canvas, int x, int y, Ink ink)
{
    static const char diverging[DIVERGING_LEVELS + 1] = "===---- ++++###";
    static const char sequential[SEQUENTIAL_LEVELS + 1] = " .,:;-=+*#%@";
    static const char classes[SHADED_INKS + 1] = "./-\\|:~'\"_./";
    if (ink >= INK_SEQUENTIAL)
        cell_put(canvas, x, y, INK_TEXT, sequential[(ink - INK_SEQUENTIAL) % SEQUENTIAL_LEVELS]);
    else if (ink >= INK_DIVERGING)
        cell_put(canvas, x, y, ink < ink_diverging(0) ? INK_NEGATIVE : INK_POSITIVE,
                 diverging[ink - INK_DIVERGING]);
    else if (ink >= INK_SERIES_SHADE)
        cell_put(canvas, x, y, ink - SHADED_INKS, classes[ink - INK_SERIES_SHADE]);
    else
        cell_put(canvas, x, y, INK_TEXT, ' ');
}

void canvas_pixels(Canvas *canvas, int x, int y, Ink upper, Ink lower)
{
    upper = upper ? upper : INK_PAPER;
    lower = lower ? lower : INK_PAPER;
    const Ink stronger = strength(lower) > strength(upper) ? lower : upper;
    if (!canvas_has_shades(canvas))
        put_pixel_character(canvas, x, y, stronger);
    else if (upper == lower || canvas->look.glyphs == TIER_ASCII)
        cell_put(canvas, x, y, ON(stronger), ' ');
    else if (upper == INK_PAPER)
        cell_put(canvas, x, y, lower | ON(INK_PAPER), LOWER_HALF);
    else
        cell_put(canvas, x, y, upper | ON(lower), UPPER_HALF);
}
