/* Cells are wild if a wide, empty gap lies between them and all the rest. The long tail of a skewed
 * column has no such gap, so it is left alone. */
#include "data/prepare/outliers.h"

#include "base/parallel.h"

#define WILD_SHARE 0.1 /* more cells than this are not "a few" */
#define LEAST_NUMBERS 20
#define SAMPLE_SIZE 500
#define GAP 3        /* the least gap, in ranges of the other cells */
#define FLATTENING 2 /* how many times the wild cells must enlarge the standard deviation */

typedef struct {
    const Dataset *dataset;
    RowSet rows;
    Summary *summaries;
    size_t *wild;
} OutlierJob;

/* The longer the tail that the ordinary cells already have, the wider a gap must be. `spread` is
 * the range of the middle 80% of the cells. */
static gboolean is_ordinary(const Summary *ordinary, double spread, double value)
{
    const double range = ordinary->max - ordinary->min;
    return MAX(ordinary->min - value, value - ordinary->max) <= GAP * range * (range / spread);
}

/* Moves suspects to the ordinary cells, from the nearest outwards, until a gap stops it on both
 * sides. Those below `middle` are on the low side. */
static void accept_suspects(Summary *ordinary, double spread, GArray *suspects, double middle)
{
    g_array_sort(suspects, compare_doubles);
    const double *values = &g_array_index(suspects, double, 0);
    guint high = 0;
    while (high < suspects->len && values[high] < middle)
        high++;
    for (guint low = high;;) {
        if (high < suspects->len && is_ordinary(ordinary, spread, values[high]))
            summary_add(ordinary, values[high++]);
        else if (low > 0 && is_ordinary(ordinary, spread, values[low - 1]))
            summary_add(ordinary, values[--low]);
        else
            return;
    }
}

static void examine_input(size_t input, void *context)
{
    const OutlierJob *job = context;
    const Table *table = job->dataset->table;
    const int column = column_at(job->dataset->inputs, (guint)input);
    Summary *all = &job->summaries[column];
    g_autoptr(GArray) sample =
        sorted_sample(table, column, job->rows, all->numbers ? SAMPLE_SIZE : 0);
    if (sample->len < LEAST_NUMBERS)
        return;
    const double low = sample_quantile(sample, WILD_SHARE),
                 high = sample_quantile(sample, 1 - WILD_SHARE);
    const double spread = high - low, lowest = low - GAP * spread, highest = high + GAP * spread;
    /* A sparse column has no spread: its rare values are all that it says. */
    if (spread == 0 || (all->min >= lowest && all->max <= highest))
        return;
    Summary ordinary = {0};
    g_autoptr(GArray) suspects = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0; i < job->rows.count; i++) {
        const double value = table_number(table, row_at(job->rows, i), column);
        if (value < lowest || value > highest)
            g_array_append_val(suspects, value);
        else if (!isnan(value))
            summary_add(&ordinary, value);
    }
    accept_suspects(&ordinary, spread, suspects, low);
    if (all->variance <= FLATTENING * FLATTENING * ordinary.variance)
        return;
    job->wild[input] = all->numbers - ordinary.numbers;
    *all = ordinary;
}

size_t *outliers_set_aside(const Dataset *dataset, RowSet rows, Summary *summaries)
{
    OutlierJob job = {dataset, rows, summaries, g_new0(size_t, dataset->inputs->len)};
    parallel_for(dataset->inputs->len, examine_input, &job);
    return job.wild;
}
