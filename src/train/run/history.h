/* A History holds the learning curves of a run in bounded memory. When it is full it is thinned:
 * in each stretch of epochs it keeps the lowest and highest points, and the first that is not
 * finite. So a spike or the best epoch never disappears. */
#pragma once

#include "net/evaluate.h"

typedef enum { QUANTITY_LOSS, QUANTITY_SQUARED_ERROR, QUANTITY_ACCURACY, QUANTITY_COUNT } Quantity;

typedef struct {
    gint64 epoch;
    float values[2][QUANTITY_COUNT]; /* [SET_TRAIN or SET_VALIDATION]; NaN for an empty set */
} HistoryPoint;

typedef struct {
    HistoryPoint *points; /* by epoch */
    size_t count, allocated;
} History;

#define HISTORY_CAPACITY 4096

History *history_new(void);
History *history_copy(const History *history);
void history_free(History *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)

void history_add(History *history, const HistoryPoint *point);

/* The last point at or before the epoch, or else the first. The history must not be empty. */
const HistoryPoint *history_at(const History *history, gint64 epoch);

static inline const HistoryPoint *history_last(const History *history)
{
    return &history->points[history->count - 1];
}

static inline Score history_score(const HistoryPoint *point, int set)
{
    const float *values = point->values[set];
    return (Score){values[QUANTITY_LOSS], values[QUANTITY_SQUARED_ERROR],
                   values[QUANTITY_ACCURACY]};
}

/* Whether two curves agree at every epoch that both have, to within this share of each value. */
gboolean history_agrees(const History *a, const History *b, double tolerance);

/* Forgets the points after this epoch. */
void history_truncate(History *history, gint64 epoch);

/* "train_loss", "validation_accuracy", ...: by set, then by quantity. */
extern const char *const history_names[2][QUANTITY_COUNT];
