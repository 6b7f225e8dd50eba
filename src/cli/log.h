/* --log: the curves as CSV, written as they grow. */
#pragma once

#include "train/run/run.h"

#include <stdio.h>

typedef struct {
    FILE *stream; /* NULL when there is no log, which makes the calls below do nothing */
    const char *path;
    char *file, *earlier; /* where an earlier log was, and where it waits; otherwise NULL */
    gint64 epoch;         /* of the last line */
    gint64 flushed;       /* when lines last reached the file */
    int fault;            /* the errno of the first write that failed */
} Log;

/* Sets any earlier log aside, and writes the header and the curve so far. */
gboolean log_open(Log *log, const char *path, const Run *run, GError **error);

/* Adds the evaluations made since the last call. */
void log_update(Log *log, const Run *run);

/* Removes the earlier log if this one is whole, and otherwise puts it back. */
gboolean log_close(Log *log, GError **error);
