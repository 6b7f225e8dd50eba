/* A saved network applied to new rows, a batch at a time. */
#pragma once

#include "data/prepare/model.h"
#include "net/net.h"

typedef struct {
    Model *model;
    Net *net;
    int answers; /* for each row: a probability for each class, or a value for each target */

    /* Tallies of the rows so far. */
    size_t scored; /* rows that had their targets */
    size_t right, unknown_classes;
    Summary *actual; /* for each regression target */
    double *squared_errors;
    size_t *unseen;     /* for each feature: cells of a category that training never saw */
    char **unseen_name; /* the first of them */
} Predictor;

typedef struct {
    size_t rows;
    double *answers; /* in the file's units */
    int *classes;    /* for each row; NULL for regression */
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
