#include "data/infer/target.h"

#include "base/error.h"
#include "data/infer/kinds.h"
#include "data/infer/other_targets.h"
#include "data/limits.h"

#include <float.h>

static gboolean may_be_guessed(const Dataset *dataset, int column)
{
    const Variable *variable = &dataset->columns[column];
    return variable->role != ROLE_IGNORED &&
           (dataset->first_rules || !kinds_is_mostly_empty(variable));
}

static gboolean choose(Dataset *dataset, int column)
{
    g_array_append_val(dataset->targets, column);
    return TRUE;
}

static gboolean choose_declared(Dataset *dataset)
{
    for (int c = 0; c < dataset->width; c++)
        if (dataset->columns[c].role != ROLE_IGNORED &&
            dataset->table->columns[c].role == ROLE_TARGET)
            choose(dataset, c);
    return dataset->targets->len > 0;
}

static gboolean choose_named(Dataset *dataset, const char *name)
{
    for (int c = dataset->width - 1; c >= 0; c--)
        if (may_be_guessed(dataset, c) && g_ascii_strcasecmp(dataset->columns[c].name, name) == 0)
            return choose(dataset, c);
    return FALSE;
}

static gboolean choose_by_name(Dataset *dataset)
{
    static const char *const names[] = {"class",   "label",     "target", "y",
                                        "species", "diagnosis", "outcome"};
    char numbered[16];
    do
        g_snprintf(numbered, sizeof numbered, "y%u", dataset->targets->len + 1);
    while (dataset->targets->len < MAX_CLASSES && choose_named(dataset, numbered));
    for (size_t i = 0; i < G_N_ELEMENTS(names) && dataset->targets->len == 0; i++)
        choose_named(dataset, names[i]);
    return dataset->targets->len > 0;
}

static gboolean choose_before_pixels(Dataset *dataset)
{
    return dataset->width == MNIST_SIDE * MNIST_SIDE + 1 && may_be_guessed(dataset, 0) &&
           !dataset->columns[0].reason && choose(dataset, 0);
}

/* The first usable column from one end, or -1. A column of numbers with words in it counts, so
 * that it is reported rather than passed over. */
static int find_usable(const Dataset *dataset, int from, int step)
{
    for (int c = from; c >= 0 && c < dataset->width; c += step) {
        const Variable *variable = &dataset->columns[c];
        if (may_be_guessed(dataset, c) && (!variable->reason || kinds_is_mixed(variable)))
            return c;
    }
    return -1;
}

static gboolean choose_first(Dataset *dataset)
{
    const RowSet rows = table_all_rows(dataset->table);
    const int first = find_usable(dataset, 0, 1);
    const int last = find_usable(dataset, dataset->width - 1, -1);
    return !dataset->table->named && first >= 0 && rows.count >= FEW_ROWS &&
           kinds_looks_like_classes(dataset, first, rows) &&
           !kinds_looks_like_classes(dataset, last, rows) && choose(dataset, first);
}

static gboolean choose_last(Dataset *dataset)
{
    const int last = find_usable(dataset, dataset->width - 1, -1);
    return last >= 0 && choose(dataset, last);
}

/* Beside an x, a y may be only the second coordinate of a point. */
static gboolean is_y_beside_x(const Dataset *dataset)
{
    gboolean has_x = FALSE;
    for (int c = 0; c < dataset->width; c++)
        has_x |= g_ascii_strcasecmp(dataset->columns[c].name, "x") == 0;
    return has_x &&
           g_ascii_strcasecmp(dataset->columns[column_at(dataset->targets, 0)].name, "y") == 0;
}

void target_guess(Dataset *dataset)
{
    gboolean is_doubtful = FALSE;
    if (choose_declared(dataset)) {
        dataset->target_reason = "as the file says";
    } else if (choose_by_name(dataset)) {
        dataset->target_reason = "by name";
        is_doubtful = is_y_beside_x(dataset);
    } else if (choose_before_pixels(dataset)) {
        dataset->target_reason = "the column before the pixels";
    } else if ((is_doubtful = choose_first(dataset))) {
        dataset->target_reason = "the first column, which looks like classes";
    } else if ((is_doubtful = choose_last(dataset))) {
        dataset->target_reason = "the last usable column";
    }
    if (is_doubtful && dataset->is_guarded && dataset->table->rows >= FEW_ROWS)
        other_targets_find(dataset);
}

