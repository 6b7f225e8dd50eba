/* The levels of a categorical column are its different values. The classes are levels too.
 *
 * People spell one value in several ways, so Yes, yes, yes. and 'yes' are merged into one level,
 * and so are true, yes and 1. Symbols, such as a, Co and mW, keep their case. */
#pragma once

#include "data/table.h"

typedef struct {
    int count;
    GStrv names;          /* printable */
    gboolean has_missing; /* some cells were missing, which is level `count` */
    Merging merging;
    GHashTable *indices;
    gboolean are_truths; /* they only say yes or no */
} Levels;

/* The words of a column in these rows, each in its commonest spelling. They are sorted, as numbers
 * if they all are numbers. */
Levels *levels_of_column(const Table *table, int column, RowSet rows);

/* Takes the names, in their order. */
Levels *levels_new(GStrv names, gboolean has_missing, Merging merging);
void levels_free(Levels *levels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Levels, levels_free)

/* The level that a word stands for, or -1. */
int levels_find(const Levels *levels, const char *word);

/* For each of a column's word codes, its level, or -1. */
int *levels_of_codes(const Levels *levels, const Column *column);

/* Whether merging would make one level of two of the column's words. */
gboolean levels_would_merge(const Column *column);

/* The column's words that count as a level with another spelling, as in: "YES" as "yes".
 * NULL if there are none. */
char *levels_list_merged(const Levels *levels, const Column *column);

/* 1 for true, yes and 1, in any spelling; 0 for false, no and 0; otherwise -1. */
int truth_of_word(const char *word);
