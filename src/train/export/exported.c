#include "train/export/exported.h"

#include "base/text.h"

#include <float.h>
#include <stdlib.h>

ColumnRule column_rule(const Feature *feature)
{
    const Levels *levels = feature->levels;
    if (levels)
        return (ColumnRule){levels->has_missing ? levels->count : -1, -INFINITY, INFINITY};
    return (ColumnRule){feature->fill, feature_clip(feature, -INFINITY),
                        feature_clip(feature, INFINITY)};
}

int exported_answer_count(const Exported *exported)
{
    const Model *model = exported->model;
    return model->classes ? model->classes->count : model->encoder->target_count;
}

static json_t *name_of(const Model *model, const Feature *feature)
{
    g_autofree char *name = text_printable(model->table->columns[feature->column].name);
    return json_string(name);
}

json_t *exported_columns(const Exported *exported)
{
    const Encoder *encoder = exported->model->encoder;
    json_t *columns = json_array();
    for (int i = 0; i < encoder->feature_count; i++) {
        const Feature *feature = &encoder->features[i];
        json_t *categories = feature->levels ? strings_to_json(feature->levels->names) : NULL;
        json_array_append_new(columns,
                              json_pack("{so so*}", "name", name_of(exported->model, feature),
                                        "categories", categories));
    }
    return columns;
}

json_t *exported_answers(const Exported *exported)
{
    const Model *model = exported->model;
    json_t *names = strings_to_json(model->classes ? model->classes->names : NULL);
    for (int t = 0; t < model->encoder->target_count; t++)
        json_array_append_new(names, name_of(model, &model->encoder->targets[t]));
    return names;
}

static void append_line(GString *out, const char *start, const json_t *name)
{
    char *quoted = json_dumps(name, JSON_ENCODE_ANY);
    g_string_append_printf(out, "%s %s\n", start, quoted);
    free(quoted);
}

char *exported_warning(const Model *model)
{
    for (int i = 0; i < model->encoder->feature_count; i++) {
        /* This is how far rounding a cell to a float can move the network's input. */
        const Feature *feature = &model->encoder->features[i];
        if (fabs(feature->offset * feature->multiplier) * FLT_EPSILON < 1e-3)
            continue;
        json_auto_t *name = name_of(model, feature);
        return g_strdup_printf("The column \"%s\" has more digits than a float holds, so the "
                               "answers will differ from those of predict.",
                               json_string_value(name));
    }
    return NULL;
}

char *exported_description(const Exported *exported)
{
    GString *out = g_string_new(
        "The input is one row, in the units of the data file. Give NaN for a missing cell.\n"
        "Give a category as its number in the list below, or as -1 if it is not listed.\n");
    char start[32];
    json_auto_t *columns = exported_columns(exported);
    for (size_t i = 0; i < json_array_size(columns); i++) {
        const json_t *column = json_array_get(columns, i);
        g_snprintf(start, sizeof start, "  input[%zu]", i);
        append_line(out, start, json_object_get(column, "name"));
        const json_t *categories = json_object_get(column, "categories");
        for (size_t k = 0; k < json_array_size(categories); k++) {
            g_snprintf(start, sizeof start, "      %zu =", k);
            append_line(out, start, json_array_get(categories, k));
        }
    }
    g_string_append(out, exported->model->classes
                             ? "\nThe output is the probability of each class.\n"
                             : "\nThe output is each target, in the units of the data file.\n");
    json_auto_t *answers = exported_answers(exported);
    for (size_t k = 0; k < json_array_size(answers); k++) {
        g_snprintf(start, sizeof start, "  output[%zu]", k);
        append_line(out, start, json_array_get(answers, k));
    }
    if (exported->model->classes && json_array_size(answers) == 2)
        g_string_append_printf(out, "Predict the second class when output[1] is above %s.\n",
                               number_exact(exported->threshold).text);
    return g_string_free(out, FALSE);
}
