/* This reads the rows of delimited text, a block at a time and on all cores. */
#pragma once

#include "data/formats/csv/preview.h"
#include "data/formats/reading.h"

/* Reads the rest of the input into the table. It skips comments, page numbers, a footer, and lines
 * that repeat one of the preview's first `header_records` records. */
gboolean rows_read(Reading *reading, const Preview *preview, int header_records, GError **error);
