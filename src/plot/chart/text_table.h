/* A table of results as plain text cells, which a report prints and ui/draw shows. It is a counted
 * reference, and text that comes from users needs no cleaning first. */
#pragma once

#include "plot/chart/chart.h"

#define SHEET_GAP 2 /* between columns */

typedef enum {
    SHEET_LEFT = 0,
    SHEET_RIGHT = 1 << 0,
    SHEET_OPTIONAL = 1 << 1, /* left out where the screen is narrow, last first */
} SheetFlags;

typedef struct {
    char *title;
    unsigned flags;
    int width; /* of the title or the widest cell */
} SheetColumn;

typedef struct {
    GArray *columns;  /* of SheetColumn */
    GPtrArray *cells; /* row by row */
    GArray *pens;     /* of Pen, for each row: the curve that it stands for, or its text's colour */
} TextTable;

TextTable *text_table_new(void);
TextTable *text_table_ref(const TextTable *sheet);
void text_table_unref(TextTable *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TextTable, text_table_unref)

/* Add every column, and then for each row the row itself and a cell for each column. */
void text_table_add_column(TextTable *sheet, const char *title, unsigned flags);
void text_table_add_row(TextTable *sheet, Pen pen);
void text_table_add_cell(TextTable *sheet, const char *text);

int text_table_rows(const TextTable *sheet);
const SheetColumn *text_table_column(const TextTable *sheet, int column);
const char *text_table_cell(const TextTable *sheet, int row, int column);

/* The titles and the first `rows` rows, aligned. */
void text_table_append(GString *out, const TextTable *sheet, int rows);
