/* How each column of delimited text writes its numbers: the decimal mark, and any unit. */
#pragma once

#include "data/formats/reading.h"

/* Judges by the rows in the input's window, and sets each column's notation and doubt. */
gboolean number_format_infer(Reading *reading, char separator, GError **error);
