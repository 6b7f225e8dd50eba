/* A split says which rows are for training, validation and testing. It depends on the seed and on
 * the class of each row, but not on how the classes are spelled. */
#pragma once

#include "data/dataset.h"

struct Split {
    RowSet sets[SET_COUNT]; /* each in the table's order */
};

Split *split_new(const Dataset *dataset, const DataOptions *options, GError **error);

/* As problem_fold describes. */
Split *split_fold(const Dataset *dataset, const Split *whole, int folds, int fold, uint64_t seed,
                  GError **error);
void split_free(Split *split);

gboolean split_is_given(const DataOptions *options);

/* Whether the table is so small that every row is used for training. */
gboolean split_is_skipped(const Dataset *dataset, const DataOptions *options);
