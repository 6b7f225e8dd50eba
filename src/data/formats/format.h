/* Each file format has a reader, which provides the two functions below. */
#pragma once

#include "data/formats/reading.h"

#define SAMPLE_BYTES 1000000 /* the start of a file, by which its format and layout are judged */

typedef struct {
    const char *name;
    gboolean binary;
    gboolean (*recognize)(Span start); /* text comes as whole lines */

    /* Gives the table its columns and calls reading_begin_rows. Then, for each row, calls
     * reading_flush_if_full and table_reserve, fills the cells and counts the row. */
    gboolean (*read)(Reading *reading, GError **error);
} Format;

extern const Format arff_format, delimited_format, fann_format, idx_format, libsvm_format;
