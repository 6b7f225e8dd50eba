/* These datasets come with the program. Some are files, and the others are generated. */
#pragma once

#include "base/random.h"
#include "data/options.h"
#include "data/table.h"

typedef struct Builtin Builtin;

struct Builtin {
    const char *name, *summary;
    const char *credit; /* NULL for data of our own making */
    const char *target;
    int image_side;
    gboolean is_guarded; /* as a user's file is: see Dataset */

    /* Gives an empty table its columns and `count` rows. NULL for a file in data/sets. */
    gboolean (*generate)(const Builtin *builtin, Table *table, size_t count, double noise,
                         Random *random, GError **error);
    /* For points: makes the inputs and the target of example `index` of `count`, without noise. */
    void (*shape)(size_t index, size_t count, Random *random, double *example);
    Task task;
    int inputs, rows;
    double noise;
};

/* The last has no name. */
extern const Builtin builtins[];

/* The built-in set that DATA stands for: NULL if there is none, or a file of that name. */
const Builtin *builtin_find(const char *source);

Table *builtin_generate(const Builtin *builtin, const DataOptions *options, GError **error);
