/* The outputs are the files that --save, --log and --plot name. */
#pragma once

#include "train/run/run.h"
#include "train/settings/options.h"

/* Makes sure that --save, --log and --plot can be written, and are not inputs or each other. */
gboolean cli_check_outputs(const Options *options, const char *source, GError **error);

/* Writes those of --save, --log and --plot that the options name, each even if another fails. */
gboolean cli_write_outputs(const Run *run, const char *source, const Options *options,
                           GError **error);
