/* The signals that concern a full-screen program become flags, and make a file descriptor
 * readable. */
#pragma once

#include <glib.h>

gboolean signals_catch(GError **error);
void signals_release(void); /* puts the earlier handlers back */

/* Becomes readable after a signal or signals_wake, until signals_drain. */
int signals_descriptor(void);
void signals_drain(void);
void signals_wake(void); /* from any thread; does nothing unless signals are caught */

/* Whether this signal has arrived since the last time of asking. */
gboolean signals_take(int number);

/* Stops the process as Ctrl-Z does, and returns when it goes on. */
void signals_suspend(void);
