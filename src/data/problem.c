#include "data/problem.h"

#include "base/counted.h"
#include "base/error.h"
#include "data/limits.h"
#include "data/prepare/model.h"
#include "data/prepare/split.h"
#include "data/prepare/weights.h"

const char *const set_names[SET_COUNT] = {"training", "validation", "test"};

Problem *problem_ref(const Problem *problem)
{
    return counted_ref(problem);
}

static void problem_clear(void *data)
{
    Problem *problem = data;
    for (int set = 0; set < SET_COUNT; set++) {
        g_free(problem->sets[set].x);
        g_free(problem->sets[set].r);
        g_free(problem->sets[set].source_rows);
        g_free(problem->sets[set].weights);
    }
    g_strfreev(problem->input_names);
    g_strfreev(problem->output_names);
    g_free(problem->input_scaling);
    g_free(problem->output_scaling);
    encoder_free(problem->encoder);
    split_free(problem->split);
    g_free(problem->weighting->of_class);
    g_free(problem->weighting);
    dataset_unref(problem->dataset);
}

void problem_unref(Problem *problem)
{
    counted_unref(problem, problem_clear);
}

static Scaling scaling_of(const Feature *feature)
{
    return (Scaling){feature->offset, feature->multiplier != 0 ? 1 / feature->multiplier : 1,
                     feature->logarithmic, feature->shift};
}

static char *input_name(const Problem *problem, const Feature *feature, int level)
{
    const char *column = problem->dataset->columns[feature->column].name;
    if (!feature->levels)
        return g_strdup(column);
    const char *value = feature->levels->names[level];
    return g_strconcat(column, "=", value ? value : "?", NULL);
}

static void name_inputs(Problem *problem)
{
    const Encoder *encoder = problem->encoder;
    problem->input_names = g_new0(char *, problem->inputs + 1);
    problem->input_scaling = g_new(Scaling, problem->inputs);
    if (encoder->downsample > 1) {
        for (int i = 0; i < problem->inputs; i++) {
            problem->input_names[i] = g_strdup_printf("r%dc%d", i / problem->image_width + 1,
                                                      i % problem->image_width + 1);
            problem->input_scaling[i] = scaling_of(&encoder->features[0]);
        }
        return;
    }
    for (int f = 0, i = 0; f < encoder->feature_count; f++)
        for (int level = 0; level < feature_width(&encoder->features[f]); level++, i++) {
            problem->input_names[i] = input_name(problem, &encoder->features[f], level);
            problem->input_scaling[i] = scaling_of(&encoder->features[f]);
        }
    for (int k = 0, i = problem->inputs - problem->derived; k < problem->derived; k++, i++) {
        problem->input_names[i] = g_strdup(encoder->derived.inputs[k].formula.text);
        problem->input_scaling[i] = scaling_of(&encoder->derived.inputs[k].feature);
    }
}

static void name_outputs(Problem *problem)
{
    problem->output_names = g_new0(char *, problem->outputs + 1);
    problem->output_scaling = g_new(Scaling, problem->outputs);
    for (int i = 0; i < problem->outputs; i++) {
        if (problem->classes) {
            problem->output_names[i] = g_strdup(problem->classes[problem->outputs == 1 ? 1 : i]);
            problem->output_scaling[i] = (Scaling){.factor = 1};
        } else {
            problem->output_names[i] = input_name(problem, &problem->encoder->targets[i], 0);
            problem->output_scaling[i] = scaling_of(&problem->encoder->targets[i]);
        }
    }
}

static gboolean check_size(const Problem *problem, gint64 inputs, GError **error)
{
    gint64 rows = 0;
    for (int set = 0; set < SET_COUNT; set++)
        rows += (gint64)problem->split->sets[set].count;
    const gboolean too_wide = inputs > MAX_COLUMNS;
    if (!too_wide && rows * (inputs + problem->outputs) <= MAX_CELLS)
        return TRUE;
    return fail_with(error,
                     "%s: encoding makes more than %s %s, which is the limit; leave out "
                     "columns with --ignore, or rows with --rows",
                     problem->name, number_grouped(too_wide ? MAX_COLUMNS : MAX_CELLS).text,
                     too_wide ? "inputs" : "cells");
}

static uint32_t row_in_its_file(const Dataset *dataset, uint32_t row)
{
    int file = SET_TEST;
    while (row < dataset->starts[file])
        file--;
    return row - (uint32_t)dataset->starts[file];
}

