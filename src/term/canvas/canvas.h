/* A canvas is a grid of character cells in memory. Views draw on it and need no terminal.
 * Coordinates are the screen's, and whatever falls outside the clip is dropped. */
#pragma once

#include "term/canvas/ink.h"
#include "term/canvas/rect.h"

typedef enum { TIER_BRAILLE, TIER_BLOCK, TIER_ASCII } GlyphTier;
typedef enum { COLOURS_NONE, COLOURS_8, COLOURS_256 } ColourDepth;

/* What the terminal can show. */
typedef struct {
    GlyphTier glyphs;
    ColourDepth colours;
} Look;

#define CELL_MARKS 3

typedef struct {
    gunichar character;         /* 0 in the right half of a wide one */
    gunichar marks[CELL_MARKS]; /* accents and vowel signs that combine with it, and then zeros */
    guint8 ink, background;
    guint8 attributes; /* BOLD, UNDERLINE and REVERSE, shifted down by 16 */
    guint8 dots;       /* which of its 2x4 dots are set */
    guint32 picture;   /* the number, from 1, of the picture that shows here; 0 for none */
} CanvasCell;

typedef struct {
    int width, height;
} PixelSize;

typedef struct {
    int width, height;
    Look look;
    PixelSize cell_size; /* 0 by 0 unless the terminal shows pictures */
    Rect clip;
    CanvasCell *cells;
    GPtrArray *pictures;
} Canvas;

Canvas *canvas_new(int width, int height, Look look);
void canvas_free(Canvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Canvas, canvas_free)

Rect canvas_bounds(const Canvas *canvas);
const CanvasCell *canvas_cell(const Canvas *canvas, int x, int y);

/* Narrows the clip, and returns the old one for `canvas->clip = old`. */
Rect canvas_clip(Canvas *canvas, Rect rect);

/* Whether INK_SHADE, the series' shades and the scales can be seen as backgrounds. */
gboolean canvas_has_shades(const Canvas *canvas);

/* The characters, a line for each row. */
char *canvas_to_text(const Canvas *canvas);

/* --- Text. It may be any bytes: control characters show as '?'. In ASCII the canvas spells out
 * symbols (η as "eta", → as "->"), so measure with canvas_text_width. Each call that draws one
 * line returns the column after it. */

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

int canvas_text_width(const Canvas *canvas, const char *text);
int canvas_text(Canvas *canvas, int x, int y, Style style, const char *text);
int canvas_printf(Canvas *canvas, int x, int y, Style style, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

/* Within `width` columns from x; text that is too long is cut and ends in "..". */
int canvas_text_in(Canvas *canvas, int x, int y, int width, Align align, Style style,
                   const char *text);

/* Word-wrapped, with '\n' starting a new line. Returns the rows that all of it needs; a rect of no
 * height only measures. */
int canvas_paragraph(Canvas *canvas, Rect rect, Style style, const char *text);

/* --- Areas */

/* Repeats one character: " " blanks an area, "─" or "│" rules a line. */
void canvas_fill(Canvas *canvas, Rect rect, Style style, const char *character);

/* Sets the background, and keeps the characters. */
void canvas_shade(Canvas *canvas, Rect rect, Ink background);

/* A frame with a title, which may be NULL. Returns the inside. */
Rect canvas_box(Canvas *canvas, Rect rect, Ink frame, const char *title);

/* --- Dots, for curves: cell (x, y) holds dots (2x, 4y) to (2x + 1, 4y + 3) in every tier. They
 * show as braille or half blocks; in ASCII, and where colour cannot tell curves apart, as a mark
 * for each ink. A cell takes the ink of its latest dot. */

#define DOTS_ACROSS 2
#define DOTS_DOWN 4

void canvas_dot(Canvas *canvas, int x, int y, Ink ink);

/* The ends may lie far outside the clip. Draws nothing if one is not finite. */
void canvas_line(Canvas *canvas, double x0, double y0, double x1, double y1, Ink ink);

/* One column that stands for a curve of this ink in a legend. */
const char *canvas_line_key(const Canvas *canvas, Ink ink);

/* One column for a point of a class or series: ● ▲ ■ ..., or o x # ... */
const char *canvas_marker(const Canvas *canvas, int series);

/* --- Pixels, for maps: two to a cell, one above the other, each a shade or a level of a scale
 * (or INK_PAPER). In ASCII a cell shows only the stronger; without shades, as a character that
 * tells its sign and size. */

void canvas_pixels(Canvas *canvas, int x, int y, Ink upper, Ink lower);

/* --- Pictures. One owns whole cells, until something else is drawn on them. The canvas only keeps
 * the picture; ui/pictures draws it and sends it to the terminal. */

gboolean canvas_has_pictures(const Canvas *canvas);
void canvas_add_picture(Canvas *canvas, Rect rect, void *picture, GDestroyNotify free_picture);
