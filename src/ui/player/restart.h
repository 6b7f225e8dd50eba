/* These functions make the new run when the user starts over. */
#pragma once

#include "train/run/run.h"

/* The settings that the user has chosen, as they are now, with all others at their defaults. */
Settings restart_settings(const Run *run);

/* The same, but a setting whose default would now differ from the value on the screen keeps that
 * value. For example, changing the rate must not silently change a large table's momentum. */
Settings restart_settings_as_shown(const Run *run);

/* A run with these settings. `problem`, if not NULL, is `source` as `opened_with` read it, and is
 * used again when nothing about the data differs. */
Run *restart_with(const char *source, const Settings *settings, const Problem *problem,
                  const Settings *opened_with, LoadProgress progress, void *context,
                  GError **error);

/* The run afresh, with every setting as it is now: from the same starting weights, or from the
 * next seed. */
Run *restart_again(const Run *run, const char *source, gboolean reseed, LoadProgress progress,
                   void *context, GError **error);
