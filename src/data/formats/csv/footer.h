/* Below a spreadsheet's table people put totals, averages and remarks, which are not data. */
#pragma once

#include "data/table.h"

#define MOST_FOOTER_LINES 16

/* One of the last lines of a file. */
typedef struct {
    size_t number; /* in the file */
    Span text;
    size_t row; /* its row in the table or, if it has none, the next row */
    int fields; /* if it has too few fields to be a row, how many; otherwise 0 */
} LastLine;

/* Whether a line says no more than "Page 2" or "Page 2 of 7". */
gboolean footer_is_page_number(Span cell);

/* Notes the lines of the footer as skipped, and returns how many of the lines come before it. */
int footer_find(Table *table, const LastLine *lines, int count);
