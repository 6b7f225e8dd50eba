/* From a key file to a lesson. Mistakes become the key file's faults. */
#pragma once

#include "lesson/keyfile.h"
#include "ui/lesson/lesson.h"

/* Page i comes from section i + 1. Paths are taken from `folder`, unless it is NULL. */
Lesson *lesson_read(KeyFile *file, const char *folder);

/* The keys named in `names` as they act from *view on, which they may change. `asked` is for keys
 * that the reader presses, which may also train. Stops at the word "to", and returns what follows
 * in *rest. */
gboolean strokes_read(GArray *strokes, const char *names, gboolean asked, ViewId *view, char **rest,
                      GError **error);
