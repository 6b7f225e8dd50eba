/* The split is stratified: each set gets its share of every class. */
#include "data/prepare/split.h"

#include "base/error.h"

#include <stdlib.h>

typedef struct {
    size_t size, first; /* how many rows it has, and where it first appears */
    int class;
} Stratum;

static int compare_strata(const void *a, const void *b)
{
    const Stratum *one = a, *other = b;
    if (one->size != other->size)
        return one->size < other->size ? -1 : 1;
    return (one->first > other->first) - (one->first < other->first);
}

static int class_of(const Dataset *dataset, uint32_t row)
{
    return dataset->class_of ? dataset->class_of[row] : 0;
}

/* The rows shuffled and then grouped by class, rarest first. Assigning them to the sets in turn, in
 * this order, gives each set its share of each class. */
static uint32_t *shuffle_by_class(const Dataset *dataset, RowSet rows, Random random)
{
    g_autofree uint32_t *shuffled = g_memdup2(rows.list, rows.count * sizeof *rows.list);
    random_shuffle(&random, shuffled, rows.count);
    if (!dataset->classes)
        return g_steal_pointer(&shuffled);
    const size_t classes = (size_t)dataset->classes->count;
    g_autofree Stratum *strata = g_new0(Stratum, classes);
    for (size_t c = 0; c < classes; c++)
        strata[c].class = (int)c;
    for (size_t i = 0; i < rows.count; i++) {
        Stratum *stratum = &strata[class_of(dataset, rows.list[i])];
        if (stratum->size++ == 0)
            stratum->first = i;
    }
    qsort(strata, classes, sizeof *strata, compare_strata);
    g_autofree size_t *next = g_new0(size_t, classes);
    for (size_t c = 0, start = 0; c < classes; start += strata[c++].size)
        next[strata[c].class] = start;
    uint32_t *order = g_new0(uint32_t, rows.count);
    for (size_t i = 0; i < rows.count; i++)
        order[next[class_of(dataset, shuffled[i])]++] = shuffled[i];
    return order;
}

/* Whole counts in the given proportions. A share above zero gets a row if one can be spared. */
static void count_rows(size_t total, const double *shares, size_t *counts)
{
    const double sum = shares[SET_TRAIN] + shares[SET_VALIDATION] + shares[SET_TEST];
    counts[SET_TRAIN] = total;
    for (int set = SET_VALIDATION; set < SET_COUNT; set++) {
        const size_t fair = (size_t)llround((double)total * (shares[set] / sum));
        counts[set] = MIN(MAX(fair, shares[set] > 0), counts[SET_TRAIN] - 1);
        counts[SET_TRAIN] -= counts[set];
    }
}

/* Each row goes to the set that is furthest behind its share, except that a class's first row
 * trains, so that the network meets every class. */
static void assign_rows(const Dataset *dataset, const uint32_t *order, size_t total,
                        const size_t *counts, guint8 *set_of)
{
    size_t assigned[SET_COUNT] = {0};
    for (size_t i = 0; i < total; i++) {
        int chosen = SET_TRAIN;
        gint64 most = G_MININT64;
        for (int set = 0; set < SET_COUNT; set++) {
            const gint64 behind = (gint64)(counts[set] * (i + 1)) - (gint64)(assigned[set] * total);
            if (assigned[set] < counts[set] && behind > most) {
                most = behind;
                chosen = set;
            }
        }
        const gboolean is_new =
            i == 0 || class_of(dataset, order[i]) != class_of(dataset, order[i - 1]);
        if (is_new && assigned[SET_TRAIN] < counts[SET_TRAIN])
            chosen = SET_TRAIN;
        assigned[chosen]++;
        set_of[order[i]] = (guint8)chosen;
    }
}

/* A set for each row of the table; SET_COUNT stands for none. */
static guint8 *new_assignment(const Dataset *dataset)
{
    return memset(g_malloc(dataset->table->rows), SET_COUNT, dataset->table->rows);
}

