/* A homework asks a student to write backpropagation: start from these weights, make so many
 * updates on these rows, and hand in the weights. This file says what such a task consists of. */
#pragma once

#include "train/homework/weights.h"
#include "train/settings/settings.h"

typedef struct {
    Settings settings; /* the loss, the learning rule and the number of `updates` */
    DoubleNet *start;
    size_t rows;
    double *examples; /* the training rows in their order, each with its inputs and then targets */
} Homework;

static inline int homework_outputs(const Homework *homework)
{
    return homework->start->shape.units[homework->start->shape.depth - 1];
}

/* The numbers in one row of `examples`. */
static inline size_t homework_width(const Homework *homework)
{
    return (size_t)homework->start->shape.inputs + (size_t)homework_outputs(homework);
}

/* The rows in an update; the last batch of an epoch may have fewer. */
static inline size_t homework_batch(const Homework *homework)
{
    const gint64 batch = homework->settings.batch;
    return batch == BATCH_ALL ? homework->rows : MIN((size_t)batch, homework->rows);
}

static inline gint64 homework_updates_per_epoch(const Homework *homework)
{
    return (gint64)((homework->rows + homework_batch(homework) - 1) / homework_batch(homework));
}
