#include "data/describe.h"

#include "data/infer/target.h"
#include "data/names.h"
#include "data/prepare/encoder.h"
#include "data/prepare/split.h"
#include "data/prepare/weights.h"

#define BRIEF 6 /* names or notes that a brief description lists */

static void say(GStrvBuilder *lines, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void say(GStrvBuilder *lines, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_strv_builder_add(lines, line);
}

/* Without a header, a bare number would not read as a name. */
static char *join_columns(const Dataset *dataset, const GArray *columns)
{
    g_autofree char *list = names_of_columns(dataset->table, columns, BRIEF);
    if (dataset->table->named || !g_ascii_isdigit(*list))
        return g_steal_pointer(&list);
    return g_strdup_printf("column%s %s", text_plural(columns->len), list);
}

static void describe_file(GStrvBuilder *lines, const Dataset *dataset)
{
    const Table *table = dataset->table;
    const size_t rows = dataset->rows[SET_TRAIN].count;
    g_autoptr(GString) form = g_string_new(dataset->builtin ? "built in" : table->format);
    if (table->separator && !dataset->builtin)
        g_string_printf(form, "%s, %s", table->separator,
                        table->named ? "a header (--no-header)" : "no header (--header)");
    say(lines, "%s: %s row%s, %s column%s; %s", dataset->name, number_grouped((gint64)rows).text,
        text_plural(rows), number_grouped(dataset->width).text, text_plural(dataset->width),
        form->str);
}

static void describe_target(GStrvBuilder *lines, const Dataset *dataset)
{
    if (dataset->targets->len == 0)
        return;
    g_autofree char *names = join_columns(dataset, dataset->targets);
    const gboolean explain = dataset->target_reason && !dataset->builtin;
    say(lines, "Target: %s%s%s (--target)", names, explain ? ", " : "",
        explain ? dataset->target_reason : "");
    g_autofree char *others = join_columns(dataset, dataset->other_targets);
    if (dataset->other_targets->len > 0)
        say(lines, "Other possible targets: %s (--target)", others);
    if (dataset->classes) {
        g_autofree char *classes =
            names_join((const char *const *)dataset->classes->names, dataset->classes->count, 10);
        say(lines, "Task: classification into %s (--task)", classes);
    } else if (dataset->task == TASK_REGRESSION) {
        say(lines, "Task: regression (--task)");
    }
}

/* Lists the classes that have `size` of these rows, if any have. */
static void describe_classes_of_size(GStrvBuilder *lines, const Dataset *dataset, RowSet rows,
                                     size_t size, const char *heading)
{
    if (!dataset->class_of)
        return;
    g_autofree size_t *sizes = target_class_sizes(dataset, rows);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (int k = 0; k < dataset->classes->count; k++)
        if (sizes[k] == size)
            g_ptr_array_add(found, dataset->classes->names[k]);
    g_autofree char *names = names_join((const char *const *)found->pdata, (int)found->len, BRIEF);
    if (found->len > 0)
        say(lines, "%s: %s", heading, names);
}

static void describe_left_out(GStrvBuilder *lines, const Dataset *dataset)
{
    g_autofree gboolean *told = g_new0(gboolean, dataset->width);
    for (int first = 0; first < dataset->width; first++) {
        const char *reason = dataset->columns[first].reason;
        if (told[first] || dataset->columns[first].role != ROLE_IGNORED)
            continue;
        g_autoptr(GArray) alike = column_list_new();
        for (int c = first; c < dataset->width; c++)
            if (dataset->columns[c].role == ROLE_IGNORED &&
                strcmp(dataset->columns[c].reason, reason) == 0) {
                g_array_append_val(alike, c);
                told[c] = TRUE;
            }
        g_autofree char *names = join_columns(dataset, alike);
        const gboolean has_no_cure =
            strstr(reason, "--") || dataset->columns[first].kind == KIND_DATE;
        say(lines, "Left out: %s: %s%s", names, reason, has_no_cure ? "" : " (--inputs)");
    }
}

static void describe_missing(GStrvBuilder *lines, const Dataset *dataset)
{
    size_t numbers = 0, categories = 0;
    for (guint i = 0; i < dataset->inputs->len; i++) {
        const Variable *variable = &dataset->columns[column_at(dataset->inputs, i)];
        *(variable->kind == KIND_NUMBER ? &numbers : &categories) += variable->summary.missing;
    }
    if (dataset->dropped)
        say(lines, "Dropped: %s row%s without a target (--missing)",
            number_grouped((gint64)dataset->dropped).text, text_plural(dataset->dropped));
    if (numbers)
        say(lines, "Missing: %s number%s, filled with the training mean (--missing)",
            number_grouped((gint64)numbers).text, text_plural(numbers));
    if (categories)
        say(lines, "Missing: %s text cell%s, taken as a category (--missing)",
            number_grouped((gint64)categories).text, text_plural(categories));
}

static void describe_inputs(GStrvBuilder *lines, const Problem *problem)
{
    static const char *const scales[] = {"standardised", "scaled to [0, 1]", "scaled to [-1, 1]",
                                         "not scaled"};
    const Encoder *encoder = problem->encoder;
    g_autoptr(GString) line = g_string_new(NULL);
    int categories = 0;
    for (int i = 0; i < encoder->feature_count; i++)
        categories += encoder->features[i].levels != NULL;
    if (problem->image_width)
        g_string_printf(line, " pixels, %dx%d", problem->image_width, problem->image_height);
    if (encoder->downsample > 1)
        g_string_append_printf(line, " from %dx%d", encoder->image_width, encoder->image_height);
    if (categories)
        g_string_printf(line, ", with %d one-hot column%s", categories, text_plural(categories));
    if (categories < encoder->feature_count)
        g_string_append_printf(
            line, "%s %s (--scale)", categories ? "; numbers" : ",",
            scales[problem->sets[SET_TRAIN].count > 1 ? problem->options.scale : SCALE_NONE]);
    say(lines, "Inputs: %s%s", number_grouped(problem->inputs).text, line->str);
    g_autofree char *derived =
        names_join((const char *const *)problem->input_names + problem->inputs - problem->derived,
                   problem->derived, 10);
    if (problem->derived > 0)
        say(lines, "Derived inputs among them: %s (--derive)", derived);
}

static void describe_split(GStrvBuilder *lines, const Problem *problem)
{
    if (split_is_skipped(problem->dataset, &problem->options) &&
        problem->sets[SET_TRAIN].count == problem->dataset->rows[SET_TRAIN].count)
        say(lines, "Split: none; a table of under %d rows trains on every row (--split)", FEW_ROWS);
    else
        say(lines, "Split: %s training, %s validation and %s test rows (--split)",
            number_grouped((gint64)problem->sets[SET_TRAIN].count).text,
            number_grouped((gint64)problem->sets[SET_VALIDATION].count).text,
            number_grouped((gint64)problem->sets[SET_TEST].count).text);
}

static void describe_split_rule(GStrvBuilder *lines, const Problem *problem)
{
    const Split *split = problem->split;
    const char *column = split->column >= 0 ? problem->dataset->columns[split->column].name : NULL;
    if (split->rule == SPLIT_ORDER && column)
        say(lines,
            "Split by time: the rows are in the order of %s, so the earliest train and the latest "
            "test (--split-by)",
            column);
    else if (split->rule == SPLIT_ORDER)
        say(lines, "Split in order: the first rows train and the last rows test (--split-by)");
    else if (split->rule == SPLIT_COLUMN)
        say(lines, "Split by %s: rows with the same value stay in one set (--split-by)", column);
    else if (split->rule == SPLIT_COPIES)
        say(lines,
            "Copies: %s rows repeat the inputs of another row, and stay in the same set as it "
            "(--split-by)",
            number_grouped((gint64)split->copies).text);
}

static void describe_transforms(GStrvBuilder *lines, const Problem *problem)
{
    const Encoder *encoder = problem->encoder;
    int clipped = 0;
    for (int i = 0; i < encoder->feature_count; i++) {
        const Feature *feature = &encoder->features[i];
        if (feature->wild > 0 && ++clipped <= BRIEF)
            say(lines, "Clipped: %s has %s wild %s cell%s, so it is %s, %s to %s",
                problem->dataset->columns[feature->column].name,
                number_grouped((gint64)feature->wild).text,
                feature->wild_in_training ? "training" : "validation or test",
                text_plural(feature->wild),
                feature->wild_in_training ? "scaled by the others and clipped to their range"
                                          : "clipped to the range of the others",
                number_short(feature->min, 4).text, number_short(feature->max, 4).text);
    }
    if (clipped > BRIEF)
        say(lines, "Clipped: %d more column%s", clipped - BRIEF, text_plural(clipped - BRIEF));
    for (int t = 0; t < MIN(encoder->target_count, BRIEF); t++)
        if (encoder->targets[t].logarithmic)
            say(lines, "Logarithm: the network learns log(%s%s) (--log-target)",
                problem->output_names[t], encoder->targets[t].shift > 0 ? " + 1" : "");
}

static void describe_weights(GStrvBuilder *lines, const Problem *problem)
{
    const Weighting *weighting = problem->weighting;
    if (weighting->of_rows)
        say(lines, "Row weights: as the file gives them, scaled to an average of 1");
    if (!weighting->of_class)
        return;
    g_auto(GStrv) items = g_new0(char *, problem->class_count + 1);
    for (int k = 0; k < problem->class_count; k++) {
        g_autofree char *name = text_fit(problem->classes[k], 24);
        items[k] = g_strdup_printf("%s = %s", name,
                                   number_short(weighting->of_class[k] * weighting->scale, 3).text);
    }
    g_autofree char *list = names_join((const char *const *)items, problem->class_count, 10);
    say(lines, "Class weights, scaled to an average of 1: %s (--class-weight)", list);
}

static void describe_unseen(GStrvBuilder *lines, const Problem *problem, SetKind set)
{
    const Encoder *encoder = problem->encoder;
    g_autoptr(GArray) columns = column_list_new();
    CellTally tally = {0};
    for (int i = 0; i < encoder->feature_count; i++) {
        const size_t before = tally.unseen;
        if (encoder->features[i].levels)
            feature_tally(&encoder->features[i], problem->dataset->table, problem->split->sets[set],
                          &tally);
        if (tally.unseen > before)
            g_array_append_val(columns, encoder->features[i].column);
    }
    if (tally.unseen == 0)
        return;
    g_autofree char *names = join_columns(problem->dataset, columns);
    say(lines, "Unseen categories: %s %s cell%s in %s, such as '%s', which no training row has",
        number_grouped((gint64)tally.unseen).text, set_names[set], text_plural(tally.unseen), names,
        tally.first_unseen);
    g_free(tally.first_unseen);
}

GStrv describe_lines(const Dataset *dataset, const Problem *problem, gboolean in_full)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    describe_file(lines, dataset);
    describe_target(lines, dataset);
    if (dataset->rows[SET_TRAIN].count >= FEW_ROWS) /* such a class is often a typing mistake */
        describe_classes_of_size(lines, dataset, dataset->rows[SET_TRAIN], 1,
                                 "Classes with only one row");
    if (problem) {
        describe_inputs(lines, problem);
        describe_transforms(lines, problem);
        describe_weights(lines, problem);
    }
    describe_left_out(lines, dataset);
    describe_missing(lines, dataset);
    if (problem) {
        describe_split(lines, problem);
        describe_split_rule(lines, problem);
        describe_classes_of_size(lines, dataset, problem->split->sets[SET_TRAIN], 0,
                                 "Classes that have no training row, and so cannot be learned");
        describe_unseen(lines, problem, SET_VALIDATION);
        describe_unseen(lines, problem, SET_TEST);
    }
    const GPtrArray *notes = dataset->table->notes;
    const guint shown = in_full || notes->len <= BRIEF ? notes->len : BRIEF - 1;
    for (guint i = 0; i < shown; i++)
        g_strv_builder_add(lines, notes->pdata[i]);
    if (shown < notes->len)
        say(lines, "'mlpscope describe' lists %u more such notes", notes->len - shown);
    if (in_full && dataset->builtin && dataset->builtin->credit)
        say(lines, "Credit: %s", dataset->builtin->credit);
    return g_strv_builder_end(lines);
}

GStrv problem_describe(const Problem *problem)
{
    return describe_lines(problem->dataset, problem, FALSE);
}
