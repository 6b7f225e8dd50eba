/* These options say how to read, split and scale a file. If they are all zero, the program decides
 * everything. */
#pragma once

#include <glib.h>

#define USUAL_MISSING "?,NA,N/A,NaN,null" /* the words that --missing replaces */

typedef enum { TASK_AUTO, TASK_CLASSIFICATION, TASK_REGRESSION } Task;
typedef enum { SCALE_STANDARD, SCALE_UNIT, SCALE_SYMMETRIC, SCALE_NONE } Scale;

/* Called now and then while a file loads; `total` is 0 when unknown. FALSE stops the load. */
typedef gboolean (*LoadProgress)(guint64 bytes, guint64 total, size_t rows, void *context);

/* The fields hold the options of the same names. Text is borrowed, and NULL when not given. */
typedef struct {
    const char *target, *ignore, *inputs, *categorical;
    Task task;
    gboolean header, no_header, exact_text;
    const char *separator, *decimal, *missing, *encoding, *labels, *test_labels, *image, *sheet;
    gint64 downsample;
    gint64 rows;
    gboolean has_noise; /* otherwise each generator has its own */
    double noise;
    gint64 seed;

    const char *validation, *test; /* files */
    double split[3];               /* proportions; all zero for the default */
    Scale scale;
    const char *split_by, *class_weight, *derive;
    gboolean log_target;
    gboolean first_rules;  /* for a run that release 1.1.0 saved: see problem_options_from_saved */
    gboolean file_order;   /* keep each set's rows in the file's order */
    gboolean one_hot_pair; /* two classes get two outputs, not one */
    gboolean unit_targets; /* regression targets go to [0, 1] unless the scale is none */

    LoadProgress progress;
    void *progress_context;
} DataOptions;

/* Reports the progress of a load, and says whether the user still wants it. */
static inline gboolean options_may_go_on(const DataOptions *options, guint64 bytes, guint64 total,
                                         size_t rows)
{
    return !options->progress || options->progress(bytes, total, rows, options->progress_context);
}

/* The column that --split-by names; NULL if it names a rule, or is not given. */
static inline const char *options_group_column(const DataOptions *options)
{
    static const char *const rules[] = {"auto", "random", "order", NULL};
    return options->split_by && !g_strv_contains(rules, options->split_by) ? options->split_by
                                                                           : NULL;
}
