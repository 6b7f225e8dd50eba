#include "data/formats/csv/totals.h"

#define ROUNDING 2e-3 /* cells are often shown with fewer digits than were added up */

static gboolean says_total(const Table *table, int column)
{
    const Cell cell = table_row(table, table->rows - 1)[column];
    if (cell_is_number(cell) || cell_word(cell) < WORD_FIRST)
        return FALSE;
    for (size_t row = 0; row + 1 < table->rows; row++)
        if (table_row(table, row)[column].bits == cell.bits)
            return FALSE;
    return g_regex_match_simple("total|^sum|gesamt|razem",
                                column_word(&table->columns[column], cell_word(cell))->text,
                                G_REGEX_CASELESS, 0);
}

/* `terms` is how many numbers other than zero were added. */
static gboolean adds_up(const Table *table, int column, size_t *terms)
{
    const double total = table_number(table, table->rows - 1, column);
    double sum = 0, squares = 0;
    *terms = 0;
    for (size_t row = 0; row + 1 < table->rows; row++) {
        const double value = table_number(table, row, column);
        if (isnan(value) || value == 0)
            continue;
        sum += value;
        squares += value * value;
        ++*terms;
    }
    return fabs(sum - total) <= ROUNDING * MAX(fabs(total), sqrt(squares));
}

gboolean ends_in_totals(const Table *table)
{
    if (table->rows < 3)
        return FALSE;
    gboolean labelled = FALSE;
    for (int c = 0; c < table->width; c++)
        labelled = labelled || says_total(table, c);
    int sums = 0;
    for (int c = 0; c < table->width; c++) {
        size_t terms;
        if (!cell_is_number(table_row(table, table->rows - 1)[c]))
            continue;
        if (adds_up(table, c, &terms))
            sums += terms >= (labelled ? 2 : 5) &&
                    (labelled || table_number(table, table->rows - 1, c) != 0);
        else if (!labelled)
            return FALSE;
    }
    return sums >= (labelled ? 1 : 2);
}
