/* An example's weight says how much it counts in the loss. It is the weight of its class, from
 * --class-weight, times the weight that an ARFF file gives its row. */
#pragma once

#include "data/dataset.h"

struct Weighting {
    double *of_class; /* NULL without --class-weight */
    gboolean of_rows; /* the file's row weights are used */
    double scale; /* makes the mean weight of the training rows 1, so the rate need not change */
};

/* `option` is the value of --class-weight, or NULL. The caller frees `of_class`. */
gboolean weighting_fit(Weighting *weighting, const Dataset *dataset, RowSet training,
                       const char *option, GError **error);

/* The weight of each of these rows, or NULL if all rows count the same. */
float *weighting_apply(const Weighting *weighting, const Dataset *dataset, RowSet rows);
