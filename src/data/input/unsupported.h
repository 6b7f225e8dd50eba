/* This recognizes files that the program cannot read, such as PDF documents, so that the message
 * can say what they are. */
#pragma once

#include "data/input/input.h"

/* Fails, saying what the file seems to be, unless the window holds plain text. */
gboolean unsupported_check(const Input *input, GError **error);
