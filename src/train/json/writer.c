#include "train/json/writer.h"

#include "train/json/checksum.h"

#include <math.h>
#include <string.h>

enum {
    DEEPEST = 8,
    BUFFER_BYTES = 1 << 18,
    BASE64_PIECE = 3 << 14,
    FLOAT_TEXT = 40,
    MOST_DECIMALS = 22, /* larger powers of ten are not exact as doubles */
};

typedef struct {
    char closer;
    const char *key; /* of the value that is being written */
    size_t count;
    guint64 sum;
} Nesting;

struct JsonWriter {
    FILE *stream;
    GString *buffer;
    size_t written;
    void (*on_progress)(size_t bytes, void *context);
    void *context;
    Nesting open[DEEPEST]; /* the first stands for the file itself */
    int depth;
};

JsonWriter *writer_new(FILE *stream, void (*on_progress)(size_t bytes, void *context),
                       void *context)
{
    JsonWriter *writer = g_new(JsonWriter, 1);
    *writer = (JsonWriter){stream, g_string_new(NULL), 0, on_progress, context, .depth = 0};
    return writer;
}

static void flush(JsonWriter *writer)
{
    fwrite(writer->buffer->str, 1, writer->buffer->len, writer->stream);
    writer->written += writer->buffer->len;
    g_string_truncate(writer->buffer, 0);
}

static void flush_if_full(JsonWriter *writer)
{
    if (writer->buffer->len < BUFFER_BYTES)
        return;
    flush(writer);
    if (writer->on_progress)
        writer->on_progress(writer->written, writer->context);
}

void writer_free(JsonWriter *writer)
{
    g_string_append_c(writer->buffer, '\n');
    flush(writer);
    g_string_free(writer->buffer, TRUE);
    g_free(writer);
}

static void begin_value(JsonWriter *writer)
{
    const Nesting *nesting = &writer->open[writer->depth];
    if (nesting->closer == ']' && nesting->count > 0)
        g_string_append_c(writer->buffer, ',');
}

static void end_value(JsonWriter *writer, guint64 sum)
{
    Nesting *nesting = &writer->open[writer->depth];
    nesting->sum = nesting->key ? checksum_add_member(nesting->sum, nesting->key, sum)
                                : checksum_add_item(nesting->sum, sum);
    nesting->count++;
    flush_if_full(writer);
}

void writer_begin(JsonWriter *writer, char bracket)
{
    begin_value(writer);
    g_string_append_c(writer->buffer, bracket);
    g_assert(writer->depth + 1 < DEEPEST);
    writer->open[++writer->depth] = (Nesting){.closer = bracket == '[' ? ']' : '}'};
}

void writer_end(JsonWriter *writer)
{
    const Nesting closed = writer->open[writer->depth--];
    g_string_append_c(writer->buffer, closed.closer);
    end_value(writer, closed.sum);
}

/* Each outermost key starts a line, so that a pager can show the file. */
void writer_key(JsonWriter *writer, const char *key)
{
    Nesting *nesting = &writer->open[writer->depth];
    if (nesting->count > 0)
        g_string_append(writer->buffer, writer->depth == 1 ? ",\n " : ", ");
    g_string_append_printf(writer->buffer, "\"%s\": ", key);
    nesting->key = key;
}

/* Writes digits / 10^decimals so that it ends at `end`, and returns its start. */
static char *spell_decimal(char *end, gint64 digits, int decimals)
{
    for (; decimals > 1 && digits % 10 == 0; decimals--)
        digits /= 10;
    for (int place = 0; place <= decimals || digits > 0; place++, digits /= 10) {
        if (place == decimals)
            *--end = '.';
        *--end = (char)('0' + digits % 10);
    }
    return end;
}

/* Appends a float's size, and returns the double that a reader will make of the text. This is
 * several times as fast as printf, which is left the very small and very large sizes. */
static double append_size(GString *out, float size)
{
    static const double powers[MOST_DECIMALS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                     1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                     1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    char text[FLOAT_TEXT];
    if (size == 0 || (size >= 1e-6F && size < 1e6F)) {
        int decimals = 1;
        while (size > 0 && size * powers[decimals] < 1e6) /* start with seven digits */
            decimals++;
        for (;; decimals++) {
            const gint64 digits = llrint(size * powers[decimals]);
            const double read_back = (double)digits / powers[decimals];
            if ((float)read_back == size) {
                const char *start = spell_decimal(text + sizeof text, digits, decimals);
                g_string_append_len(out, start, text + sizeof text - start);
                return read_back;
            }
        }
    }
    g_string_append(out, g_ascii_formatd(text, sizeof text, "%.8e", size));
    return g_ascii_strtod(text, NULL);
}

void writer_float(JsonWriter *writer, float value)
{
    begin_value(writer);
    if (signbit(value))
        g_string_append_c(writer->buffer, '-');
    const double size = append_size(writer->buffer, fabsf(value));
    end_value(writer, checksum_of_number(copysign(size, value)));
}

void writer_base64(JsonWriter *writer, const void *bytes, size_t size)
{
    begin_value(writer);
    g_string_append_c(writer->buffer, '"');
    guint64 sum = CHECKSUM_OF_NO_TEXT;
    for (size_t done = 0; done < size; done += BASE64_PIECE) {
        g_autofree char *text =
            g_base64_encode((const guchar *)bytes + done, MIN(size - done, BASE64_PIECE));
        sum = checksum_add_text(sum, text, strlen(text));
        g_string_append(writer->buffer, text);
        flush_if_full(writer);
    }
    g_string_append_c(writer->buffer, '"');
    end_value(writer, sum);
}

static int append_dump(const char *text, size_t size, void *out)
{
    g_string_append_len(out, text, (gssize)size);
    return 0;
}

void writer_member(JsonWriter *writer, const char *key, json_t *value)
{
    writer_key(writer, key);
    json_dump_callback(value, append_dump, writer->buffer, JSON_ENCODE_ANY);
    end_value(writer, checksum_of_value(value));
    json_decref(value);
}

void writer_members(JsonWriter *writer, json_t *object)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        writer_member(writer, json_object_iter_key(at), json_incref(json_object_iter_value(at)));
    json_decref(object);
}

guint64 writer_checksum(const JsonWriter *writer)
{
    return writer->open[writer->depth].sum;
}
