#include "data/table.h"

#include "base/error.h"
#include "data/limits.h"

#include <float.h>
#include <stdio.h>

#define MAX_WORDS (5 * MAX_CATEGORIES)
#define MAX_CODES 4000000 /* words in a column of codes; the bits of a NaN allow no more */
#define MOST_SKIP_NOTES 1000
#define CLOSE_TOGETHER 1e-3 /* a column's range, as a share of its size */

Table *table_new(const char *path)
{
    Table *table = g_new0(Table, 1);
    table->path = text_printable(path);
    table->notes = g_ptr_array_new_with_free_func(g_free);
    return table;
}

static void forget_cells(Column *column)
{
    g_clear_pointer(&column->codes, g_hash_table_unref);
    g_clear_pointer(&column->words, g_array_unref);
    g_clear_pointer(&column->residuals, g_free);
    if (column->texts)
        g_ptr_array_set_size(column->texts, 0);
    column->low = INFINITY;
    column->high = -INFINITY;
}

static void clear_column(Column *column)
{
    forget_cells(column);
    g_clear_pointer(&column->texts, g_ptr_array_unref);
    g_free(column->name);
    g_free(column->ambiguity_error);
}

void table_free(Table *table)
{
    if (!table)
        return;
    for (int c = 0; c < table->width; c++)
        clear_column(&table->columns[c]);
    g_ptr_array_unref(table->notes);
    g_clear_pointer(&table->weights, g_array_unref);
    g_free(table->columns);
    g_free(table->cells);
    g_free(table->path);
    g_free(table->source);
    g_free(table->missing);
    g_free(table);
}

void table_clear(Table *table)
{
    for (int c = 0; c < table->width; c++)
        forget_cells(&table->columns[c]);
    g_clear_pointer(&table->weights, g_array_unref);
    table->rows = 0;
}

void table_empty_row(Table *table, size_t row)
{
    for (int c = 0; c < table->width; c++)
        table_row(table, row)[c] = cell_of_word(WORD_MISSING);
}

