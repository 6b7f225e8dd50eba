/* Bytes pass through up to three steps here: zlib, iconv, and the repair of line ends. */
#include "data/input/input.h"

#include "base/error.h"
#include "base/text.h"
#include "data/limits.h"

#include <errno.h>
#include <zlib.h>

#define BLOCK_BYTES 262144
#define HELD_BACK 16 /* room for the letter that a converter keeps in case an accent follows */
#define GZIP_ONLY (16 + MAX_WBITS)

struct Decoder {
    Source *source;
    const DataOptions *options;

    guint8 *stored; /* bytes from the source that `zip` has yet to use */
    z_stream zip;
    gboolean zipped, between_members, read_all;

    const char *encoding;
    GIConv converter;
    char *unconverted; /* bytes that the converter has yet to use */
    size_t unconverted_count;

    char *buffer;
    size_t capacity;
    gboolean is_text;
};

gboolean input_locate(const Input *input, size_t line, GError **error)
{
    g_prefix_error(error, "%s, line %zu: ", input->name, line);
    return FALSE;
}

static gboolean read_source(const Input *input, void *bytes, size_t *count, GError **error)
{
    const Decoder *decoder = input->decoder;
    if (!options_may_go_on(decoder->options, decoder->source->position, decoder->source->size,
                           input->rows))
        return fail_interrupted(error, "stopped reading %s", input->name);
    return source_read(decoder->source, bytes, BLOCK_BYTES, count, error);
}

static gboolean unzip(const Input *input, char *bytes, size_t *count, GError **error)
{
    Decoder *decoder = input->decoder;
    z_stream *zip = &decoder->zip;
    if (zip->avail_in == 0) {
        if (!read_source(input, decoder->stored, count, error))
            return FALSE;
        zip->next_in = decoder->stored;
        zip->avail_in = (uInt)*count;
    }
    const gboolean drained = zip->avail_in == 0 && decoder->source->ended;
    *count = 0;
    /* Zeros may pad a member, and another member may follow them. */
    for (; decoder->between_members && zip->avail_in > 0 && *zip->next_in == 0; zip->avail_in--)
        zip->next_in++;
    if (decoder->between_members && zip->avail_in == 0) {
        decoder->read_all = drained;
        return TRUE;
    }
    zip->next_out = (Bytef *)bytes;
    zip->avail_out = BLOCK_BYTES;
    const int status = inflate(zip, Z_NO_FLUSH);
    *count = BLOCK_BYTES - zip->avail_out;
    decoder->between_members = status == Z_STREAM_END;
    if (status == Z_STREAM_END)
        return inflateReset(zip) == Z_OK;
    if (status == Z_OK || (status == Z_BUF_ERROR && !drained))
        return TRUE;
    return fail_with(error, "%s: the gzip data is %s; fetch the file again", input->name,
                     status == Z_BUF_ERROR ? "cut short" : "damaged");
}

/* Each of these two gives up to BLOCK_BYTES bytes, and sometimes none before the end. */
static gboolean read_plain(const Input *input, char *bytes, size_t *count, GError **error)
{
    Decoder *decoder = input->decoder;
    if (decoder->zipped)
        return unzip(input, bytes, count, error);
    if (decoder->zip.avail_in > 0) {
        *count = MIN(decoder->zip.avail_in, BLOCK_BYTES);
        memcpy(bytes, decoder->zip.next_in, *count);
        decoder->zip.next_in += *count;
        decoder->zip.avail_in -= (uInt)*count;
        return TRUE;
    }
    const gboolean done = read_source(input, bytes, count, error);
    decoder->read_all = decoder->source->ended;
    return done;
}

static gboolean read_converted(const Input *input, char *bytes, size_t *count, GError **error)
{
    Decoder *decoder = input->decoder;
    size_t added = 0;
    if (decoder->unconverted_count < BLOCK_BYTES && !decoder->read_all &&
        !read_plain(input, decoder->unconverted + decoder->unconverted_count, &added, error))
        return FALSE;
    char *from = decoder->unconverted, *to = bytes;
    gsize left = decoder->unconverted_count + added, room = BLOCK_BYTES - HELD_BACK;
    const gboolean failed = g_iconv(decoder->converter, &from, &left, &to, &room) == (gsize)-1 &&
                            (errno == EILSEQ || (errno == EINVAL && decoder->read_all));
    memmove(decoder->unconverted, from, left);
    decoder->unconverted_count = left;
    room += HELD_BACK;
    if (left == 0 && decoder->read_all)
        g_iconv(decoder->converter, NULL, NULL, &to, &room);
    *count = BLOCK_BYTES - room;
    if (!failed)
        return TRUE;
    size_t line = input->line + 1;
    for (const char *at = input->window.start; at < to; at++)
        line += *at == '\n';
    return input_fail(input, line, error, "this is not %s text; try another --encoding",
                      decoder->encoding);
}