static gboolean check_derived(const Problem *problem, GError **error)
{
    const Derived *derived = &problem->encoder->derived;
    for (int k = 0; k < derived->count; k++)
        for (int set = 0; set < SET_COUNT; set++) {
            size_t row = 0;
            if (derived_count_undefined(derived, k, problem->dataset->table,
                                        problem->split->sets[set], &row))
                return fail_usage(
                    error,
                    "--derive: %s has no value for row %s, a %s row. Adding a number may help, "
                    "as in log(x + 1), sqrt(x + 5) or 1/(x + 1)",
                    derived->inputs[k].formula.text,
                    number_grouped(row_in_its_file(problem->dataset, (uint32_t)row) + 1).text,
                    set_names[set]);
        }
    return TRUE;
}

/* Everything but the examples. Takes the split and the encoder, which is fitted if it is NULL. */
static Problem *plan(const Dataset *dataset, Split *split, Encoder *encoder,
                     const DataOptions *options, GError **error)
{
    if (!split)
        return NULL;
    g_autoptr(Problem) problem = counted_new(sizeof(Problem));
    problem->dataset = dataset_ref(dataset);
    problem->name = dataset->name;
    problem->split = split;
    problem->options = (DataOptions){.seed = options->seed,
                                     .downsample = options->downsample,
                                     .scale = options->scale,
                                     .class_weight = text_intern(options->class_weight),
                                     .log_target = options->log_target,
                                     .derive = text_intern(options->derive),
                                     .file_order = options->file_order,
                                     .one_hot_pair = options->one_hot_pair,
                                     .unit_targets = options->unit_targets};
    memcpy(problem->options.split, options->split, sizeof options->split);
    problem->weighting = g_new0(Weighting, 1);
    if (options->derive && *options->derive && dataset->image_width) {
        fail_usage(error, "--derive does not work on images, whose inputs must all be pixels");
        return NULL;
    }
    if (!encoder)
        encoder = encoder_fit(dataset, split->sets[SET_TRAIN], options, error);
    problem->encoder = encoder;
    if (!encoder || !check_derived(problem, error) ||
        !weighting_fit(problem->weighting, dataset, split->sets[SET_TRAIN], options->class_weight,
                       error))
        return NULL;
    problem->derived = encoder->derived.count;
    problem->task = dataset->task;
    problem->outputs = encoder->target_count;
    if (dataset->classes) {
        problem->classes = dataset->classes->names;
        problem->class_count = dataset->classes->count;
        problem->outputs =
            problem->class_count == 2 && !options->one_hot_pair ? 1 : problem->class_count;
    }
    if (!check_size(problem, encoder_input_count(encoder), error))
        return NULL;
    problem->inputs = (int)encoder_input_count(encoder);
    problem->image_width = encoder_downsampled_side(encoder, dataset->image_width);
    problem->image_height = encoder_downsampled_side(encoder, dataset->image_height);
    for (int set = 0; set < SET_COUNT; set++)
        problem->sets[set].count = split->sets[set].count;
    name_inputs(problem);
    name_outputs(problem);
    return g_steal_pointer(&problem);
}

static void encode_targets(const Problem *problem, size_t row, float *r)
{
    const Dataset *dataset = problem->dataset;
    if (dataset->classes && problem->outputs == 1)
        r[0] = dataset->class_of[row];
    else if (dataset->classes)
        r[dataset->class_of[row]] = 1;
    for (int t = 0; t < problem->encoder->target_count; t++) {
        const Feature *target = &problem->encoder->targets[t];
        r[t] = feature_scale_target(target, table_number(dataset->table, row, target->column));
    }
}

static gboolean encode_set(Problem *problem, SetKind set, GError **error)
{
    Examples *examples = &problem->sets[set];
    const size_t count = examples->count;
    if (count == 0)
        return TRUE;
    examples->x = g_try_new(float, count *(size_t)problem->inputs);
    examples->r = g_try_new0(float, count *(size_t)problem->outputs);
    uint32_t *rows = examples->source_rows = g_try_new(uint32_t, count);
    if (!examples->x || !examples->r || !rows)
        return fail_with(error, "%s: not enough memory to encode it; use fewer with --rows",
                         problem->name);
    memcpy(rows, problem->split->sets[set].list, count * sizeof *rows);
    if (!problem->options.file_order && !split_is_skipped(problem->dataset, &problem->options)) {
        Random random = random_stream((uint64_t)problem->options.seed, RANDOM_SPLIT, 1);
        random_shuffle(&random, rows, count);
    }
    encoder_encode(problem->encoder, problem->dataset->table, (RowSet){rows, count}, examples->x);
    examples->weights =
        weighting_apply(problem->weighting, problem->dataset, (RowSet){rows, count});
    for (size_t i = 0; i < count; i++) {
        encode_targets(problem, rows[i], examples->r + i * (size_t)problem->outputs);
        rows[i] = row_in_its_file(problem->dataset, rows[i]);
    }
    return TRUE;
}

