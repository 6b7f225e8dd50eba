/* The output copies each canvas to the screen through curses, which must be open. */
#pragma once

#include "term/palette.h"

/* The curses colour pair and attributes of an ink on a background. */
typedef struct {
    gboolean known;
    short pair;
    guint32 attributes;
} Brush;

/* It starts as all zero. */
typedef struct {
    Backdrop backdrop;
    Brush brushes[INK_COUNT][INK_COUNT]; /* by ink and background, made when first needed */
    Canvas *shown;
} TerminalOutput;

/* Takes the canvas, and sends the text that has changed. Returns roughly how many bytes that was.
 */
size_t terminal_output_show(TerminalOutput *output, Canvas *canvas);

/* Makes the next frame be sent whole, in the colours of the present backdrop. */
void terminal_output_forget(TerminalOutput *output);

/* Sends escape sequences past curses, to appear all at once. They may move the cursor. */
void terminal_write(const char *sequences);
