/* A dataset is a table whose meaning has been worked out: which columns are inputs, which are
 * targets, and why the others are left out. */
#pragma once

#include "data/builtin.h"
#include "data/infer/levels.h"
#include "data/infer/summary.h"
#include "data/problem.h"

#define FEW_ROWS 10 /* a table with fewer rows is a hand-made example, and is used whole */

/* In the enums' order, ending in NULL. */
extern const char *const role_names[];
extern const char *const kind_names[];

typedef struct {
    const char *name; /* printable and unique; --target and --inputs accept it */
    Role role;
    Kind kind;
    const char *reason;   /* why it is left out, or would be by default; otherwise NULL */
    Summary summary;      /* over the rows that are kept */
    Levels *levels;       /* its different words; NULL for numbers */
    int *level_of;        /* the level of each word code of the table, if it is used */
    gboolean holds_dates; /* even if an option has made them categories */
} Variable;

typedef struct Model Model;

struct Dataset {
    char *name;             /* the built-in name, or the file's without its folder */
    const Builtin *builtin; /* NULL for a file */
    Table *table;           /* the file's rows, then any validation file's, then any test file's */
    size_t starts[SET_COUNT];
    RowSet rows[SET_COUNT]; /* those kept from each of these files, in order */
    size_t dropped;         /* rows that were dropped because they have no target */

    int width;
    Variable *columns;
    GArray *inputs, *targets; /* columns, as ints */
    const char *target_reason;
    GArray *other_targets; /* up to three columns that the guess may have missed, best first */
    int group_column;      /* the column that --split-by names, or -1 */
    Task task;
    Levels *classes;   /* NULL for regression */
    int16_t *class_of; /* for each row of the table */
    int image_width, image_height;

    gboolean first_rules; /* as in DataOptions */
    gboolean is_guarded;  /* against leaks and wild cells; most built-in sets are not, to keep their
                             scores */

    GError *fault; /* why no network can be trained on it; usually NULL */
};

/* Reads `source` and chooses its columns' roles. A choice that cannot work, such as a target with
 * one class, sets `fault`, so that the columns can still be shown and another choice made. */
Dataset *dataset_open(const char *source, const DataOptions *options, GError **error);

/* The same for a table that has been read, which it takes. */
Dataset *dataset_new(Table *table, const Builtin *builtin, const DataOptions *options,
                     GError **error);

/* Reads `source` into the columns of a saved run, and takes all of the model but its encoder. Rows
 * of a class that the model lacks are dropped. */
Dataset *dataset_of_model(Model *model, const char *source, const DataOptions *options,
                          GError **error);

Dataset *dataset_ref(const Dataset *dataset);
void dataset_unref(Dataset *dataset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dataset, dataset_unref)
