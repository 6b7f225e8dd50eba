/* This decides what each column holds (numbers, categories, identifiers, dates or free text) and
 * whether a network can use it. */
#pragma once

#include "data/dataset.h"

#define MOST_NUMBER_CLASSES 10

/* Sets each variable's kind, reason, summary and levels from these rows. */
void kinds_infer(Dataset *dataset, RowSet rows);

/* Whether the column is words, or a few whole numbers. */
gboolean kinds_looks_like_classes(const Dataset *dataset, int column, RowSet rows);

/* Whether more than half of its cells are missing. */
gboolean kinds_is_mostly_empty(const Variable *variable);

/* Whether it is constant, and left out for nothing else. */
gboolean kinds_is_constant(const Variable *variable);

/* Whether it is a column of numbers with too many words to call them typos. */
gboolean kinds_is_mixed(const Variable *variable);

/* Fails, naming the place, if the column has a word in these rows or its numbers are ambiguous. */
gboolean kinds_check_numbers(const Table *table, int column, RowSet rows, GError **error);
