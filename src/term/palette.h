/* The palette says how an ink looks on a terminal. */
#pragma once

#include "term/canvas/canvas.h"

/* The user's background. While it is unknown, inks take middle tones that show on both kinds. */
typedef enum { BACKDROP_DARK, BACKDROP_LIGHT, BACKDROP_UNKNOWN } Backdrop;

#define COLOUR_DEFAULT (-1)

typedef struct {
    int foreground, background; /* xterm's colour numbers, or COLOUR_DEFAULT */
    gboolean reverse, dim;
} Paint;

Paint palette_paint(ColourDepth depth, Backdrop backdrop, Ink ink, Ink background);

/* One of the colours from 16 to 255, as 0xRRGGBB. */
int palette_rgb(int colour);

/* The ratio that WCAG defines, from 1 to 21. */
double palette_contrast(int rgb, int other_rgb);
