#include "plot/chart/text_table.h"

#include "base/counted.h"
#include "base/text.h"

#define CELL_WIDTH_LIMIT 48

static void column_clear(void *column)
{
    g_free(((TextColumn *)column)->title);
}

TextTable *text_table_new(void)
{
    TextTable *table = counted_new(sizeof(TextTable));
    table->columns = g_array_new(FALSE, FALSE, sizeof(TextColumn));
    g_array_set_clear_func(table->columns, column_clear);
    table->cells = g_ptr_array_new_with_free_func(g_free);
    table->pens = g_array_new(FALSE, FALSE, sizeof(Pen));
    return table;
}

TextTable *text_table_ref(const TextTable *table)
{
    return counted_ref(table);
}

static void text_table_clear(void *data)
{
    TextTable *table = data;
    g_array_unref(table->columns);
    g_ptr_array_unref(table->cells);
    g_array_unref(table->pens);
}

void text_table_unref(TextTable *table)
{
    counted_unref(table, text_table_clear);
}

void text_table_add_column(TextTable *table, const char *title, unsigned flags)
{
    TextColumn column = {.title = text_fit(title, CELL_WIDTH_LIMIT), .flags = flags};
    column.width = text_width(column.title);
    g_array_append_val(table->columns, column);
}

void text_table_add_row(TextTable *table, Pen pen)
{
    g_array_append_val(table->pens, pen);
}

void text_table_add_cell(TextTable *table, const char *text)
{
    TextColumn *column =
        &g_array_index(table->columns, TextColumn, table->cells->len % table->columns->len);
    char *cell = text_fit(text, CELL_WIDTH_LIMIT);
    column->width = MAX(column->width, text_width(cell));
    g_ptr_array_add(table->cells, cell);
}

int text_table_rows(const TextTable *table)
{
    return (int)table->pens->len;
}

const TextColumn *text_table_column(const TextTable *table, int column)
{
    return &g_array_index(table->columns, TextColumn, column);
}

const char *text_table_cell(const TextTable *table, int row, int column)
{
    return g_ptr_array_index(table->cells, row * table->columns->len + column);
}

void text_table_append(GString *out, const TextTable *table, int rows)
{
    for (int row = -1; row < MIN(rows, text_table_rows(table)); row++) {
        g_autoptr(GString) line = g_string_new(NULL);
        for (int i = 0; i < (int)table->columns->len; i++) {
            const TextColumn *column = text_table_column(table, i);
            text_append_column(line, row < 0 ? column->title : text_table_cell(table, row, i),
                               column->flags & TEXT_RIGHT ? -column->width : column->width);
            g_string_append_printf(line, "%*s", TEXT_TABLE_GAP, "");
        }
        g_string_append_printf(out, "%s\n", g_strchomp(line->str));
    }
}
