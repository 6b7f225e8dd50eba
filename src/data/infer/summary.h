/* This computes statistics of the columns of a table, over some of its rows. */
#pragma once

#include "data/table.h"

typedef struct {
    size_t numbers, words, missing;
    double mean, variance, min, max; /* of the numbers; all 0 if there are none */
} Summary;

/* One for each column. The result is the same for any number of threads. */
Summary *summarize(const Table *table, RowSet rows);

/* The same for one column, over its numbers from `low` to `high`. */
Summary summarize_between(const Table *table, int column, RowSet rows, double low, double high);

/* Makes `total` the summary of its own cells and those of `part`. */
void summary_merge(Summary *total, const Summary *part);

/* The same for one more number. */
void summary_add(Summary *total, double value);

/* How many different numbers a column has; counting stops at `enough`. */
size_t count_different_numbers(const Table *table, int column, RowSet rows, size_t enough);

gboolean has_only_whole_numbers(const Table *table, int column, RowSet rows);

/* Up to `most` of the rows, evenly spaced. The caller frees the list. */
RowSet rows_spaced_evenly(RowSet rows, size_t most);

/* Copies the numbers of a column to `values`, which has room for all the rows, and counts them. */
size_t copy_numbers(const Table *table, int column, RowSet rows, double *values);

/* The value that this share of the values lie below. It reorders them. There must be some. */
double quantile(double *values, size_t count, double share);

/* How often each word code occurs. */
size_t *count_words(const Table *table, int column, RowSet rows);