/* Takes the problem, which may be NULL. */
static Problem *with_examples(Problem *problem, GError **error)
{
    for (int set = 0; problem && set < SET_COUNT; set++)
        if (!encode_set(problem, set, error))
            g_clear_pointer(&problem, problem_unref);
    return problem;
}

static gboolean check_log_target(const Dataset *dataset, GError **error)
{
    if (dataset->classes)
        return fail_usage(error, "--log-target is for regression, and %s has classes",
                          dataset->name);
    for (guint t = 0; t < dataset->targets->len; t++) {
        const int column = column_at(dataset->targets, t);
        if (summarize_between(dataset->table, column, table_all_rows(dataset->table), -INFINITY, 0)
                .min < 0)
            return fail_usage(error,
                              "--log-target: %s has negative values, which have no logarithm",
                              dataset->columns[column].name);
    }
    return TRUE;
}

Problem *problem_plan(const Dataset *dataset, const DataOptions *options, GError **error)
{
    if (dataset->fault) {
        g_propagate_error(error, g_error_copy(dataset->fault));
        return NULL;
    }
    if (options->downsample > 1 && !dataset->image_width) {
        fail_usage(error, "--downsample is for pictures; give their size with --image WxH");
        return NULL;
    }
    if (options->log_target && !check_log_target(dataset, error))
        return NULL;
    return plan(dataset, split_new(dataset, options, error), NULL, options, error);
}

Problem *problem_new(const Dataset *dataset, const DataOptions *options, GError **error)
{
    return with_examples(problem_plan(dataset, options, error), error);
}

Problem *problem_open(const char *source, const DataOptions *options, GError **error)
{
    g_autoptr(Dataset) dataset = dataset_open(source, options, error);
    return dataset ? problem_new(dataset, options, error) : NULL;
}

Problem *problem_fold(const Problem *whole, int folds, int fold, GError **error)
{
    Split *split =
        split_fold(whole->dataset, whole->split, folds, fold, (uint64_t)whole->options.seed, error);
    return with_examples(plan(whole->dataset, split, NULL, &whole->options, error), error);
}

Problem *problem_with_derived(const Problem *problem, const char *formulas, GError **error)
{
    DataOptions options = problem->options;
    options.derive = formulas;
    return with_examples(plan(problem->dataset, split_copy(problem->split), NULL, &options, error),
                         error);
}

void problem_derive(const Problem *problem, float *x)
{
    if (problem->derived > 0)
        derived_encode_inputs(&problem->encoder->derived, x,
                              x + problem->inputs - problem->derived);
}

Problem *problem_as_saved(json_t *file, const char *source, const DataOptions *options,
                          GError **error)
{
    g_autoptr(Model) model = model_read(file, error);
    g_autoptr(Dataset) dataset = model ? dataset_of_model(model, source, options, error) : NULL;
    if (!dataset)
        return NULL;
    const DataOptions unsplit = {
        .split = {1}, .scale = options->scale, .one_hot_pair = options->one_hot_pair};
    return with_examples(plan(dataset, split_new(dataset, &unsplit, error),
                              g_steal_pointer(&model->encoder), &unsplit, error),
                         error);
}

static uint64_t mix(uint64_t hash, uint32_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

static uint64_t mix_column(uint64_t hash, const Dataset *dataset, int column, size_t row)
{
    const int *levels = dataset->columns[column].level_of;
    Cell cell = table_row(dataset->table, row)[column];
    if (levels)
        return mix(hash, (uint32_t)levels[cell_word(cell)]);
    const double *residuals = dataset->table->columns[column].residuals;
    if (!cell_is_number(cell))
        return mix(hash, CELL_NAN);
    if (residuals)
        hash = mix(hash, (Cell){(float)residuals[row]}.bits);
    return mix(hash, (Cell){cell.number + 0}.bits);
}

char *problem_fingerprint(const Problem *problem)
{
    const Dataset *dataset = problem->dataset;
    g_autoptr(GArray) used = g_array_copy(dataset->inputs);
    g_array_append_vals(used, dataset->targets->data, dataset->targets->len);
    uint64_t hash = used->len;
    for (int set = 0; set < SET_COUNT; set++) {
        const RowSet rows = problem->split->sets[set];
        hash = mix(hash, (uint32_t)rows.count);
        for (size_t r = 0; r < rows.count; r++)
            for (guint i = 0; i < used->len; i++)
                hash = mix_column(hash, dataset, column_at(used, i), rows.list[r]);
    }
    return g_strdup_printf("%016" G_GINT64_MODIFIER "x", (guint64)hash);
}
