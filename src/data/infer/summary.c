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

static Summary summary_of_sums(size_t count, double origin, double sum, double squares, double min,
                               double max)
{
    const double shift = sum / (double)MAX(count, 1);
    return (Summary){count, .mean = origin + shift,
                     .variance = squares / (double)MAX(count, 1) - shift * shift, min, max};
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
    Summary summary = summary_of_sums(end - first - others, origin, sum, squares, min, max);
    summary.words = others - missing;
    summary.missing = missing;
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
        const Summary summary =
            c / LANES == groups || table->columns[c].residuals || isnan(group->sum[k])
                ? summarize_column(table, c, job->rows, first, end)
                : summary_of_sums(end - first, group->origin[k], group->sum[k], group->squares[k],
                                  group->min[k], group->max[k]);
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

Summary summarize_between(const Table *table, int column, RowSet rows, double low, double high)
{
    Summary summary = {0};
    for (size_t i = 0; i < rows.count; i++) {
        const double value = table_number(table, row_at(rows, i), column);
        if (value >= low && value <= high)
            summary_add(&summary, value);
    }
    return summary;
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

RowSet rows_spaced_evenly(RowSet rows, size_t most)
{
    const RowSet some = {g_new(uint32_t, MIN(rows.count, most)), MIN(rows.count, most)};
    for (size_t i = 0; i < some.count; i++)
        some.list[i] = (uint32_t)row_at(rows, i * rows.count / some.count);
    return some;
}

size_t copy_numbers(const Table *table, int column, RowSet rows, double *values)
{
    size_t count = 0;
    for (size_t i = 0; i < rows.count; i++) {
        values[count] = table_number(table, row_at(rows, i), column);
        count += !isnan(values[count]);
    }
    return count;
}

/* Moves the values below the limit to the front, and counts them. */
static size_t partition(double *values, size_t count, double limit)
{
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        const double value = values[i];
        values[i] = values[below];
        values[below] = value;
        below += value < limit;
    }
    return below;
}

/* Quickselect. Sorting every column of a wide table would take longer than reading it. */
double quantile(double *values, size_t count, double share)
{
    for (size_t rank = (size_t)lround(share * (double)(count - 1));;) {
        const double pivot = values[count / 2];
        const size_t below = partition(values, count, pivot);
        if (rank < below) {
            count = below;
            continue;
        }
        const size_t done =
            below + partition(values + below, count - below, nextafter(pivot, INFINITY));
        if (rank < done)
            return pivot;
        values += done;
        count -= done;
        rank -= done;
    }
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
