/* The log is the CSV file of --log. It holds the run's curves, and grows while the run goes on. */
#pragma once

#include "train/run/run.h"

#include <stdio.h>

typedef struct {
    FILE *stream; /* NULL without --log; the functions below then do nothing */
    const char *path;
    char *file, *earlier; /* the real path, and where an earlier log was moved; or NULL */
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
