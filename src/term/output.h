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
    Canvas *frame;                       /* the latest */
    CanvasCell *sent;                    /* what the terminal has been sent for each of its cells */
    gboolean is_behind;                  /* the two differ */
} TerminalOutput;

/* Takes the canvas as the frame to send, in place of any that is only partly sent. */
void terminal_output_take(TerminalOutput *output, Canvas *canvas);

/* Sends cells that have changed, until roughly `limit` bytes have gone, and returns how many did.
 * It works inwards from the top and bottom lines, because those are where a key is answered. */
size_t terminal_output_send(TerminalOutput *output, size_t limit);

/* Makes the next frame be sent whole, in the colours of the present backdrop. */
void terminal_output_forget(TerminalOutput *output);

/* Sends escape sequences past curses, to appear all at once. They may move the cursor. */
void terminal_write(const char *sequences);
