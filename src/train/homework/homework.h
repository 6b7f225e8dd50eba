/* A homework asks a student to write backpropagation: start from these weights, make so many
 * updates on these rows, and hand in the weights. It is handed out as a folder of files, and read
 * back from there for marking. */
#pragma once

#include "train/homework/weights.h"
#include "train/run/run.h"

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

/* The task that a new run sets: its starting weights, its settings, and its training rows in the
 * order of its first epoch. Refuses a task that could not be marked reliably. */
Homework *homework_new(const Run *run, GiveUp give_up, GError **error);

/* The README states the whole task to the student. */
char *homework_readme(const Homework *homework, const Problem *problem);

/* Writes start.json, README.md and the three CSV files. It replaces no file with different text. */
gboolean homework_write(const Homework *homework, const Run *run, const char *folder,
                        GError **error);

Homework *homework_read(const char *folder, GError **error);

void homework_free(Homework *homework);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Homework, homework_free)
