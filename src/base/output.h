/* These functions write users' files in a way that can never damage an earlier file. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* Whether the two paths lead to one file, existing or not. */
gboolean output_same_file(const char *a, const char *b);

/* Finds out, leaving nothing behind, whether output_write could write there. */
gboolean output_check(const char *path, GError **error);

/* Replaces the file in one step: a full disk or a kill leaves the earlier one whole. */
gboolean output_write(const char *path, const void *bytes, size_t size, GError **error);

/* The same for a file that is too large to hold in memory. `writer` need not check its writes. */
typedef void (*OutputWriter)(FILE *stream, void *context);
gboolean output_write_with(const char *path, OutputWriter writer, void *context, GError **error);

/* Sets the error for a write that failed with this errno, and returns FALSE. */
gboolean output_failed(const char *path, int cause, GError **error);
