/* A preview holds the first records of delimited text. The separator and the header are guessed
 * from it. */
#pragma once

#include "data/formats/csv/fields.h"

typedef struct {
    Span text;
    size_t line; /* within the preview, from 1 */
    Fields fields;
    gboolean is_comment;  /* it starts with '#' */
    gboolean after_blank; /* an empty row comes before it */
} Record;

typedef struct {
    char separator;
    Record *records; /* without empty rows */
    int count;
    int width; /* the usual number of fields, without columns that are always empty at the end */
    GStringChunk *store;
} Preview;

/* `separator` is 0 to find the one that suits the lines best. */
Preview *preview_new(Span lines, char separator);
void preview_free(Preview *preview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Preview, preview_free)

/* A cell of a record; empty past its end. */
Span record_cell(const Record *record, int column);

/* Whether the fields say what the record says, in any letter case. */
gboolean record_repeats(const Record *record, Fields fields);

/* Where two files were joined, the second header may differ from the first. */
typedef enum { HEADER_UNLIKE, HEADER_RENAMED, HEADER_REORDERED } HeaderLikeness;

/* Whether the fields are words, of which most are the header's names. */
HeaderLikeness record_likeness(const Record *header, Fields fields);
