/* This tells the user, in lines of text, what the program decided about their data. */
#pragma once

#include "data/dataset.h"

/* As problem_describe, which is brief. `problem` is NULL for a dataset with a fault. */
GStrv describe_lines(const Dataset *dataset, const Problem *problem, gboolean in_full);
