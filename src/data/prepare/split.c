/* This file chooses the rule of a split, and assigns each row to a set. A random split is
 * stratified, which means that each set gets its share of every class. */
#include "data/prepare/split.h"

#include "base/error.h"
#include "data/infer/dates.h"
#include "data/infer/groups.h"
#include "data/infer/target.h"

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
    gint64 train = 0, validation = 0, test = 0; /* how far behind each is, in rows times `total` */
    size_t trained = 0;
    for (size_t i = 0; i < total; i++) {
        train += (gint64)counts[SET_TRAIN];
        validation += (gint64)counts[SET_VALIDATION];
        test += (gint64)counts[SET_TEST];
        const gboolean is_new =
            i == 0 || class_of(dataset, order[i]) != class_of(dataset, order[i - 1]);
        if (train >= MAX(validation, test) || (is_new && trained < counts[SET_TRAIN])) {
            set_of[order[i]] = SET_TRAIN;
            train -= (gint64)total;
            trained++;
        } else if (validation >= test) {
            set_of[order[i]] = SET_VALIDATION;
            validation -= (gint64)total;
        } else {
            set_of[order[i]] = SET_TEST;
            test -= (gint64)total;
        }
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

/* `plan` gives the rule. */
static Split *split_from_assignment(const Dataset *dataset, const Split *plan, const guint8 *set_of)
{
    size_t counts[SET_COUNT + 1] = {0};
    for (size_t row = 0; row < dataset->table->rows; row++)
        counts[set_of[row]]++;
    Split *split = g_new(Split, 1);
    *split = (Split){plan->rule, plan->column, plan->reversed, .copies = plan->copies};
    uint32_t *next[SET_COUNT + 1] = {NULL};
    for (int set = 0; set < SET_COUNT; set++) {
        next[set] = g_new0(uint32_t, counts[set] + 1);
        split->sets[set] = (RowSet){next[set], counts[set]};
    }
    for (size_t row = 0; row < dataset->table->rows; row++)
        if (next[set_of[row]])
            *next[set_of[row]]++ = (uint32_t)row;
    return split;
}

/* Assigns the rows from place `first` up to `end`, counted along the split's order. */
static void assign_stretch(const Split *plan, RowSet rows, size_t first, size_t end, int set,
                           guint8 *set_of)
{
    for (size_t i = first; i < end; i++)
        set_of[rows.list[plan->reversed ? rows.count - 1 - i : i]] = (guint8)set;
}

static void assign_in_order(const Split *plan, RowSet rows, const size_t *counts, guint8 *set_of)
{
    size_t first = 0;
    for (int set = 0; set < SET_COUNT; first += counts[set++])
        assign_stretch(plan, rows, first, first + counts[set], set, set_of);
}

static gboolean has_every_class(const Dataset *dataset, RowSet rows)
{
    g_autofree size_t *sizes = dataset->classes ? target_class_sizes(dataset, rows) : NULL;
    for (int k = 0; sizes && k < dataset->classes->count; k++)
        if (sizes[k] == 0)
            return FALSE;
    return TRUE;
}

/* The groups shuffled and then sorted by the class of their first rows, as shuffle_by_class does
 * for rows. `sizes` gets the number of rows of each. */
static uint32_t *shuffle_groups(const Dataset *dataset, RowSet rows, const Groups *groups,
                                Random random, size_t *sizes)
{
    g_autofree uint32_t *firsts = g_new0(uint32_t, groups->count);
    g_autofree uint32_t *group_of_first = g_new0(uint32_t, dataset->table->rows);
    for (size_t i = 0; i < rows.count; i++)
        if (sizes[groups->of[i]]++ == 0) {
            firsts[groups->of[i]] = rows.list[i];
            group_of_first[rows.list[i]] = groups->of[i];
        }
    uint32_t *order = shuffle_by_class(dataset, (RowSet){firsts, groups->count}, random);
    for (size_t g = 0; g < groups->count; g++)
        order[g] = group_of_first[order[g]];
    return order;
}

/* Shares the groups among some parts, which should get `wanted` rows each, and returns the part of
 * each group. A group goes to the part that is furthest behind its share. The last groups go to
 * parts that are still empty. */
static int *share_groups(const Dataset *dataset, RowSet rows, const Groups *groups, Random random,
                         const size_t *wanted, int parts)
{
    g_autofree size_t *sizes = g_new0(size_t, groups->count);
    g_autofree uint32_t *order = shuffle_groups(dataset, rows, groups, random, sizes);
    g_autofree size_t *given = g_new0(size_t, parts);
    int *part_of = g_new0(int, groups->count);
    size_t empty = 0, done = 0;
    for (int part = 0; part < parts; part++)
        empty += wanted[part] > 0;
    for (size_t g = 0; g < groups->count; g++) {
        int chosen = 0;
        gint64 most = G_MININT64;
        done += sizes[order[g]];
        for (int part = 0; part < parts; part++) {
            const gint64 behind =
                (gint64)(wanted[part] * done) - (gint64)(given[part] * rows.count);
            if (wanted[part] > 0 && (given[part] == 0 || empty < groups->count - g) &&
                behind > most) {
                most = behind;
                chosen = part;
            }
        }
        empty -= given[chosen] == 0;
        given[chosen] += sizes[order[g]];
        part_of[order[g]] = chosen;
    }
    return part_of;
}

/* A class that has no training row takes one of its groups into training. Returns whether every
 * set that should have rows has some. */
static gboolean assign_groups(const Dataset *dataset, const Groups *groups, const size_t *counts,
                              Random random, guint8 *set_of)
{
    const RowSet rows = dataset->rows[SET_TRAIN];
    g_autofree int *set_of_group = share_groups(dataset, rows, groups, random, counts, SET_COUNT);
    g_autofree gboolean *trains = g_new0(gboolean, dataset->classes ? dataset->classes->count : 1);
    for (size_t i = 0; i < rows.count; i++)
        trains[class_of(dataset, rows.list[i])] |= set_of_group[groups->of[i]] == SET_TRAIN;
    for (size_t i = 0; i < rows.count; trains[class_of(dataset, rows.list[i++])] = TRUE)
        if (!trains[class_of(dataset, rows.list[i])])
            set_of_group[groups->of[i]] = SET_TRAIN;
    gboolean is_empty[SET_COUNT] = {counts[SET_TRAIN] > 0, counts[SET_VALIDATION] > 0,
                                    counts[SET_TEST] > 0};
    for (size_t i = 0; i < rows.count; i++) {
        set_of[rows.list[i]] = (guint8)set_of_group[groups->of[i]];
        is_empty[set_of[rows.list[i]]] = FALSE;
    }
    return !is_empty[SET_TRAIN] && !is_empty[SET_VALIDATION] && !is_empty[SET_TEST];
}

/* Tries the order of the dates, and then keeping copies together. Returns FALSE, and leaves the
 * plan as it was, if the split should be a random one. */
static gboolean assign_without_leaks(const Dataset *dataset, Split *plan, const size_t *counts,
                                     Random random, guint8 *set_of)
{
    const RowSet rows = dataset->rows[SET_TRAIN];
    Split by_time = {.rule = SPLIT_ORDER};
    by_time.column = dates_find_order(dataset, &by_time.reversed);
    const RowSet earliest = {rows.list + (by_time.reversed ? rows.count - counts[SET_TRAIN] : 0),
                             counts[SET_TRAIN]};
    if (by_time.column >= 0 && has_every_class(dataset, earliest)) {
        *plan = by_time;
        assign_in_order(plan, rows, counts, set_of);
        return TRUE;
    }
    if (!groups_have_copies(dataset, rows))
        return FALSE;
    const Groups groups = groups_find(dataset, -1, rows);
    const gboolean done = assign_groups(dataset, &groups, counts, random, set_of);
    if (done)
        *plan = (Split){SPLIT_COPIES, -1, .copies = rows.count - groups.count};
    g_free(groups.of);
    return done;
}

static gboolean assign_by_column(const Dataset *dataset, const size_t *counts, Random random,
                                 guint8 *set_of, GError **error)
{
    const Groups groups = groups_find(dataset, dataset->group_column, dataset->rows[SET_TRAIN]);
    const gboolean done = assign_groups(dataset, &groups, counts, random, set_of);
    g_free(groups.of);
    return done ||
           fail_usage(error,
                      "--split-by: column %s has %s different value%s. That is too few to train on "
                      "every class and still fill the other sets; choose another column, or "
                      "another --split",
                      dataset->columns[dataset->group_column].name,
                      number_grouped((gint64)groups.count).text, text_plural(groups.count));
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
    const Random random = random_stream((uint64_t)options->seed, RANDOM_SPLIT, 0);
    const char *rule = options->split_by ? options->split_by : "auto";
    Split plan = {SPLIT_RANDOM, .column = dataset->group_column};
    if (dataset->group_column >= 0) {
        plan.rule = SPLIT_COLUMN;
        if (!assign_by_column(dataset, counts, random, set_of, error))
            return NULL;
    } else if (strcmp(rule, "order") == 0) {
        plan.rule = SPLIT_ORDER;
        assign_in_order(&plan, rows, counts, set_of);
    } else if (strcmp(rule, "random") == 0 || !dataset->is_guarded ||
               !assign_without_leaks(dataset, &plan, counts, random, set_of)) {
        g_autofree uint32_t *order = shuffle_by_class(dataset, rows, random);
        assign_rows(dataset, order, rows.count, counts, set_of);
    }
    return split_from_assignment(dataset, &plan, set_of);
}

static gboolean too_many_folds(size_t most, GError **error)
{
    return fail_usage(error,
                      "--folds must be from 2 to %zu, the most parts that the rows outside the "
                      "test set can be cut into",
                      most);
}

static gboolean hold_out_groups(const Dataset *dataset, const Split *whole, RowSet rows, int folds,
                                int fold, Random random, guint8 *set_of, GError **error)
{
    const Groups groups = groups_find(dataset, whole->column, rows);
    g_autofree uint32_t *group_of = groups.of;
    if ((size_t)folds > groups.count)
        return too_many_folds(groups.count, error);
    g_autofree size_t *wanted = g_new(size_t, folds);
    for (size_t part = 0; part < (size_t)folds; part++)
        wanted[part] = (rows.count + part) / (size_t)folds;
    g_autofree int *fold_of = share_groups(dataset, rows, &groups, random, wanted, folds);
    for (size_t i = 0; i < rows.count; i++)
        if (fold_of[group_of[i]] == fold)
            set_of[rows.list[i]] = SET_VALIDATION;
    return TRUE;
}

static gboolean hold_out(const Dataset *dataset, const Split *whole, RowSet rows, int folds,
                         int fold, Random random, guint8 *set_of, GError **error)
{
    const size_t parts = (size_t)folds + (whole->rule == SPLIT_ORDER);
    if (folds < 2 || parts > rows.count)
        return too_many_folds(rows.count - (whole->rule == SPLIT_ORDER), error);
    if (whole->rule == SPLIT_COLUMN || whole->rule == SPLIT_COPIES)
        return hold_out_groups(dataset, whole, rows, folds, fold, random, set_of, error);
    if (fold >= 0 && whole->rule == SPLIT_ORDER) {
        const size_t first = rows.count * (size_t)(fold + 1) / parts,
                     end = rows.count * (size_t)(fold + 2) / parts;
        assign_stretch(whole, rows, first, end, SET_VALIDATION, set_of);
        assign_stretch(whole, rows, end, rows.count, SET_COUNT, set_of);
    } else if (fold >= 0) {
        g_autofree uint32_t *order = shuffle_by_class(dataset, rows, random);
        for (size_t i = (size_t)fold; i < rows.count; i += parts)
            set_of[order[i]] = SET_VALIDATION;
    }
    return TRUE;
}

Split *split_fold(const Dataset *dataset, const Split *whole, int folds, int fold, uint64_t seed,
                  GError **error)
{
    g_autofree guint8 *set_of = new_assignment(dataset);
    assign_all(set_of, whole->sets[SET_TRAIN], SET_TRAIN);
    assign_all(set_of, whole->sets[SET_VALIDATION], SET_TRAIN);
    assign_all(set_of, whole->sets[SET_TEST], SET_TEST);
    Split *joined = split_from_assignment(dataset, whole, set_of);
    const gboolean done = hold_out(dataset, whole, joined->sets[SET_TRAIN], folds, fold,
                                   random_stream(seed, RANDOM_FOLDS, 0), set_of, error);
    split_free(joined);
    return done ? split_from_assignment(dataset, whole, set_of) : NULL;
}

Split *split_copy(const Split *split)
{
    Split *copy = g_memdup2(split, sizeof *split);
    for (RowSet *rows = copy->sets; rows < copy->sets + SET_COUNT; rows++)
        rows->list = g_memdup2(rows->list, rows->count * sizeof *rows->list);
    return copy;
}

void split_free(Split *split)
{
    if (!split)
        return;
    for (int set = 0; set < SET_COUNT; set++)
        g_free(split->sets[set].list);
    g_free(split);
}
