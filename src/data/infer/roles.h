/* This makes each column an input, a target or neither, from the options and from the kinds of the
 * columns. */
#pragma once

#include "data/dataset.h"

/* Chooses the targets, keeps the rows that have them, and chooses the inputs. Faulty options set
 * the error; a choice that cannot work sets the dataset's fault. */
gboolean roles_assign(Dataset *dataset, const DataOptions *options, GError **error);

/* The rows from `first` on that have every target. Counts the others as dropped. */
RowSet roles_keep_rows(Dataset *dataset, size_t first);
