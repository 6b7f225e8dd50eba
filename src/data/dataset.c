#include "data/dataset.h"

#include "base/counted.h"
#include "base/error.h"
#include "data/formats/read.h"
#include "data/infer/roles.h"
#include "data/infer/target.h"
#include "data/infer/twins.h"
#include "data/names.h"
#include "data/prepare/match.h"
#include "data/prepare/model.h"
#include "data/prepare/split.h"

const char *const role_names[] = {"input", "target", "ignored", NULL};
const char *const kind_names[] = {"number", "category", "identifier", "date", "text", NULL};

Dataset *dataset_ref(const Dataset *dataset)
{
    return counted_ref(dataset);
}

static void dataset_clear(void *data)
{
    Dataset *dataset = data;
    for (int c = 0; c < dataset->width; c++) {
        levels_free(dataset->columns[c].levels);
        g_free(dataset->columns[c].level_of);
    }
    for (int set = 0; set < SET_COUNT; set++)
        g_free(dataset->rows[set].list);
    g_free(dataset->columns);
    g_array_unref(dataset->inputs);
    g_array_unref(dataset->targets);
    g_array_unref(dataset->other_targets);
    levels_free(dataset->classes);
    g_free(dataset->class_of);
    g_clear_error(&dataset->fault);
    table_free(dataset->table);
    g_free(dataset->name);
}

void dataset_unref(Dataset *dataset)
{
    counted_unref(dataset, dataset_clear);
}

static gboolean classify_rows(Dataset *dataset, SetKind set, const char *path, GError **error)
{
    if (!dataset->classes)
        return TRUE;
    const Table *table = dataset->table;
    const RowSet rows = dataset->rows[set];
    dataset->class_of = g_renew(int16_t, dataset->class_of, table->rows);
    target_classify(table, dataset->targets, dataset->classes, rows, dataset->class_of);
    for (size_t i = 0; i < rows.count; i++) {
        const size_t row = rows.list[i];
        if (dataset->class_of[row] >= 0)
            continue;
        const char *name = dataset->targets->len == 1
                               ? table_word(table, row, column_at(dataset->targets, 0))
                               : NULL;
        g_autofree char *known =
            names_join((const char *const *)dataset->classes->names, dataset->classes->count, 10);
        return fail_with(error,
                         "%s, row %zu: the class '%s' is not among those of %s (%s); correct "
                         "or remove the row",
                         path, row - dataset->starts[set] + 1, text_excerpt(name ? name : "?").text,
                         table->path, known);
    }
    return TRUE;
}

static gboolean add_file(Dataset *dataset, SetKind set, const DataOptions *options, GError **error)
{
    const char *path = set == SET_TEST ? options->test : options->validation;
    dataset->starts[set] = dataset->table->rows;
    if (!path)
        return TRUE;
    const ReadRequest request = {options, set == SET_TEST ? options->test_labels : NULL,
                                 set == SET_TEST ? "--test-labels" : "--test and --test-labels",
                                 .like = dataset->table};
    g_autoptr(Table) other = table_read(path, &request, error);
    if (!other || !match_append(dataset->table, dataset->columns, other, NULL, error))
        return FALSE;
    dataset->rows[set] = roles_keep_rows(dataset, dataset->starts[set]);
    if ((other->origins & FROM_ARCHIVE) && strcmp(other->path, dataset->table->path) == 0)
        return fail_usage(error,
                          "the %s rows would be the training rows again, %s; save their table as a "
                          "file of its own",
                          set_names[set], other->path);
    if (dataset->rows[set].count == 0)
        return fail_with(error, "%s: no row has a value for the target", other->path);
    g_autofree char *name = g_path_get_basename(other->path);
    table_note(dataset->table, "The %s rows come from %s", set_names[set], name);
    table_copy_notes(dataset->table, other, name);
    dataset->table->origins |= other->origins;
    return classify_rows(dataset, set, other->path, error);
}

/* Call again when the table has gained words. */
static void index_levels(Dataset *dataset)
{
    for (int c = 0; c < dataset->width; c++) {
        Variable *variable = &dataset->columns[c];
        g_clear_pointer(&variable->level_of, g_free);
        if (variable->levels && (variable->role != ROLE_IGNORED || c == dataset->group_column))
            variable->level_of = levels_of_codes(variable->levels, &dataset->table->columns[c]);
    }
}

static void note_merged_spellings(Dataset *dataset)
{
    for (int c = 0; c < dataset->width; c++) {
        const Variable *variable = &dataset->columns[c];
        if (variable->role == ROLE_IGNORED || !variable->levels)
            continue;
        g_autofree char *merged = levels_list_merged(variable->levels, &dataset->table->columns[c]);
        if (merged)
            table_note(dataset->table, "Merged spellings in %s: %s (--exact-text)", variable->name,
                       merged);
    }
}

static Dataset *dataset_without_roles(Table *table)
{
    Dataset *dataset = counted_new(sizeof(Dataset));
    dataset->name = g_path_get_basename(table->path);
    dataset->table = table;
    dataset->width = table->width;
    dataset->columns = g_new0(Variable, table->width);
    dataset->inputs = column_list_new();
    dataset->targets = column_list_new();
    dataset->other_targets = column_list_new();
    dataset->group_column = -1;
    return dataset;
}

