#include "data/formats/reading.h"

#include "base/error.h"
#include "data/limits.h"
#include "data/names.h"

#include <float.h>

#define BATCH_CELLS 200000

Reading reading_start(const ReadRequest *request, Input *input, Table *table)
{
    const char *list = request->options->missing;
    const Reading reading = {request, input, table,
                             .missing_words = g_strsplit(list ? list : USUAL_MISSING, ",", -1),
                             .missing_numbers = g_array_new(FALSE, FALSE, sizeof(double))};
    for (char **word = reading.missing_words; *word; word++) {
        double value;
        if (number_parse_plain(span_of(g_strstrip(*word)), &value))
            g_array_append_val(reading.missing_numbers, value);
    }
    return reading;
}

void reading_clear(Reading *reading)
{
    g_strfreev(reading->missing_words);
    g_array_unref(reading->missing_numbers);
}

gboolean reading_flush(Reading *reading, GError **error)
{
    const ReadRequest *request = reading->request;
    if (!request->take || reading->table->rows == 0)
        return TRUE;
    if (!request->take(reading->table, request->context, error))
        return FALSE;
    reading->rows_taken += reading->table->rows;
    if (reading->input)
        reading->input->total = 0; /* a stream may be of any length */
    table_clear(reading->table);
    return TRUE;
}

static gboolean needs_double_precision(const Table *table)
{
    for (int c = 0; c < table->width; c++)
        if (table->columns[c].precision == PRECISION_DOUBLE)
            return TRUE;
    return FALSE;
}

static void keep_codes(Column *column)
{
    column->holds_codes = TRUE;
    column->precision = PRECISION_DOUBLE;
}

/* The columns are matched properly later. Here a wrong match only costs time. */
static void follow_training_file(Table *table, const Table *like)
{
    const Precision same = needs_double_precision(like) ? PRECISION_DOUBLE : PRECISION_SINGLE;
    g_autoptr(NameIndex) names = name_index_new(like);
    for (int c = 0; c < table->width; c++) {
        const int match = table->named && like->named
                              ? name_index_find(names, table->columns[c].name)
                          : table->width == like->width ? c
                                                        : -1;
        table->columns[c].precision = same;
        if (match >= 0 && like->columns[match].holds_codes)
            keep_codes(&table->columns[c]);
    }
}

static void keep_amounts(Column *column)
{
    column->holds_codes = FALSE;
}

/* A faulty list is passed over here, and reported when its option is obeyed. */
static void for_columns(Table *table, const char *list, void (*apply)(Column *column))
{
    g_autoptr(GArray) columns = names_select(table, "", list, NULL);
    for (guint i = 0; columns && i < columns->len; i++)
        apply(&table->columns[column_at(columns, i)]);
}

void reading_begin_rows(Reading *reading)
{
    Table *table = reading->table;
    const ReadRequest *request = reading->request;
    names_complete(table);
    for_columns(table, request->keep, column_keep_texts);
    if (request->like) {
        follow_training_file(table, request->like);
        return;
    }
    for_columns(table, options_group_column(request->options), keep_codes);
    for_columns(table, request->options->inputs, keep_amounts);
    for_columns(table, request->options->categorical, keep_codes);
    if (request->code_column && *request->code_column < table->width)
        keep_codes(&table->columns[*request->code_column]);
}

gboolean reading_check_claim(const Reading *reading, guint64 rows, GError **error)
{
    const gboolean too_long = rows > MAX_ROWS;
    if (reading->request->take || (!too_long && rows * (guint64)reading->table->width <= MAX_CELLS))
        return TRUE;
    return fail_with(error, "%s says that it has %s rows of %s columns, but the limit is %s %s",
                     reading->input->name, number_grouped((gint64)rows).text,
                     number_grouped(reading->table->width).text,
                     number_grouped(too_long ? MAX_ROWS : MAX_CELLS).text,
                     too_long ? "rows" : "cells");
}

gboolean reading_flush_if_full(Reading *reading, GError **error)
{
    const Table *table = reading->table;
    reading->input->rows = reading->rows_taken + table->rows;
    return table->rows * (size_t)table->width < BATCH_CELLS || reading_flush(reading, error);
}

gboolean reading_is_missing(const Reading *reading, Span cell)
{
    if (span_is_empty(cell))
        return TRUE;
    for (char **word = reading->missing_words; *word; word++)
        if ((**word | ' ') == (*cell.start | ' ') && span_is(cell, *word))
            return TRUE;
    return FALSE;
}

void reading_put_number(const Reading *reading, Table *table, int column, double value)
{
    for (guint i = 0; i < reading->missing_numbers->len; i++)
        if (value == g_array_index(reading->missing_numbers, double, i)) {
            table_row(table, table->rows)[column] = cell_of_word(WORD_MISSING);
            return;
        }
    table_set_number(table, table->rows, column, value);
}

gboolean reading_check_text(Span text, GError **error)
{
    if (span_length(text) > MAX_FIELD_BYTES)
        return fail_with(error, "a field is longer than %s bytes, which is the limit",
                         number_grouped(MAX_FIELD_BYTES).text);
    return g_utf8_validate_len(text.start, span_length(text), NULL) ||
           fail_with(error,
                     "this is not UTF-8 text; name its encoding, as in --encoding windows-1252 "
                     "for a spreadsheet saved in Western Europe or America");
}

gboolean reading_put_word(Table *table, int column, Span word, size_t line, GError **error)
{
    if (!reading_check_text(word, error))
        return FALSE;
    char brief[128];
    const size_t length = span_length(word);
    g_autofree char *lengthy = length < sizeof brief ? NULL : g_malloc(length + 1);
    char *text = lengthy ? lengthy : brief;
    memcpy(text, word.start, length);
    text[length] = '\0';
    table_row(table, table->rows)[column] = column_intern(&table->columns[column], text, line);
    return TRUE;
}

/* Whether the number has too many digits for a float, or zeros that it would lose, as 007 and 1.10
 * do. */
static gboolean needs_its_spelling(Span text)
{
    const gboolean has_point = memchr(text.start, '.', span_length(text)) != NULL;
    return number_count_digits(text) > FLT_DIG + 1 ||
           (has_point ? text.end[-1] == '0' : *text.start == '0' && span_length(text) > 1);
}

void reading_put_numeral(const Reading *reading, Table *table, int column, Span text, double value)
{
    reading_put_number(reading, table, column, value);
    if (table->columns[column].holds_codes && needs_its_spelling(text) &&
        cell_is_number(table_row(table, table->rows)[column]))
        reading_put_word(table, column, text, 0, NULL);
}

gboolean reading_put(const Reading *reading, Table *table, int column, Span cell, size_t line,
                     GError **error)
{
    const NumberFormat *format = &table->columns[column].number_format;
    const gboolean is_plain = !format->decimal_comma && !number_has_unit(format);
    table_set_text(table, table->rows, column, cell);
    double value;
    if (reading_is_missing(reading, cell))
        table_row(table, table->rows)[column] = cell_of_word(WORD_MISSING);
    else if (is_plain && number_parse_plain(cell, &value))
        reading_put_numeral(reading, table, column, cell, value);
    else if (number_parse(cell, format, &value))
        reading_put_number(reading, table, column, value);
    else
        return reading_put_word(table, column, cell, line, error);
    return TRUE;
}
