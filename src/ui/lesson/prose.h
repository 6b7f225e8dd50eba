/* Draws a lesson's paragraphs, in which values and the names of keys stand out. */
#pragma once

#include "lesson/wording.h"
#include "term/canvas/canvas.h"

/* As canvas_paragraph: returns the rows that it needs, and a rect of no height only measures. */
int prose_draw(Canvas *canvas, Rect rect, Style style, const char *prose);
int prose_rows(const char *prose, int width, GlyphTier glyphs);

/* Wrapped, without the styles, and ending in a newline. */
char *prose_plain(const char *prose, int width, GlyphTier glyphs);
