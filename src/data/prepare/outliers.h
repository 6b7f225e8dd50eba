/* If five temperatures of 500 read 2,000,000, scaling squeezes the other 495 into one point. This
 * finds such wild cells, so that their column can be scaled by the other cells. */
#pragma once

#include "data/dataset.h"

/* How one input is clipped. */
typedef struct {
    size_t wild;          /* cells; the input is clipped only if there are some */
    gboolean in_training; /* otherwise they are all validation or test cells */
    double low, high;
} Clipping;

/* Returns an entry for each input. `summaries` describes the training rows of each column of the
 * table, and the wild cells are taken out of it. */
Clipping *outliers_find(const Dataset *dataset, RowSet training, Summary *summaries);
