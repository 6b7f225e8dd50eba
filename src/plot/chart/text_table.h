/* A TextTable holds results as cells of plain text, which a report prints and ui/draw shows. It
 * is reference-counted. Text that comes from users needs no cleaning first. */
#pragma once

#include "plot/chart/chart.h"

#define TEXT_TABLE_GAP 2 /* between columns */

typedef enum {
    TEXT_LEFT = 0,
    TEXT_RIGHT = 1 << 0,
    TEXT_OPTIONAL = 1 << 1, /* left out where the screen is narrow, last first */
} TextColumnFlags;

typedef struct {
    char *title;
    unsigned flags;
    int width; /* of the title or the widest cell */
} TextColumn;

typedef struct {
    GArray *columns;  /* of TextColumn */
    GPtrArray *cells; /* row by row */
    GArray *pens;     /* of Pen, for each row: the curve that it stands for, or its text's colour */
} TextTable;

TextTable *text_table_new(void);
TextTable *text_table_ref(const TextTable *table);
void text_table_unref(TextTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TextTable, text_table_unref)

/* Add every column, and then for each row the row itself and a cell for each column. */
void text_table_add_column(TextTable *table, const char *title, unsigned flags);
void text_table_add_row(TextTable *table, Pen pen);
void text_table_add_cell(TextTable *table, const char *text);

int text_table_rows(const TextTable *table);
const TextColumn *text_table_column(const TextTable *table, int column);
const char *text_table_cell(const TextTable *table, int row, int column);

/* The titles and the first `rows` rows, aligned. */
void text_table_append(GString *out, const TextTable *table, int rows);
