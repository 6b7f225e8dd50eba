/* A block of text is cut into chunks. These are read on all cores, and then appended in order. The
 * last lines are remembered, because they may turn out to be a footer. */
#include "data/formats/csv/rows.h"

#include "base/parallel.h"
#include "data/formats/csv/chunk.h"
#include "data/limits.h"

#define CHUNKS 8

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

typedef struct {
    RowRules rules;
    Chunk chunks[CHUNKS];
    LastLine last[MOST_FOOTER_LINES]; /* the file's latest lines in order, each with its own text */
    int last_count;
    LastLine first_short;
} RowReader;

static void row_reader_clear(RowReader *reader)
{
    for (int i = 0; i < CHUNKS; i++)
        chunk_clear(&reader->chunks[i]);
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
           fail_field_count(first->fields, reading->table->width, error) ||
           input_locate(reading->input, first->number, error);
}

static gboolean append_chunk(Reading *reading, RowReader *reader, Chunk *chunk, GError **error)
{
    Input *input = reading->input;
    keep_last_lines(reading, reader, chunk);
    if (!check_short_line(reading, reader, chunk->error ? SIZE_MAX : reader->last[0].number, error))
        return FALSE;
    if (chunk->error) {
        g_propagate_error(error, g_steal_pointer(&chunk->error));
        return input_locate(reading->input, input->line + chunk->lines + 1, error);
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
        if (!chunk_start(&reader->chunks[count++], &reader->rules, text, error))
            return FALSE;
    if (count == 0) {
        const gboolean is_last_try = input->ended || span_length(input->window) > MAX_LINE_BYTES;
        if (!is_last_try || span_is_empty(lines))
            return input_extend(input, error);
        if (!chunk_start(&reader->chunks[count++], &reader->rules, lines,
                         error)) /* to report the open quote */
            return FALSE;
    }
    parallel_for(count, chunk_read, reader->chunks);
    for (size_t i = 0; i < count; i++)
        if (!append_chunk(reading, reader, &reader->chunks[i], error))
            return FALSE;
    return TRUE;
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
    g_auto(RowReader) reader = {.rules = row_rules_find(reading, preview, header)};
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
