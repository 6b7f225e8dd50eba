/* A theme gives the colours of the pictures. There is one for light backgrounds, which files use,
 * and one for dark backgrounds. */
#pragma once

#include "plot/chart/axis.h"

#define THEME_WHITE 0xffffff
#define THEME_PALETTE_SIZE 256
#define THEME_FAINTEST (1 / 15.0) /* a tint of PEN_TEXT; the palette has its multiples exactly */

typedef struct {
    double red, green, blue;
} Colour;

typedef struct {
    gboolean dark;
    Colour pens[PEN_COUNT]; /* PEN_PAPER is the background */
} PictureTheme;

PictureTheme theme_for_background(int rgb);

guint32 colour_pack(Colour colour); /* as 0xRRGGBB */
gboolean colour_is_dark(Colour colour);

/* A pen's colour mixed into the background: strength 0 is the background, and 1 is the pen. */
Colour theme_tint(const PictureTheme *theme, Pen pen, double strength);

Colour theme_grid_value(const PictureTheme *theme, const Grid *grid, const AxisRange *range,
                        float value);

/* Colours that come near to all that the theme draws, as 0xRRGGBB. The first is the background. */
void theme_palette(const PictureTheme *theme, guint32 palette[THEME_PALETTE_SIZE]);
