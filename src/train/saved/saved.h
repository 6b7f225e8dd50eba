/* The saved file, documented in mlpscope(5): one JSON file for predict, --load and --weights. */
#pragma once

#include "train/run/run.h"

/* Replaces the file atomically. `source` is the DATA that the run was opened with. Refuses a path
 * that is one of the run's own data files. */
gboolean saved_write(const char *path, const Run *run, const char *source, GError **error);

/* Refuses a path that cannot be written, or that is DATA or another input named in the settings. */
gboolean saved_check_output(const char *path, const Settings *settings, const char *source,
                            GError **error);

/* Parses a saved file, refusing other formats, later versions and one that fails its checksum. */
json_t *saved_open(const char *path, GError **error);

/* The network in a "layers" array. */
Net *saved_read_layers(const json_t *layers, GError **error);

/* The network of a --weights file, or of the built-in weights of that name. */
Net *saved_read_weights(const char *path, GError **error);

/* The run in a saved file, ready to go on. *source names the data; if NULL, it is set to the saved
 * name. Settings given in `overrides` become live changes, or are refused if they cannot. */
Run *saved_resume(const char *path, const char **source, const Settings *overrides,
                  LoadProgress progress, void *context, GError **error);
