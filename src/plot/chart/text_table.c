#include "plot/chart/text_table.h"

#include "base/counted.h"
#include "base/text.h"

#define CELL_WIDTH_LIMIT 48

static void column_clear(void *column)
{
    g_free(((SheetColumn *)column)->title);
}

TextTable *text_table_new(void)
{
    TextTable *sheet = counted_new(sizeof(TextTable));
    sheet->columns = g_array_new(FALSE, FALSE, sizeof(SheetColumn));
    g_array_set_clear_func(sheet->columns, column_clear);
    sheet->cells = g_ptr_array_new_with_free_func(g_free);
    sheet->pens = g_array_new(FALSE, FALSE, sizeof(Pen));
    return sheet;
}

TextTable *text_table_ref(const TextTable *sheet)
{
    return counted_ref(sheet);
}

static void text_table_clear(void *data)
{
    TextTable *sheet = data;
    g_array_unref(sheet->columns);
    g_ptr_array_unref(sheet->cells);
    g_array_unref(sheet->pens);
}

void text_table_unref(TextTable *sheet)
{
    counted_unref(sheet, text_table_clear);
}

void text_table_add_column(TextTable *sheet, const char *title, unsigned flags)
{
    SheetColumn column = {.title = text_fit(title, CELL_WIDTH_LIMIT), .flags = flags};
    column.width = text_width(column.title);
    g_array_append_val(sheet->columns, column);
}

void text_table_add_row(TextTable *sheet, Pen pen)
{
    g_array_append_val(sheet->pens, pen);
}

void text_table_add_cell(TextTable *sheet, const char *text)
{
    SheetColumn *column =
        &g_array_index(sheet->columns, SheetColumn, sheet->cells->len % sheet->columns->len);
    char *cell = text_fit(text, CELL_WIDTH_LIMIT);
    column->width = MAX(column->width, text_width(cell));
    g_ptr_array_add(sheet->cells, cell);
}

int text_table_rows(const TextTable *sheet)
{
    return (int)sheet->pens->len;
}

const SheetColumn *text_table_column(const TextTable *sheet, int column)
{
    return &g_array_index(sheet->columns, SheetColumn, column);
}

const char *text_table_cell(const TextTable *sheet, int row, int column)
{
    return g_ptr_array_index(sheet->cells, row * sheet->columns->len + column);
}

void text_table_append(GString *out, const TextTable *sheet, int rows)
{
    for (int row = -1; row < MIN(rows, text_table_rows(sheet)); row++) {
        g_autoptr(GString) line = g_string_new(NULL);
        for (int i = 0; i < (int)sheet->columns->len; i++) {
            const SheetColumn *column = text_table_column(sheet, i);
            text_append_column(line, row < 0 ? column->title : text_table_cell(sheet, row, i),
                               column->flags & SHEET_RIGHT ? -column->width : column->width);
            g_string_append_printf(line, "%*s", SHEET_GAP, "");
        }
        g_string_append_printf(out, "%s\n", g_strchomp(line->str));
    }
}
