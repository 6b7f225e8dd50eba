/* These functions read a saved file as JSON, and check its format, version and checksum. */
#pragma once

#include <glib.h>
#include <jansson.h>

#define SAVED_FORMAT_NAME "mlpscope-model"
#define SAVED_FORMAT_VERSION 2

/* Parses any JSON file. */
json_t *saved_parse(const char *path, GError **error);

/* Refuses other formats and later versions. */
gboolean saved_check_format(const char *path, const json_t *file, GError **error);

/* Does both, and refuses a file that does not match its checksum. */
json_t *saved_open(const char *path, GError **error);

/* Whether a file begins as a saved run does. It never reads from a pipe. */
gboolean saved_is_run(const char *path);
