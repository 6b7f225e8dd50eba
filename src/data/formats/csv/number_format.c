#include "data/formats/csv/number_format.h"

#include "base/error.h"
#include "data/formats/csv/fields.h"
#include "data/infer/names.h"

/* A decimal mark. The two are bits, so that mark_of_file can gather them. */
typedef enum { MARK_UNKNOWN, MARK_POINT, MARK_COMMA } Mark;

typedef struct {
    size_t cells;      /* that are not missing */
    NumberFormat unit; /* the unit that leads the vote */
    size_t lead;       /* by how much */

    size_t only[3]; /* by Mark: cells that are numbers with that mark alone */
    size_t either;  /* cells such as 1,234 and 1.234, which are different numbers with each */
    size_t whole;   /* cells that are the same number with each */
    gboolean grouped[3], has_comma;
    size_t comma_line; /* the first cell of `either` that has a comma */
    char comma_text[32];
} Evidence;

typedef void (*Witness)(Evidence *evidence, Span cell, size_t line);

static void hear_cells(const Reading *reading, char separator, Witness witness, Evidence *evidence)
{
    g_autoptr(Splitter) splitter = splitter_new(separator);
    Span lines = input_whole_lines(reading->input), record;
    size_t line = reading->input->line + 1, taken;
    for (; !span_is_empty(lines) && (taken = record_take(&lines, separator, &record));
         line += taken) {
        const Fields fields = splitter_split(splitter, record);
        for (int c = 0; c < fields.used && fields_fit(fields, reading->table->width); c++)
            if (!reading_is_missing(reading, fields.cells[c]))
                witness(&evidence[c], fields.cells[c], line);
    }
}

static gboolean has_unit(const NumberFormat *notation)
{
    return *notation->prefix || *notation->suffix;
}

/* Boyer and Moore's vote: a unit that most cells have is the one left standing. */
static void vote_on_unit(Evidence *evidence, Span cell, size_t line G_GNUC_UNUSED)
{
    NumberFormat unit = {0};
    double value;
    if (number_parse_plain(cell, &value) ? value == 0 : !number_find_unit(cell, &unit))
        return;
    if (evidence->lead == 0)
        evidence->unit = unit;
    if (strcmp(unit.prefix, evidence->unit.prefix) == 0 &&
        strcmp(unit.suffix, evidence->unit.suffix) == 0)
        evidence->lead++;
    else
        evidence->lead--;
}

