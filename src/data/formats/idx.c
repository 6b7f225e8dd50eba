/* This reads IDX, the format of MNIST. It holds a type, the sizes of an array, and then its values,
 * all big-endian. */
#include "base/error.h"
#include "data/formats/format.h"
#include "data/limits.h"

#include <float.h>

#define BLOCK_BYTES 262144

typedef enum {
    IDX_BYTE = 0x08,
    IDX_SIGNED_BYTE,
    IDX_SHORT = 0x0b,
    IDX_INT,
    IDX_FLOAT,
    IDX_DOUBLE,
} IdxType;

typedef struct {
    IdxType type;
    int dimensions;
    guint64 rows, values; /* values in each row */
    guint64 last_size;
} IdxHeader;

/* 0 if it is no type. */
static size_t size_of(int type)
{
    static const size_t sizes[] = {1, 1, 0, 2, 4, 4, 8};
    return type >= IDX_BYTE && type <= IDX_DOUBLE ? sizes[type - IDX_BYTE] : 0;
}

static guint64 big_endian(const char *bytes, size_t size)
{
    guint64 bits = 0;
    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | (guint8)bytes[i];
    return bits;
}

static double decode(const char *bytes, IdxType type)
{
    const guint64 bits = big_endian(bytes, size_of(type));
    double wide;
    switch (type) {
    case IDX_SIGNED_BYTE:
        return (gint8)bits;
    case IDX_SHORT:
        return (gint16)bits;
    case IDX_INT:
        return (gint32)bits;
    case IDX_FLOAT:
        return (Cell){.bits = (uint32_t)bits}.number;
    case IDX_DOUBLE:
        memcpy(&wide, &bits, sizeof wide);
        return wide;
    default:
        return (double)bits;
    }
}

static gboolean read_header(Input *input, IdxHeader *header, GError **error)
{
    const char *start = input->window.start;
    *header = (IdxHeader){(IdxType)start[2], (guint8)start[3], .values = 1};
    const size_t length = 4 + 4 * (size_t)header->dimensions;
    if (span_length(input->window) < length)
        return fail_with(error, "%s: this IDX file is cut short in its header", input->name);
    header->rows = big_endian(start + 4, 4);
    for (int d = 1; d < header->dimensions; d++) {
        header->last_size = big_endian(start + 4 + 4 * d, 4);
        header->values = MIN(header->values * header->last_size, MAX_COLUMNS + 1);
    }
    input->window.start += length;
    return header->values > 0 ||
           fail_with(error, "%s: this IDX file's rows are empty", input->name);
}

static gboolean define_columns(Reading *reading, const IdxHeader *header, int first, GError **error)
{
    Table *table = reading->table;
    if (!table_set_width(table, header->values + (size_t)first, error))
        return FALSE;
    if (first || header->dimensions == 1) {
        table->columns[0].name = g_strdup("label");
        table->columns[0].role = ROLE_TARGET;
    }
    if (header->dimensions == 3 && header->last_size > 0) {
        table->image_width = (int)header->last_size;
        table->image_height = (int)(header->values / header->last_size);
    }
    for (int i = 0, across = table->image_width; header->dimensions > 1 && i < (int)header->values;
         i++)
        table->columns[first + i].name =
            across ? g_strdup_printf("r%dc%d", i / across + 1, i % across + 1)
                   : g_strdup_printf("x%d", i + 1);
    reading_begin_rows(reading);
    return reading_check_claim(reading, header->rows, error);
}

/* Blocks of a fixed length compile to vector instructions. */
static void widen_bytes(const guint8 *restrict bytes, size_t count, Cell *restrict cells)
{
    float block[16];
    size_t i = 0;
    for (; i + G_N_ELEMENTS(block) <= count; i += G_N_ELEMENTS(block)) {
        for (size_t k = 0; k < G_N_ELEMENTS(block); k++)
            block[k] = bytes[i + k];
        memcpy(cells + i, block, sizeof block);
    }
    for (; i < count; i++)
        cells[i].number = bytes[i];
}

