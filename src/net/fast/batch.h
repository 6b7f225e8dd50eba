/* This is training in batches of more than one row. */
#pragma once

#include "net/learner.h"

/* How many floats of the learner's scratch memory batches of `rows` need. */
size_t batch_scratch_size(const Net *net, size_t rows);

/* learner_train, for a learner that has that memory. */
size_t batch_train(Learner *learner, const Rule *rule, const Rows *rows, const uint32_t *order,
                   size_t count);
