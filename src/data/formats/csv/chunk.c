/* Most lines are ordinary rows, and are scanned in place. Any other line is split into its fields,
 * to see whether it is a row, a line to skip or a mistake. */
#include "data/formats/csv/chunk.h"

#include "data/formats/csv/header_guess.h"
#include "data/limits.h"

static char *find_decimal_marks(const Reading *reading, char separator)
{
    const Table *table = reading->table;
    char *decimal_marks = g_malloc0((size_t)table->width);
    for (int c = 0; c < table->width && reading->missing_numbers->len == 0; c++) {
        const NumberFormat *format = &table->columns[c].number_format;
        const char point = format->decimal_comma ? ',' : '.';
        if (!number_has_unit(format) && point != separator && !table->columns[c].holds_codes &&
            !table->columns[c].texts)
            decimal_marks[c] = point;
    }
    return decimal_marks;
}

static gboolean is_double_spaced(const Preview *preview)
{
    for (int i = 1; i < preview->count; i++)
        if (!preview->records[i].after_blank)
            return FALSE;
    return TRUE;
}

RowRules row_rules_find(const Reading *reading, const Preview *preview, TableHeader header)
{
    RowRules rules = {reading, preview->separator, find_decimal_marks(reading, preview->separator),
                      .names = header.names, .least_empty_fields = INT_MAX};
    /* A header of 0, 1, 2 could be a row as well, and is not looked for. */
    for (int i = header.records - 1, count = 0; i >= 0 && count < MOST_HEADER_RECORDS; i--)
        if (record_count_numbers(&preview->records[i]) < preview->records[i].fields.used)
            rules.header[count++] = &preview->records[i];
    /* To training an empty row is nothing, but predictions must line up with their rows. */
    if (reading->request->take && !(preview->width == 1 && is_double_spaced(preview)))
        rules.least_empty_fields = preview->width;
    return rules;
}

gboolean chunk_start(Chunk *chunk, const RowRules *rules, Span text, GError **error)
{
    const Table *whole = rules->reading->table;
    if (!chunk->table) {
        chunk->table = table_new(whole->path);
        chunk->skipped = g_array_new(FALSE, FALSE, sizeof(SkippedLine));
        if (!table_set_width(chunk->table, (size_t)whole->width, error))
            return FALSE;
    }
    table_clear(chunk->table);
    for (int c = 0; c < whole->width; c++) {
        chunk->table->columns[c].number_format = whole->columns[c].number_format;
        chunk->table->columns[c].precision = whole->columns[c].precision;
        chunk->table->columns[c].holds_codes = whole->columns[c].holds_codes;
        if (whole->columns[c].texts)
            column_keep_texts(&chunk->table->columns[c]);
    }
    g_array_set_size(chunk->skipped, 0);
    chunk->rules = rules;
    chunk->text = text;
    chunk->lines = chunk->remembered = 0;
    chunk->first_short.fields = 0;
    return TRUE;
}

void chunk_clear(Chunk *chunk)
{
    table_free(chunk->table);
    g_clear_pointer(&chunk->skipped, g_array_unref);
    g_clear_error(&chunk->error);
}

static const char *skip_blanks(const char *at, char separator)
{
    while (*at == ' ' || *at == '\r' || (*at == '\t' && separator != '\t'))
        at++;
    return at;
}

/* The end of a cell, or NULL if it has a quote. */
static const char *find_cell_end(const char *at, char separator)
{
    const char other = separator == SEPARATOR_BLANKS ? '\t' : separator;
    for (; *at != separator && *at != other && *at != '\n'; at++)
        if (*at == '"')
            return NULL;
    return at;
}

static gboolean starts_with(const char *line, const char *text)
{
    return (*line | ' ') == (*text | ' ') && g_ascii_strncasecmp(line, text, strlen(text)) == 0;
}

/* Whether the line needs a closer look than scan_row gives. */
static gboolean may_be_no_row(const RowRules *rules, const char *line)
{
    for (const Record *const *record = rules->header; *record; record++)
        if (starts_with(line, record_cell(*record, 0).start))
            return TRUE;
    return *line == '#' || *line == rules->separator || *line == '\n' ||
           starts_with(line, "page") || starts_with(line, "\ufeff");
}

static gboolean is_its_name(const RowRules *rules, int column, Span cell)
{
    const Span name = rules->names ? record_cell(rules->names, column) : span_of("");
    return span_length(name) == span_length(cell) && !span_is_empty(name) &&
           span_is(cell, name.start);
}

