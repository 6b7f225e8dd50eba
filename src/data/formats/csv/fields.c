/* Records with quotes are split by libcsv. The others are split here, which is quicker. */
#include "data/formats/csv/fields.h"

#include "data/limits.h"

#include <csv.h>

struct Splitter {
    char separator;
    struct csv_parser parser;
    Span *cells;
    int count, capacity;
    GString *unquoted; /* the text of a record's fields, if it has quotes */
    GString *spaced;   /* a record with its tabs made spaces */
};

static gboolean separates(char byte, char separator)
{
    return byte == separator || (separator == SEPARATOR_BLANKS && byte == '\t');
}

/* Whether a field's edge is next to the quote, looking in one direction past blanks. */
static gboolean is_at_edge(const char *quote, const char *last, int step, char separator)
{
    for (const char *at = quote; at != last;) {
        at += step;
        if (separates(*at, separator) || *at == '\n')
            return TRUE;
        if (*at != ' ' && *at != '\t' && *at != '\r')
            return FALSE;
    }
    return TRUE;
}

static const char *find(const char *from, const char *end, char byte)
{
    return memchr(from, byte, (size_t)(end - from));
}

static const char *closing_quote(const char *opening, const char *end)
{
    const char *quote = find(opening + 1, end, '"');
    while (quote && quote[1] == '"')
        quote = find(quote + 2, end, '"');
    return quote;
}

size_t record_take(Span *text, char separator, Span *record)
{
    const char *end = find(text->start, text->end, '\n');
    size_t lines = 1;
    for (const char *at = text->start; (at = find(at, end, '"')); at++) {
        if (!is_at_edge(at, text->start, -1, separator))
            continue;
        at = closing_quote(at, text->end);
        /* A stray quote must not swallow the rows up to the next quoted field. */
        if (!at || (at > end && !is_at_edge(at, text->end - 1, 1, separator)))
            return 0;
        for (; end < at; lines++)
            end = find(end + 1, text->end, '\n');
    }
    *record = (Span){text->start, end};
    text->start = end + 1;
    return lines;
}

static int is_never(unsigned char byte G_GNUC_UNUSED)
{
    return FALSE;
}

Splitter *splitter_new(char separator)
{
    Splitter *splitter = g_new0(Splitter, 1);
    splitter->separator = separator;
    splitter->unquoted = g_string_new(NULL);
    splitter->spaced = g_string_new(NULL);
    csv_init(&splitter->parser, CSV_EMPTY_IS_NULL);
    csv_set_delim(&splitter->parser, (unsigned char)separator);
    csv_set_term_func(&splitter->parser, is_never);
    csv_set_blk_size(&splitter->parser, 65536);
    return splitter;
}

void splitter_free(Splitter *splitter)
{
    csv_free(&splitter->parser);
    g_string_free(splitter->unquoted, TRUE);
    g_string_free(splitter->spaced, TRUE);
    g_free(splitter->cells);
    g_free(splitter);
}

static void add_cell(Splitter *splitter, Span cell)
{
    if (splitter->count > MAX_COLUMNS)
        return;
    if (splitter->count == splitter->capacity) {
        splitter->capacity = 2 * splitter->capacity + 16;
        splitter->cells = g_renew(Span, splitter->cells, splitter->capacity);
    }
    splitter->cells[splitter->count++] = span_trim(cell);
}

static void add_unquoted(void *text, size_t length, void *context)
{
    Splitter *splitter = context;
    if (!text && splitter->separator == SEPARATOR_BLANKS)
        return;
    GString *store = splitter->unquoted;
    char *start = store->str + store->len;
    if (text)
        memcpy(start, text, length);
    start[length] = '\0';
    store->len += length + 1;
    add_cell(splitter, (Span){start, start + length});
}

static void split_quoted(Splitter *splitter, Span record)
{
    span_skip_suffix(&record, "\r");
    const size_t length = span_length(record);
    if (splitter->separator == SEPARATOR_BLANKS) {
        g_string_append_len(g_string_truncate(splitter->spaced, 0), record.start, (gssize)length);
        record.start = g_strdelimit(splitter->spaced->str, "\t", ' ');
    }
    /* Room is made first, so that earlier cells do not move. */
    g_string_truncate(g_string_set_size(splitter->unquoted, length + 1), 0);
    csv_parse(&splitter->parser, record.start, length, add_unquoted, NULL, splitter);
    csv_fini(&splitter->parser, add_unquoted, NULL, splitter);
}

Fields splitter_split(Splitter *splitter, Span record)
{
    splitter->count = 0;
    span_skip_prefix(&record, "\ufeff"); /* where files were joined, each has its byte-order mark */
    if (find(record.start, record.end, '"')) {
        split_quoted(splitter, record);
    } else if (splitter->separator == SEPARATOR_BLANKS) {
        for (Span word; !span_is_empty(word = span_next_word(&record));)
            add_cell(splitter, word);
    } else {
        for (const char *end; (end = find(record.start, record.end, splitter->separator));
             record.start = end + 1)
            add_cell(splitter, (Span){record.start, end});
        add_cell(splitter, record);
    }
    Fields fields = {splitter->cells, splitter->count, splitter->count};
    while (fields.used > 0 && span_is_empty(fields.cells[fields.used - 1]))
        fields.used--;
    return fields;
}
