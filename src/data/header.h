/* What stands above the rows of delimited text: titles, comments, names and units. */
#pragma once

#include "data/preview.h"
#include "data/reading.h"

/* Gives the table its columns, and takes from the input all that comes before the first row. */
gboolean header_read(Reading *reading, const Preview *preview, GError **error);
