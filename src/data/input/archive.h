/* An archive is a zip or tar file, or one file compressed with bzip2 or xz. Its members can be
 * listed, and then read in any order. */
#pragma once

#include "data/input/input.h"

typedef struct {
    char *name;       /* for messages */
    GPtrArray *paths; /* of its members that are files with some content; printable */
    gboolean is_bare; /* it is one compressed file, whose path is unknown */

    TemporaryFile *copy;
    gboolean is_zip;
    const DataOptions *options; /* borrowed, for the progress */
} Archive;

gboolean archive_recognize(Span start);

/* Copies the rest of the input to a temporary file, because a zip file is read from its end. */
Archive *archive_open(Input *input, const DataOptions *options, GError **error);
void archive_unref(Archive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_unref)

/* The member's place in `paths`, or -1. Letter case does not matter. */
int archive_find(const Archive *archive, const char *path);

/* The content of a member, as a source with this name. It may outlive the caller's reference. */
Source *archive_member(Archive *archive, int member, const char *name, GError **error);
