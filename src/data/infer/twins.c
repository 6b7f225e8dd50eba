/* A column is a twin if each class has its own value there, in every row. */
#include "data/infer/twins.h"

#define MOST_TRUTH_TABLE_ROWS 256 /* different rows */

/* A category's level, or a number. It is NaN for a missing cell. */
static double value_at(const Dataset *dataset, const int *levels, size_t row, int column)
{
    const Cell cell = table_row(dataset->table, row)[column];
    if (cell_is_missing(cell))
        return NAN;
    return levels ? levels[cell_word(cell)] : table_number(dataset->table, row, column);
}

static int *levels_if_any(const Dataset *dataset, int column)
{
    const Variable *variable = &dataset->columns[column];
    return variable->kind == KIND_CATEGORY
               ? levels_of_codes(variable->levels, &dataset->table->columns[column])
               : NULL;
}

/* Missing cells are passed over. One class may have nothing else: being empty is then its name. */
static gboolean is_twin(const Dataset *dataset, int column)
{
    const RowSet rows = dataset->rows[SET_TRAIN];
    const int classes = dataset->classes->count;
    g_autofree int *levels = levels_if_any(dataset, column);
    g_autofree double *names = g_new(double, classes);
    for (int k = 0; k < classes; k++)
        names[k] = NAN;
    int named = 0;
    for (size_t i = 0; i < rows.count; i++) {
        const double value = value_at(dataset, levels, rows.list[i], column);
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

/* Whether the rows list every combination of the inputs' values: once each, or any number of times
 * if every input has two values. */
static gboolean is_truth_table(const Dataset *dataset)
{
    const RowSet rows = dataset->rows[SET_TRAIN];
    g_autofree guint8 *combination = g_new0(guint8, rows.count);
    size_t combinations = 1;
    gboolean is_binary = TRUE;
    for (guint k = 0; k < dataset->inputs->len; k++) {
        const int column = column_at(dataset->inputs, k);
        g_autofree int *levels = levels_if_any(dataset, column);
        double values[MOST_TRUTH_TABLE_ROWS + 1];
        size_t count = 0;
        for (size_t i = 0; i < rows.count; i++) {
            values[count] = value_at(dataset, levels, rows.list[i], column);
            size_t place = 0;
            while (place < count && values[place] != values[count])
                place++;
            count += place == count;
            if (count * combinations > MOST_TRUTH_TABLE_ROWS)
                return FALSE;
            combination[i] += (guint8)(place * combinations);
        }
        combinations *= count;
        is_binary &= count == 2;
    }
    gboolean is_listed[MOST_TRUTH_TABLE_ROWS] = {0};
    size_t listed = 0;
    for (size_t i = 0; i < rows.count; is_listed[combination[i++]] = TRUE)
        listed += !is_listed[combination[i]];
    return listed == combinations && (is_binary || listed == rows.count);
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
    g_array_unref(dataset->inputs);
    dataset->inputs = g_steal_pointer(&others);
}
