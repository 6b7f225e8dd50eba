/* A sheet lists only the cells that are used, so its width is known only at its end. The rows are
 * therefore written to a temporary file as they come, and then copied to another with padding. */
#include "data/formats/xlsx/sheet.h"

#include "base/error.h"
#include "data/formats/xlsx/xml.h"
#include "data/limits.h"

#include <math.h>

#define SHEET_ROWS 1048576
#define SHEET_COLUMNS 16384
#define LAST_DAY 2957000 /* in the year 9995 */
#define DAY_SECONDS 86400

/* In the temporary file, this comes before the text of each row that has a cell. */
typedef struct {
    size_t number, fields, bytes;
} RowHeader;

typedef struct {
    const Workbook *workbook;
    char decimal_mark;
    FILE *file; /* NULL if the sheet is only looked at */

    RowHeader row;
    GString *line;
    size_t filled; /* cells of the row */
    size_t column; /* of the cell, from 1 */
    char type;     /* the first letter of its type, but T for a text that is not shared */
    gboolean is_date, is_formula;

    size_t first_column, last_column, rows, full_rows;
    guint64 bytes;
} SheetWalk;

static size_t column_of(const char *reference)
{
    size_t column = 0;
    for (; g_ascii_isalpha(*reference) && column <= SHEET_COLUMNS; reference++)
        column = column * 26 + (size_t)(g_ascii_toupper(*reference) - 'A' + 1);
    return column;
}

static gboolean start_cell(XmlWalk *walk, SheetWalk *sheet, const char **attributes)
{
    const size_t given = column_of(xml_attribute(attributes, "r"));
    const size_t column = given ? given : sheet->column + 1;
    if (column <= sheet->column || column > SHEET_COLUMNS)
        return xml_fail(walk, "its cells are out of order");
    const char *type = xml_attribute(attributes, "t");
    const guint64 style = xml_count(attributes, "s", 0);
    const GByteArray *dates = sheet->workbook->style_is_date;
    sheet->column = column;
    sheet->type = strcmp(type, "str") == 0 || *type == 'i' ? 'T' : *type ? *type : 'n';
    sheet->is_date = style < dates->len && dates->data[style];
    sheet->is_formula = FALSE;
    g_string_truncate(walk->text, 0);
    return TRUE;
}

static gboolean start_element(XmlWalk *walk, const char *name, const char **attributes)
{
    SheetWalk *sheet = walk->state;
    if (*name == 'c' && !name[1])
        return start_cell(walk, sheet, attributes);
    sheet->is_formula |= *name == 'f' && !name[1];
    if (*name != 'r' || strcmp(name, "row") != 0)
        return TRUE;
    const guint64 number = xml_count(attributes, "r", sheet->row.number + 1);
    if (number <= sheet->row.number || number > SHEET_ROWS)
        return xml_fail(walk, "its rows are out of order");
    sheet->row = (RowHeader){.number = number};
    sheet->column = sheet->filled = 0;
    g_string_truncate(sheet->line, 0);
    return TRUE;
}

/* Days are counted from the end of 1899, and Excel believes in a 29 February 1900. */
static void append_date(GString *line, double days, gboolean starts_in_1904)
{
    const gint64 seconds = llround(days * DAY_SECONDS), day = seconds / DAY_SECONDS;
    const int time = (int)(seconds % DAY_SECONDS);
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, 30, G_DATE_DECEMBER, 1899);
    g_date_add_days(&date, (guint)day + (starts_in_1904 ? 1462 : day < 61));
    if (day > 0)
        g_string_append_printf(line, "%04d-%02d-%02d%s", g_date_get_year(&date),
                               (int)g_date_get_month(&date), g_date_get_day(&date),
                               time ? " " : "");
    if (day == 0 || time)
        g_string_append_printf(line, "%02d:%02d:%02d", time / 3600, time / 60 % 60, time % 60);
}

