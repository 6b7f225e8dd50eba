/* This names the columns, finds them by name, and parses the lists of columns in options. */
#pragma once

#include "data/table.h"

#define UNNAMED_COLUMN "column "

/* Makes the names printable and unique. A column without one gets its number. */
void names_complete(Table *table);

/* Finds columns by their exact names or, failing that, in another letter case. */
typedef GHashTable NameIndex;
NameIndex *name_index_new(const Table *table);
int name_index_find(NameIndex *index, const char *name); /* -1 if there is none */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NameIndex, g_hash_table_unref)

/* The columns, as ints, in a list of names, numbers from 1 and ranges such as 5-7, each once and in
 * the list's order. A NULL list is empty. */
GArray *names_select(const Table *table, const char *option, const char *list, GError **error);

/* Each lists up to `most` names, as in "a, b, c and 4 more". NULL stands for all the columns. */
char *names_join(const char *const *names, int count, int most);
char *names_of_columns(const Table *table, const GArray *columns, int most);

/* A name without letter case, and in one Unicode form. */
char *fold_spelling(const char *text);

/* A printable copy in which each control character is written out, as in a\x01b, so that names
 * which differ only there stay different. */
char *escape_controls(const char *text);
