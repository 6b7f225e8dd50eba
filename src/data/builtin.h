/* These are the datasets that come with the program. Some are files, and the others are generated.
 */
#pragma once

#include "base/random.h"
#include "data/options.h"
#include "data/table.h"

/* Makes example `index` of `count`: its inputs and then its target, before any noise. */
typedef void (*Generator)(size_t index, size_t count, Random *random, double *example);

typedef struct {
    const char *name, *summary;
    const char *credit; /* NULL for data of our own making */
    const char *target;
    int image_side;
    Generator generate; /* NULL for a file in data/sets */
    int inputs, rows;
    double noise;
} Builtin;

/* The last has no name. */
extern const Builtin builtins[];

/* The built-in set that DATA stands for: NULL if there is none, or a file of that name. */
const Builtin *builtin_find(const char *source);

Table *builtin_generate(const Builtin *builtin, const DataOptions *options, GError **error);
