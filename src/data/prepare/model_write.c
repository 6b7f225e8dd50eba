/* This writes the columns, classes and scaling of a problem into a saved run. */
#include "data/prepare/model.h"

json_t *strings_to_json(char *const *strings)
{
    json_t *array = json_array();
    for (; strings && *strings; strings++)
        json_array_append_new(array, json_string(*strings));
    return array;
}

static json_t *column_to_json(const Dataset *dataset, int index)
{
    const Variable *variable = &dataset->columns[index];
    const Column *column = &dataset->table->columns[index];
    const NumberFormat *format = &column->number_format;
    json_t *object = json_pack("{ss ss ss}", "name", variable->name, "role",
                               role_names[variable->role], "kind", kind_names[variable->kind]);
    if (format->decimal_comma || format->grouped)
        json_object_set_new(object, "decimal", json_string(format->decimal_comma ? "," : "."));
    if (*format->prefix)
        json_object_set_new(object, "prefix", json_string(format->prefix));
    if (*format->suffix)
        json_object_set_new(object, "suffix", json_string(format->suffix));
    if (column->precision == PRECISION_DOUBLE)
        json_object_set_new(object, "precise", json_true());
    if (column->merging == MERGE_NOTHING && variable->kind == KIND_CATEGORY)
        json_object_set_new(object, "exact", json_true());
    return object;
}

static void add_feature(json_t *object, const Feature *feature, gboolean is_input)
{
    if (feature->levels) {
        json_t *categories = strings_to_json(feature->levels->names);
        if (feature->levels->has_missing)
            json_array_append_new(categories, json_null());
        json_object_set_new(object, "categories", categories);
    } else if (is_input) {
        json_object_set_new(object, "fill", json_real(feature->fill));
        json_object_set_new(object, "min", json_real(feature->min));
        json_object_set_new(object, "max", json_real(feature->max));
    }
    if (feature->clipped)
        json_object_set_new(object, "clip", json_pack("[ff]", feature->min, feature->max));
    if (feature->logarithmic)
        json_object_update_new(object, json_pack("{sb sf}", "log", TRUE, "shift", feature->shift));
    json_object_set_new(object, "offset", json_real(feature->offset));
    json_object_set_new(object, "multiplier", json_real(feature->multiplier));
}

/* The steps spare other programs from parsing the formula. */
static json_t *derived_to_json(const Dataset *dataset, const DerivedInput *input)
{
    json_t *steps = json_array();
    for (int i = 0; i < input->formula.count; i++) {
        const FormulaStep *step = &input->formula.steps[i];
        json_array_append_new(steps,
                              step->operation == FORMULA_NUMBER ? json_real(step->number)
                              : step->operation == FORMULA_COLUMN
                                  ? json_pack("{ss}", "column", dataset->columns[step->column].name)
                                  : json_string(formula_operation_names[step->operation]));
    }
    json_t *object = json_pack("{ss so}", "name", input->formula.text, "steps", steps);
    add_feature(object, &input->feature, TRUE);
    return object;
}

json_t *outline_to_json(const Dataset *dataset)
{
    json_t *targets = json_array();
    for (guint t = 0; t < dataset->targets->len; t++)
        json_array_append_new(targets,
                              json_string(dataset->columns[column_at(dataset->targets, t)].name));
    const Levels *classes = dataset->classes;
    return json_pack("{ss sb ss so so}", "data_format", dataset->table->format, "header",
                     dataset->table->named, "task", classes ? "classification" : "regression",
                     "targets", targets, "classes",
                     strings_to_json(classes ? classes->names : NULL));
}

void problem_save_encoding(const Problem *problem, json_t *file)
{
    const Dataset *dataset = problem->dataset;
    const Encoder *encoder = problem->encoder;
    json_t *columns = json_array();
    for (int c = 0; c < dataset->width; c++)
        json_array_append_new(columns, column_to_json(dataset, c));
    for (int i = 0; i < encoder->feature_count; i++)
        add_feature(json_array_get(columns, (size_t)encoder->features[i].column),
                    &encoder->features[i], TRUE);
    for (int t = 0; t < encoder->target_count; t++)
        add_feature(json_array_get(columns, (size_t)encoder->targets[t].column),
                    &encoder->targets[t], FALSE);
    json_object_update_new(file, outline_to_json(dataset));
    json_object_set_new(file, "columns", columns);
    if (problem->derived > 0)
        json_object_set_new(file, "derived", json_array());
    for (int k = 0; k < problem->derived; k++)
        json_array_append_new(json_object_get(file, "derived"),
                              derived_to_json(dataset, &encoder->derived.inputs[k]));
    json_object_set_new(file, "data_rules", json_integer(dataset->first_rules ? 1 : 2));
    if (dataset->table->missing)
        json_object_set_new(file, "missing", json_string(dataset->table->missing));
    if (encoder->image_width)
        json_object_set_new(file, "image",
                            json_pack("{si si si}", "width", encoder->image_width, "height",
                                      encoder->image_height, "downsample", encoder->downsample));
}
