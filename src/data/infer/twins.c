#include "data/infer/twins.h"

#include "data/infer/groups.h"

#define MOST_TRUTH_TABLE_ROWS 256 /* different rows */

/* Missing cells are passed over. One class may have nothing else: being empty is then its name. */
static gboolean is_twin(const Dataset *dataset, int column)
{
    const RowSet rows = dataset->rows[SET_TRAIN];
    const int classes = dataset->classes->count;
    const int *levels = dataset->columns[column].level_of;
    g_autofree double *names = g_new(double, classes);
    for (int k = 0; k < classes; k++)
        names[k] = NAN;
    int named = 0;
    for (size_t i = 0; i < rows.count; i++) {
        const Cell cell = table_row(dataset->table, rows.list[i])[column];
        const double value = levels && !cell_is_missing(cell)
                                 ? levels[cell_word(cell)]
                                 : table_number(dataset->table, rows.list[i], column);
        double *name = &names[dataset->class_of[rows.list[i]]];
        if (isnan(value) || value == *name)
            continue;
        if (!isnan(*name))
            return FALSE;
        for (int k = 0; k < classes; k++)
            if (names[k] == value)
                return FALSE;
        *name = value;
        named++;
    }
    size_t unnamed_rows = 0;
    for (size_t i = 0; i < rows.count; i++)
        unnamed_rows += isnan(names[dataset->class_of[rows.list[i]]]) != 0;
    const size_t missing = dataset->columns[column].summary.missing;
    return named == classes ? missing * 2 < rows.count
                            : named == classes - 1 && missing == unnamed_rows;
}

static size_t count_groups(const Dataset *dataset, int column)
{
    const Groups groups = groups_find(dataset, column, dataset->rows[SET_TRAIN]);
    g_free(groups.of);
    return groups.count;
}

/* Whether the rows list every combination of the inputs' values: once each, or any number of times
 * if every input has two values. */
static gboolean is_truth_table(const Dataset *dataset)
{
    size_t combinations = 1;
    gboolean is_binary = TRUE;
    for (guint k = 0; k < dataset->inputs->len; k++) {
        const size_t values = count_groups(dataset, column_at(dataset->inputs, k));
        is_binary &= values == 2;
        combinations *= values;
        if (combinations > MOST_TRUTH_TABLE_ROWS)
            return FALSE;
    }
    return count_groups(dataset, -1) == combinations &&
           (is_binary || combinations == dataset->rows[SET_TRAIN].count);
}

void twins_leave_out(Dataset *dataset)
{
    const size_t rows = dataset->rows[SET_TRAIN].count;
    if (!dataset->classes || dataset->image_width ||
        rows < MAX(FEW_ROWS, 2 * (size_t)dataset->classes->count))
        return;
    g_autoptr(GArray) twins = column_list_new();
    g_autoptr(GArray) others = column_list_new();
    for (guint i = 0; i < dataset->inputs->len; i++) {
        const int column = column_at(dataset->inputs, i);
        g_array_append_val(is_twin(dataset, column) ? twins : others, column);
    }
    if (twins->len == 0 || others->len == 0 || is_truth_table(dataset))
        return;
    for (guint i = 0; i < twins->len; i++) {
        Variable *twin = &dataset->columns[column_at(twins, i)];
        twin->role = ROLE_IGNORED;
        twin->reason = "the class under another name";
    }
    for (guint i = dataset->other_targets->len; i-- > 0;)
        if (dataset->columns[column_at(dataset->other_targets, i)].role == ROLE_IGNORED)
            g_array_remove_index(dataset->other_targets, i);
    g_array_unref(dataset->inputs);
    dataset->inputs = g_steal_pointer(&others);
}
