/* `step --json` gives the numbers of a worksheet to a program, such as one that marks answers. */
#pragma once

#include "train/worked/trace.h"

#include <jansson.h>

/* An object with every number of the update under its symbol on the worksheet. Unlike a worksheet,
 * it covers all the weights and all the examples, so it refuses an update that has too many. */
json_t *worksheet_numbers(Trace *trace, GError **error);
