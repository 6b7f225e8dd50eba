/* The files in data/ are compiled into the program, and this finds them by name. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *name; /* the path below data/, such as "sets/iris.csv" */
    const char *text; /* followed by a NUL */
    size_t size;
} EmbeddedFile;

/* In the order of EMBEDDED in the makefiles. The last entry has no name. */
extern const EmbeddedFile embedded_files[];

/* NULL if there is no such file. */
const EmbeddedFile *embedded_find(const char *name);
