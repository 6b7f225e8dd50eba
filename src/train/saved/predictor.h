/* A predictor applies a saved network to the rows of a new file, a batch at a time, and counts what
 * the user should know about them. */
#pragma once

#include "data/prepare/model.h"
#include "net/net.h"

typedef struct {
    Model *model;
    Net *net;
    int answers; /* for each row: a probability for each class, or a value for each target */

    /* The caller may set these two before predictor_run. */
    double threshold;
    const char *keep; /* columns whose text the sink will ask for, as --keep lists them */

    /* Counts over the rows so far. */
    size_t rows;
    size_t failed, first_failed; /* rows that have no finite answer; the first, counted from 1 */
    size_t scored;               /* rows that have an answer and their targets */
    size_t right, unknown_classes;
    Summary *actual; /* for each regression target */
    double *squared_errors;
    size_t *undefined;  /* for each derived input: the rows where its formula has no value */
    CellTally *tallies; /* for each input column */
} Predictor;

typedef struct {
    size_t rows;
    double *answers; /* in the file's units; all NaN for a row that failed */
    int *classes;    /* for each row; NULL for regression */

    /* The rows as they were read are those of `table` from `first_row` on. */
    const Table *table;
    size_t first_row;
} Predictions;

Predictor *predictor_open(const char *path, GError **error);
void predictor_free(Predictor *predictor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Predictor, predictor_free)

typedef gboolean (*PredictionSink)(const Predictor *predictor, const Predictions *predictions,
                                   void *context, GError **error);

/* Hands the sink the predictions for all rows of `source`, in order. Returns its table, which has
 * the reader's notes but no rows. */
Table *predictor_run(Predictor *predictor, const char *source, const DataOptions *options,
                     PredictionSink sink, void *context, GError **error);
