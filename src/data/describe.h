/* What was inferred about the data, in words. */
#pragma once

#include "data/dataset.h"

/* As problem_describe, which is brief. `problem` is NULL for a dataset with a fault. */
GStrv describe_lines(const Dataset *dataset, const Problem *problem, gboolean in_full);
