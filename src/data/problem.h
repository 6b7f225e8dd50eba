/* A problem is a dataset that has been split, encoded and scaled: the numbers that a network sees.
 * Problems and datasets never change once they are made, and they count their references, so
 * threads can share them freely. */
#pragma once

#include "data/options.h"

#include <jansson.h>
#include <math.h>
#include <stdint.h>

typedef struct Dataset Dataset;
typedef struct Encoder Encoder;
typedef struct Split Split;
typedef struct Weighting Weighting;

typedef enum { SET_TRAIN, SET_VALIDATION, SET_TEST, SET_COUNT } SetKind;

extern const char *const set_names[SET_COUNT];

typedef struct {
    size_t count;
    float *x, *r;          /* a row of inputs, and of targets, for each example */
    uint32_t *source_rows; /* each example's row in its table, from 0 */
    float *weights; /* how much each counts, with a mean of 1 in training; NULL if all count 1 */
} Examples;

/* How the network's numbers relate to the file's. The network sees (value − offset) / factor. If
 * the scaling is logarithmic, it sees log(value + shift) scaled in that way. */
typedef struct {
    double offset, factor;
    gboolean logarithmic;
    double shift;
} Scaling;

static inline double scaling_to_file(const Scaling *scaling, double value)
{
    const double unscaled = scaling->offset + scaling->factor * value;
    return scaling->logarithmic ? exp(unscaled) - scaling->shift : unscaled;
}

typedef struct {
    char *name; /* to show: the built-in name, or the file's without its folder */
    Dataset *dataset;
    Encoder *encoder; /* fitted on the training rows */
    Split *split;
    Weighting *weighting;
    DataOptions options; /* those that split, scale and weigh; their text is interned */
    Task task;
    int inputs, outputs;
    int derived;         /* how many of the inputs, at their end, come from --derive */
    char **input_names;  /* "colour=red" for one input of a category */
    char **output_names; /* the targets, or the class that each output stands for */
    Scaling *input_scaling, *output_scaling;
    int class_count; /* 0 for regression */
    char **classes;
    int image_width, image_height; /* 0 unless the inputs are pixels */
    Examples sets[SET_COUNT];
} Problem;

/* Reads `source` (a path, "-" or a built-in name) and any validation and test files. Standard input
 * is read once and remembered, so that other options can be tried on it. */
Problem *problem_open(const char *source, const DataOptions *options, GError **error);

/* The same for a dataset that is already open (data/dataset.h). problem_plan does not encode the
 * rows, so its sets have only their counts. */
Problem *problem_new(const Dataset *dataset, const DataOptions *options, GError **error);
Problem *problem_plan(const Dataset *dataset, const DataOptions *options, GError **error);

/* Sets the test rows aside, cuts the others into `folds` parts and uses part `fold` for validation.
 * The encoding is fitted again. Fold −1 trains on all the parts.
 *
 * The parts are cut as the whole problem was split. If that was in order, there is one more part,
 * and each fold trains only on the rows that come before its validation rows. */
Problem *problem_fold(const Problem *whole, int folds, int fold, GError **error);

/* The same rows, split in the same way, with other derived inputs. `formulas` is as for --derive,
 * and may be NULL. An input that both problems have keeps its name and its values. */
Problem *problem_with_derived(const Problem *problem, const char *formulas, GError **error);

/* Computes the derived inputs of one example, `x`, from its other inputs. */
void problem_derive(const Problem *problem, float *x);

/* For a saved run whose data now gives other rows: `source` as the run's own columns, classes and
 * scaling see it. Every row with a known target is in the training set. It is for looking at. */
Problem *problem_as_saved(json_t *file, const char *source, const DataOptions *options,
                          GError **error);

Problem *problem_ref(const Problem *problem);
void problem_unref(Problem *problem);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Problem, problem_unref)

/* Lines of printable text on what was inferred and left out, with the options that change it. */
GStrv problem_describe(const Problem *problem);

/* A checksum of the rows as read and split: the same for the same table saved in another form. */
char *problem_fingerprint(const Problem *problem);

/* Adds to a saved file's top object what turns a file's rows into inputs, and outputs into answers:
 * "task", "columns", "classes" and the like. */
void problem_save_encoding(const Problem *problem, json_t *file);

/* Call this before opening the data of a saved run. A run that release 1.1.0 began keeps that
 * release's rules: its guesses about columns, a random split, no clipping and no row weights. */
void problem_options_from_saved(const json_t *file, DataOptions *options);
