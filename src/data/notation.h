/* How each column of delimited text writes its numbers: the decimal mark, and any unit. */
#pragma once

#include "data/reading.h"

/* Judges by the rows in the input's window, and sets each column's notation and doubt. */
gboolean notation_infer(Reading *reading, char separator, GError **error);
