/* A split says which rows are for training, validation and testing. It depends on the seed and on
 * the rows, but not on how the classes are spelled. */
#pragma once

#include "data/dataset.h"

typedef enum {
    SPLIT_RANDOM,
    SPLIT_ORDER,  /* the first rows train, and the last rows test */
    SPLIT_COLUMN, /* rows with the same value in a column stay together */
    SPLIT_COPIES, /* rows with the same inputs stay together */
} SplitRule;

struct Split {
    SplitRule rule;
    int column;             /* of the groups, or of the dates that chose the order; otherwise -1 */
    gboolean reversed;      /* the newest rows come first, so the order runs from the last row up */
    size_t copies;          /* rows that repeat an earlier one, if that chose the rule */
    RowSet sets[SET_COUNT]; /* each in the table's order */
};

Split *split_new(const Dataset *dataset, const DataOptions *options, GError **error);

/* As problem_fold describes. */
Split *split_fold(const Dataset *dataset, const Split *whole, int folds, int fold, uint64_t seed,
                  GError **error);
Split *split_copy(const Split *split);
void split_free(Split *split);

gboolean split_is_given(const DataOptions *options);

/* Whether the table is so small that every row is used for training. */
gboolean split_is_skipped(const Dataset *dataset, const DataOptions *options);
