/* This cuts delimited text into records, and a record into fields. A record is one line, or several
 * if a quoted field holds a line break. */
#pragma once

#include "data/input/span.h"

#define SEPARATOR_BLANKS ' ' /* any run of spaces and tabs */

/* Takes the next record from whole lines: one line, or more if a quoted field runs on. Returns how
 * many lines that was, or 0 if a quote is not properly closed within the text. */
size_t record_take(Span *text, char separator, Span *record);

typedef struct Splitter Splitter;

typedef struct {
    Span *cells; /* trimmed and unquoted */
    int count;   /* it stops a little past the limit on columns */
    int used;    /* without the empty ones at the end */
} Fields;

Splitter *splitter_new(char separator);
void splitter_free(Splitter *splitter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Splitter, splitter_free)

/* The result lasts until the next call. */
Fields splitter_split(Splitter *splitter, Span record);

/* Whether it has this many fields, not counting empty ones after them. */
static inline gboolean fields_fit(Fields fields, int width)
{
    return fields.used <= width && width <= fields.count;
}

static inline gboolean record_starts_with_hash(Span record)
{
    record = span_trim(record);
    return span_skip_prefix(&record, "#");
}
