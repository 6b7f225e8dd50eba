/* A Reading is one file on its way into a table. The readers of all formats share it. */
#pragma once

#include "data/formats/read.h"
#include "data/input/input.h"

typedef struct {
    const ReadRequest *request;
    Input *input; /* NULL for generated data */
    Table *table;
    const Table *labels; /* what the request's file of labels holds, or NULL */
    size_t rows_taken;   /* by the request's `take` */
    GStrv missing_words;
    GArray *missing_numbers;
} Reading;

Reading reading_start(const ReadRequest *request, Input *input, Table *table);
void reading_clear(Reading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

/* Call once the table has its columns, before the first row. */
void reading_begin_rows(Reading *reading);

/* Refuses a header that promises more than a table may hold. Nothing is allocated for it. */
gboolean reading_check_claim(const Reading *reading, guint64 rows, GError **error);

/* Gives the rows so far to the request's `take`, if it has one. */
gboolean reading_flush(Reading *reading, GError **error);

/* The same, but only if the rows fill a batch. Call it between rows. */
gboolean reading_flush_if_full(Reading *reading, GError **error);

gboolean reading_is_missing(const Reading *reading, Span cell);

/* These fill a cell in the row after the table's last, as missing if the options say so. Their
 * errors lack the file and the line, which input_locate adds. */
void reading_put_number(const Reading *reading, Table *table, int column, double value);
void reading_put_numeral(const Reading *reading, Table *table, int column, Span text, double value);
gboolean reading_put_word(Table *table, int column, Span word, size_t line, GError **error);
gboolean reading_put(const Reading *reading, Table *table, int column, Span cell, size_t line,
                     GError **error);

/* Refuses a field that is too long, or not UTF-8. */
gboolean reading_check_text(Span text, GError **error);
