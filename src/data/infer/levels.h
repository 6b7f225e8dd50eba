/* The values of a category, or the classes. Spellings that differ only in letter case or Unicode
 * normal form are one value, except that single letters keep their case. */
#pragma once

#include "data/table.h"

typedef struct {
    int count;
    GStrv names;          /* printable */
    gboolean has_missing; /* some cells were missing, which is value `count` */
    GHashTable *indices;
} Levels;

/* The words of a column in these rows, each in its commonest spelling, sorted: as numbers if they
 * all are numbers. */
Levels *levels_of_column(const Table *table, int column, RowSet rows);

/* Takes the names, in their order. */
Levels *levels_new(GStrv names, gboolean has_missing);
void levels_free(Levels *levels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Levels, levels_free)

/* The value that a word stands for, or -1. */
int levels_find(const Levels *levels, const char *word);

/* For each of a column's word codes, its value here, or -1. */
int *levels_of_codes(const Levels *levels, const Column *column);

/* The form in which two spellings of a name are equal. */
char *fold_spelling(const char *text);
