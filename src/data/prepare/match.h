/* This lines up the columns of a further file, such as a test file, with the training file's. */
#pragma once

#include "data/dataset.h"

/* Adds the rows of `other` to `table`, whose columns have the roles and kinds of `variables`.
 * Columns are matched by name where both have names, and otherwise by position. With a place for
 * `has_targets`, the targets may be absent. */
gboolean match_append(Table *table, const Variable *variables, Table *other, gboolean *has_targets,
                      GError **error);
