/* The row of sums that people put below a spreadsheet's table. */
#pragma once

#include "data/table.h"

/* Whether the last row adds up those above it: in some column if a word such as "total" labels it,
 * and otherwise in every column of numbers. */
gboolean ends_in_totals(const Table *table);
