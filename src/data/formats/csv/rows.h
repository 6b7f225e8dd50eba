/* The rows of delimited text, read a block at a time on all cores. */
#pragma once

#include "data/formats/reading.h"

/* Reads the rest of the input into the table, and takes off a last row of totals. */
gboolean rows_read(Reading *reading, char separator, GError **error);
