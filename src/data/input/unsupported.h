/* Files that are no table as they stand, such as spreadsheets and archives, told by their start. */
#pragma once

#include "data/input/input.h"

/* Fails, saying what the file seems to be, unless the window holds plain text. */
gboolean unsupported_check(const Input *input, GError **error);