static gboolean read_values(Reading *reading, const IdxHeader *header, int first, GError **error)
{
    Table *table = reading->table;
    const char *bytes = reading->input->window.start;
    const size_t size = size_of(header->type), count = header->values;
    reading->input->window.start += size * count;
    Cell *cells = table_row(table, table->rows) + first;
    if (header->type == IDX_BYTE && reading->missing_numbers->len == 0) {
        widen_bytes((const guint8 *)bytes, count, cells);
        return TRUE;
    }
    for (size_t i = 0; i < count; i++) {
        const double value = decode(bytes + i * size, header->type);
        if (fabs(value) > FLT_MAX)
            return fail_with(error, "%s, row %zu: a value is too large to use", table->path,
                             reading->rows_taken + table->rows + 1);
        if (isnan(value))
            cells[i] = cell_of_word(WORD_MISSING);
        else
            reading_put_number(reading, table, first + (int)i, value);
    }
    return TRUE;
}

static gboolean read_rows(Reading *reading, const IdxHeader *header, GError **error)
{
    const Table *labels = reading->labels;
    Input *input = reading->input;
    Table *table = reading->table;
    const size_t row_bytes = header->values * size_of(header->type);
    for (size_t row = 0; row < header->rows; row++, table->rows++) {
        if (span_length(input->window) < row_bytes &&
            !input_fill(input, MAX(row_bytes, BLOCK_BYTES), error))
            return FALSE;
        if (span_length(input->window) < row_bytes)
            return fail_with(error, "%s: this IDX file promises %s rows but is cut short after %s",
                             input->name, number_grouped((gint64)header->rows).text,
                             number_grouped((gint64)row).text);
        if (!reading_flush_if_full(reading, error) || !table_reserve(table, 1, error) ||
            !read_values(reading, header, labels != NULL, error))
            return FALSE;
        if (labels)
            table_row(table, table->rows)[0] = table_row(labels, row)[0];
    }
    return input_fill(input, 1, error) &&
           (span_is_empty(input->window) ||
            fail_with(error, "%s: this IDX file goes on after the %s rows that it promises",
                      input->name, number_grouped((gint64)header->rows).text));
}

static gboolean check_labels(const Reading *reading, const IdxHeader *header, GError **error)
{
    const Table *labels = reading->labels;
    if (labels->width != 1 || labels->columns[0].words)
        return fail_with(error, "%s is not a file of labels, with one number for each row",
                         labels->path);
    return labels->rows == header->rows ||
           fail_with(error,
                     "%s has %s labels, but %s has %s rows; give the files that belong together",
                     labels->path, number_grouped((gint64)labels->rows).text, reading->input->name,
                     number_grouped((gint64)header->rows).text);
}

static gboolean read_idx(Reading *reading, GError **error)
{
    const ReadRequest *request = reading->request;
    const char *name = reading->input->name;
    IdxHeader header;
    if (!read_header(reading->input, &header, error) ||
        !define_columns(reading, &header, request->labels != NULL, error))
        return FALSE;
    if (request->labels_option && header.dimensions == 1)
        return fail_with(error, "%s holds IDX labels; give the images in its place, and it with %s",
                         name, request->labels_option);
    if (request->labels_option && !request->labels)
        return fail_with(error, "%s holds IDX images without their classes; give those with %s",
                         name, request->labels_option);
    return (!reading->labels || check_labels(reading, &header, error)) &&
           read_rows(reading, &header, error);
}

static gboolean recognize_idx(Span start)
{
    const char *magic = start.start;
    return span_length(start) >= 4 && !magic[0] && !magic[1] && size_of(magic[2]) && magic[3];
}

const Format idx_format = {"IDX", TRUE, recognize_idx, read_idx};
