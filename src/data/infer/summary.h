/* This computes statistics of the columns of a table, over some of its rows. */
#pragma once

#include "data/table.h"

typedef struct {
    size_t numbers, words, missing;
    double mean, variance, min, max; /* of the numbers; all 0 if there are none */
} Summary;

/* One for each column. The result is the same for any number of threads. */
Summary *summarize(const Table *table, RowSet rows);

/* Makes `total` the summary of its own cells and those of `part`. */
void summary_merge(Summary *total, const Summary *part);

/* How many different numbers a column has; counting stops at `enough`. */
size_t count_different_numbers(const Table *table, int column, RowSet rows, size_t enough);

gboolean has_only_whole_numbers(const Table *table, int column, RowSet rows);

/* How often each word code occurs. */
size_t *count_words(const Table *table, int column, RowSet rows);
