/* This guesses which columns to predict, and whether they hold classes or amounts. */
#pragma once

#include "data/dataset.h"

#define MNIST_SIDE 28

/* Fills `targets` from the columns whose role is not ROLE_IGNORED, if any will do. */
void target_guess(Dataset *dataset);

/* Whether the only target is classes whose numbers may have been taken for one another, as
 * 16777216 and 16777217 or 1.1 and 1.10 would be. */
gboolean target_needs_all_digits(const Dataset *dataset, Task wanted);

/* Sets the task and the classes. */
gboolean target_choose_task(Dataset *dataset, Task wanted, GError **error);

gboolean target_is_missing(const Table *table, const GArray *targets, size_t row);

/* The class of each of these rows, at its row's place in `class_of`; -1 for none of the classes. */
void target_classify(const Table *table, const GArray *targets, const Levels *classes, RowSet rows,
                     int16_t *class_of);

/* How many of these rows each class has. The caller frees the result. */
size_t *target_class_sizes(const Dataset *dataset, RowSet rows);