Dataset *dataset_new(Table *table, const Builtin *builtin, const DataOptions *options,
                     GError **error)
{
    g_autoptr(Dataset) dataset = dataset_without_roles(table);
    dataset->first_rules = options->first_rules;
    dataset->builtin = builtin;
    dataset->is_guarded = !options->first_rules && (!builtin || builtin->is_guarded);
    if (!roles_assign(dataset, options, error))
        return NULL;
    table = dataset->table; /* it may have been read again */
    /* Other files are read like this one, and their rows must not change how these are held. */
    for (int c = 0; c < table->width; c++) {
        Column *column = &table->columns[c];
        const gboolean is_precise =
            (column->residuals || column->holds_codes) && dataset->columns[c].role != ROLE_IGNORED;
        column->precision = is_precise ? PRECISION_DOUBLE : PRECISION_SINGLE;
        column->kind = dataset->columns[c].kind;
    }
    if (dataset->fault)
        return g_steal_pointer(&dataset);
    if (!classify_rows(dataset, SET_TRAIN, table->path, error))
        return NULL;
    index_levels(dataset);
    if (dataset->is_guarded && !options->inputs)
        twins_leave_out(dataset);
    if (!add_file(dataset, SET_VALIDATION, options, error) ||
        !add_file(dataset, SET_TEST, options, error))
        return NULL;
    index_levels(dataset);
    note_merged_spellings(dataset);
    return g_steal_pointer(&dataset);
}

static void drop_unknown_classes(Dataset *dataset)
{
    RowSet *rows = &dataset->rows[SET_TRAIN];
    classify_rows(dataset, SET_TRAIN, "", NULL); /* its error is for the rows dropped here */
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++)
        if (dataset->class_of[rows->list[i]] >= 0)
            rows->list[kept++] = rows->list[i];
    rows->count = kept;
}

Dataset *dataset_of_model(Model *model, const char *source, const DataOptions *options,
                          GError **error)
{
    const ReadRequest request = {options, options->labels, .like = model->table};
    g_autoptr(Table) file = table_read(source, &request, error);
    if (!file || !match_append(model->table, model->columns, file, NULL, error))
        return NULL;
    g_autoptr(Dataset) dataset = dataset_without_roles(g_steal_pointer(&model->table));
    const Table *table = dataset->table;
    g_free(dataset->name);
    dataset->name = g_path_get_basename(file->path);
    dataset->starts[SET_VALIDATION] = dataset->starts[SET_TEST] = table->rows;
    dataset->classes = g_steal_pointer(&model->classes);
    dataset->task = dataset->classes ? TASK_CLASSIFICATION : TASK_REGRESSION;
    dataset->image_width = model->encoder->image_width;
    dataset->image_height = model->encoder->image_height;
    g_array_append_vals(dataset->targets, model->targets->data, model->targets->len);
    dataset->rows[SET_TRAIN] = roles_keep_rows(dataset, 0);
    if (dataset->classes)
        drop_unknown_classes(dataset);
    const RowSet rows = dataset->rows[SET_TRAIN];
    if (rows.count == 0) {
        fail_with(error, "%s has no row with a target that the saved run knows", file->path);
        return NULL;
    }
    g_autofree Summary *summaries = summarize(table, rows);
    for (int c = 0; c < dataset->width; c++) {
        const Variable *saved = &model->columns[c];
        dataset->columns[c] = (Variable){
            table->columns[c].name,
            saved->role,
            saved->kind,
            saved->role == ROLE_IGNORED ? "as in the saved run" : NULL,
            summaries[c],
            .levels = saved->kind == KIND_CATEGORY ? levels_of_column(table, c, rows) : NULL};
        if (saved->role == ROLE_INPUT)
            g_array_append_val(dataset->inputs, c);
    }
    index_levels(dataset);
    return g_steal_pointer(&dataset);
}

static void declare_builtin(Table *table, const Builtin *builtin)
{
    g_autoptr(GArray) targets = names_select(table, "target", builtin->target, NULL);
    for (guint t = 0; t < targets->len; t++)
        table->columns[column_at(targets, t)].role = ROLE_TARGET;
    table->image_width = table->image_height = builtin->image_side;
}

Dataset *dataset_open(const char *source, const DataOptions *options, GError **error)
{
    if (options->test_labels && !options->test) {
        fail_usage(error, "--test-labels needs the images that they belong to: add --test FILE");
        return NULL;
    }
    const Builtin *builtin = builtin_find(source);
    const ReadRequest request = {options, options->labels, .labels_option = "--labels"};
    Table *table = table_read(source, &request, error);
    if (!table)
        return NULL;
    if (builtin)
        declare_builtin(table, builtin);
    Dataset *dataset = dataset_new(table, builtin, options, error);
    if (!dataset)
        return NULL;
    table_note_idle_options(dataset->table, options);
    if (options->validation && options->test && split_is_given(options))
        table_note(dataset->table, "--split has no effect: each set has a file of its own");
    return dataset;
}
