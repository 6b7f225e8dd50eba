/* The rows are summarized in parts, on all cores, and the parts are then merged. */
#include "data/infer/summary.h"

#include "base/parallel.h"

#define MOST_PARTS 16
#define ROWS_PER_TILE 256 /* stays in the cache */
#define LANES 4           /* columns that one vector instruction handles */

typedef struct {
    const Table *table;
    RowSet rows;
    size_t parts;
    Summary *summaries; /* for each part, one for each column */
} SummaryJob;

void summary_merge(Summary *total, const Summary *part)
{
    total->words += part->words;
    total->missing += part->missing;
    if (part->numbers == 0)
        return;
    total->min = total->numbers ? MIN(total->min, part->min) : part->min;
    total->max = total->numbers ? MAX(total->max, part->max) : part->max;
    total->numbers += part->numbers;
    const double share = (double)part->numbers / (double)total->numbers;
    const double gap = part->mean - total->mean;
    total->mean += share * gap;
    total->variance += share * (part->variance - total->variance + (1 - share) * gap * gap);
}

void summary_add(Summary *total, double value)
{
    summary_merge(total, &(Summary){.numbers = 1, .mean = value, .min = value, .max = value});
}

/* Sums are taken from a column's first number, so that a large offset costs no digits and a
 * constant column has no variance at all. */
typedef struct {
    double origin[LANES], sum[LANES], squares[LANES];
    float min[LANES], max[LANES];
} VectorSums;

static Summary summary_of_sums(size_t count, double origin, double sum, double squares)
{
    const double shift = sum / (double)MAX(count, 1);
    return (Summary){count, .mean = origin + shift,
                     .variance = squares / (double)MAX(count, 1) - shift * shift};
}

static Summary summarize_column(const Table *table, int column, RowSet rows, size_t first,
                                size_t end)
{
    double origin = NAN;
    for (size_t i = first; i < end && isnan(origin); i++)
        origin = table_number(table, row_at(rows, i), column);
    double sum = 0, squares = 0, min = origin, max = origin;
    size_t others = 0, missing = 0;
    for (size_t i = first; i < end; i++) {
        const double value = table_number(table, row_at(rows, i), column);
        if (isnan(value)) {
            others++;
            missing += cell_is_missing(table_row(table, row_at(rows, i))[column]);
            continue;
        }
        sum += value - origin;
        squares += (value - origin) * (value - origin);
        min = MIN(min, value);
        max = MAX(max, value);
    }
    Summary summary = summary_of_sums(end - first - others, origin, sum, squares);
    summary.words = others - missing;
    summary.missing = missing;
    summary.min = min;
    summary.max = max;
    return summary;
}

static void start_sums(VectorSums *sums, const Cell *cells)
{
    *sums = (VectorSums){0};
    for (int k = 0; k < LANES; k++)
        sums->origin[k] = sums->min[k] = sums->max[k] = cells[k].number;
}

static void add_to_sums(VectorSums *restrict sums, const Cell *restrict cells)
{
    float values[LANES];
    memcpy(values, cells, sizeof values);
    for (int k = 0; k < LANES; k++) {
        const double gap = values[k] - sums->origin[k];
        sums->sum[k] += gap;
        sums->squares[k] += gap * gap;
        sums->min[k] = MIN(sums->min[k], values[k]);
        sums->max[k] = MAX(sums->max[k], values[k]);
    }
}

/* Columns are summed several at a time, as if they held only floats. Those that turn out to hold
 * more are done again one by one, with the same arithmetic. */
