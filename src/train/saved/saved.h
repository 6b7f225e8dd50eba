/* A run is saved as one JSON file, which serves predict, --load and --weights. mlpscope(5)
 * documents the format. */
#pragma once

#include "train/json/file.h"
#include "train/json/layers.h"
#include "train/run/run.h"

/* Replaces the file in one step. `source` is the DATA that the run was opened with. It refuses what
 * saved_check_name and saved_check_output refuse. */
gboolean saved_write(const char *path, const Run *run, const char *source, GError **error);

/* The same, telling `progress` now and then what share of a long file has been written. */
typedef void (*SaveProgress)(double share, void *context);
gboolean saved_write_showing(const char *path, const Run *run, const char *source,
                             SaveProgress progress, void *context, GError **error);

/* Refuses a name that promises another format than JSON, such as model.onnx. */
gboolean saved_check_name(const char *path, GError **error);

/* Refuses a path that cannot be written, or that is DATA or another input named in the settings. */
gboolean saved_check_output(const char *path, const Settings *settings, const char *source,
                            GError **error);

/* The changes that have been made, as the saved file lists them. */
json_t *saved_changes_json(const Run *run);

/* The run in a saved file, ready to go on. *source names the data; if NULL, it is set to the saved
 * name. Settings given in `overrides` become live changes, or are refused if they cannot. */
Run *saved_resume(const char *path, const char **source, const Settings *overrides,
                  LoadProgress progress, void *context, GError **error);
