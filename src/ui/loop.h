/* The main loop runs the screen on a real terminal. */
#pragma once

#include "ui/screen.h"

/* Called once, before the first frame: to open a lesson, say. */
typedef void (*LoopSetup)(App *app, void *context);

/* Takes the run and shows it until the user quits, a signal asks to, or the terminal goes away.
 * `options` are the command line's; `setup` may be NULL. */
gboolean loop_run(Run *run, const char *source, const Options *options, LoopSetup setup,
                  void *context, Ending *ending, GError **error);
