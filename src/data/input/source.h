/* The bytes behind DATA, as they are stored: a file, a pipe or a built-in set. */
#pragma once

#include <glib.h>

typedef struct Source Source;

/* What comes from a pipe can be read only once; `remember` keeps it for the next opening. */
Source *source_open(const char *path, gboolean remember, GError **error);
Source *source_of_bytes(const char *name, const void *bytes, size_t size);
void source_free(Source *source);

/* Reads up to `size` bytes. It gives none at the end, and none if a pipe stays silent for a
 * moment, so that the caller can give up. */
gboolean source_read(Source *source, void *bytes, size_t size, size_t *count, GError **error);
gboolean source_ended(const Source *source);

const char *source_name(const Source *source);
guint64 source_position(const Source *source);
guint64 source_size(const Source *source); /* 0 if unknown */