static void append_quoted(GString *line, const char *text)
{
    if (!strpbrk(text, ",\"\r\n")) {
        g_string_append(line, text);
        return;
    }
    g_string_append_c(line, '"');
    for (; *text; text++)
        g_string_append_len(line, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    g_string_append_c(line, '"');
}

/* The file has 5.0999999999999996 where the spreadsheet shows 5.1. */
static void append_number(const SheetWalk *sheet, GString *text)
{
    const double days = sheet->is_date ? g_ascii_strtod(text->str, NULL) : -1;
    if (days >= 0 && days <= LAST_DAY) {
        append_date(sheet->line, days, sheet->workbook->starts_in_1904);
        return;
    }
    if (text->len > 16 && strchr(text->str, '.')) {
        char shown[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_assign(
            text, g_ascii_formatd(shown, sizeof shown, "%.15g", g_ascii_strtod(text->str, NULL)));
    }
    append_quoted(sheet->line,
                  sheet->decimal_mark == ',' ? g_strdelimit(text->str, ".", ',') : text->str);
}

static gboolean end_cell(XmlWalk *walk, SheetWalk *sheet)
{
    const GPtrArray *texts = sheet->workbook->texts;
    const char *text = sheet->type == 'T' ? xml_text(walk) : walk->text->str;
    guint64 index;
    if (sheet->type == 's' && *text) {
        if (!span_to_count(span_trim(span_of(text)), &index) || index >= texts->len)
            return xml_fail(walk, "the text of a cell is missing");
        text = texts->pdata[index];
    }
    /* A program that writes formulas leaves it to a spreadsheet to work them out. */
    if (!*text && sheet->is_formula && sheet->type != 'T')
        return !sheet->file || fail_with(&walk->error,
                                         "%s, row %zu: a formula has no stored value; open the "
                                         "workbook in a spreadsheet and save it again",
                                         walk->source, sheet->row.number);
    if (!*text || sheet->column <= sheet->row.fields)
        return TRUE;
    for (sheet->row.fields += !sheet->row.fields; sheet->row.fields < sheet->column;
         sheet->row.fields++)
        g_string_append_c(sheet->line, ',');
    if (sheet->type == 'n')
        append_number(sheet, walk->text);
    else
        append_quoted(sheet->line, sheet->type != 'b'             ? text
                                   : *text == '0' || *text == 'f' ? "FALSE"
                                                                  : "TRUE");
    sheet->first_column = MIN(sheet->first_column, sheet->column);
    sheet->last_column = MAX(sheet->last_column, sheet->column);
    sheet->filled++;
    return sheet->line->len <= MAX_LINE_BYTES ||
           fail_limit(&walk->error, walk->source, MAX_LINE_BYTES, "bytes in one row");
}

static gboolean end_row(XmlWalk *walk, SheetWalk *sheet)
{
    sheet->rows++;
    sheet->full_rows += sheet->filled > 1;
    sheet->filled = 0;
    if (!sheet->file)
        return sheet->full_rows < 2;
    sheet->row.bytes = sheet->line->len;
    sheet->bytes += sheet->line->len;
    if (sheet->row.number * (sheet->last_column - sheet->first_column + 1) > MAX_CELLS)
        return fail_limit(&walk->error, walk->source, MAX_CELLS, "cells");
    if (sheet->bytes > MAX_FILE_BYTES)
        return fail_limit(&walk->error, walk->source, MAX_FILE_BYTES, "bytes");
    fwrite(&sheet->row, sizeof sheet->row, 1, sheet->file);
    fwrite(sheet->line->str, 1, sheet->line->len, sheet->file);
    return TRUE;
}

static gboolean end_element(XmlWalk *walk, const char *name)
{
    SheetWalk *sheet = walk->state;
    if (*name == 'c' && !name[1])
        return end_cell(walk, sheet);
    return *name != 'r' || strcmp(name, "row") != 0 || sheet->filled == 0 || end_row(walk, sheet);
}

static gboolean walk_sheet(SheetWalk *walk, const WorkbookSheet *sheet, const char *name,
                           GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);
    walk->line = line;
    walk->first_column = SHEET_COLUMNS;
    return xml_walk(&(XmlWalk){start_element, end_element, .state = walk}, walk->workbook->archive,
                    sheet->path, name, error);
}

gboolean sheet_look_at(const Workbook *workbook, const WorkbookSheet *sheet, SheetContent *content,
                       GError **error)
{
    SheetWalk walk = {.workbook = workbook};
    const gboolean done = walk_sheet(&walk, sheet, workbook->archive->name, error);
    *content = walk.full_rows >= 2 ? SHEET_TABLE : walk.rows > 0 ? SHEET_NOTES : SHEET_EMPTY;
    return done;
}

/* Gives every line the same number of fields, and leaves out empty columns at the left. */
static gboolean copy_padded(const SheetWalk *sheet, FILE *out, GError **error)
{
    g_autofree char *commas = g_strnfill(SHEET_COLUMNS, ',');
    g_autoptr(GString) text = g_string_new(NULL);
    fseek(sheet->file, 0, SEEK_SET);
    RowHeader row;
    for (size_t line = 1; fread(&row, sizeof row, 1, sheet->file) == 1; line++) {
        for (; line < row.number; line++)
            fprintf(out, "%.*s\n", (int)(sheet->last_column - sheet->first_column), commas);
        if (fread(g_string_set_size(text, row.bytes)->str, 1, row.bytes, sheet->file) < row.bytes)
            break;
        fprintf(out, "%s%.*s\n", text->str + sheet->first_column - 1,
                (int)(sheet->last_column - row.fields), commas);
    }
    return ferror(sheet->file) ? fail_with(error, "cannot read a temporary file back")
                               : temporary_file_check(out, error);
}

static gboolean read_padded(void *file, void *bytes, size_t size, size_t *count, GError **error)
{
    *count = fread(bytes, 1, size, file);
    return !ferror((FILE *)file) || fail_with(error, "cannot read a temporary file back");
}

static void close_padded(void *file)
{
    fclose(file);
}

Source *sheet_open(const Workbook *workbook, const WorkbookSheet *sheet, const char *name,
                   char decimal_mark, GError **error)
{
    g_autoptr(TemporaryFile) rows = temporary_file_new(error);
    g_autoptr(TemporaryFile) padded = rows ? temporary_file_new(error) : NULL;
    SheetWalk walk = {workbook, decimal_mark, .file = rows};
    if (!padded || !walk_sheet(&walk, sheet, name, error) || !temporary_file_check(rows, error) ||
        !copy_padded(&walk, padded, error))
        return NULL;
    const guint64 size = (guint64)ftello(padded);
    fseek(padded, 0, SEEK_SET);
    return source_of_producer(name, size, read_padded, g_steal_pointer(&padded), close_padded);
}
