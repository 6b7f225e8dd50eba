/* This reads the rows of delimited text, a block at a time and on all cores. */
#pragma once

#include "data/formats/csv/header.h"

/* Reads the rest of the input into the table. It skips comments, page numbers, a footer, and lines
 * that repeat the header. */
gboolean rows_read(Reading *reading, const Preview *preview, TableHeader header, GError **error);
