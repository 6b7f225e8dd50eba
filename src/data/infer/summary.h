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

/* The same for one more number. */
void summary_add(Summary *total, double value);

/* How many different numbers a column has; counting stops at `enough`. */
size_t count_different_numbers(const Table *table, int column, RowSet rows, size_t enough);

gboolean has_only_whole_numbers(const Table *table, int column, RowSet rows);

/* The lowest number of a column; infinite if it has none. */
double lowest_number(const Table *table, int column, RowSet rows);

/* Up to `most` of a column's numbers, from evenly spaced rows. Of double. */
GArray *sample_numbers(const Table *table, int column, RowSet rows, size_t most);

/* The number that this share of a sorted sample lies below. The sample must not be empty. */
double sample_quantile(const GArray *sample, double share);

int compare_doubles(const void *a, const void *b);

/* How often each word code occurs. */
size_t *count_words(const Table *table, int column, RowSet rows);
