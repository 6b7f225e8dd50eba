/* These functions write numbers for narrow places. */
#pragma once

#include "base/text.h"

#define MOST_NUMBER_WIDTH 7

/* A size in at most seven columns: "0.722", "0.00143", "8.8e-05". */
NumberText number_brief(double value);

/* All of a map's numbers take one form, which suits its largest. Empty if this one cannot fit. */
NumberText number_for_cell(double value, double largest, int width);
