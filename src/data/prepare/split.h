/* Which rows train, validate and test. A split follows from the seed and the rows' classes, and
 * not from how the classes are spelled. */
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

/* Keeps `count` of the rows, chosen at random, in their order. */
void split_sample(RowSet *rows, size_t count, uint64_t seed);

gboolean split_is_given(const DataOptions *options);

/* Whether the default split gives every row of so small a table to training. */
gboolean split_is_waived(const Dataset *dataset, const DataOptions *options);
