#include "train/run/history.h"

#include <math.h>

enum {
    CURVES = 2 * QUANTITY_COUNT,
    /* Each bucket keeps at most 2 × CURVES + 1 points, so thinning always frees room. */
    MOST_BUCKETS = 256,
    /* The newest points stay whole, so that a trend can be read from them. */
    RECENT = 64,
};

const char *const history_names[2][QUANTITY_COUNT] = {
    {"train_loss", "train_squared_error", "train_accuracy"},
    {"validation_loss", "validation_squared_error", "validation_accuracy"},
};

History *history_new(void)
{
    return g_new0(History, 1);
}

History *history_copy(const History *history)
{
    History *copy = history_new();
    copy->points = g_memdup2(history->points, history->count * sizeof *history->points);
    copy->count = copy->allocated = history->count;
    return copy;
}

void history_free(History *history)
{
    if (history)
        g_free(history->points);
    g_free(history);
}

static void mark_extremes(const HistoryPoint *points, size_t count, int set, int quantity,
                          guint8 *keep)
{
    size_t lowest = 0, highest = 0;
    float low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        const float value = points[i].values[set][quantity];
        if (value < low) {
            low = value;
            lowest = i;
        }
        if (value > high && isfinite(value)) {
            high = value;
            highest = i;
        }
    }
    keep[lowest] = keep[highest] = TRUE;
}

static void mark_bucket(const HistoryPoint *points, size_t count, guint8 *keep)
{
    for (int curve = 0; curve < CURVES; curve++)
        mark_extremes(points, count, curve / QUANTITY_COUNT, curve % QUANTITY_COUNT, keep);
    for (size_t i = 0; i < count; i++)
        if (!isfinite(points[i].values[0][QUANTITY_LOSS])) {
            keep[i] = TRUE;
            break;
        }
}

static void thin(History *history)
{
    HistoryPoint *points = history->points;
    const size_t old = history->count - RECENT;
    /* Widths are powers of two, so each bucket is made of whole earlier ones. */
    int shift = 0;
    while (points[old].epoch >> shift >= MOST_BUCKETS)
        shift++;

    guint8 keep[HISTORY_CAPACITY] = {TRUE};
    for (size_t start = 0, end = 0; start < old; start = end) {
        while (end < old && points[end].epoch >> shift == points[start].epoch >> shift)
            end++;
        mark_bucket(points + start, end - start, keep + start);
    }
    size_t kept = 0;
    for (size_t i = 0; i < history->count; i++)
        if (keep[i] || i >= old)
            points[kept++] = points[i];
    history->count = kept;
}

void history_add(History *history, const HistoryPoint *point)
{
    if (history->count == HISTORY_CAPACITY)
        thin(history);
    if (history->count == history->allocated) {
        history->allocated = MIN(2 * history->count + RECENT, HISTORY_CAPACITY);
        history->points = g_renew(HistoryPoint, history->points, history->allocated);
    }
    history->points[history->count++] = *point;
}

const HistoryPoint *history_at(const History *history, gint64 epoch)
{
    size_t low = 0, high = history->count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        if (history->points[middle].epoch <= epoch)
            low = middle;
        else
            high = middle;
    }
    return &history->points[low];
}

static gboolean points_agree(const HistoryPoint *a, const HistoryPoint *b, double tolerance)
{
    for (int set = 0; set < 2; set++) {
        const double x = a->values[set][QUANTITY_LOSS], y = b->values[set][QUANTITY_LOSS];
        /* A saved curve does not tell infinity from NaN. */
        if (isfinite(x) != isfinite(y) || (isfinite(x) && fabs(x - y) > tolerance * fabs(y)))
            return FALSE;
    }
    return TRUE;
}

gboolean history_agrees(const History *a, const History *b, double tolerance)
{
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        const HistoryPoint *first = &a->points[i], *second = &b->points[j];
        if (first->epoch == second->epoch && !points_agree(first, second, tolerance))
            return FALSE;
        i += first->epoch <= second->epoch;
        j += second->epoch <= first->epoch;
    }
    return TRUE;
}

void history_truncate(History *history, gint64 epoch)
{
    while (history->count > 0 && history_last(history)->epoch > epoch)
        history->count--;
}
