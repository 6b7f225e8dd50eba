/* 1,234 means different numbers in different countries. This file looks for cells that can be read
 * only one way, first in the column and then in the whole file. */
#include "data/formats/csv/number_format.h"

#include "base/error.h"
#include "data/formats/csv/fields.h"
#include "data/names.h"

/* A decimal mark. The two are bits, so that mark_of_file can gather them. */
typedef enum { MARK_UNKNOWN, MARK_POINT, MARK_COMMA } DecimalMark;

typedef struct {
    size_t cells;        /* that are not missing */
    NumberFormat unit;   /* the unit that won the vote, once that is over */
    NumberFormat leader; /* the unit that leads the vote */
    size_t lead;         /* by how much */

    size_t only[3]; /* by DecimalMark: cells that are numbers with that mark alone */
    size_t either;  /* cells such as 1,234 and 1.234, which are different numbers with each */
    size_t whole;   /* cells that are the same number with each */
    gboolean grouped[3], has_comma;
    size_t comma_line; /* the first cell of `either` that has a comma */
    char comma_text[32];
} NumberEvidence;

/* Boyer and Moore's vote: a unit that most cells have is the one left standing. */
static void vote_on_unit(NumberEvidence *evidence, Span cell, gboolean is_plain)
{
    NumberFormat unit = {0};
    if (!is_plain && !number_find_unit(cell, &unit))
        return;
    if (evidence->lead == 0)
        evidence->leader = unit;
    if (is_plain ? !number_has_unit(&evidence->leader)
                 : strcmp(unit.prefix, evidence->leader.prefix) == 0 &&
                       strcmp(unit.suffix, evidence->leader.suffix) == 0)
        evidence->lead++;
    else
        evidence->lead--;
}

static void examine_cell(NumberEvidence *evidence, Span cell, size_t line)
{
    double value;
    const gboolean is_plain = !number_has_unit(&evidence->unit) && number_parse_plain(cell, &value);
    if (!is_plain || value != 0)
        vote_on_unit(evidence, cell, is_plain);
    evidence->cells++;
    const char *dot = memchr(cell.start, '.', span_length(cell));
    if (is_plain && (!dot || cell.end - dot != 4)) {
        *(dot ? &evidence->only[MARK_POINT] : &evidence->whole) += 1;
        return;
    }
    NumberFormat format = evidence->unit;
    double as_point, as_comma;
    const gboolean point = number_parse(cell, &format, &as_point);
    format.decimal_comma = TRUE;
    const gboolean comma = number_parse(cell, &format, &as_comma);
    const gboolean has_comma = memchr(cell.start, ',', span_length(cell)) != NULL;
    evidence->has_comma |= has_comma;
    evidence->grouped[MARK_POINT] |= point && has_comma;
    evidence->grouped[MARK_COMMA] |= comma && memchr(cell.start, '.', span_length(cell));
    if (point != comma) {
        evidence->only[point ? MARK_POINT : MARK_COMMA]++;
    } else if (point && as_point == as_comma) {
        evidence->whole++;
    } else if (point) {
        evidence->either++;
        if (has_comma && !evidence->comma_line) {
            evidence->comma_line = line;
            memcpy(evidence->comma_text, cell.start,
                   MIN(span_length(cell), sizeof evidence->comma_text - 1));
        }
    }
}

static void scan_cells(const Reading *reading, char separator, NumberEvidence *evidence)
{
    g_autoptr(Splitter) splitter = splitter_new(separator);
    Span lines = input_whole_lines(reading->input), record;
    size_t line = reading->input->line + 1, taken;
    for (; !span_is_empty(lines) && (taken = record_take(&lines, separator, &record));
         line += taken) {
        const Fields fields = splitter_split(splitter, record);
        for (int c = 0; c < fields.used && fields_fit(fields, reading->table->width); c++)
            if (!reading_is_missing(reading, fields.cells[c]))
                examine_cell(&evidence[c], fields.cells[c], line);
    }
}

/* The first scan assumes no units. Few files have some, and only those are scanned again. */
static void gather_evidence(const Reading *reading, char separator, NumberEvidence *evidence)
{
    scan_cells(reading, separator, evidence);
    gboolean has_units = FALSE;
    for (int c = 0; c < reading->table->width; c++)
        has_units |= number_has_unit(&evidence[c].leader);
    if (!has_units)
        return;
    for (int c = 0; c < reading->table->width; c++)
        evidence[c] = (NumberEvidence){.unit = evidence[c].leader};
    scan_cells(reading, separator, evidence);
}

static size_t count_numbers(const NumberEvidence *evidence)
{
    return evidence->whole + evidence->either + evidence->only[MARK_POINT] +
           evidence->only[MARK_COMMA];
}

static DecimalMark proven_mark(const NumberEvidence *evidence)
{
    const size_t points = evidence->only[MARK_POINT], commas = evidence->only[MARK_COMMA];
    if (points + commas == 0 || count_numbers(evidence) * 2 < evidence->cells)
        return MARK_UNKNOWN;
    return commas > points ? MARK_COMMA : MARK_POINT;
}

/* The mark of the columns that leave no doubt, if they agree. */
static DecimalMark mark_of_file(const NumberEvidence *evidence, int width)
{
    unsigned marks = 0;
    for (int c = 0; c < width; c++)
        marks |= proven_mark(&evidence[c]);
    return marks == (MARK_POINT | MARK_COMMA) ? MARK_UNKNOWN : (DecimalMark)marks;
}

