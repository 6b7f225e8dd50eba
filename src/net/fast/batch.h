/* Training in batches of more than one row. */
#pragma once

#include "net/fast/kernel.h"

/* One call's work, as learner_train describes it. */
typedef struct {
    const Kernel *kernel;
    Learner *learner;
    const Rule *rule;
    const Rows *rows;
    const uint32_t *order;
    size_t count;
} TrainCall;

/* The floats of the learner's scratch memory that batches of `rows` need. */
size_t batch_scratch_size(const Net *net, size_t rows);

/* Returns the number of rows trained on. */
size_t batch_train(TrainCall *stint);
