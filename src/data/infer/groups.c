/* Rows are compared by a 64-bit hash of their cells. In the rare case that two different rows have
 * the same hash, they merely stay in one set. */
#include "data/infer/groups.h"

#include "base/parallel.h"

#define ROWS_PER_TASK 2048
#define SAMPLE_SIZE 40000 /* rows; from twice as many on, copies are counted in a sample */
#define POOL_SIZE 32768   /* rows whose cells fit in the cache */
#define TELLING_COLUMNS 4 /* so many usually show that no row is a copy */
#define FEW_COPIES 0.03   /* of the rows */
#define FEW_GROUPS 16     /* so few different rows are a table of rules, however often repeated */

/* Hashes one column. Spellings of one category get the same hash. */
typedef struct {
    int column;
    const int *levels; /* by word code; NULL if it has no levels */
    gboolean is_plain; /* the bits of a cell say all about it */
    uint64_t multiplier;
} ColumnHash;

typedef struct {
    const Table *table;
    RowSet rows;
    guint width, first, end; /* of the columns, and of those to add to the hashes next */
    ColumnHash *columns;
    uint64_t *hashes; /* for each row */
} HashJob;

static HashJob start_job(const Dataset *dataset, int only_column, RowSet rows)
{
    const guint width = only_column < 0 ? dataset->inputs->len : 1;
    const HashJob job = {
        dataset->table, rows, width, 0, 0, g_new0(ColumnHash, width), g_new0(uint64_t, rows.count)};
    for (guint i = 0; i < width; i++) {
        const int c = only_column < 0 ? column_at(dataset->inputs, i) : only_column;
        const int *levels = dataset->columns[c].level_of;
        job.columns[i] = (ColumnHash){c, levels, !levels && !dataset->table->columns[c].residuals,
                                      random_stream(0, RANDOM_SPLIT, i).state | 1};
    }
    return job;
}

