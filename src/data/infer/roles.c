/* The targets are chosen first, because rows without a target are dropped. The inputs are then
 * judged on the rows that remain. */
#include "data/infer/roles.h"

#include "base/error.h"
#include "data/formats/read.h"
#include "data/infer/kinds.h"
#include "data/infer/target.h"
#include "data/limits.h"
#include "data/names.h"

typedef struct {
    GArray *target, *ignore, *inputs, *categorical;
    int image_width, image_height;
} ColumnChoices;

static void choices_clear(ColumnChoices *choices)
{
    g_clear_pointer(&choices->target, g_array_unref);
    g_clear_pointer(&choices->ignore, g_array_unref);
    g_clear_pointer(&choices->inputs, g_array_unref);
    g_clear_pointer(&choices->categorical, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ColumnChoices, choices_clear)

static gboolean parse_image(const char *text, ColumnChoices *choices, GError **error)
{
    const char *cross = strpbrk(text, "xX");
    guint64 width, height;
    if (!cross || !span_to_count((Span){text, cross}, &width) ||
        !span_to_count(span_of(cross + 1), &height) || MIN(width, height) < 1 ||
        MAX(width, height) > MAX_COLUMNS)
        return fail_usage(error, "--image: '%s' is not a width and a height, such as 28x28", text);
    choices->image_width = (int)width;
    choices->image_height = (int)height;
    return TRUE;
}

static gboolean parse_choices(const Table *table, const DataOptions *options,
                              ColumnChoices *choices, GError **error)
{
    const struct {
        const char *option, *list;
        GArray **columns;
    } lists[] = {{"target", options->target, &choices->target},
                 {"ignore", options->ignore, &choices->ignore},
                 {"inputs", options->inputs, &choices->inputs},
                 {"categorical", options->categorical, &choices->categorical}};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        *lists[i].columns = names_select(table, lists[i].option, lists[i].list, error);
        if (!*lists[i].columns)
            return FALSE;
    }
    return !options->image || parse_image(options->image, choices, error);
}

static void set_roles(Dataset *dataset, const GArray *columns, Role role)
{
    for (guint i = 0; i < columns->len; i++)
        dataset->columns[column_at(columns, i)].role = role;
}

static gboolean choose_targets(Dataset *dataset, const ColumnChoices *choices, GError **error)
{
    set_roles(dataset, choices->ignore, ROLE_IGNORED);
    set_roles(dataset, choices->inputs, ROLE_IGNORED); /* for now: none may be the target */
    if (dataset->group_column >= 0 && choices->target->len == 0)
        dataset->columns[dataset->group_column].role = ROLE_IGNORED;
    g_array_append_vals(dataset->targets, choices->target->data, choices->target->len);
    if (dataset->targets->len == 0)
        target_guess(dataset);
    for (guint t = 0; t < dataset->targets->len; t++) {
        Variable *variable = &dataset->columns[column_at(dataset->targets, t)];
        if (variable->role == ROLE_IGNORED)
            return fail_usage(error,
                              "column %s cannot be the --target and also in --inputs or --ignore",
                              variable->name);
        variable->role = ROLE_TARGET;
    }
    return TRUE;
}

/* Values that the file declares are never merged. */
static void infer_kinds(Dataset *dataset, const DataOptions *options)
{
    for (int c = 0; c < dataset->width; c++) {
        Column *column = &dataset->table->columns[c];
        column->merging = options->first_rules ? MERGE_BUT_LETTERS : MERGE_BUT_SYMBOLS;
        if (options->exact_text || (column->kind == KIND_CATEGORY && levels_would_merge(column)))
            column->merging = MERGE_NOTHING;
    }
    kinds_infer(dataset, table_all_rows(dataset->table));
}

/* A float cannot tell class 16777216 from 16777217, or 1.1 from 1.10. The file is then read once
 * more, and the target keeps its spelling. */
static gboolean read_long_classes(Dataset *dataset, const DataOptions *options, GError **error)
{
    const Table *rounded = dataset->table;
    if (dataset->targets->len != 1 || !rounded->source ||
        !target_needs_all_digits(dataset, options->task))
        return TRUE;
    const int target = column_at(dataset->targets, 0);
    const ReadRequest request = {options, options->labels, .code_column = &target};
    g_autoptr(Table) table = table_read(rounded->source, &request, error);
    if (!table)
        return FALSE;
    if (table->width != rounded->width)
        return fail_with(error, "%s changed while it was being read; try again", table->path);
    if (dataset->columns[target].summary.words == 0)
        table_spell_numbers(table, target);
    table_free(dataset->table);
    dataset->table = g_steal_pointer(&table);
    infer_kinds(dataset, options);
    return TRUE;
}

RowSet roles_keep_rows(Dataset *dataset, size_t first)
{
    const Table *table = dataset->table;
    RowSet kept = {g_new(uint32_t, table->rows - first), 0};
    for (size_t row = first; row < table->rows; row++)
        if (!target_is_missing(table, dataset->targets, row))
            kept.list[kept.count++] = (uint32_t)row;
    dataset->dropped += table->rows - first - kept.count;
    return kept;
}