static DecimalMark mark_of(const NumberFormat *format)
{
    return format->decimal_comma ? MARK_COMMA : format->grouped ? MARK_POINT : MARK_UNKNOWN;
}

static DecimalMark mark_named(const char *option)
{
    return !option ? MARK_UNKNOWN : *option == ',' ? MARK_COMMA : MARK_POINT;
}

/* In a comma-separated file, a column has decimal commas only if one of its cells shows one. */
static gboolean allows_commas(const Table *table, const NumberEvidence *evidence, char separator)
{
    return separator != ',' || table->width == 1 || evidence->has_comma;
}

/* The --decimal of training, unless a column proves the other mark or none allows commas. */
static DecimalMark mark_of_training(const Reading *reading, const NumberEvidence *evidence,
                                    char separator)
{
    const Table *like = reading->request->like;
    const DecimalMark hint = mark_named(like ? like->trained_with.decimal : NULL);
    gboolean is_plausible = FALSE;
    for (int c = 0; c < reading->table->width; c++) {
        const DecimalMark proven = proven_mark(&evidence[c]);
        if (proven && proven != hint)
            return MARK_UNKNOWN;
        is_plausible |= allows_commas(reading->table, &evidence[c], separator);
    }
    return is_plausible ? hint : MARK_UNKNOWN;
}

/* Nothing has shown this column's decimal mark. 1.234 is then read with a decimal point. In a
 * comma-separated file, "1,234" is read as thousands if the column also has numbers such as 987, or
 * a currency sign. Any other comma is ambiguous. */
static void check_ambiguity(const Table *table, Column *column, const NumberEvidence *evidence,
                            char separator)
{
    if (!evidence->comma_line || (separator == ',' && (evidence->whole || *evidence->unit.prefix)))
        return;
    column->ambiguity_error = g_strdup_printf(
        "%s, line %zu, column %s: in '%s' the comma may mark decimals or thousands; add "
        "--decimal , for decimals or --decimal . for thousands",
        table->path, evidence->comma_line, column->name, evidence->comma_text);
}

static void note_formats(Table *table, const NumberEvidence *evidence)
{
    static const char *const kinds[] = {"Decimal commas", "Thousands separators"};
    for (int thousands = FALSE; thousands <= TRUE; thousands++) {
        g_autoptr(GArray) columns = column_list_new();
        for (int c = 0; c < table->width; c++) {
            const Column *column = &table->columns[c];
            const gboolean has_commas = evidence[c].only[MARK_COMMA] || evidence[c].comma_line;
            if (thousands ? column->number_format.grouped && !column->ambiguity_error
                          : column->number_format.decimal_comma && has_commas)
                g_array_append_val(columns, c);
        }
        g_autofree char *names = names_of_columns(table, columns, 4);
        if (columns->len > 0)
            table_note(table, "%s in %s (--decimal)", kinds[thousands], names);
    }
}

gboolean number_format_infer(Reading *reading, char separator, GError **error)
{
    const char *option = reading->request->options->decimal;
    if (option && strcmp(option, ".") != 0 && strcmp(option, ",") != 0)
        return fail_usage(error, "--decimal must be . or , and not '%s'", option);
    Table *table = reading->table;
    g_autofree NumberEvidence *evidence = g_new0(NumberEvidence, table->width);
    gather_evidence(reading, separator, evidence);
    /* Where commas separate fields, points alone never mark thousands: 192.168.100.200 is text. */
    for (int c = 0; c < table->width && separator == ','; c++)
        if (!evidence[c].has_comma)
            evidence[c].only[MARK_COMMA] = 0;
    const DecimalMark given =
        option ? mark_named(option) : mark_of_training(reading, evidence, separator);
    const DecimalMark usual = mark_of_file(evidence, table->width);
    const Table *like = reading->request->like;
    g_autoptr(NameIndex) names = like ? name_index_new(like) : NULL;

    for (int c = 0; c < table->width; c++) {
        Column *column = &table->columns[c];
        const size_t numbers = count_numbers(&evidence[c]), cells = evidence[c].cells;
        const gboolean is_shared =
            numbers * 10 >= cells * 9 || (numbers + 1 == cells && numbers >= 4);
        if (is_shared)
            column->number_format = evidence[c].unit;
        DecimalMark mark = given ? given : proven_mark(&evidence[c]);
        const int same = like ? name_index_find(names, column->name) : -1;
        /* Categories such as 5kg beside "heavy" must be spelled as in training. */
        if (same >= 0 && like->columns[same].kind == KIND_CATEGORY &&
            !number_has_unit(&like->columns[same].number_format))
            column->number_format = (NumberFormat){0};
        /* 1,500 and 1.500 mean what they did in training, if this file does not say. */
        const gboolean is_open =
            evidence[c].either && !usual && allows_commas(table, &evidence[c], separator);
        if (!mark && same >= 0 && (evidence[c].comma_line || is_open))
            mark = mark_of(&like->columns[same].number_format);
        if (!mark && (separator != ',' || evidence[c].has_comma || evidence[c].either == 0))
            mark = usual;
        if (!mark)
            check_ambiguity(table, column, &evidence[c], separator);
        column->number_format.decimal_comma = mark == MARK_COMMA;
        column->number_format.grouped = is_shared && evidence[c].grouped[mark ? mark : MARK_POINT];
    }
    note_formats(table, evidence);
    return TRUE;
}