static void summarize_tile(const SummaryJob *job, size_t first, size_t end, VectorSums *sums,
                           Summary *totals)
{
    const Table *table = job->table;
    const int groups = table->width / LANES;
    for (int g = 0; g < groups; g++)
        start_sums(&sums[g], table_row(table, row_at(job->rows, first)) + g * LANES);
    for (size_t i = first; i < end; i++) {
        const Cell *cells = table_row(table, row_at(job->rows, i));
        for (int g = 0; g < groups; g++)
            add_to_sums(&sums[g], cells + g * LANES);
    }
    for (int c = 0; c < table->width; c++) {
        const VectorSums *group = &sums[c / LANES];
        const int k = c % LANES;
        Summary summary;
        if (c / LANES == groups || table->columns[c].residuals || isnan(group->sum[k])) {
            summary = summarize_column(table, c, job->rows, first, end);
        } else {
            summary =
                summary_of_sums(end - first, group->origin[k], group->sum[k], group->squares[k]);
            summary.min = group->min[k];
            summary.max = group->max[k];
        }
        summary_merge(&totals[c], &summary);
    }
}

static void summarize_part(size_t part, void *context)
{
    const SummaryJob *job = context;
    const size_t width = (size_t)job->table->width;
    g_autofree VectorSums *sums = g_new0(VectorSums, width / LANES + 1);
    const size_t end = job->rows.count * (part + 1) / job->parts;
    for (size_t first = job->rows.count * part / job->parts; first < end; first += ROWS_PER_TILE)
        summarize_tile(job, first, MIN(first + ROWS_PER_TILE, end), sums,
                       job->summaries + part * width);
}

Summary *summarize(const Table *table, RowSet rows)
{
    /* The parts follow from the rows alone, so that a spare column changes no last digit. */
    const size_t width = (size_t)table->width;
    SummaryJob job = {table, rows, CLAMP(rows.count / 4096, 1, MOST_PARTS), NULL};
    job.summaries = g_new0(Summary, job.parts * width);
    parallel_for(job.parts, summarize_part, &job);
    for (size_t i = width; i < job.parts * width; i++)
        summary_merge(&job.summaries[i % width], &job.summaries[i]);
    return g_renew(Summary, job.summaries, width);
}

size_t count_different_numbers(const Table *table, int column, RowSet rows, size_t enough)
{
    g_autofree double *found = g_new0(double, enough);
    size_t count = 0;
    for (size_t i = 0; i < rows.count && count < enough; i++) {
        found[count] = table_number(table, row_at(rows, i), column);
        if (isnan(found[count]))
            continue;
        size_t first = 0;
        while (found[first] != found[count])
            first++;
        count += first == count;
    }
    return count;
}

gboolean has_only_whole_numbers(const Table *table, int column, RowSet rows)
{
    for (size_t i = 0; i < rows.count; i++) {
        const double value = table_number(table, row_at(rows, i), column);
        if (value > floor(value))
            return FALSE;
    }
    return TRUE;
}

double lowest_number(const Table *table, int column, RowSet rows)
{
    double lowest = INFINITY;
    for (size_t i = 0; i < rows.count; i++)
        lowest = fmin(lowest, table_number(table, row_at(rows, i), column));
    return lowest;
}

int compare_doubles(const void *a, const void *b)
{
    const double one = *(const double *)a, other = *(const double *)b;
    return (one > other) - (one < other);
}

GArray *sample_numbers(const Table *table, int column, RowSet rows, size_t most)
{
    const size_t count = MIN(rows.count, most);
    GArray *sample = g_array_sized_new(FALSE, FALSE, sizeof(double), (guint)count);
    double *values = (double *)(void *)g_array_set_size(sample, (guint)count)->data;
    guint found = 0;
    for (size_t i = 0; i < count; i++) {
        values[found] = table_number(table, row_at(rows, i * rows.count / count), column);
        found += !isnan(values[found]);
    }
    return g_array_set_size(sample, found);
}

double sample_quantile(const GArray *sample, double share)
{
    return g_array_index(sample, double, lround(share * (sample->len - 1)));
}

size_t *count_words(const Table *table, int column, RowSet rows)
{
    size_t *counts = g_new0(size_t, column_code_count(&table->columns[column]));
    for (size_t i = 0; i < rows.count; i++) {
        const Cell cell = table_row(table, row_at(rows, i))[column];
        if (!cell_is_number(cell))
            counts[cell_word(cell)]++;
    }
    return counts;
}