/* Keeps `count` of the rows, chosen at random, in their order. */
static void sample_rows(RowSet *rows, size_t count, uint64_t seed)
{
    Random random = random_stream(seed, RANDOM_DATA, 1);
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++)
        if (random_below(&random, (uint32_t)(rows->count - i)) < count - kept)
            rows->list[kept++] = rows->list[i];
    rows->count = kept;
}

static gboolean keep_rows(Dataset *dataset, const DataOptions *options, GError **error)
{
    RowSet *kept = &dataset->rows[SET_TRAIN];
    *kept = roles_keep_rows(dataset, 0);
    if (dataset->targets->len == 0)
        return fail_with(error, "%s has no column that could be the target; name one with --target",
                         dataset->table->path);
    if (kept->count == 0)
        return fail_with(error,
                         "%s: no row has a value for the target %s; choose another with "
                         "--target",
                         dataset->table->path,
                         dataset->columns[column_at(dataset->targets, 0)].name);
    if (options->rows > 0 && (size_t)options->rows < kept->count) {
        table_note(dataset->table, "A random sample of the file's %s rows is used (--rows)",
                   number_grouped((gint64)kept->count).text);
        sample_rows(kept, (size_t)options->rows, (uint64_t)options->seed);
    } else if ((size_t)options->rows > kept->count) {
        table_note(dataset->table, "--rows has no effect: the data has only %s",
                   number_grouped((gint64)kept->count).text);
    }
    if (kept->count < dataset->table->rows)
        kinds_infer(dataset, *kept);
    return TRUE;
}

/* Whether the column is an input if the inputs are pixels, of which some may never change. */
static gboolean may_be_pixel(const Variable *variable)
{
    return variable->role == ROLE_INPUT && (!variable->reason || kinds_is_constant(variable));
}

static void find_image(Dataset *dataset, const ColumnChoices *choices)
{
    const Table *table = dataset->table;
    int pixels = 0, others = 0;
    for (int c = 0; c < dataset->width; c++)
        if (may_be_pixel(&dataset->columns[c]))
            *(dataset->columns[c].kind == KIND_NUMBER ? &pixels : &others) += 1;
    if (choices->image_width) {
        dataset->image_width = choices->image_width;
        dataset->image_height = choices->image_height;
    } else if (others == 0 && pixels == table->image_width * table->image_height) {
        dataset->image_width = table->image_width;
        dataset->image_height = table->image_height;
    } else if (others == 0 && pixels == MNIST_SIDE * MNIST_SIDE) {
        dataset->image_width = dataset->image_height = MNIST_SIDE;
    }
}

/* In a table of x and x squared, x looks like row numbers. It is kept, as the only input. */
static void keep_lone_row_numbers(Dataset *dataset)
{
    Variable *lone = NULL;
    for (int c = 0; c < dataset->width; c++) {
        Variable *variable = &dataset->columns[c];
        if (variable->role == ROLE_INPUT && !variable->reason)
            return;
        if (variable->role == ROLE_INPUT && variable->kind == KIND_IDENTIFIER && !variable->levels)
            lone = variable;
    }
    if (lone)
        lone->reason = NULL;
}

static void overrule(Dataset *dataset, const GArray *columns, Role role, const char *reason)
{
    set_roles(dataset, columns, role);
    for (guint i = 0; i < columns->len; i++)
        dataset->columns[column_at(columns, i)].reason = reason;
}

static void apply_choices(Dataset *dataset, const ColumnChoices *choices)
{
    for (int c = 0; c < dataset->width; c++) {
        Variable *variable = &dataset->columns[c];
        if (variable->role == ROLE_TARGET)
            continue;
        if (choices->inputs->len > 0 && kinds_is_mixed(variable))
            variable->kind = KIND_NUMBER; /* so that its words are reported, if it is asked for */
        if (choices->inputs->len > 0 || dataset->table->columns[c].role == ROLE_IGNORED) {
            variable->role = ROLE_IGNORED;
            variable->reason = choices->inputs->len > 0 ? "not in --inputs" : "as the file says";
        }
    }
    /* No test row shares its value with a training row, so there is nothing to learn from it. */
    if (dataset->group_column >= 0) {
        Variable *group = &dataset->columns[dataset->group_column];
        if (group->role != ROLE_TARGET) {
            group->role = ROLE_IGNORED;
            group->reason = "it groups the rows for --split-by";
        }
    }
    overrule(dataset, choices->inputs, ROLE_INPUT, NULL);
    for (guint i = 0; i < choices->categorical->len; i++) {
        Variable *variable = &dataset->columns[column_at(choices->categorical, i)];
        variable->kind = KIND_CATEGORY;
        if (variable->role != ROLE_IGNORED && !kinds_is_constant(variable))
            variable->reason = NULL;
    }
    overrule(dataset, choices->ignore, ROLE_IGNORED, "--ignore");
}

