/* This finds out how each column of delimited text writes its numbers: with which decimal mark, and
 * with which unit. */
#pragma once

#include "data/formats/reading.h"

/* Sets the number format of each column, or its ambiguity_error, from the rows in the window. */
gboolean number_format_infer(Reading *reading, char separator, GError **error);
