/* Cells are wild if a wide, empty gap lies between them and all the rest. The long tail of a skewed
 * column has no such gap, so it is left alone. */
#include "data/prepare/outliers.h"

#include "base/parallel.h"

#define WILD_SHARE 0.1 /* more cells than this are not "a few" */
#define LEAST_NUMBERS 20
#define SAMPLE_SIZE 500
#define INPUTS_PER_TASK 16
#define GAP 3        /* the least gap, in ranges of the other cells */
#define FLATTENING 2 /* how many times the wild cells must enlarge the standard deviation */

typedef struct {
    const Dataset *dataset;
    RowSet training, sample; /* the sample is of the training rows */
    Summary *summaries;
    Summary *added[SET_COUNT]; /* of the rows of a validation or test file, or NULL */
    Feature *features;
} OutlierJob;

/* The numbers of one column in the rows of the sample. */
typedef struct {
    int column;
    size_t count;
    double values[SAMPLE_SIZE];
} ColumnSample;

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

/* Widens the range over the values that are near it, until a gap stops it on both sides. */
static void widen(OrdinaryRange *range, const double *values, size_t count)
{
    for (gboolean grew = TRUE; grew;) {
        grew = FALSE;
        for (size_t i = 0; i < count; i++)
            if ((values[i] < range->low || values[i] > range->high) && is_near(range, values[i])) {
                range->low = MIN(range->low, values[i]);
                range->high = MAX(range->high, values[i]);
                grew = TRUE;
            }
    }
}

/* Most columns are cleared quickly. A bell-shaped one has over a tenth of its cells beyond 0.7
 * standard deviations on each side, and then no cell within 4.9 can be wild. A sparse one has no
 * spread: its rare values are all that it says. */
static gboolean is_plainly_tame(const ColumnSample *sample, const Summary *all)
{
    const size_t count = sample->count;
    const double step = 0.7 * sqrt(all->variance), reach = (1 + 2 * GAP) * step;
    int below = 0, above = 0, zeros = 0;
    for (size_t i = 0; i < count; i++) {
        below += sample->values[i] <= all->mean - step;
        above += sample->values[i] >= all->mean + step;
        zeros += sample->values[i] == 0;
    }
    return zeros > (1 - WILD_SHARE) * (double)count + 1 ||
           (MIN(below, above) > WILD_SHARE * (double)count + 1 && all->min >= all->mean - reach &&
            all->max <= all->mean + reach);
}

/* Looks for wild cells in these rows, which `all` describes. If there are some, it sets the summary
 * of the other cells. */
static gboolean has_wild_cells(const Table *table, ColumnSample *sample, RowSet rows,
                               const Summary *all, Summary *ordinary)
{
    if (sample->count < LEAST_NUMBERS || is_plainly_tame(sample, all))
        return FALSE;
    OrdinaryRange range = {quantile(sample->values, sample->count, WILD_SHARE),
                           quantile(sample->values, sample->count, 1 - WILD_SHARE), 0};
    range.spread = range.high - range.low;
    if (range.spread == 0)
        return FALSE;
    widen(&range, sample->values, sample->count);
    if (is_near(&range, all->min) && is_near(&range, all->max))
        return FALSE;

    /* The gap in the sample may be filled by rows that the sample skipped. */
    g_autofree double *values = g_new(double, rows.count);
    widen(&range, values, copy_numbers(table, sample->column, rows, values));
    if (range.low <= all->min && range.high >= all->max)
        return FALSE;
    *ordinary = summarize_between(table, sample->column, rows, range.low, range.high);
    return all->variance > FLATTENING * FLATTENING * ordinary->variance;
}

/* The rows of all the sets. The caller frees the list. */
static RowSet all_rows(const Dataset *dataset)
{
    RowSet all = {g_new(uint32_t, dataset->table->rows), 0};
    for (int set = 0; set < SET_COUNT; set++)
        for (size_t i = 0; i < dataset->rows[set].count; i++)
            all.list[all.count++] = dataset->rows[set].list[i];
    return all;
}

/* One wild validation cell would swamp the validation error. The limits are set wide enough for
 * every other cell, so that a test row never changes what the network learns. */
static void examine_other_rows(const OutlierJob *job, ColumnSample *sample, Feature *feature)
{
    const int column = sample->column;
    const Summary *trained = &job->summaries[column];
    Summary all = job->dataset->columns[column].summary, ordinary;
    for (int set = 0; set < SET_COUNT; set++)
        if (job->added[set])
            summary_merge(&all, &job->added[set][column]);
    if (MAX(trained->min - all.min, all.max - trained->max) <= GAP * (trained->max - trained->min))
        return;
    const RowSet rows = all_rows(job->dataset);
    if (has_wild_cells(job->dataset->table, sample, rows, &all, &ordinary)) {
        const double low = MIN(ordinary.min, trained->min), high = MAX(ordinary.max, trained->max);
        const Summary kept = summarize_between(job->dataset->table, column, rows, low, high);
        if ((double)kept.numbers >= (1 - WILD_SHARE) * (double)all.numbers)
            *feature = (Feature){
                .min = low, .max = high, .clipped = TRUE, .wild = all.numbers - kept.numbers};
    }
    g_free(rows.list);
}

static void examine_input(const OutlierJob *job, ColumnSample *sample, Feature *feature)
{
    Summary *trained = &job->summaries[sample->column], ordinary;
    if (has_wild_cells(job->dataset->table, sample, job->training, trained, &ordinary)) {
        *feature = (Feature){.min = ordinary.min,
                             .max = ordinary.max,
                             .clipped = TRUE,
                             .wild = trained->numbers - ordinary.numbers,
                             .wild_in_training = TRUE};
        *trained = ordinary;
    } else {
        examine_other_rows(job, sample, feature);
    }
}

/* Neighbouring columns are sampled together, because the rows of a wide table lie far apart. */
static void examine_inputs(size_t task, void *context)
{
    const OutlierJob *job = context;
    const guint first = (guint)task * INPUTS_PER_TASK;
    const guint count = MIN(INPUTS_PER_TASK, job->dataset->inputs->len - first);
    g_autofree ColumnSample *samples = g_new(ColumnSample, count);
    for (guint k = 0; k < count; k++) {
        samples[k].column = column_at(job->dataset->inputs, first + k);
        samples[k].count = 0;
    }
    for (size_t i = 0; i < job->sample.count; i++)
        for (ColumnSample *sample = samples; sample < samples + count; sample++) {
            const double value =
                table_number(job->dataset->table, job->sample.list[i], sample->column);
            sample->values[sample->count] = value;
            sample->count += !isnan(value);
        }
    for (guint k = 0; k < count; k++)
        examine_input(job, &samples[k], &job->features[first + k]);
}

void outliers_clip(const Dataset *dataset, RowSet training, Summary *summaries, Feature *features)
{
    OutlierJob job = {dataset, training, rows_spaced_evenly(training, SAMPLE_SIZE), summaries,
                      .features = features};
    for (int set = SET_VALIDATION; set < SET_COUNT; set++)
        if (dataset->rows[set].count > 0)
            job.added[set] = summarize(dataset->table, dataset->rows[set]);
    parallel_for((dataset->inputs->len + INPUTS_PER_TASK - 1) / INPUTS_PER_TASK, examine_inputs,
                 &job);
    g_free(job.sample.list);
    g_free(job.added[SET_VALIDATION]);
    g_free(job.added[SET_TEST]);
}
