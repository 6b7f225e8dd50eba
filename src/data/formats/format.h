/* What the reader of one format provides, and the list of the formats. */
#pragma once

#include "data/formats/reading.h"

#define SAMPLE_BYTES 1000000 /* the start of a file, by which its format and layout are judged */

typedef struct {
    const char *name;
    gboolean binary;
    gboolean (*recognize)(Span start); /* text comes as whole lines */

    /* Gives the table its columns and calls reading_begin_rows. Then, for each row, calls
     * reading_pass_on and table_reserve, fills the cells and counts the row. */
    gboolean (*read)(Reading *reading, GError **error);
} Format;

/* The first that recognizes a file reads it, and what none does is delimited text. */
#define FORMATS(X) X(idx_format) X(arff_format) X(fann_format) X(libsvm_format)

#define FORMAT_DECLARATION(format) extern const Format format;
FORMATS(FORMAT_DECLARATION)
extern const Format delimited_format;
