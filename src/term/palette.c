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
    [INK_TRAIN] = {79, 29, 29},
    [INK_VALIDATION] = {206, 162, 169},
    [INK_TEST] = {141, 92, 99},
    [INK_BEST] = {149, 64, 64},
    [INK_CHANGE] = {220, 94, 136},
    [INK_ERROR] = {203, 160, 196},
    [INK_KEY] = {WHITE, BLACK, COLOUR_DEFAULT},
    [INK_PAPER] = {COLOUR_DEFAULT, COLOUR_DEFAULT, COLOUR_DEFAULT},
    [INK_SHADE] = {235, 254, 235},
    [INK_BAR] = {236, 253, 236},
    [INK_SELECTED] = {252, 238, 250},
    [INK_ACTIVE] = {220, 220, 220},
};

/* The series, then blue and orange. */
static const short series[3][SHADED_INKS] = {
    {141, 155, 203, 87, 227, 180, 218, 250, 71, 189, 75, 214},
    {92, 64, 160, 30, 100, 94, 168, 241, 22, 54, 26, 166},
    {99, 64, 167, 30, 136, 137, 169, 244, 28, 61, 33, 202},
};

/* Their backgrounds: on dark, and on light. */
static const short shades[2][SHADED_INKS] = {
    {54, 22, 52, 23, 58, 95, 89, 240, 237, 60, 24, 94},
    {183, 193, 217, 159, 229, 187, 225, 252, 151, 189, 153, 223},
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
    if (ink >= INK_GREY) /* The greys run from 232, which is nearly black, to 255. */
        return light ? 255 - 2 * (int)(ink - INK_GREY) : 233 + 2 * (int)(ink - INK_GREY);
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
    const gboolean is_highlight = background == INK_SELECTED || background == INK_ACTIVE;
    if (ink == INK_FAINT && !is_highlight) /* It is meant to stay in the background. */
        fore = background == INK_SHADE ? fore : named[INK_DIM][BACKDROP_UNKNOWN];
    else if (fore == COLOUR_DEFAULT ||
             (!is_pixel && (is_highlight || contrast(fore, back) < LEAST_CONTRAST)))
        fore = contrast(BLACK, back) > contrast(WHITE, back) ? BLACK : WHITE;
    return (Paint){.foreground = fore, .background = back};
}

static int basic_colour_of(Ink ink, Backdrop backdrop)
{
    const int blue = backdrop == BACKDROP_LIGHT ? BLUE : CYAN;
    const int orange = backdrop == BACKDROP_LIGHT ? RED : YELLOW;
    const int cycle[] = {MAGENTA, GREEN, RED, CYAN, COLOUR_DEFAULT};
    if (ink >= INK_SERIES && ink < INK_NEGATIVE)
        return cycle[(ink - INK_SERIES) % G_N_ELEMENTS(cycle)];
    switch (ink) {
    case INK_NEGATIVE:
        return blue;
    case INK_POSITIVE:
    case INK_CHANGE:
    case INK_ACTIVE:
        return orange;
    case INK_TRAIN:
    case INK_BEST:
        return GREEN;
    case INK_VALIDATION:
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