/* A CR at the very end waits for the next bytes, which may start with its LF. */
static void normalize_line_ends(Input *input, size_t from)
{
    char *start = input->decoder->buffer + (input->window.start - input->decoder->buffer);
    char *end = start + span_length(input->window);
    for (char *at = start + from; (at = memchr(at, '\r', (size_t)(end - at))); at++)
        if (at + 1 < end && at[1] != '\n')
            *at = '\n';
    if (input->ended && end > start && end[-1] != '\n')
        *end++ = '\n';
    *end = '\0';
    input->window.end = end;
}

gboolean input_fill(Input *input, size_t wanted, GError **error)
{
    Decoder *decoder = input->decoder;
    const size_t kept = span_length(input->window);
    if (kept >= wanted || input->ended)
        return TRUE;
    memmove(decoder->buffer, input->window.start, kept);
    if (decoder->capacity < wanted + BLOCK_BYTES + 2) {
        decoder->capacity = wanted + BLOCK_BYTES + 2;
        decoder->buffer = g_realloc(decoder->buffer, decoder->capacity);
    }
    char *end = decoder->buffer + kept;
    input->window = (Span){decoder->buffer, end};
    while (span_length(input->window) < wanted && !input->ended) {
        size_t count = 0;
        if (!(decoder->encoding ? read_converted : read_plain)(input, end, &count, error))
            return FALSE;
        input->window.end = end += count;
        input->ended = decoder->read_all && decoder->unconverted_count == 0;
        input->total += count;
    }
    *end = '\0';
    if (decoder->is_text)
        normalize_line_ends(input, kept - (kept > 0));
    return input->total <= MAX_FILE_BYTES ||
           fail_limit(error, input->name, MAX_FILE_BYTES, "bytes");
}

void input_begin_text(Input *input)
{
    while (span_skip_prefix(&input->window, "\ufeff"))
        ;
    input->decoder->is_text = TRUE;
    normalize_line_ends(input, 0);
}

gboolean input_convert(Input *input, const char *encoding, GError **error)
{
    Decoder *decoder = input->decoder;
    decoder->converter = g_iconv_open("UTF-8", encoding);
    if (decoder->converter == (GIConv)-1)
        return fail_usage(error,
                          "--encoding: '%s' is not known; try windows-1252, latin1 or "
                          "utf-16, or see 'iconv --list'",
                          encoding);
    decoder->encoding = encoding;
    decoder->unconverted_count = span_length(input->window);
    decoder->unconverted = g_malloc(MAX(decoder->unconverted_count, 2 * BLOCK_BYTES));
    memcpy(decoder->unconverted, input->window.start, decoder->unconverted_count);
    input->window.start = input->window.end;
    input->ended = FALSE;
    input->total = 0;
    return TRUE;
}

static gboolean detect_gzip(Input *input, GError **error)
{
    Decoder *decoder = input->decoder;
    size_t total = 0;
    for (size_t count = 0; total < 2 && !decoder->source->ended; total += count)
        if (!read_source(input, decoder->stored + total, &count, error))
            return FALSE;
    decoder->zip.next_in = decoder->stored;
    decoder->zip.avail_in = (uInt)total;
    decoder->zipped = total >= 2 && memcmp(decoder->stored, "\x1f\x8b", 2) == 0;
    return !decoder->zipped || inflateInit2(&decoder->zip, GZIP_ONLY) == Z_OK ||
           fail_with(error, "%s: not enough memory to unzip it", input->name);
}

Input *input_new(Source *source, const DataOptions *options, GError **error)
{
    Decoder *decoder = g_new(Decoder, 1);
    *decoder = (Decoder){source, options, g_malloc(BLOCK_BYTES + 1), .buffer = g_strdup("")};
    g_autoptr(Input) input = g_new(Input, 1);
    *input = (Input){source->name, span_of(decoder->buffer), .decoder = decoder};
    return detect_gzip(input, error) ? g_steal_pointer(&input) : NULL;
}

void input_free(Input *input)
{
    Decoder *decoder = input->decoder;
    if (decoder->zipped)
        inflateEnd(&decoder->zip);
    if (decoder->encoding)
        g_iconv_close(decoder->converter);
    source_free(decoder->source);
    g_free(decoder->stored);
    g_free(decoder->unconverted);
    g_free(decoder->buffer);
    g_free(decoder);
    g_free(input);
}

Span input_whole_lines(const Input *input)
{
    Span lines = input->window;
    while (lines.end > lines.start && lines.end[-1] != '\n')
        lines.end--;
    return lines;
}

gboolean input_extend(Input *input, GError **error)
{
    const size_t length = span_length(input->window);
    if (length > MAX_LINE_BYTES)
        return input_fail(input, input->line + 1, error,
                          "the line is longer than %s bytes, which is the limit",
                          number_grouped(MAX_LINE_BYTES).text);
    return input_fill(input, MIN(2 * length, MAX_LINE_BYTES) + 1, error);
}

gboolean input_next_line(Input *input, Span *line, GError **error)
{
    const char *end;
    while (!(end = memchr(input->window.start, '\n', span_length(input->window)))) {
        *line = (Span){NULL, NULL};
        if (input->ended)
            return TRUE;
        if (!input_extend(input, error))
            return FALSE;
    }
    *line = span_trim((Span){input->window.start, end});
    input->window.start = end + 1;
    input->line++;
    return TRUE;
}
