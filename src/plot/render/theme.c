/* This file holds the colours of the pictures. term/palette.c has their nearest matches for text,
 * because a legend in text explains the picture below it. */
#include "plot/render/theme.h"

#include "plot/chart/grid.h"

#include <math.h>

#define COUNT_SHADES 7 /* of green, and of red, in a confusion matrix */

/* On light, and on dark. Colours that share a chart differ in lightness too, for readers who are
 * colour-blind. */
static const int pens[PEN_COUNT][2] = {
    [PEN_TEXT] = {0x222222, 0xe8e8e8},
    [PEN_FAINT] = {0x666666, 0xa4a4a4},
    [PEN_TRAINING] = {0x009672, 0x5fdcb0},
    [PEN_VALIDATION] = {0xb8147d, 0xf868cc},
    [PEN_TEST] = {0x7a2fc0, 0xb08cff},
    [PEN_BEST] = {0x4f8500, 0xb4e05a},
    [PEN_CHANGE] = {0x8a6400, 0xffd700},
    [PEN_ALARM] = {0xd01010, 0xff5f5f},
    [PEN_NEGATIVE] = {0x1468cc, 0x3d9bff},
    [PEN_POSITIVE] = {0xe06c00, 0xff9f2a},
    [PEN_CURSOR] = {0x111111, 0xffe83d},
    [PEN_CLASS] = {0x7a3fd0, 0xb08cff},
    {0x58a000, 0xb0ec62},
    {0xd02838, 0xff7068},
    {0x008c9c, 0x62eaf4},
    {0xa08800, 0xf8ec68},
    {0x8a5a2b, 0xd7af87},
    {0xd05f94, 0xffafd7},
    {0x606060, 0xbcbcbc},
    {0x0a5c14, 0x3cb44b},
    {0x40208a, 0xd2d2ff},
};

static const int viridis[] = {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                              0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};

static Colour unpack(int rgb)
{
    return (Colour){(rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0};
}

guint32 colour_pack(Colour colour)
{
    return (guint32)(colour.red * 255 + 0.5) << 16 | (guint32)(colour.green * 255 + 0.5) << 8 |
           (guint32)(colour.blue * 255 + 0.5);
}

static Colour colour_mix(Colour from, Colour to, double share)
{
    return (Colour){from.red + share * (to.red - from.red),
                    from.green + share * (to.green - from.green),
                    from.blue + share * (to.blue - from.blue)};
}

gboolean colour_is_dark(Colour colour)
{
    return 0.3 * colour.red + 0.6 * colour.green + 0.1 * colour.blue < 0.5;
}

PictureTheme theme_for_background(int rgb)
{
    PictureTheme theme = {.dark = colour_is_dark(unpack(rgb))};
    for (int pen = 0; pen < PEN_COUNT; pen++)
        theme.pens[pen] = unpack(pen == PEN_PAPER ? rgb : pens[pen][theme.dark]);
    return theme;
}

Colour theme_tint(const PictureTheme *theme, Pen pen, double strength)
{
    return colour_mix(theme->pens[PEN_PAPER], theme->pens[pen], strength);
}

static Colour count_shade(const PictureTheme *theme, Pen pen, int level)
{
    return theme_tint(theme, pen, 0.3 + 0.55 * level / (COUNT_SHADES - 1));
}

/* The colour at a fraction of the way along a scale. */
static Colour theme_scale(const PictureTheme *theme, GridScale scale, double fraction)
{
    fraction = CLAMP(fraction, 0, 1);
    if (scale == GRID_GREY)
        return theme_tint(theme, PEN_TEXT, THEME_FAINTEST + (1 - THEME_FAINTEST) * fraction);
    /* Zero differs a little from the background, so that a map shows. Most values are small, so
     * the colour grows fastest there. */
    const double size = fabs(2 * fraction - 1);
    if (scale == GRID_CONFUSION) /* Even a single mistake shows. */
        return size == 0 ? theme_tint(theme, PEN_TEXT, THEME_FAINTEST)
                         : count_shade(theme, fraction > 0.5 ? PEN_BEST : PEN_ALARM,
                                       (int)lround(sqrt(size) * (COUNT_SHADES - 1)));
    if (scale == GRID_DIVERGING)
        return colour_mix(theme_tint(theme, PEN_TEXT, THEME_FAINTEST),
                          theme->pens[pen_of_sign(fraction - 0.5)], size * (1.4 - 0.4 * size));
    const int last = G_N_ELEMENTS(viridis) - 1, below = MIN((int)(fraction * last), last - 1);
    return colour_mix(unpack(viridis[below]), unpack(viridis[below + 1]), fraction * last - below);
}

Colour theme_grid_value(const PictureTheme *theme, const Grid *grid, const AxisRange *range,
                        float value)
{
    if (isnan(value))
        return theme->pens[PEN_PAPER];
    if (grid->scale != GRID_CLASSES)
        return theme_scale(theme, grid->scale, range_fraction(range, value));
    return theme_tint(theme, class_pen(grid_class(value), grid->class_count),
                      0.05 + (theme->dark ? 0.37 : 0.3) * grid_confidence(value));
}

/* The scales, and the first classes, fill large areas with smooth shading and get the most steps.
 * The other pens need steps only for the soft edges of their lines. */
void theme_palette(const PictureTheme *theme, guint32 palette[THEME_PALETTE_SIZE])
{
    enum { GREYS = 16, DIVERGING = 49, SEQUENTIAL = 40, SHADED_CLASSES = 3, SHADES = 12, EDGE = 4 };
    int count = 0;
    for (int i = 0; i < GREYS; i++)
        palette[count++] = colour_pack(theme_tint(theme, PEN_TEXT, i * THEME_FAINTEST));
    for (int i = 0; i < DIVERGING; i++)
        palette[count++] = colour_pack(theme_scale(theme, GRID_DIVERGING, i / (DIVERGING - 1.0)));
    for (int i = 0; i < SEQUENTIAL; i++)
        palette[count++] = colour_pack(theme_scale(theme, GRID_SEQUENTIAL, i / (SEQUENTIAL - 1.0)));
    for (int i = 0; i < COUNT_SHADES; i++) {
        palette[count++] = colour_pack(count_shade(theme, PEN_BEST, i));
        palette[count++] = colour_pack(count_shade(theme, PEN_ALARM, i));
    }
    for (Pen pen = PEN_TRAINING; pen < PEN_COUNT; pen++) {
        const gboolean shaded = pen == PEN_NEGATIVE || pen == PEN_POSITIVE ||
                                (pen >= PEN_CLASS && pen < PEN_CLASS + SHADED_CLASSES);
        for (int i = 1; i <= SHADES && shaded; i++)
            palette[count++] = colour_pack(theme_tint(theme, pen, 0.42 * i / SHADES));
        for (int i = 1; i <= EDGE && pen != PEN_PAPER; i++)
            palette[count++] = colour_pack(theme_tint(theme, pen, (double)i / EDGE));
    }
    while (count < THEME_PALETTE_SIZE)
        palette[count++] = palette[0];
    G_STATIC_ASSERT(GREYS + DIVERGING + SEQUENTIAL + 2 * COUNT_SHADES +
                        (2 + SHADED_CLASSES) * SHADES + (PEN_COUNT - PEN_TRAINING - 1) * EDGE <=
                    THEME_PALETTE_SIZE);
}
