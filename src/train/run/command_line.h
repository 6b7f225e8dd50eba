/* These functions write the command line that repeats a run. */
#pragma once

#include "train/run/run.h"

/* "mlpscope train DATA ...", quoted for the shell, with the live changes as --at, ending where the
 * run is now. */
char *repeat_command(const Run *run, const char *source);

/* The same for a run that has yet to start: the settings that were given, and no others. */
char *repeat_settings(const Settings *settings, const char *source);
