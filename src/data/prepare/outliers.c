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

/* The ordinary cells of a column lie from `low` to `high`. The middle 80% span `spread`. */
typedef struct {
    double low, high, spread;
} OrdinaryRange;

/* The longer the tail that the ordinary cells already have, the wider a gap must be. */
static gboolean is_near(const OrdinaryRange *range, double value)
{
    const double width = range->high - range->low;
    return MAX(range->low - value, value - range->high) <= GAP * width * (width / range->spread);
}

/* Widens the range over sorted values, from the nearest outwards, until a gap stops it on both
 * sides. */
static void widen(OrdinaryRange *range, const GArray *sorted)
{
    const double *values = (const double *)(void *)sorted->data;
    guint high = 0;
    while (high < sorted->len && values[high] < range->low)
        high++;
    for (guint low = high;;) {
        if (high < sorted->len && is_near(range, values[high]))
            range->high = fmax(range->high, values[high++]);
        else if (low > 0 && is_near(range, values[low - 1]))
            range->low = values[--low];
        else
            return;
    }
}

/* Most columns are cleared without sorting. A bell-shaped one has over a tenth of its cells beyond
 * 0.7 standard deviations on each side, and then no cell within 4.9 can be wild. A sparse one has
 * no spread: its rare values are all that it says. */
static gboolean is_plainly_tame(const GArray *sample, const Summary *all)
{
    const double step = 0.7 * sqrt(all->variance), reach = (1 + 2 * GAP) * step;
    guint below = 0, above = 0, zeros = 0;
    for (guint i = 0; i < sample->len; i++) {
        const double value = g_array_index(sample, double, i);
        below += value <= all->mean - step;
        above += value >= all->mean + step;
        zeros += value == 0;
    }
    return zeros > (1 - WILD_SHARE) * sample->len + 1 ||
           (MIN(below, above) > WILD_SHARE * sample->len + 1 && all->min >= all->mean - reach &&
            all->max <= all->mean + reach);
}

static void examine_input(size_t input, void *context)
{
    const OutlierJob *job = context;
    const Table *table = job->dataset->table;
    const int column = column_at(job->dataset->inputs, (guint)input);
    Summary *all = &job->summaries[column];
    g_autoptr(GArray) values =
        sample_numbers(table, column, job->rows, all->numbers ? SAMPLE_SIZE : 0);
    if (values->len < LEAST_NUMBERS || is_plainly_tame(values, all))
        return;
    g_array_sort(values, compare_doubles);
    OrdinaryRange range = {sample_quantile(values, WILD_SHARE),
                           sample_quantile(values, 1 - WILD_SHARE), 0};
    range.spread = range.high - range.low;
    if (range.spread == 0)
        return;
    widen(&range, values);
    if (is_near(&range, all->min) && is_near(&range, all->max))
        return;

    /* The gap in the sample may be filled by rows that the sample skipped. */
    g_array_set_size(values, 0);
    for (size_t i = 0; i < job->rows.count; i++) {
        const double value = table_number(table, row_at(job->rows, i), column);
        if (value < range.low || value > range.high)
            g_array_append_val(values, value);
    }
    g_array_sort(values, compare_doubles);
    widen(&range, values);
    if (range.low == all->min && range.high == all->max)
        return;
    Summary ordinary = {0};
    for (size_t i = 0; i < job->rows.count; i++) {
        const double value = table_number(table, row_at(job->rows, i), column);
        if (value >= range.low && value <= range.high)
            summary_add(&ordinary, value);
    }
    if (all->variance > FLATTENING * FLATTENING * ordinary.variance) {
        job->wild[input] = all->numbers - ordinary.numbers;
        *all = ordinary;
    }
}

size_t *outliers_set_aside(const Dataset *dataset, RowSet rows, Summary *summaries)
{
    OutlierJob job = {dataset, rows, summaries, g_new0(size_t, dataset->inputs->len)};
    parallel_for(dataset->inputs->len, examine_input, &job);
    return job.wild;
}