gboolean target_is_missing(const Table *table, const GArray *targets, size_t row)
{
    for (guint t = 0; t < targets->len; t++)
        if (cell_is_missing(table_row(table, row)[column_at(targets, t)]))
            return TRUE;
    return FALSE;
}

/* Which target is 1 while all the others are 0 or -1; otherwise -1. */
static int hot_target(const Table *table, const GArray *targets, size_t row)
{
    int hot = -1;
    for (guint t = 0; t < targets->len; t++) {
        const double value = table_number(table, row, column_at(targets, t));
        if (value == 1 && hot < 0)
            hot = (int)t;
        else if (value != 0 && value != -1)
            return -1;
    }
    return hot;
}

void target_classify(const Table *table, const GArray *targets, const Levels *classes, RowSet rows,
                     int16_t *class_of)
{
    const int column = column_at(targets, 0);
    g_autofree int *values = levels_of_codes(classes, &table->columns[column]);
    for (size_t i = 0; i < rows.count; i++) {
        const size_t row = row_at(rows, i);
        class_of[row] =
            (int16_t)(targets->len > 1 ? hot_target(table, targets, row)
                                       : values[cell_word(table_row(table, row)[column])]);
    }
}

static gboolean is_one_hot(const Dataset *dataset)
{
    const RowSet rows = dataset->rows[SET_TRAIN];
    for (size_t i = 0; i < rows.count; i++)
        if (hot_target(dataset->table, dataset->targets, row_at(rows, i)) < 0)
            return FALSE;
    return TRUE;
}

static gboolean set_up_regression(Dataset *dataset, GError **error)
{
    dataset->task = TASK_REGRESSION;
    for (guint t = 0; t < dataset->targets->len; t++) {
        const int column = column_at(dataset->targets, t);
        Variable *variable = &dataset->columns[column];
        if (variable->summary.numbers == 0 && variable->levels)
            return fail_usage(error,
                              "%s: column %s holds words, but %s numbers; choose another "
                              "--target or --task",
                              dataset->table->path, variable->name,
                              dataset->targets->len > 1 ? "several targets must all be"
                                                        : "regression needs");
        if (!kinds_check_numbers(dataset->table, column, dataset->rows[SET_TRAIN], error))
            return FALSE;
        variable->kind = KIND_NUMBER;
        if (variable->summary.min == variable->summary.max && dataset->targets->len == 1 &&
            variable->summary.numbers >= FEW_ROWS)
            return fail_with(error,
                             "%s: the target %s is the same in every row; choose another "
                             "with --target",
                             dataset->table->path, variable->name);
    }
    return TRUE;
}

static gboolean classes_from_column(Dataset *dataset, GError **error)
{
    const int column = column_at(dataset->targets, 0);
    Variable *variable = &dataset->columns[column];
    table_spell_numbers(dataset->table, column);
    variable->kind = KIND_CATEGORY;
    levels_free(variable->levels);
    variable->levels = levels_of_column(dataset->table, column, dataset->rows[SET_TRAIN]);
    dataset->classes =
        levels_new(g_strdupv(variable->levels->names), FALSE, variable->levels->merging);
    if (dataset->classes->count > 1)
        return TRUE;
    return fail_with(error,
                     "%s: the target %s has one class, '%s', in every row; choose another "
                     "with --target",
                     dataset->table->path, variable->name,
                     text_excerpt(dataset->classes->names[0]).text);
}

static gboolean classes_from_one_hot(Dataset *dataset, GError **error)
{
    if (!is_one_hot(dataset))
        return fail_usage(error,
                          "%s: several targets are classes only if each row has one 1 among "
                          "0s; use one --target, or --task regression",
                          dataset->table->path);
    GStrv names = g_new0(char *, dataset->targets->len + 1);
    for (guint t = 0; t < dataset->targets->len; t++)
        names[t] = g_strdup(dataset->columns[column_at(dataset->targets, t)].name);
    dataset->classes = levels_new(names, FALSE, MERGE_BUT_SYMBOLS);
    return TRUE;
}

