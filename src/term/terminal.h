/* A Terminal is the real terminal. There is one, and only the thread that opened it may use it. */
#pragma once

#include "term/graphics.h"
#include "term/output.h"

typedef struct Terminal Terminal;

typedef struct {
    Look most;             /* the terminal's own abilities may lower it */
    gboolean force_glyphs; /* unless the user has chosen the glyphs */
    gboolean force_colour; /* or a colour theme, in spite of NO_COLOR */
    Backdrop backdrop;     /* when unknown, the terminal is asked */
    Protocol protocol;
    gboolean mouse;
} TerminalOptions;

/* Takes over standard output, with keys from /dev/tty if standard input is not a terminal. */
Terminal *terminal_open(const TerminalOptions *options, GError **error);
void terminal_close(Terminal *terminal);

/* A blank canvas of the terminal's present size and abilities. */
Canvas *terminal_canvas(const Terminal *terminal);

/* The output takes each frame, and the connection says when to send it. */
TerminalOutput *terminal_output(Terminal *terminal);
Connection *terminal_connection(Terminal *terminal);

/* Waits for the next event, up to this many microseconds, or for ever if that is negative. */
Event terminal_wait(Terminal *terminal, gint64 patience);

/* Ends a wait. Any thread may call it, at any time. */
void terminal_wake(void);

/* --- For sending pictures */

typedef struct {
    Protocol protocol;
    PixelSize cell;
    int background; /* as 0xRRGGBB */
    int repaints;   /* It rises when any of the above changes, or the pictures are wiped out. */
} TerminalGraphics;

TerminalGraphics terminal_graphics(const Terminal *terminal);

/* A constant string that takes the pictures away. It is sent before the screen is cleared or left,
 * even by a crash. */
void terminal_set_cleanup(Terminal *terminal, const char *sequences);
