/* The commands that open the live screen share this function. */
#pragma once

#include "cli/command.h"
#include "ui/loop.h"

/* Takes the run and shows it, as loop_run does. Then writes the files that the options ask for, and
 * leaves the result on the terminal with the command line that repeats it. */
gboolean cli_show_run(Run *run, const char *source, const Options *options, LoopSetup setup,
                      void *context, GError **error);
