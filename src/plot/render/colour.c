/* Colours for white paper that colour-blind readers can tell apart: Okabe and Ito's, then Paul
 * Tol's for further classes, and viridis for sequences. */
#include "plot/chart/grid.h"
#include "plot/render/paper.h"

#include <math.h>

#define WHITE 0xffffff

static const int pens[PEN_CLASS + CHART_CLASS_PENS] = {
    [PEN_TEXT] = 0x222222,
    [PEN_FAINT] = 0x6e6e6e,
    [PEN_TRAINING] = 0x0072b2,
    [PEN_VALIDATION] = 0xd55e00,
    [PEN_TEST] = 0xaa4499,
    [PEN_BEST] = 0x00805e,
    [PEN_CHANGE] = 0x8a6d00,
    [PEN_ALARM] = 0x882255,
    [PEN_CLASS] = 0x0072b2,
    0xe69f00,
    0x009e73,
    0xcc79a7,
    0xd55e00,
    0x56b4e9,
    0x332288,
    0x999933,
    0x882255,
    0x555555,
};

static const int diverging[] = {0x084081, 0x2b7bba, 0x9ecae1, 0xf7f7f7,
                                0xfdc086, 0xe6701b, 0x8c3103};
static const int sequential[] = {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};

static Colour from_hex(int rgb)
{
    return (Colour){(rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0};
}

static Colour mix(Colour from, Colour to, double share)
{
    return (Colour){from.red + share * (to.red - from.red),
                    from.green + share * (to.green - from.green),
                    from.blue + share * (to.blue - from.blue)};
}

Colour colour_of_pen(Pen pen)
{
    return from_hex(pens[pen]);
}

Colour colour_of_series(const Series *series)
{
    return mix(colour_of_pen(series->pen), from_hex(WHITE), series->dimmed ? 0.65 : 0);
}

Colour colour_on_scale(GridScale scale, double fraction)
{
    const int *stops = scale == GRID_DIVERGING ? diverging : sequential;
    const int count = scale == GRID_DIVERGING ? G_N_ELEMENTS(diverging) : G_N_ELEMENTS(sequential);
    const double place = CLAMP(fraction, 0, 1) * (count - 1);
    const int below = MIN((int)place, count - 2);
    return mix(from_hex(stops[below]), from_hex(stops[below + 1]), place - below);
}

Colour colour_of_value(const Grid *grid, const AxisRange *range, float value)
{
    if (isnan(value))
        return from_hex(WHITE);
    if (grid->scale != GRID_CLASSES)
        return colour_on_scale(grid->scale, range_fraction(range, value));
    return mix(from_hex(WHITE), colour_of_pen(pen_of_class(grid_class(value))),
               0.12 + 0.26 * grid_confidence(value));
}

Colour colour_readable_on(Colour background)
{
    const double brightness = 0.3 * background.red + 0.6 * background.green + 0.1 * background.blue;
    return from_hex(brightness > 0.5 ? 0 : WHITE);
}

void paper_use(cairo_t *cairo, Colour colour, double opacity)
{
    cairo_set_source_rgba(cairo, colour.red, colour.green, colour.blue, opacity);
}
