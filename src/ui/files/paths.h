/* These functions make the names of the files that the screen reads and writes. */
#pragma once

#include <glib.h>

/* A typed path, with a leading ~/ replaced by the home folder. */
char *path_expand(const char *path);

/* "iris.csv.gz" and "-fit.png" give "iris-fit.png". */
char *path_suggest(const char *data_name, const char *ending);

/* The path if it is free, and otherwise the first free one of "run-2.json", "run-3.json" and so on.
 * It is interned, and NULL gives NULL. */
const char *path_beside(const char *path);
