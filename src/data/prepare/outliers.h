/* If five temperatures of 500 read 2,000,000, scaling squeezes the other 495 into one point. This
 * finds such wild cells, so that their column can be scaled by the other cells. */
#pragma once

#include "data/dataset.h"
#include "data/prepare/feature.h"

/* Makes the features of the inputs that have wild cells clip them. `summaries` describes the
 * training rows of each column of the table, and the wild cells are taken out of it. */
void outliers_clip(const Dataset *dataset, RowSet training, Summary *summaries, Feature *features);