static void assign_all(guint8 *set_of, RowSet rows, SetKind set)
{
    for (size_t i = 0; i < rows.count; i++)
        set_of[row_at(rows, i)] = (guint8)set;
}

static Split *split_from_assignment(const Dataset *dataset, const guint8 *set_of)
{
    size_t counts[SET_COUNT + 1] = {0};
    for (size_t row = 0; row < dataset->table->rows; row++)
        counts[set_of[row]]++;
    Split *split = g_new0(Split, 1);
    for (int set = 0; set < SET_COUNT; set++) {
        RowSet *rows = &split->sets[set];
        rows->list = g_new(uint32_t, counts[set] + 1);
        for (size_t row = 0; rows->count < counts[set]; row++)
            if (set_of[row] == set)
                rows->list[rows->count++] = (uint32_t)row;
    }
    return split;
}

gboolean split_is_given(const DataOptions *options)
{
    const double *split = options->split;
    return split[SET_TRAIN] > 0 || split[SET_VALIDATION] > 0 || split[SET_TEST] > 0;
}

gboolean split_is_skipped(const Dataset *dataset, const DataOptions *options)
{
    return !split_is_given(options) && dataset->rows[SET_TRAIN].count < FEW_ROWS;
}

Split *split_new(const Dataset *dataset, const DataOptions *options, GError **error)
{
    double shares[SET_COUNT] = {60, 20, 20};
    if (split_is_given(options))
        memcpy(shares, options->split, sizeof shares);
    g_autofree guint8 *set_of = new_assignment(dataset);
    for (int set = SET_VALIDATION; set < SET_COUNT; set++) {
        assign_all(set_of, dataset->rows[set], set);
        if (dataset->rows[set].count > 0 || split_is_skipped(dataset, options)) {
            shares[SET_TRAIN] += shares[set];
            shares[set] = 0;
        }
    }
    if (shares[SET_TRAIN] <= 0) {
        fail_usage(error, "--split leaves no rows for training; its first share must be above 0");
        return NULL;
    }
    const RowSet rows = dataset->rows[SET_TRAIN];
    size_t counts[SET_COUNT];
    count_rows(rows.count, shares, counts);
    g_autofree uint32_t *order =
        shuffle_by_class(dataset, rows, random_stream((uint64_t)options->seed, RANDOM_SPLIT, 0));
    assign_rows(dataset, order, rows.count, counts, set_of);
    return split_from_assignment(dataset, set_of);
}

Split *split_fold(const Dataset *dataset, const Split *whole, int folds, int fold, uint64_t seed,
                  GError **error)
{
    g_autofree guint8 *set_of = new_assignment(dataset);
    assign_all(set_of, whole->sets[SET_TRAIN], SET_TRAIN);
    assign_all(set_of, whole->sets[SET_VALIDATION], SET_TRAIN);
    assign_all(set_of, whole->sets[SET_TEST], SET_TEST);
    Split *joined = split_from_assignment(dataset, set_of);
    const RowSet rows = joined->sets[SET_TRAIN];
    if (folds < 2 || (size_t)folds > rows.count) {
        fail_usage(error, "--folds must be from 2 to the number of rows outside the test set, %zu",
                   rows.count);
        split_free(joined);
        return NULL;
    }
    if (fold < 0)
        return joined;
    g_autofree uint32_t *order =
        shuffle_by_class(dataset, rows, random_stream(seed, RANDOM_FOLDS, 0));
    for (size_t i = (size_t)fold; i < rows.count; i += (size_t)folds)
        set_of[order[i]] = SET_VALIDATION;
    split_free(joined);
    return split_from_assignment(dataset, set_of);
}

void split_free(Split *split)
{
    if (!split)
        return;
    for (int set = 0; set < SET_COUNT; set++)
        g_free(split->sets[set].list);
    g_free(split);
}
