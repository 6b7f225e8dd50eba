/* A twin is an input that is the class under another name, such as status (kept or refunded) beside
 * class (0 or 1). A network would copy it, score 100%, and learn nothing. */
#pragma once

#include "data/dataset.h"

/* Leaves out the twins, unless they are the only inputs or the table is a small truth table. The
 * rows must have their classes. */
void twins_leave_out(Dataset *dataset);
