/* A source gives the bytes of a file, of a pipe, of some memory or of a part of an archive, exactly
 * as they are stored. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct PipeCopy PipeCopy;

/* Makes up to `size` more bytes. It makes none only at the end. */
typedef gboolean (*ByteProducer)(void *state, void *bytes, size_t size, size_t *count,
                                 GError **error);

typedef struct {
    char *name;             /* printable, for messages */
    guint64 position, size; /* the size is 0 if it is not known */
    gboolean ended;

    int descriptor; /* -1 if one of the next three is used */
    const char *bytes;
    PipeCopy *copy;
    ByteProducer produce;
    void *state;
    GDestroyNotify free_state;
} Source;

/* A pipe can be read only once. With `remember`, its bytes are kept for the next opening. */
Source *source_open(const char *path, gboolean remember, GError **error);
Source *source_of_bytes(const char *name, const void *bytes, size_t size);
Source *source_of_producer(const char *name, guint64 size, ByteProducer produce, void *state,
                           GDestroyNotify free_state);
void source_free(Source *source);

/* Reads up to `size` bytes. It gives none at the end. It also gives none if a pipe stays silent
 * for a moment, so that the caller can check whether the user wants to stop. */
gboolean source_read(Source *source, void *bytes, size_t size, size_t *count, GError **error);

/* A temporary file without a name, which vanishes when it is closed. */
typedef FILE TemporaryFile;
TemporaryFile *temporary_file_new(GError **error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TemporaryFile, fclose)

/* Fails if some of what was written to it has been lost. */
gboolean temporary_file_check(TemporaryFile *file, GError **error);
