/* A block of text is cut into chunks. Each thread reads a chunk into a small table, and these are
 * then appended in order. */
#include "data/formats/csv/rows.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "data/formats/csv/fields.h"
#include "data/formats/csv/footer.h"
#include "data/formats/csv/header_guess.h"
#include "data/limits.h"

#define CHUNKS 8

#define MOST_HEADER_RECORDS 10 /* that are looked for again among the rows */

/* What is the same for all the rows of a file. */
typedef struct {
    const Reading *reading;
    char separator;
    char *decimal_marks; /* of each column whose numbers can be scanned in place; otherwise NUL */
    const Record *header[MOST_HEADER_RECORDS + 1]; /* titles, names and units; NULL ends them */
    const Record *names;                           /* as in TableHeader */
    int least_empty_fields; /* that make an empty line a row; INT_MAX if it never is one */
} RowRules;

typedef struct {
    size_t number;
    Span text;
    const char *what;
} SkippedLine;

/* Whole records that one thread reads into a table of its own. Lines count from its start. */
typedef struct {
    const RowRules *rules;
    Span text;
    Table *table;
    size_t lines;
    GArray *skipped;                  /* of SkippedLine */
    LastLine last[MOST_FOOTER_LINES]; /* a ring of its latest lines */
    size_t remembered;                /* how many have gone into the ring */
    LastLine first_short;             /* the first line with too few fields, if there is one */
    GError *error;                    /* on the line after `lines` */
} Chunk;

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

static gboolean wrong_length(int count, int width, GError **error)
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
        return wrong_length(fields.used, table->width, &chunk->error);
    } else { /* a mistake, unless it turns out to be in the footer */
        line.fields = fields.count;
        remember(chunk, line);
        if (!chunk->first_short.fields)
            chunk->first_short = line;
    }
    chunk->lines += lines;
    return TRUE;
}

