/* A row counts as totals only if its numbers really add up, so that no row of data is lost. */
#include "data/formats/csv/footer.h"

#define ROUNDING 2e-3 /* cells are often shown with fewer digits than were added up */

#define SUBTOTAL_WORDS "total|^sum(s|a|ma|men|mary)?\\b|summe\\b|gesamt|razem" /* not Summer */
#define TOTAL_WORDS SUBTOTAL_WORDS "|^sum"
#define MEAN_WORDS "average|^avg|^mean\\b|mittel|moyenne|promedio"
#define STATISTIC_WORDS TOTAL_WORDS "|" MEAN_WORDS "|^(min|max|median|count|std|sd\\b|standard)"
#define REMARK_WORDS                                                                               \
    "^\\W*((sources?|notes?)\\s*:|(printed|generated|exported|created|downloaded)\\b.*\\d|end of " \
    "|copyright|\\d+ (rows|records))"

static gboolean matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

gboolean footer_is_page_number(Span cell)
{
    return matches("^page:? \\d+( ?(of|/) ?\\d+)?$", span_excerpt(cell).text);
}

/* Whether the row has one of these words, in a cell that is like none above it. */
static gboolean is_labelled(const Table *table, size_t row, const char *words)
{
    for (int c = 0; c < table->width; c++) {
        const char *word = table_word(table, row, c);
        if (!word)
            continue;
        size_t first = 0;
        while (table_row(table, first)[c].bits != table_row(table, row)[c].bits)
            first++;
        if (first == row && matches(words, word))
            return TRUE;
    }
    return FALSE;
}

/* Whether a cell is the sum or the mean of those above it. `terms` counts those that are not 0. */
static gboolean adds_up(const Table *table, size_t last, int column, gboolean as_mean,
                        size_t *terms)
{
    double sum = 0, squares = 0, count = 0;
    *terms = 0;
    for (size_t row = 0; row < last; row++) {
        const double value = table_number(table, row, column);
        if (isnan(value))
            continue;
        sum += value;
        squares += value * value;
        count++;
        *terms += value != 0;
    }
    const double total = table_number(table, last, column) * (as_mean ? count : 1);
    return fabs(sum - total) <= (as_mean ? 5 : 1) * ROUNDING * MAX(fabs(total), sqrt(squares));
}

/* With a word such as "total", one column that adds up is enough. Without it, all must. */
static gboolean is_summary(const Table *table, size_t row)
{
    const gboolean as_mean = is_labelled(table, row, MEAN_WORDS);
    const gboolean labelled = as_mean || is_labelled(table, row, TOTAL_WORDS);
    int sums = 0;
    for (int c = 0; c < table->width; c++) {
        size_t terms;
        if (!cell_is_number(table_row(table, row)[c]))
            continue;
        if (adds_up(table, row, c, as_mean, &terms))
            sums += labelled ? terms >= 2 : terms >= 5 && table_number(table, row, c) != 0;
        else if (!labelled)
            return FALSE;
    }
    return sums >= (labelled ? 1 : 2);
}

static gboolean row_matches(const Table *table, size_t row, const GRegex *words)
{
    for (int c = 0; c < table->width; c++)
        if (table_word(table, row, c) && g_regex_match(words, table_word(table, row, c), 0, NULL))
            return TRUE;
    return FALSE;
}

/* The subtotals add up to the grand total, and so do the other rows. */
static gboolean has_subtotals(const Table *table, size_t last, int column,
                              const guint8 *is_subtotal)
{
    double sums[2] = {0, 0};
    for (size_t row = 0; row < last; row++)
        if (cell_is_number(table_row(table, row)[column]))
            sums[is_subtotal[row]] += table_number(table, row, column);
    const double total = table_number(table, last, column);
    return fmax(fabs(sums[0] - total), fabs(sums[1] - total)) < ROUNDING * fabs(total);
}

/* With subtotals, each number stands twice above the grand total. This is far quicker to check than
 * the words of every row. */
static gboolean may_have_subtotals(const Table *table, size_t last)
{
    for (int c = 0; c < table->width; c++) {
        double sum = 0;
        for (size_t row = 0; row < last; row++)
            if (cell_is_number(table_row(table, row)[c]))
                sum += table_number(table, row, c);
        const double total = table_number(table, last, c);
        if (fabs(sum / 2 - total) <= ROUNDING * fabs(total))
            return TRUE;
    }
    return FALSE;
}

/* An empty row has no target, and so is dropped later. */
static void empty_subtotals(Table *table, size_t last)
{
    g_autoptr(GRegex) total = g_regex_new(SUBTOTAL_WORDS, G_REGEX_CASELESS, 0, NULL);
    g_autofree guint8 *is_subtotal = g_new(guint8, last);
    size_t count = 0;
    for (size_t row = 0; row < last; row++)
        count += is_subtotal[row] = row_matches(table, row, total);
    gboolean found = FALSE;
    for (int c = 0; c < table->width && count >= 2 && !found; c++)
        found = has_subtotals(table, last, c, is_subtotal);
    if (!found)
        return;
    for (size_t row = 0; row < last; row++)
        if (is_subtotal[row])
            table_empty_row(table, row);
    table_note(table, "Dropped %zu rows of subtotals", count);
}

static int count_cells(const Table *table, size_t row, int *numbers)
{
    int filled = 0;
    *numbers = 0;
    for (int c = 0; c < table->width; c++) {
        filled += !cell_is_missing(table_row(table, row)[c]);
        *numbers += cell_is_number(table_row(table, row)[c]);
    }
    return filled;
}

static gboolean may_follow_totals(const Table *table, const LastLine *line)
{
    int numbers;
    return line->fields || count_cells(table, line->row, &numbers) * 2 <= table->width ||
           numbers == 0 || is_labelled(table, line->row, STATISTIC_WORDS);
}

/* Such as "Source: the census", which needs no totals above it to be known. */
static gboolean is_remark(const Table *table, const LastLine *line)
{
    int numbers;
    return (line->fields || (table->width > 1 && count_cells(table, line->row, &numbers) == 1)) &&
           matches(REMARK_WORDS, span_excerpt(line->text).text);
}

int footer_find(Table *table, const LastLine *lines, int count)
{
    int summary = -1;
    for (int i = count - 1; i > 0; i--) {
        if (!lines[i].fields && is_labelled(table, lines[i].row, TOTAL_WORDS) &&
            may_have_subtotals(table, lines[i].row))
            empty_subtotals(table, lines[i].row);
        if (!lines[i].fields && is_summary(table, lines[i].row))
            summary = i;
        else if (!may_follow_totals(table, &lines[i]))
            break;
    }
    int first = summary < 0 ? count : summary;
    while (first > 1 && is_remark(table, &lines[first - 1]))
        first--;
    for (int i = first; i < count; i++)
        table_note_skipped(table, lines[i].number, i == summary ? "totals" : "below the table",
                           lines[i].text);
    return first;
}