/* More than ten numbers are still classes if the file calls them so and they run 0, 1, 2, ... (or
 * from 1) with several rows each. An ARFF or LIBSVM file says "class" or "label" of any target. */
static gboolean holds_numbered_classes(const Dataset *dataset, int column)
{
    const Table *table = dataset->table;
    const Variable *variable = &dataset->columns[column];
    const Summary *summary = &variable->summary;
    const RowSet rows = dataset->rows[SET_TRAIN];
    const gboolean has_header = table->named && (table->origins & FROM_DELIMITED_FILE);
    if (!(has_header || strcmp(table->format, "IDX") == 0) ||
        !g_regex_match_simple("(?i:(^|[^a-z])(class|label))|[a-z](Class|Label)", variable->name, 0,
                              0) ||
        summary->min < 0 || summary->min > 1 || summary->max > MAX_CLASSES ||
        3 * (summary->max - summary->min + 1) > (double)rows.count ||
        !has_only_whole_numbers(table, column, rows))
        return FALSE;
    size_t sizes[MAX_CLASSES + 1] = {0};
    for (size_t i = 0; i < rows.count; i++) {
        const double value = table_number(table, rows.list[i], column);
        if (!isnan(value))
            sizes[(int)value]++;
    }
    for (int k = (int)summary->min; k <= (int)summary->max; k++)
        if (sizes[k] < 2)
            return FALSE;
    return TRUE;
}

gboolean target_needs_all_digits(const Dataset *dataset, Task wanted)
{
    const Table *table = dataset->table;
    const int column = column_at(dataset->targets, 0);
    const Summary *summary = &dataset->columns[column].summary;
    const RowSet rows = table_all_rows(table);
    if (wanted == TASK_REGRESSION || table->columns[column].holds_codes || summary->numbers == 0)
        return FALSE;
    if (dataset->columns[column].levels)
        return !kinds_is_mixed(&dataset->columns[column]) || wanted == TASK_CLASSIFICATION;
    if (MAX(summary->max, -summary->min) < 1 << FLT_MANT_DIG)
        return wanted == TASK_CLASSIFICATION && !has_only_whole_numbers(table, column, rows);
    return wanted == TASK_CLASSIFICATION || kinds_looks_like_classes(dataset, column, rows);
}

static gboolean seems_classification(const Dataset *dataset)
{
    if (dataset->targets->len > 1)
        return is_one_hot(dataset);
    const int column = column_at(dataset->targets, 0);
    const Variable *variable = &dataset->columns[column];
    if (variable->kind == KIND_NUMBER && variable->summary.min == variable->summary.max)
        return FALSE;
    return kinds_looks_like_classes(dataset, column, dataset->rows[SET_TRAIN]) ||
           (!dataset->first_rules && holds_numbered_classes(dataset, column));
}

gboolean target_choose_task(Dataset *dataset, Task wanted, GError **error)
{
    if (wanted == TASK_REGRESSION || (wanted == TASK_AUTO && !seems_classification(dataset)))
        return set_up_regression(dataset, error);
    dataset->task = TASK_CLASSIFICATION;
    const int first = column_at(dataset->targets, 0);
    if (wanted == TASK_AUTO && dataset->columns[first].kind == KIND_NUMBER &&
        !kinds_check_numbers(dataset->table, first, dataset->rows[SET_TRAIN], error))
        return FALSE;
    if (!(dataset->targets->len > 1 ? classes_from_one_hot : classes_from_column)(dataset, error))
        return FALSE;
    return dataset->classes->count <= MAX_CLASSES ||
           fail_with(error,
                     "%s: the target %s has more than %s classes, which is the limit; choose "
                     "another --target, or --task regression",
                     dataset->table->path, dataset->columns[first].name,
                     number_grouped(MAX_CLASSES).text);
}

size_t *target_class_sizes(const Dataset *dataset, RowSet rows)
{
    size_t *sizes = g_new0(size_t, dataset->classes->count);
    for (size_t i = 0; i < rows.count; i++)
        sizes[dataset->class_of[rows.list[i]]]++;
    return sizes;
}