static void clear_job(HashJob *job)
{
    g_free(job->columns);
    g_free(job->hashes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HashJob, clear_job)

/* The hash of a row is the sum of those of its cells. */
static inline uint64_t hash_cell(const Table *table, const ColumnHash *hash, size_t row)
{
    const Cell cell = table_row(table, row)[hash->column];
    uint64_t bits = cell_is_number(cell) ? (Cell){cell.number + 0}.bits : cell.bits;
    if (!hash->is_plain && cell_is_number(cell)) {
        const double value = table_number(table, row, hash->column) + 0;
        memcpy(&bits, &value, sizeof bits);
        bits ^= bits >> 32;
    } else if (hash->levels && hash->levels[cell_word(cell)] >= 0) {
        bits = (uint64_t)hash->levels[cell_word(cell)];
    }
    bits *= hash->multiplier;
    return bits ^ bits >> 29;
}

static void hash_rows(size_t task, void *context)
{
    const HashJob *job = context;
    for (size_t i = task * ROWS_PER_TASK; i < MIN((task + 1) * ROWS_PER_TASK, job->rows.count);
         i++) {
        uint64_t sum = job->hashes[i];
        for (guint k = job->first; k < job->end; k++)
            sum += hash_cell(job->table, &job->columns[k], job->rows.list[i]);
        job->hashes[i] = sum;
    }
}

/* GHashTable takes several times as long as this table with open addressing, which every opening
 * of a file pays for. Returns the number of groups. */
static size_t number_groups(const uint64_t *hashes, size_t count, uint32_t *group_of)
{
    const int bits = (int)g_bit_storage(count + count / 2);
    const size_t mask = ((size_t)1 << bits) - 1;
    g_autofree uint32_t *firsts = g_new0(uint32_t, mask + 1); /* a row's index plus 1 */
    uint32_t groups = 0;
    for (size_t i = 0; i < count; i++) {
        size_t slot = hashes[i] * 0x9e3779b97f4a7c15U >> (64 - bits);
        while (firsts[slot] && hashes[firsts[slot] - 1] != hashes[i])
            slot = (slot + 1) & mask;
        if (firsts[slot]) {
            group_of[i] = group_of[firsts[slot] - 1];
        } else {
            firsts[slot] = (uint32_t)i + 1;
            group_of[i] = groups++;
        }
    }
    return groups;
}

/* Adds the columns up to `end` to the hashes, unless they are in them. */
static void hash_columns(HashJob *job, guint end)
{
    job->first = job->end;
    job->end = end;
    parallel_for((job->rows.count + ROWS_PER_TASK - 1) / ROWS_PER_TASK, hash_rows, job);
}

Groups groups_find(const Dataset *dataset, int column, RowSet rows)
{
    g_auto(HashJob) job = start_job(dataset, column, rows);
    hash_columns(&job, job.width);
    /* Two rows whose patient is unknown have nothing in common. */
    for (size_t i = 0; column >= 0 && i < rows.count; i++)
        if (cell_is_missing(table_row(dataset->table, rows.list[i])[column]))
            job.hashes[i] += i + 1;
    Groups groups = {0, g_new0(uint32_t, rows.count)};
    groups.count = number_groups(job.hashes, rows.count, groups.of);
    return groups;
}

/* Copies have the same hash, so in a long table the hashes that end in zeros are a fair sample. */
static double estimate_copies(const HashJob *job)
{
    const uint64_t one_in = (uint64_t)1
                            << (g_bit_storage(MAX(job->rows.count / SAMPLE_SIZE, 1)) - 1);
    g_autofree uint64_t *sample = g_new(uint64_t, job->rows.count);
    size_t count = 0;
    for (size_t i = 0; i < job->rows.count; i++)
        if ((job->hashes[i] & (one_in - 1)) == 0)
            sample[count++] = job->hashes[i];
    g_autofree uint32_t *scratch = g_new(uint32_t, count);
    return (double)job->rows.count -
           (double)(count ? number_groups(sample, count, scratch) * one_in : 0);
}

/* Deals the cells of one column of the pool to the rows, shuffling them again when they run out. */
static void deal_column(HashJob *job, const ColumnHash *column, RowSet pool, Random *random)
{
    g_autofree uint64_t *cells = g_new(uint64_t, pool.count);
    g_autofree uint32_t *order = g_new(uint32_t, pool.count);
    for (uint32_t i = 0; i < pool.count; i++) {
        cells[i] = hash_cell(job->table, column, pool.list[i]);
        order[i] = i;
    }
    for (size_t first = 0; first < job->rows.count; first += pool.count) {
        random_shuffle(random, order, pool.count);
        for (size_t i = 0; i < MIN(pool.count, job->rows.count - first); i++)
            job->hashes[first + i] += cells[order[i]];
    }
}

/* Shuffling each column by itself destroys real copies, and leaves as many as chance makes. Every
 * further column can only lower their number, so the answer is often known after a few. */
gboolean groups_have_copies(const Dataset *dataset, RowSet rows)
{
    g_auto(HashJob) job = start_job(dataset, -1, rows);
    const double few = FEW_COPIES * (double)rows.count;
    hash_columns(&job, MIN(job.width, TELLING_COLUMNS));
    double copies = estimate_copies(&job);
    if (copies > few && job.end < job.width) {
        hash_columns(&job, job.width);
        copies = estimate_copies(&job);
    }
    if (copies <= few || (double)rows.count - copies <= FEW_GROUPS)
        return FALSE;
    memset(job.hashes, 0, rows.count * sizeof *job.hashes);
    const RowSet pool = rows_spaced_evenly(rows, POOL_SIZE);
    Random random = random_stream(0, RANDOM_SPLIT, 0);
    gboolean found = FALSE;
    for (guint done = 1; done <= job.width && !found; done++) {
        deal_column(&job, &job.columns[done - 1], pool, &random);
        const gboolean is_power_of_two = (done & (done - 1)) == 0;
        const double by_chance =
            done == job.width || is_power_of_two ? estimate_copies(&job) : copies;
        found = copies - by_chance > MAX(few, by_chance);
    }
    g_free(pool.list);
    return found;
}
