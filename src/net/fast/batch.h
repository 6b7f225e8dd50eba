/* This is training in batches of more than a few rows. */
#pragma once

#include "net/learner.h"

/* learner_train, with a matrix product for each layer. */
size_t batch_train(Learner *learner, const Rule *rule, const Rows *rows, const uint32_t *order,
                   size_t count);
