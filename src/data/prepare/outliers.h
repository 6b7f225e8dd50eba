/* If five temperatures of 500 read 2,000,000, scaling squeezes the other 495 into one point. This
 * finds such wild cells, so that their column can be scaled by the other cells. */
#pragma once

#include "data/dataset.h"

/* `summaries` has one entry for each column of the table. Those of the inputs that have wild cells
 * in these rows are replaced by summaries of the other cells. Returns, for each input, how many
 * cells are wild. */
size_t *outliers_set_aside(const Dataset *dataset, RowSet rows, Summary *summaries);