void table_note(Table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_insert(table->notes, (int)(table->notes->len - table->skip_notes),
                       g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void table_note_skipped(Table *table, size_t line, const char *what, Span text)
{
    if (table->skip_notes > MOST_SKIP_NOTES)
        return;
    g_ptr_array_add(table->notes, table->skip_notes++ < MOST_SKIP_NOTES
                                      ? g_strdup_printf("Skipped line %zu, %s: %s", line, what,
                                                        span_excerpt(span_trim(text)).text)
                                      : g_strdup("Skipped more lines, which are not listed"));
}

void table_copy_notes(Table *table, const Table *other, const char *name)
{
    for (guint i = 0; i < other->notes->len; i++) {
        const char *note = other->notes->pdata[i];
        if (i < other->notes->len - other->skip_notes)
            table_note(table, "%s: %s", name, note);
        else
            g_ptr_array_add(table->notes, g_strdup_printf("%s: %s", name, note));
    }
    table->skip_notes += other->skip_notes;
}

static gboolean out_of_memory(const Table *table, GError **error)
{
    return fail_with(error,
                     "%s: not enough memory for more than %s rows; use fewer rows or columns",
                     table->path, number_grouped((gint64)table->rows).text);
}

static gboolean allocate(Table *table, size_t capacity, size_t width, GError **error)
{
    Cell *cells = g_try_renew(Cell, table->cells, MAX(capacity * width, 1));
    if (!cells)
        return out_of_memory(table, error);
    table->cells = cells;
    for (int c = 0; c < table->width && capacity > table->capacity; c++) {
        Column *column = &table->columns[c];
        if (!column->residuals)
            continue;
        double *residuals = g_try_renew(double, column->residuals, capacity);
        if (!residuals)
            return out_of_memory(table, error);
        memset(residuals + table->capacity, 0, (capacity - table->capacity) * sizeof *residuals);
        column->residuals = residuals;
    }
    table->capacity = capacity;
    return TRUE;
}

gboolean table_reserve(Table *table, size_t more, GError **error)
{
    const size_t wanted = table->rows + more, width = MAX(table->width, 1);
    if (wanted <= table->capacity)
        return TRUE;
    if (wanted > MAX_ROWS)
        return fail_limit(error, table->path, MAX_ROWS, "rows");
    if (wanted * width > MAX_CELLS)
        return fail_limit(error, table->path, MAX_CELLS, "cells");
    const size_t most = MIN(MAX_ROWS, MAX_CELLS / width);
    return allocate(table, CLAMP(table->capacity * 5 / 4 + 16, wanted, most), width, error);
}

gboolean table_set_width(Table *table, size_t width, GError **error)
{
    const size_t old = (size_t)table->width;
    if (width > MAX_COLUMNS)
        return fail_limit(error, table->path, MAX_COLUMNS, "columns");
    if (table->rows * width > MAX_CELLS)
        return fail_limit(error, table->path, MAX_CELLS, "cells");
    if (width > old && !allocate(table, table->rows, width, error))
        return FALSE;
    for (size_t i = 0; i < table->rows && width != old; i++) {
        const size_t row = width > old ? table->rows - 1 - i : i;
        Cell *cells = table->cells + row * width;
        memmove(cells, table->cells + row * old, MIN(old, width) * sizeof(Cell));
        if (width > old)
            memset(cells + old, 0, (width - old) * sizeof(Cell));
    }
    for (size_t c = width; c < old; c++)
        clear_column(&table->columns[c]);
    table->columns = g_renew(Column, table->columns, width);
    for (size_t c = old; c < width; c++)
        table->columns[c] = (Column){.low = INFINITY, .high = -INFINITY};
    table->width = (int)width;
    return TRUE;
}

void table_remove_column(Table *table, int column)
{
    const size_t after = (size_t)(table->width - column - 1);
    for (size_t row = 0; row < table->rows; row++) {
        Cell *cell = table_row(table, row) + column;
        memmove(cell, cell + 1, after * sizeof *cell);
    }
    const Column removed = table->columns[column];
    memmove(&table->columns[column], &table->columns[column + 1], after * sizeof removed);
    table->columns[table->width - 1] = removed;
    table_set_width(table, (size_t)table->width - 1, NULL);
}

static void use_single_precision(Column *column)
{
    column->precision = PRECISION_SINGLE;
    g_clear_pointer(&column->residuals, g_free);
}

static void widen_range(Column *column, double low, double high)
{
    column->low = MIN(column->low, low);
    column->high = MAX(column->high, high);
    if (column->precision == PRECISION_WHILE_CLOSE &&
        column->high - column->low > CLOSE_TOGETHER * MAX(column->high, -column->low))
        use_single_precision(column);
}

static void store_residual(Table *table, size_t row, Column *column, double residual)
{
    if (!column->residuals && residual != 0 && column->precision != PRECISION_SINGLE)
        column->residuals = g_new0(double, table->capacity);
    if (column->residuals)
        column->residuals[row] = residual;
}

void table_keep_residual(Table *table, size_t row, int column, double value)
{
    widen_range(&table->columns[column], value, value);
    store_residual(table, row, &table->columns[column], value - (float)value);
}

void column_keep_texts(Column *column)
{
    if (!column->texts)
        column->texts = g_ptr_array_new_with_free_func(g_free);
}

void table_set_text(Table *table, size_t row, int column, Span text)
{
    GPtrArray *texts = table->columns[column].texts;
    if (!texts)
        return;
    g_ptr_array_set_size(texts, (int)row);
    g_ptr_array_add(texts, span_copy(text));
}

void table_cell_text(const Table *table, size_t row, int column, GString *out)
{
    const Column *from = &table->columns[column];
    const Cell cell = table_row(table, row)[column];
    if (from->texts && row < from->texts->len && from->texts->pdata[row])
        g_string_append(out, from->texts->pdata[row]);
    else if (cell_is_number(cell))
        g_string_append(out, column_number_text(from, table_number(table, row, column)).text);
    else if (table_word(table, row, column))
        g_string_append(out, table_word(table, row, column));
}

void table_set_weight(Table *table, size_t row, float weight)
{
    if (!table->weights)
        table->weights = g_array_new(FALSE, FALSE, sizeof(float));
    for (const float one = 1; table->weights->len <= row;)
        g_array_append_val(table->weights, one);
    g_array_index(table->weights, float, row) = weight;
}

float table_weight(const Table *table, size_t row)
{
    return table->weights && row < table->weights->len ? g_array_index(table->weights, float, row)
                                                       : 1;
}

static void clear_word(void *word)
{
    g_free(((Word *)word)->text);
}

static gboolean has_all_its_words(const Column *column)
{
    return column_code_count(column) - WORD_FIRST >= (column->holds_codes ? MAX_CODES : MAX_WORDS);
}

Cell column_intern(Column *column, const char *text, size_t line)
{
    if (!column->words) {
        column->words = g_array_new(FALSE, FALSE, sizeof(Word));
        g_array_set_clear_func(column->words, clear_word);
        column->codes = g_hash_table_new(g_str_hash, g_str_equal);
    }
    uint32_t code = GPOINTER_TO_UINT(g_hash_table_lookup(column->codes, text));
    if (code)
        return cell_of_word(code);
    if (has_all_its_words(column))
        return cell_of_word(WORD_UNLISTED);
    const Word word = {g_strdup(text), line};
    code = column_code_count(column);
    g_array_append_val(column->words, word);
    g_hash_table_insert(column->codes, word.text, GUINT_TO_POINTER(code));
    return cell_of_word(code);
}

uint32_t column_code_count(const Column *column)
{
    return WORD_FIRST + (column->words ? column->words->len : 0);
}

const Word *column_word(const Column *column, uint32_t code)
{
    return &g_array_index(column->words, Word, code - WORD_FIRST);
}

const char *table_word(const Table *table, size_t row, int column)
{
    const Cell cell = table_row(table, row)[column];
    return cell_is_number(cell) || cell_word(cell) < WORD_FIRST
               ? NULL
               : column_word(&table->columns[column], cell_word(cell))->text;
}

static void append_words(Table *table, int c, const Column *from, size_t count, size_t first_line)
{
    g_autofree Cell *cells = g_new(Cell, column_code_count(from));
    for (uint32_t code = 0; code < column_code_count(from); code++) {
        cells[code] = cell_of_word(code);
        if (code >= WORD_FIRST) {
            const Word *word = column_word(from, code);
            cells[code] = column_intern(&table->columns[c], word->text, first_line + word->line);
        }
    }
    for (size_t row = table->rows; row < table->rows + count; row++) {
        Cell *cell = table_row(table, row) + c;
        if (!cell_is_number(*cell))
            *cell = cells[cell_word(*cell)];
    }
}

static void append_residuals(Table *table, Column *column, const Column *from, size_t count)
{
    if (column->precision == PRECISION_WHILE_CLOSE && from->precision == PRECISION_SINGLE)
        use_single_precision(column);
    widen_range(column, from->low, from->high);
    if (column->precision == PRECISION_SINGLE || !(from->residuals || column->residuals))
        return;
    for (size_t row = 0; row < count; row++)
        store_residual(table, table->rows + row, column,
                       from->residuals ? from->residuals[row] : 0);
}

gboolean table_append(Table *table, const Table *other, const int *sources, size_t first_line,
                      GError **error)
{
    if (other->rows == 0)
        return TRUE;
    if (!table_reserve(table, other->rows, error))
        return FALSE;
    if (!sources)
        memcpy(table_row(table, table->rows), other->cells,
               other->rows * (size_t)table->width * sizeof(Cell));
    for (size_t row = 0; sources && row < other->rows; row++) {
        const Cell *from = table_row(other, row);
        Cell *to = table_row(table, table->rows + row);
        for (int c = 0; c < table->width; c++)
            to[c] = sources[c] < 0 ? cell_of_word(WORD_MISSING) : from[sources[c]];
    }
    for (int c = 0; c < table->width; c++) {
        if (sources && sources[c] < 0)
            continue;
        const Column *from = &other->columns[sources ? sources[c] : c];
        for (guint row = 0; table->columns[c].texts && from->texts && row < from->texts->len; row++)
            if (from->texts->pdata[row])
                table_set_text(table, table->rows + row, c, span_of(from->texts->pdata[row]));
        if (from->words)
            append_words(table, c, from, other->rows, first_line);
        append_residuals(table, &table->columns[c], from, other->rows);
    }
    for (size_t row = 0; other->weights && row < other->weights->len; row++)
        table_set_weight(table, table->rows + row, table_weight(other, row));
    table->rows += other->rows;
    return TRUE;
}

NumberText column_number_text(const Column *column, double value)
{
    value += 0; /* minus zero is zero */
    NumberText number;
    if (column->residuals) {
        snprintf(number.text, sizeof number.text, "%.*g", DBL_DIG, value);
        return value == rint(value) ? number_exact(value) : number;
    }
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if ((float)g_ascii_strtod(number.text, NULL) == (float)value)
            break;
    }
    return strchr(number.text, 'e') ? number_exact(g_ascii_strtod(number.text, NULL)) : number;
}

void table_spell_numbers(Table *table, int column)
{
    struct {
        double value;
        Cell cell;
    } recent[1024] = {0};
    Column *spelled = &table->columns[column];
    for (size_t row = 0; row < table->rows; row++) {
        Cell *cell = table_row(table, row) + column;
        if (!cell_is_number(*cell))
            continue;
        const double value = table_number(table, row, column);
        const uint32_t slot = cell->bits * 2654435761U >> 22; /* a hash of ten bits */
        if (!recent[slot].cell.bits || recent[slot].value != value) {
            recent[slot].value = value;
            recent[slot].cell =
                has_all_its_words(spelled)
                    ? cell_of_word(WORD_UNLISTED)
                    : column_intern(spelled, column_number_text(spelled, value).text, 0);
        }
        *cell = recent[slot].cell;
    }
}
