#include "data/formats/csv/rows.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "data/formats/csv/fields.h"
#include "data/formats/csv/totals.h"
#include "data/limits.h"

#define PIECES 8
#define PIECE_BYTES 262144

typedef struct {
    size_t number;
    Span text;
} Line;

/* Whole records that one thread reads into a table of its own. Lines count from its start. */
typedef struct {
    const Reading *reading;
    char separator;
    const char *points; /* for each column, the decimal mark if its cells can be scanned in place */
    Span text;
    Table *table;
    size_t lines;
    GArray *comments; /* of Line */
    Line last_row;
    GError *error; /* on the line after `lines` */
} Piece;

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

/* The quick way through an ordinary row. Returns its newline; NULL leaves it to read_record. */
static const char *scan_row(Piece *piece, const char *at)
{
    Table *table = piece->table;
    const char separator = piece->separator;
    const int last = table->width - 1;
    at = skip_blanks(at, separator);
    if (*at == '#' || *at == separator || *at == '\n')
        return NULL;
    for (int c = 0;; c++, at++) {
        if (separator == SEPARATOR_BLANKS || *at == ' ')
            at = skip_blanks(at, separator);
        double value;
        const char *end = piece->points[c] ? number_scan(at, piece->points[c], &value) : NULL;
        if (end && *end == '\r')
            end++;
        if (G_LIKELY(end && (*end == separator || *end == '\n'))) {
            table_set_number(table, table->rows, c, value);
        } else {
            end = find_cell_end(at, separator);
            const Span cell = span_trim((Span){at, end ? end : at});
            if (!end || (span_is_empty(cell) && (c == 0 || separator == SEPARATOR_BLANKS)) ||
                !reading_put(piece->reading, table, c, cell, piece->lines + 1, NULL))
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

static gboolean wrong_length(Piece *piece, Fields fields)
{
    const int width = piece->table->width,
              count = fields.count > width ? fields.used : fields.count;
    if (count > MAX_COLUMNS)
        return fail_with(&piece->error, "there are more than %s columns, which is the limit",
                         number_grouped(MAX_COLUMNS).text);
    return fail_with(&piece->error,
                     "there %s %d field%s here but %d in the other rows; %s, or give "
                     "another --separator",
                     count == 1 ? "is" : "are", count, text_plural(count), width,
                     count < width ? "complete or remove the line"
                                   : "put quotes round text that holds the separator");
}

static gboolean read_record(Piece *piece, Splitter *splitter, Span *rest)
{
    Table *table = piece->table;
    Line line = {piece->lines + 1, {NULL, NULL}};
    const size_t lines = record_take(rest, piece->separator, &line.text);
    if (lines == 0)
        return fail_with(&piece->error, "a quote (\") opens here and is never closed");
    const Fields fields = splitter_split(splitter, line.text);
    if (fields.used > 0 && fields_fit(fields, table->width)) {
        for (int c = 0; c < table->width; c++)
            if (!reading_put(piece->reading, table, c, fields.cells[c], line.number, &piece->error))
                return FALSE;
        table->rows++;
        piece->last_row = line;
    } else if (record_starts_with_hash(line.text)) {
        g_array_append_val(piece->comments, line);
    } else if (fields.used > 0) {
        return wrong_length(piece, fields);
    }
    piece->lines += lines;
    return TRUE;
}

static void read_piece(size_t index, void *context)
{
    Piece *shared = (Piece *)context + index, piece = *shared; /* off its neighbours' cache lines */
    Table *table = piece.table;
    g_autoptr(Splitter) splitter = splitter_new(piece.separator);
    for (Span rest = piece.text; !span_is_empty(rest);) {
        if (table->rows == table->capacity && !table_reserve(table, 1, &piece.error))
            break;
        const char *end = scan_row(&piece, rest.start);
        if (end) {
            table->rows++;
            piece.last_row = (Line){++piece.lines, {rest.start, end}};
            rest.start = end + 1;
        } else if (!read_record(&piece, splitter, &rest)) {
            break;
        }
    }
    *shared = piece;
}

/* Takes about PIECE_BYTES of whole records, stopping short of a quote that is still open. */
static Span cut_piece(Span *lines, char separator)
{
    const char *start = lines->start;
    if (span_is_empty(*lines))
        return *lines;
    const char *goal = start + MIN(span_length(*lines) - 1, PIECE_BYTES);
    goal = (const char *)memchr(goal, '\n', (size_t)(lines->end - goal)) + 1;
    if (!memchr(start, '"', (size_t)(goal - start)))
        lines->start = goal;
    for (Span record; lines->start < goal && record_take(lines, separator, &record);)
        ;
    return (Span){start, lines->start};
}

static gboolean prepare(Piece *piece, Span text, GError **error)
{
    const Table *whole = piece->reading->table;
    if (!piece->table) {
        piece->table = table_new(whole->path);
        piece->comments = g_array_new(FALSE, FALSE, sizeof(Line));
        if (!table_set_width(piece->table, (size_t)whole->width, error))
            return FALSE;
    }
    table_clear(piece->table);
    for (int c = 0; c < whole->width; c++) {
        piece->table->columns[c].notation = whole->columns[c].notation;
        piece->table->columns[c].precision = whole->columns[c].precision;
    }
    g_array_set_size(piece->comments, 0);
    piece->text = text;
    piece->lines = 0;
    return TRUE;
}

typedef struct {
    Piece pieces[PIECES];
    size_t last_line; /* the latest row, in case it is the totals */
    char *last_text;
} Block;

static void block_clear(Block *block)
{
    for (Piece *piece = block->pieces; piece < block->pieces + PIECES && piece->table; piece++) {
        table_free(piece->table);
        g_array_unref(piece->comments);
        g_clear_error(&piece->error);
    }
    g_free(block->last_text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Block, block_clear)

static gboolean collect(Reading *reading, Block *block, Piece *piece, GError **error)
{
    Input *input = reading->input;
    if (piece->error) {
        g_propagate_error(error, g_steal_pointer(&piece->error));
        return reading_locate(reading, input->line + piece->lines + 1, error);
    }
    for (guint i = 0; i < piece->comments->len; i++) {
        const Line *line = &g_array_index(piece->comments, Line, i);
        table_note_skipped(reading->table, input->line + line->number, "a comment", line->text);
    }
    if (piece->table->rows > 0) {
        block->last_line = input->line + piece->last_row.number;
        g_free(block->last_text);
        block->last_text = span_excerpt(piece->last_row.text);
    }
    const gboolean done = table_append(reading->table, piece->table, NULL, input->line, error);
    input->line += piece->lines;
    input->window.start = piece->text.end;
    return done;
}

static gboolean read_block(Reading *reading, Block *block, GError **error)
{
    Input *input = reading->input;
    Span lines = input_whole_lines(input);
    size_t count = 0;
    for (Span text;
         count < PIECES && !span_is_empty(text = cut_piece(&lines, block->pieces->separator));)
        if (!prepare(&block->pieces[count++], text, error))
            return FALSE;
    if (count == 0) {
        const gboolean is_last_try = input->ended || span_length(input->window) > MAX_LINE_BYTES;
        if (!is_last_try || span_is_empty(lines))
            return input_extend(input, error);
        if (!prepare(&block->pieces[count++], lines, error)) /* to report the open quote */
            return FALSE;
    }
    parallel_for(count, read_piece, block->pieces);
    for (size_t i = 0; i < count; i++)
        if (!collect(reading, block, &block->pieces[i], error))
            return FALSE;
    return TRUE;
}

static char *scannable_points(const Reading *reading, char separator)
{
    const Table *table = reading->table;
    char *points = g_malloc0((size_t)table->width);
    for (int c = 0; c < table->width && reading->missing_numbers->len == 0; c++) {
        const NumberFormat *notation = &table->columns[c].notation;
        const char point = notation->decimal_comma ? ',' : '.';
        if (!*notation->prefix && !*notation->suffix && point != separator)
            points[c] = point;
    }
    return points;
}

gboolean rows_read(Reading *reading, char separator, GError **error)
{
    Input *input = reading->input;
    Table *table = reading->table;
    g_autofree char *points = scannable_points(reading, separator);
    g_auto(Block) block = {0};
    for (int i = 0; i < PIECES; i++)
        block.pieces[i] = (Piece){reading, separator, .points = points};
    while (!input->ended || !span_is_empty(input->window))
        if (!reading_pass_on(reading, error) ||
            !input_fill(input, (size_t)PIECES * PIECE_BYTES, error) ||
            (!span_is_empty(input->window) && !read_block(reading, &block, error)))
            return FALSE;
    if (reading->rows_taken == 0 && ends_in_totals(table)) {
        table_note_skipped(table, block.last_line, "totals", span_of(block.last_text));
        table->rows--;
    }
    return TRUE;
}
