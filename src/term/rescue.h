/* Giving the terminal back when the program dies by a fault, an abort or a lack of memory. Curses
 * is not safe to call by then, so all that it would do is worked out beforehand. */
#pragma once

#include <glib.h>
#include <termios.h>

/* Curses must be open. `modes` are those that it found. */
void rescue_arm(const struct termios *modes, gboolean mouse);

/* Puts the earlier handlers back, if it is armed. */
void rescue_disarm(void);