static void read_chunk(size_t index, void *context)
{
    Chunk *shared = (Chunk *)context + index, chunk = *shared; /* off its neighbours' cache lines */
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

/* Each chunk costs some work for each column, so a wide table has longer ones. */
static size_t chunk_bytes(const Reading *reading)
{
    return (size_t)MAX(262144, 64 * reading->table->width);
}

/* Takes about `size` bytes of whole records, stopping short of a quote that is still open. */
static Span cut_chunk(Span *lines, size_t size, char separator)
{
    const char *start = lines->start;
    if (span_is_empty(*lines))
        return *lines;
    const char *goal = start + MIN(span_length(*lines) - 1, size);
    goal = (const char *)memchr(goal, '\n', (size_t)(lines->end - goal)) + 1;
    if (!memchr(start, '"', (size_t)(goal - start)))
        lines->start = goal;
    for (Span record; lines->start < goal && record_take(lines, separator, &record);)
        ;
    return (Span){start, lines->start};
}

static gboolean start_chunk(Chunk *chunk, Span text, GError **error)
{
    const Table *whole = chunk->rules->reading->table;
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
    chunk->text = text;
    chunk->lines = chunk->remembered = 0;
    chunk->first_short.fields = 0;
    return TRUE;
}

typedef struct {
    RowRules rules;
    Chunk chunks[CHUNKS];
    LastLine last[MOST_FOOTER_LINES]; /* the file's latest lines in order, each with its own text */
    int last_count;
    LastLine first_short;
} RowReader;

static void row_reader_clear(RowReader *reader)
{
    for (Chunk *chunk = reader->chunks; chunk < reader->chunks + CHUNKS && chunk->table; chunk++) {
        table_free(chunk->table);
        g_array_unref(chunk->skipped);
        g_clear_error(&chunk->error);
    }
    for (int i = 0; i < reader->last_count; i++)
        g_free((char *)reader->last[i].text.start);
    g_free(reader->rules.decimal_marks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RowReader, row_reader_clear)

static void keep_last_lines(const Reading *reading, RowReader *reader, const Chunk *chunk)
{
    for (size_t i = chunk->remembered - MIN(chunk->remembered, MOST_FOOTER_LINES);
         i < chunk->remembered; i++) {
        if (reader->last_count == MOST_FOOTER_LINES) {
            g_free((char *)reader->last[0].text.start);
            memmove(reader->last, reader->last + 1,
                    (size_t)--reader->last_count * sizeof(LastLine));
        }
        const LastLine *line = &chunk->last[i % MOST_FOOTER_LINES];
        reader->last[reader->last_count++] = (LastLine){
            reading->input->line + line->number, span_of(g_strdup(span_excerpt(line->text).text)),
            reading->rows_taken + reading->table->rows + line->row, line->fields};
    }
    if (chunk->first_short.fields && !reader->first_short.fields) {
        reader->first_short = chunk->first_short;
        reader->first_short.number += reading->input->line;
    }
}

/* Fails if a line before this one has too few fields. */
static gboolean check_short_line(const Reading *reading, const RowReader *reader, size_t line,
                                 GError **error)
{
    const LastLine *first = &reader->first_short;
    return !first->fields || first->number >= line ||
           wrong_length(first->fields, reading->table->width, error) ||
           reading_locate(reading, first->number, error);
}

static gboolean append_chunk(Reading *reading, RowReader *reader, Chunk *chunk, GError **error)
{
    Input *input = reading->input;
    keep_last_lines(reading, reader, chunk);
    if (!check_short_line(reading, reader, chunk->error ? SIZE_MAX : reader->last[0].number, error))
        return FALSE;
    if (chunk->error) {
        g_propagate_error(error, g_steal_pointer(&chunk->error));
        return reading_locate(reading, input->line + chunk->lines + 1, error);
    }
    for (guint i = 0; i < chunk->skipped->len; i++) {
        const SkippedLine *line = &g_array_index(chunk->skipped, SkippedLine, i);
        table_note_skipped(reading->table, input->line + line->number, line->what, line->text);
    }
    const gboolean done = table_append(reading->table, chunk->table, NULL, input->line, error);
    input->line += chunk->lines;
    input->window.start = chunk->text.end;
    return done;
}

static gboolean read_block(Reading *reading, RowReader *reader, GError **error)
{
    Input *input = reading->input;
    Span lines = input_whole_lines(input);
    size_t count = 0;
    for (Span text; count < CHUNKS && !span_is_empty(text = cut_chunk(&lines, chunk_bytes(reading),
                                                                      reader->rules.separator));)
        if (!start_chunk(&reader->chunks[count++], text, error))
            return FALSE;
    if (count == 0) {
        const gboolean is_last_try = input->ended || span_length(input->window) > MAX_LINE_BYTES;
        if (!is_last_try || span_is_empty(lines))
            return input_extend(input, error);
        if (!start_chunk(&reader->chunks[count++], lines, error)) /* to report the open quote */
            return FALSE;
    }
    parallel_for(count, read_chunk, reader->chunks);
    for (size_t i = 0; i < count; i++)
        if (!append_chunk(reading, reader, &reader->chunks[i], error))
            return FALSE;
    return TRUE;
}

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

static RowRules find_rules(const Reading *reading, const Preview *preview, TableHeader header)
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

/* How many rows of the table come before the empty ones at its end, if `lines` of the last lines
 * are part of it. */
static size_t count_filled_rows(const Reading *reading, const RowReader *reader, int lines)
{
    const size_t end = lines ? reader->last[lines - 1].row + !reader->last[lines - 1].fields : 0;
    return end - MIN(end, reading->rows_taken);
}

/* Empty rows are rows only if a filled one follows, so those at the end wait for the next batch. */
static gboolean flush_filled_rows(Reading *reading, const RowReader *reader, GError **error)
{
    Table *table = reading->table;
    const size_t empty = table->rows - count_filled_rows(reading, reader, reader->last_count);
    table->rows -= empty;
    if (!reading_flush_if_full(reading, error))
        return FALSE;
    if (table->rows > 0)
        table->rows += empty;
    else
        while (table->rows < empty)
            table_empty_row(table, table->rows++);
    return TRUE;
}

gboolean rows_read(Reading *reading, const Preview *preview, TableHeader header, GError **error)
{
    Input *input = reading->input;
    g_auto(RowReader) reader = {.rules = find_rules(reading, preview, header)};
    for (int i = 0; i < CHUNKS; i++)
        reader.chunks[i].rules = &reader.rules;
    while (!input->ended || !span_is_empty(input->window))
        if (!flush_filled_rows(reading, &reader, error) ||
            !input_fill(input, CHUNKS * chunk_bytes(reading), error) ||
            (!span_is_empty(input->window) && !read_block(reading, &reader, error)))
            return FALSE;
    /* Totals cannot be checked once the rows above them have been handed over. */
    const int kept = reading->rows_taken
                         ? reader.last_count
                         : footer_find(reading->table, reader.last, reader.last_count);
    reading->table->rows = count_filled_rows(reading, &reader, kept);
    return check_short_line(reading, &reader,
                            kept < reader.last_count ? reader.last[kept].number : SIZE_MAX, error);
}