/* The quick way through an ordinary row. Returns its newline; NULL leaves it to read_record. */
static const char *scan_row(Chunk *chunk, const char *at)
{
    Table *table = chunk->table;
    const RowRules *rules = chunk->rules;
    const char separator = rules->separator, *decimal_marks = rules->decimal_marks;
    const int last = table->width - 1;
    at = skip_blanks(at, separator);
    if (may_be_no_row(rules, at))
        return NULL;
    for (int c = 0;; c++, at++) {
        if (separator == SEPARATOR_BLANKS || *at == ' ')
            at = skip_blanks(at, separator);
        double value;
        const char *end = decimal_marks[c] ? number_scan(at, decimal_marks[c], &value) : NULL;
        if (end && *end == '\r')
            end++;
        if (G_LIKELY(end && (*end == separator || *end == '\n'))) {
            table_set_number(table, table->rows, c, value);
        } else {
            end = find_cell_end(at, separator);
            const Span cell = span_trim((Span){at, end ? end : at});
            if (!end || (span_is_empty(cell) && (c == 0 || separator == SEPARATOR_BLANKS)) ||
                is_its_name(rules, c, cell) ||
                !reading_put(rules->reading, table, c, cell, chunk->lines + 1, NULL))
                return NULL;
        }
        at = end;
        if (c == last) {
            at = skip_blanks(at + (*at == separator), separator);
            return *at == '\n' ? at : NULL;
        }
        if (*at == '\n')
            return NULL;
    }
}

gboolean fail_field_count(int count, int width, GError **error)
{
    if (count > MAX_COLUMNS)
        return fail_limit(error, "the line", MAX_COLUMNS, "columns");
    return fail_with(error,
                     "there %s %d field%s here but %d in the other rows; %s, or give "
                     "another --separator",
                     count == 1 ? "is" : "are", count, text_plural(count), width,
                     count < width ? "complete or remove the line"
                                   : "put quotes around text that holds the separator");
}

/* What a line is, if it is no row and no mistake either; otherwise NULL. */
static const char *reason_to_skip(const RowRules *rules, Span text, Fields fields)
{
    const int width = rules->reading->table->width;
    for (const Record *const *record = rules->header; *record; record++)
        if (record_repeats(*record, fields))
            return "the header again";
    if (rules->names && record_likeness(rules->names, fields))
        return "the header again, with other names";
    if (!fields_fit(fields, width) && record_starts_with_hash(text))
        return "a comment";
    int first = 0;
    while (span_is_empty(fields.cells[first]))
        first++;
    const Span words = rules->separator == SEPARATOR_BLANKS ? span_trim(text) : fields.cells[first];
    const gboolean is_alone = first == fields.used - 1 || rules->separator == SEPARATOR_BLANKS;
    return is_alone && starts_with(words.start, "page") && footer_is_page_number(words)
               ? "a page number"
               : NULL;
}

static void remember(Chunk *chunk, LastLine line)
{
    chunk->last[chunk->remembered++ % MOST_FOOTER_LINES] = line;
}

static gboolean read_record(Chunk *chunk, Splitter *splitter, Span *rest)
{
    const RowRules *rules = chunk->rules;
    Table *table = chunk->table;
    LastLine line = {chunk->lines + 1, .row = table->rows};
    const size_t lines = record_take(rest, rules->separator, &line.text);
    if (lines == 0)
        return fail_with(&chunk->error, "a quote (\") opens here and is never closed");
    const Fields fields = splitter_split(splitter, line.text);
    if (rules->names && record_likeness(rules->names, fields) == HEADER_REORDERED)
        return fail_with(&chunk->error, "the header comes again here, with its columns in another "
                                        "order; put them in one order throughout the file");
    const SkippedLine skipped = {line.number, line.text,
                                 fields.used ? reason_to_skip(rules, line.text, fields) : NULL};
    if (fields.used == 0) {
        if (fields.count >= rules->least_empty_fields)
            table_empty_row(table, table->rows++);
    } else if (skipped.what) {
        g_array_append_val(chunk->skipped, skipped);
    } else if (fields_fit(fields, table->width)) {
        for (int c = 0; c < table->width; c++)
            if (!reading_put(rules->reading, table, c, fields.cells[c], line.number, &chunk->error))
                return FALSE;
        table->rows++;
        remember(chunk, line);
    } else if (fields.used > table->width) {
        return fail_field_count(fields.used, table->width, &chunk->error);
    } else { /* a mistake, unless it turns out to be in the footer */
        line.fields = fields.count;
        remember(chunk, line);
        if (!chunk->first_short.fields)
            chunk->first_short = line;
    }
    chunk->lines += lines;
    return TRUE;
}

void chunk_read(size_t index, void *chunks)
{
    Chunk *shared = (Chunk *)chunks + index, chunk = *shared; /* off its neighbours' cache lines */
    Table *table = chunk.table;
    g_autoptr(Splitter) splitter = splitter_new(chunk.rules->separator);
    for (Span rest = chunk.text; !span_is_empty(rest);) {
        if (table->rows == table->capacity && !table_reserve(table, 1, &chunk.error))
            break;
        const char *end = scan_row(&chunk, rest.start);
        if (end) {
            remember(&chunk, (LastLine){++chunk.lines, {rest.start, end}, table->rows++, 0});
            rest.start = end + 1;
        } else if (!read_record(&chunk, splitter, &rest)) {
            break;
        }
    }
    *shared = chunk;
}
