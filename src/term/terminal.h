/* A Terminal is the real terminal. There is one, and only the thread that opened it may use it. */
#pragma once

#include "term/input.h"
#include "term/palette.h"

typedef struct Terminal Terminal;

typedef struct {
    Look most;             /* the terminal's own abilities may lower it */
    gboolean force_glyphs; /* unless the user has chosen the glyphs */
    gboolean force_colour; /* or a colour theme, in spite of NO_COLOR */
    Backdrop backdrop;     /* when unknown, the terminal is asked */
    gboolean mouse;
} TerminalOptions;

/* Takes over standard output, with keys from /dev/tty if standard input is not a terminal. */
Terminal *terminal_open(const TerminalOptions *options, GError **error);
void terminal_close(Terminal *terminal);

/* A blank canvas of the terminal's present size and abilities. */
Canvas *terminal_canvas(const Terminal *terminal);

/* Takes the canvas and sends what has changed. Returns roughly how many bytes that was. */
size_t terminal_show(Terminal *terminal, Canvas *canvas);

/* Waits for the next event, up to this many microseconds, or for ever if that is negative. */
Event terminal_wait(Terminal *terminal, gint64 patience);

/* Ends a wait. Any thread may call it, at any time. */
void terminal_wake(void);
