/* This reads the training files of FANN. The first line counts the rows, inputs and outputs, and
 * all the numbers follow. */
#include "base/error.h"
#include "data/formats/format.h"
#include "data/limits.h"

#define LONG_SAMPLE 50000 /* numbers; with more, the file may go on past what has been read */

typedef struct {
    guint64 rows, inputs, outputs;
} FannHeader;

static gboolean parse_counts(Span line, FannHeader *counts)
{
    return span_to_count(span_next_word(&line), &counts->rows) &&
           span_to_count(span_next_word(&line), &counts->inputs) &&
           span_to_count(span_next_word(&line), &counts->outputs) &&
           span_is_empty(span_next_word(&line)) && counts->inputs > 0 && counts->outputs > 0;
}

static gboolean define_columns(Reading *reading, FannHeader counts, GError **error)
{
    Table *table = reading->table;
    if (!table_set_width(table, counts.inputs + counts.outputs, error))
        return FALSE;
    for (int c = 0, inputs = (int)counts.inputs; c < table->width; c++) {
        table->columns[c].role = c < inputs ? ROLE_INPUT : ROLE_TARGET;
        table->columns[c].name =
            c < inputs ? g_strdup_printf("x%d", c + 1) : g_strdup_printf("y%d", c - inputs + 1);
    }
    reading_begin_rows(reading);
    return reading_check_claim(reading, counts.rows, error);
}

static gboolean read_numbers(Reading *reading, Span line, int *column, GError **error)
{
    Table *table = reading->table;
    for (Span word; !span_is_empty(word = span_next_word(&line));) {
        if (*column == 0 &&
            !(reading_flush_if_full(reading, error) && table_reserve(table, 1, error)))
            return FALSE;
        double value;
        if (!number_parse_plain(word, &value))
            return input_fail(reading->input, reading->input->line, error,
                              "'%s' is not a number, and a FANN file holds nothing else",
                              span_excerpt(word).text);
        table_set_text(table, table->rows, *column, word);
        reading_put_numeral(reading, table, *column, word, value);
        *column = (*column + 1) % table->width;
        table->rows += *column == 0;
    }
    return TRUE;
}

static gboolean read_fann(Reading *reading, GError **error)
{
    Input *input = reading->input;
    Span line;
    FannHeader counts = {0};
    do
        if (!input_next_line(input, &line, error))
            return FALSE;
    while (!parse_counts(line, &counts));
    if (!define_columns(reading, counts, error))
        return FALSE;
    int column = 0;
    do
        if (!input_next_line(input, &line, error) || !read_numbers(reading, line, &column, error))
            return FALSE;
    while (line.start);
    const size_t rows = reading->rows_taken + reading->table->rows;
    return (rows == counts.rows && column == 0) ||
           fail_with(error,
                     "%s: the first line of this FANN file promises %s rows of %d numbers, "
                     "but it holds %s%s; correct that line, or add --separator space if it "
                     "is a row",
                     input->name, number_grouped((gint64)counts.rows).text, reading->table->width,
                     number_grouped((gint64)rows).text, column ? " and part of another" : "");
}

/* An ordinary table of three columns may also start with three whole numbers. Such a file is FANN
 * only if it holds as many numbers as its first line promises. If it is too long to count here, it
 * is FANN if later lines hold fractions. */
static gboolean recognize_fann(Span lines)
{
    FannHeader counts;
    lines = span_trim(lines);
    if (!parse_counts(span_next_line(&lines), &counts))
        return FALSE;
    guint64 total = 0, fractions = 0, threes = 0, others = 0;
    while (!span_is_empty(lines)) {
        Span line = span_next_line(&lines);
        guint64 count = 0;
        double value;
        for (Span word; !span_is_empty(word = span_next_word(&line)); count++) {
            if (!number_parse_plain(word, &value) && total == 0)
                return FALSE;
            fractions += memchr(word.start, '.', span_length(word)) != NULL;
        }
        total += count;
        threes += count == 3;
        others += count != 3 && count != 0;
    }
    const guint64 width = counts.inputs + counts.outputs;
    if (total == 0)
        return MAX(counts.rows, width) > MAX_COLUMNS;
    /* In a table, nearly every line has three numbers, as the first has. */
    if (others * 2 >= threes || counts.rows > MAX_ROWS)
        return others > 0 || width == 3 || width == 6;
    if (width != 3 && !(counts.inputs == 3 && counts.outputs == 3))
        return FALSE;
    return total / width == counts.rows ||
           (total > LONG_SAMPLE && total / width < counts.rows && fractions > 0);
}

const Format fann_format = {"FANN", FALSE, recognize_fann, read_fann};
