/* If the program crashes or runs out of memory, the terminal must still be restored for the
 * shell. Curses is not safe to call by then, so the bytes that restore it are prepared
 * beforehand. */
#pragma once

#include <glib.h>
#include <termios.h>

/* Curses must be open. `modes` are those that it found. */
void rescue_arm(const struct termios *modes, gboolean mouse);

/* Puts the earlier handlers back, if it is armed. */
void rescue_disarm(void);

/* A constant string to send first, or NULL. */
void rescue_set_cleanup(const char *sequences);
