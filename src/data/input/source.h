/* A source gives the bytes of a file, of a pipe or of some memory, exactly as they are stored. */
#pragma once

#include <glib.h>

typedef struct PipeCopy PipeCopy;

typedef struct {
    char *name;             /* printable, for messages */
    guint64 position, size; /* the size is 0 if it is not known */
    gboolean ended;

    int descriptor; /* -1 if one of the next two is used */
    const char *bytes;
    PipeCopy *copy;
} Source;

/* A pipe can be read only once. With `remember`, its bytes are kept for the next opening. */
Source *source_open(const char *path, gboolean remember, GError **error);
Source *source_of_bytes(const char *name, const void *bytes, size_t size);
void source_free(Source *source);

/* Reads up to `size` bytes. It gives none at the end. It also gives none if a pipe stays silent
 * for a moment, so that the caller can check whether the user wants to stop. */
gboolean source_read(Source *source, void *bytes, size_t size, size_t *count, GError **error);