static void weigh_marks(Evidence *evidence, Span cell, size_t line)
{
    evidence->cells++;
    double value;
    const char *dot = memchr(cell.start, '.', span_length(cell));
    if (!has_unit(&evidence->unit) && (!dot || cell.end - dot != 4) &&
        number_parse_plain(cell, &value)) {
        *(dot ? &evidence->only[MARK_POINT] : &evidence->whole) += 1;
        return;
    }
    NumberFormat notation = evidence->unit;
    double as_point, as_comma;
    const gboolean point = number_parse(cell, &notation, &as_point);
    notation.decimal_comma = TRUE;
    const gboolean comma = number_parse(cell, &notation, &as_comma);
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

static size_t count_numbers(const Evidence *evidence)
{
    return evidence->whole + evidence->either + evidence->only[MARK_POINT] +
           evidence->only[MARK_COMMA];
}

static Mark proven_mark(const Evidence *evidence)
{
    const size_t points = evidence->only[MARK_POINT], commas = evidence->only[MARK_COMMA];
    if (points + commas == 0 || count_numbers(evidence) * 2 < evidence->cells)
        return MARK_UNKNOWN;
    return commas > points ? MARK_COMMA : MARK_POINT;
}

/* The mark of the columns that leave no doubt, if they agree. */
static Mark mark_of_file(const Evidence *evidence, int width)
{
    unsigned marks = 0;
    for (int c = 0; c < width; c++)
        marks |= proven_mark(&evidence[c]);
    return marks == (MARK_POINT | MARK_COMMA) ? MARK_UNKNOWN : (Mark)marks;
}

static Mark mark_of(const NumberFormat *notation)
{
    return notation->decimal_comma ? MARK_COMMA : notation->grouped ? MARK_POINT : MARK_UNKNOWN;
}

static Mark mark_named(const char *option)
{
    return !option ? MARK_UNKNOWN : *option == ',' ? MARK_COMMA : MARK_POINT;
}

/* In a file whose fields commas separate, a cell without one is no sign of decimal commas. */
static gboolean allows_commas(const Table *table, const Evidence *evidence, char separator)
{
    return separator != ',' || table->width == 1 || evidence->has_comma;
}

/* The --decimal of training, unless a column proves the other mark or none allows commas. */
static Mark hinted_mark(const Reading *reading, const Evidence *evidence, char separator)
{
    const Table *like = reading->request->like;
    const Mark hint = mark_named(like ? like->hints.decimal : NULL);
    gboolean is_plausible = FALSE;
    for (int c = 0; c < reading->table->width; c++) {
        const Mark proven = proven_mark(&evidence[c]);
        if (proven && proven != hint)
            return MARK_UNKNOWN;
        is_plausible |= allows_commas(reading->table, &evidence[c], separator);
    }
    return is_plausible ? hint : MARK_UNKNOWN;
}

/* 1.234 is taken as it reads. Among commas that separate fields, so is "1,234" beside 987 or after
 * a currency sign; elsewhere it is in doubt. */
static void settle_doubt(const Table *table, Column *column, const Evidence *evidence,
                         char separator)
{
    if (!evidence->comma_line || (separator == ',' && (evidence->whole || *evidence->unit.prefix)))
        return;
    column->doubt = g_strdup_printf(
        "%s, line %zu, column %s: in '%s' the comma may mark decimals or thousands; add "
        "--decimal , for decimals or --decimal . for thousands",
        table->path, evidence->comma_line, column->name, evidence->comma_text);
}

static void note_columns(Table *table, GPtrArray *names, const char *what)
{
    if (names->len == 0)
        return;
    g_autofree char *list = names_join((const char *const *)names->pdata, (int)names->len, 4);
    table_note(table, "%s in %s (--decimal)", what, list);
}

static void note_notations(Table *table, const Evidence *evidence)
{
    g_autoptr(GPtrArray) commas = g_ptr_array_new();
    g_autoptr(GPtrArray) grouped = g_ptr_array_new();
    for (int c = 0; c < table->width; c++) {
        const Column *column = &table->columns[c];
        if (column->notation.decimal_comma && evidence[c].only[MARK_COMMA] + evidence[c].comma_line)
            g_ptr_array_add(commas, column->name);
        if (column->notation.grouped && !column->doubt)
            g_ptr_array_add(grouped, column->name);
    }
    note_columns(table, commas, "Decimal commas");
    note_columns(table, grouped, "Thousands separators");
}

gboolean number_format_infer(Reading *reading, char separator, GError **error)
{
    const char *option = reading->request->options->decimal;
    if (option && strcmp(option, ".") != 0 && strcmp(option, ",") != 0)
        return fail_usage(error, "--decimal must be . or , and not '%s'", option);
    Table *table = reading->table;
    g_autofree Evidence *evidence = g_new0(Evidence, table->width);
    hear_cells(reading, separator, vote_on_unit, evidence);
    hear_cells(reading, separator, weigh_marks, evidence);
    /* Where commas separate fields, points alone never mark thousands: 192.168.100.200 is text. */
    for (int c = 0; c < table->width && separator == ','; c++)
        if (!evidence[c].has_comma)
            evidence[c].only[MARK_COMMA] = 0;
    const Mark given = option ? mark_named(option) : hinted_mark(reading, evidence, separator);
    const Mark usual = mark_of_file(evidence, table->width);
    const Table *like = reading->request->like;
    g_autoptr(NameIndex) names = like ? name_index_new(like) : NULL;

    for (int c = 0; c < table->width; c++) {
        Column *column = &table->columns[c];
        const size_t numbers = count_numbers(&evidence[c]), cells = evidence[c].cells;
        const gboolean is_shared =
            numbers * 10 >= cells * 9 || (numbers + 1 == cells && numbers >= 4);
        if (is_shared)
            column->notation = evidence[c].unit;
        Mark mark = given ? given : proven_mark(&evidence[c]);
        const int same = like ? name_index_find(names, column->name) : -1;
        /* Categories such as 5kg beside "heavy" must be spelled as in training. */
        if (same >= 0 && like->columns[same].kind == KIND_CATEGORY &&
            !has_unit(&like->columns[same].notation))
            column->notation = (NumberFormat){0};
        /* 1,500 and 1.500 mean what they did in training, if this file does not say. */
        const gboolean is_open =
            evidence[c].either && !usual && allows_commas(table, &evidence[c], separator);
        if (!mark && same >= 0 && (evidence[c].comma_line || is_open))
            mark = mark_of(&like->columns[same].notation);
        if (!mark && (separator != ',' || evidence[c].has_comma || evidence[c].either == 0))
            mark = usual;
        if (!mark)
            settle_doubt(table, column, &evidence[c], separator);
        column->notation.decimal_comma = mark == MARK_COMMA;
        column->notation.grouped = is_shared && evidence[c].grouped[mark ? mark : MARK_POINT];
    }
    note_notations(table, evidence);
    return TRUE;
}