/* In a column of words, the numbers are values like any other. */
static void count_numbers_as_levels(Dataset *dataset, int column)
{
    Variable *variable = &dataset->columns[column];
    if (variable->levels && variable->summary.numbers == 0)
        return;
    table_spell_numbers(dataset->table, column);
    levels_free(variable->levels);
    variable->levels = levels_of_column(dataset->table, column, dataset->rows[SET_TRAIN]);
}

static void choose_inputs(Dataset *dataset, const ColumnChoices *choices)
{
    apply_choices(dataset, choices);
    keep_lone_row_numbers(dataset);
    find_image(dataset, choices);
    for (int c = 0; c < dataset->width; c++) {
        Variable *variable = &dataset->columns[c];
        if (dataset->image_width && may_be_pixel(variable))
            variable->reason = NULL;
        if (variable->role == ROLE_INPUT && variable->reason)
            variable->role = ROLE_IGNORED;
        if (variable->role == ROLE_IGNORED && variable->levels)
            count_numbers_as_levels(dataset, c);
        if (variable->role != ROLE_INPUT)
            continue;
        if (variable->kind != KIND_NUMBER)
            variable->kind =
                variable->levels || variable->kind == KIND_CATEGORY ? KIND_CATEGORY : KIND_NUMBER;
        g_array_append_val(dataset->inputs, c);
    }
}

static gboolean check_input(Dataset *dataset, int column, GError **error)
{
    Variable *variable = &dataset->columns[column];
    const RowSet rows = dataset->rows[SET_TRAIN];
    if (variable->kind == KIND_NUMBER)
        return kinds_check_numbers(dataset->table, column, rows, error);
    if (dataset->image_width)
        return fail_usage(error,
                          "--image: column %s holds categories, not pixels; leave it out "
                          "with --ignore",
                          variable->name);
    count_numbers_as_levels(dataset, column);
    return variable->levels->count <= MAX_CATEGORIES ||
           fail_with(error,
                     "%s: column %s has more than %s categories, which is the limit; leave it "
                     "out with --ignore",
                     dataset->table->path, variable->name, number_grouped(MAX_CATEGORIES).text);
}

static gboolean explain_no_inputs(const Dataset *dataset, GError **error)
{
    const Variable *dates = NULL;
    gboolean has_choice = FALSE;
    for (int c = 0; c < dataset->width; c++) {
        const Variable *variable = &dataset->columns[c];
        if (variable->role == ROLE_IGNORED && variable->kind == KIND_DATE)
            dates = variable;
        else if (variable->role == ROLE_IGNORED && variable->kind != KIND_IDENTIFIER)
            has_choice |= variable->summary.min < variable->summary.max ||
                          (variable->levels && variable->levels->count > 1);
    }
    if (dates && !has_choice)
        return fail_with(error,
                         "%s has no input to learn from: column %s only says when the target was "
                         "measured. Add columns of numbers that could predict it, such as its "
                         "earlier values, the month or the day of the week",
                         dataset->table->path, dates->name);
    return fail_with(error, "%s has no column left to be an input; %s", dataset->table->path,
                     dataset->width == 1 ? "if it has several, give their --separator"
                     : has_choice        ? "name some with --inputs"
                                         : "add columns that could predict the target");
}

static gboolean check_inputs(Dataset *dataset, GError **error)
{
    const gint64 pixels = (gint64)dataset->image_width * dataset->image_height;
    if (dataset->inputs->len == 0)
        return explain_no_inputs(dataset, error);
    if (pixels && pixels != dataset->inputs->len)
        return fail_usage(error, "--image: %dx%d is %s pixels, but %s has %u inputs",
                          dataset->image_width, dataset->image_height, number_grouped(pixels).text,
                          dataset->table->path, dataset->inputs->len);
    for (guint i = 0; i < dataset->inputs->len; i++)
        if (!check_input(dataset, column_at(dataset->inputs, i), error))
            return FALSE;
    return TRUE;
}

static gboolean find_group_column(Dataset *dataset, const DataOptions *options, GError **error)
{
    g_autoptr(GArray) named =
        names_select(dataset->table, "split-by", options_group_column(options), error);
    if (!named) {
        g_prefix_error(error, "a split is auto, random, order or by a column. ");
        return FALSE;
    }
    if (named->len == 1)
        dataset->group_column = column_at(named, 0);
    return named->len <= 1 || fail_usage(error, "--split-by takes only one column");
}

gboolean roles_assign(Dataset *dataset, const DataOptions *options, GError **error)
{
    g_auto(ColumnChoices) choices = {0};
    if (!parse_choices(dataset->table, options, &choices, error) ||
        !find_group_column(dataset, options, error))
        return FALSE;
    infer_kinds(dataset, options);
    if (!choose_targets(dataset, &choices, error) || !read_long_classes(dataset, options, error))
        return FALSE;
    const gboolean has_rows = keep_rows(dataset, options, &dataset->fault);
    choose_inputs(dataset, &choices);
    if (has_rows && target_choose_task(dataset, options->task, &dataset->fault))
        check_inputs(dataset, &dataset->fault);
    return TRUE;
}
