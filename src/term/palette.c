/* This file holds the colours of the inks, for dark and light terminals with 256, 8 or no
 * colours. */
#include "term/palette.h"

#include <math.h>

enum { RED = 1, GREEN, YELLOW, BLUE, MAGENTA, CYAN, BLACK = 16, WHITE = 231 };

#define LEAST_CONTRAST 2.0

/* By Backdrop: dark, light, unknown. */
static const short named[INK_SERIES][3] = {
    [INK_TEXT] = {COLOUR_DEFAULT, COLOUR_DEFAULT, COLOUR_DEFAULT},
    [INK_DIM] = {246, 241, 244},
    [INK_FAINT] = {240, 248, 241},
    [INK_TRAIN] = {39, 26, 33},
    [INK_VALIDATION] = {208, 166, 202},
    [INK_TEST] = {177, 91, 134},
    [INK_BEST] = {77, 28, 34},
    [INK_CHANGE] = {220, 94, 136},
    [INK_ERROR] = {203, 160, 196},
    [INK_KEY] = {39, 26, 33},
    [INK_PAPER] = {COLOUR_DEFAULT, COLOUR_DEFAULT, COLOUR_DEFAULT},
    [INK_SHADE] = {235, 254, 235},
    [INK_BAR] = {236, 253, 236},
    [INK_SELECTED] = {39, 26, 39},
    [INK_ACTIVE] = {220, 220, 220},
};

static const short series[3][SERIES_COUNT] = {
    {75, 214, 78, 177, 210, 87, 227, 180, 218, 250},
    {26, 166, 28, 91, 160, 30, 100, 94, 162, 241},
    {33, 202, 34, 134, 167, 30, 136, 137, 169, 244},
};

/* Backgrounds: on dark, and on light. */
static const short shades[2][SERIES_COUNT] = {
    {24, 94, 22, 54, 88, 23, 58, 95, 89, 240},
    {153, 223, 157, 183, 217, 159, 229, 187, 225, 252},
};

static const short diverging[2][DIVERGING_LEVELS] = {
    {81, 39, 33, 32, 26, 25, 24, 237, 94, 130, 166, 172, 208, 214, 221},
    {19, 26, 33, 75, 117, 153, 195, 255, 230, 223, 222, 215, 208, 166, 130},
};

static const short sequential[SEQUENTIAL_LEVELS] = {53, 54, 60,  61,  31,  36,
                                                    71, 77, 113, 149, 185, 227};

int palette_rgb(int colour)
{
    static const int levels[] = {0, 95, 135, 175, 215, 255};
    if (colour >= 232)
        return (8 + 10 * (colour - 232)) * 0x010101;
    colour -= 16;
    return levels[colour / 36] << 16 | levels[colour / 6 % 6] << 8 | levels[colour % 6];
}

static double linear(int channel)
{
    const double level = (channel & 0xff) / 255.0;
    return level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4);
}

static double luminance(int rgb)
{
    return 0.2126 * linear(rgb >> 16) + 0.7152 * linear(rgb >> 8) + 0.0722 * linear(rgb);
}

double palette_contrast(int rgb, int other_rgb)
{
    const double a = luminance(rgb) + 0.05, b = luminance(other_rgb) + 0.05;
    return fmax(a, b) / fmin(a, b);
}

static double contrast(int colour, int other)
{
    return palette_contrast(palette_rgb(colour), palette_rgb(other));
}

static int colour_of(Ink ink, Backdrop backdrop)
{
    const gboolean light = backdrop == BACKDROP_LIGHT;
    if (ink >= INK_SEQUENTIAL)
        return sequential[ink - INK_SEQUENTIAL];
    if (ink >= INK_DIVERGING)
        return diverging[light][ink - INK_DIVERGING];
    if (ink >= INK_SERIES_SHADE)
        return shades[light][ink - INK_SERIES_SHADE];
    if (ink >= INK_SERIES)
        return series[backdrop][ink - INK_SERIES];
    return named[ink][backdrop];
}

static Paint paint_in_256(Backdrop backdrop, Ink ink, Ink background)
{
    const int back = colour_of(background, backdrop);
    if (back == COLOUR_DEFAULT)
        return (Paint){.foreground = colour_of(ink, backdrop), .background = back};

    /* Our own backgrounds are known to be dark, but a curve keeps its tone across a shade. */
    const gboolean on_dark = backdrop == BACKDROP_UNKNOWN && background != INK_SHADE;
    int fore = colour_of(ink, on_dark ? BACKDROP_DARK : backdrop);
    const gboolean is_pixel = ink >= INK_SERIES_SHADE || ink == INK_SHADE || ink == INK_BAR;
    const gboolean is_ghost = ink == INK_FAINT && background == INK_SHADE;
    const gboolean is_highlight = background == INK_SELECTED || background == INK_ACTIVE;
    if (fore == COLOUR_DEFAULT ||
        (!is_pixel && !is_ghost && (is_highlight || contrast(fore, back) < LEAST_CONTRAST)))
        fore = contrast(BLACK, back) > contrast(WHITE, back) ? BLACK : WHITE;
    return (Paint){.foreground = fore, .background = back};
}

static int basic_colour_of(Ink ink, Backdrop backdrop)
{
    const int blue = backdrop == BACKDROP_LIGHT ? BLUE : CYAN;
    const int orange = backdrop == BACKDROP_LIGHT ? RED : YELLOW;
    const int cycle[] = {blue, orange, GREEN, MAGENTA, COLOUR_DEFAULT};
    if (ink >= INK_SERIES && ink < INK_DIVERGING)
        return cycle[(ink - INK_SERIES) % G_N_ELEMENTS(cycle)];
    switch (ink) {
    case INK_TRAIN:
    case INK_KEY:
    case INK_SELECTED:
        return blue;
    case INK_VALIDATION:
        return orange;
    case INK_BEST:
        return GREEN;
    case INK_TEST:
    case INK_CHANGE:
    case INK_ACTIVE:
        return MAGENTA;
    case INK_ERROR:
        return RED;
    default:
        return COLOUR_DEFAULT;
    }
}

Paint palette_paint(ColourDepth depth, Backdrop backdrop, Ink ink, Ink background)
{
    if (depth == COLOURS_256)
        return paint_in_256(backdrop, ink, background);
    const gboolean reverse = background == INK_SELECTED || background == INK_ACTIVE;
    const int colour =
        depth == COLOURS_8 ? basic_colour_of(reverse ? background : ink, backdrop) : COLOUR_DEFAULT;
    return (Paint){colour, COLOUR_DEFAULT, reverse, ink == INK_FAINT && !reverse};
}
