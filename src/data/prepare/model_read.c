/* This reads a model from a saved run. The file may have been edited, so every field is checked. */
#include "data/prepare/model.h"

#include "base/error.h"
#include "base/text.h"
#include "data/limits.h"
#include "data/names.h"

static gboolean damaged(GError **error, const char *field)
{
    return fail_with(error, "its \"%s\" is missing or damaged; save the run again", field);
}

static int find_word(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++)
        if (strcmp(words[i], word) == 0)
            return i;
    return -1;
}

/* A null may stand last, for missing values. */
static Levels *read_levels(const json_t *array, Merging merging)
{
    size_t count = json_array_size(array);
    const gboolean has_missing = count > 0 && json_is_null(json_array_get(array, count - 1));
    if (count == 0 || (count -= has_missing) > MAX_CATEGORIES)
        return NULL;
    g_auto(GStrv) names = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        if (!json_is_string(json_array_get(array, i)))
            return NULL;
        names[i] = text_printable(json_string_value(json_array_get(array, i)));
    }
    return levels_new(g_steal_pointer(&names), has_missing, merging);
}

static gboolean read_column(json_t *object, Column *column, Variable *variable)
{
    const char *name, *role, *kind, *decimal = NULL, *prefix = "", *suffix = "";
    int precise = FALSE, exact = FALSE;
    if (json_unpack(object, "{ss ss ss s?s s?s s?s s?b s?b}", "name", &name, "role", &role, "kind",
                    &kind, "decimal", &decimal, "prefix", &prefix, "suffix", &suffix, "precise",
                    &precise, "exact", &exact) != 0 ||
        find_word(role_names, role) < 0 || find_word(kind_names, kind) < 0 ||
        MAX(strlen(prefix), strlen(suffix)) >= UNIT_SIZE)
        return FALSE;
    column->name = g_strdup(name);
    if (exact)
        column->merging = MERGE_NOTHING;
    column->kind = variable->kind = (Kind)find_word(kind_names, kind);
    column->precision = precise ? PRECISION_DOUBLE : PRECISION_SINGLE;
    column->holds_codes = precise && column->kind == KIND_CATEGORY;
    column->number_format.decimal_comma = g_strcmp0(decimal, ",") == 0;
    column->number_format.grouped = decimal != NULL;
    g_strlcpy(column->number_format.prefix, prefix, UNIT_SIZE);
    g_strlcpy(column->number_format.suffix, suffix, UNIT_SIZE);
    variable->role = (Role)find_word(role_names, role);
    return variable->role == ROLE_IGNORED || variable->kind <= KIND_CATEGORY;
}

static gboolean read_scaling(json_t *object, int column, Feature *feature)
{
    *feature = (Feature){column, .min = -INFINITY, .max = INFINITY};
    return json_unpack(object, "{sF sF}", "offset", &feature->offset, "multiplier",
                       &feature->multiplier) == 0;
}

static gboolean read_feature(json_t *object, int column, Variable *variable, Feature *feature)
{
    if (!read_scaling(object, column, feature))
        return FALSE;
    if (variable->role == ROLE_TARGET)
        return variable->kind == KIND_NUMBER && feature->multiplier != 0 &&
               json_unpack(object, "{s?b s?F}", "log", &feature->logarithmic, "shift",
                           &feature->shift) == 0;
    if (json_unpack(object, "{sF s?F s?F}", "fill", &feature->fill, "min", &feature->min, "max",
                    &feature->max) != 0)
        return FALSE;
    json_t *clip = json_object_get(object, "clip");
    feature->clipped = clip != NULL;
    if (clip && (json_unpack(clip, "[FF!]", &feature->min, &feature->max) != 0 ||
                 feature->min > feature->max))
        return FALSE;
    variable->summary = (Summary){.mean = feature->fill, .min = feature->min, .max = feature->max};
    return TRUE;
}

static gboolean read_input(json_t *object, const Table *table, int column, Variable *variable,
                           Feature *feature)
{
    if (variable->kind == KIND_NUMBER)
        return read_feature(object, column, variable, feature);
    return read_scaling(object, column, feature) &&
           (feature->levels =
                read_levels(json_object_get(object, "categories"), table->columns[column].merging));
}

static gboolean has_first_rules(const json_t *file)
{
    return json_number_value(json_object_get(file, "data_rules")) < 2;
}

static gboolean read_columns(Model *model, const json_t *file, GError **error)
{
    const json_t *columns = json_object_get(file, "columns");
    Table *table = model->table;
    Encoder *encoder = model->encoder;
    model->columns = g_new0(Variable, MIN(json_array_size(columns), MAX_COLUMNS));
    if (!table_set_width(table, json_array_size(columns), NULL))
        return damaged(error, "columns");
    encoder->features = g_new0(Feature, table->width);
    for (int c = 0; c < table->width; c++) {
        json_t *object = json_array_get(columns, (size_t)c);
        Variable *variable = &model->columns[c];
        table->columns[c].merging = has_first_rules(file) ? MERGE_BUT_LETTERS : MERGE_BUT_SYMBOLS;
        if (!read_column(object, &table->columns[c], variable) ||
            (variable->role == ROLE_INPUT &&
             !read_input(object, table, c, variable, &encoder->features[encoder->feature_count++])))
            return fail_with(error, "entry %d of its \"columns\" is damaged; save the run again",
                             c + 1);
    }
    names_complete(table);
    return encoder->feature_count > 0 || damaged(error, "columns");
}

static gboolean read_targets(Model *model, const json_t *file, GError **error)
{
    const json_t *names = json_object_get(file, "targets");
    const size_t count = json_array_size(names);
    g_autoptr(NameIndex) index = name_index_new(model->table);
    Encoder *encoder = model->encoder;
    encoder->targets = g_new0(Feature, count);
    const Kind kind = model->classes && count == 1 ? KIND_CATEGORY : KIND_NUMBER;
    for (size_t t = 0; t < count; t++) {
        const char *name = json_string_value(json_array_get(names, t));
        const int c = name ? name_index_find(index, name) : -1;
        if (c < 0 || model->columns[c].role != ROLE_TARGET || model->columns[c].kind != kind ||
            (!model->classes &&
             !read_feature(json_array_get(json_object_get(file, "columns"), (size_t)c), c,
                           &model->columns[c], &encoder->targets[encoder->target_count++])))
            return damaged(error, "targets");
        g_array_append_val(model->targets, c);
    }
    const gboolean is_one_hot = model->classes && count > 1;
    return (count > 0 && (!is_one_hot || count == (size_t)model->classes->count)) ||
           damaged(error, "targets");
}

static gboolean read_task(Model *model, const json_t *file, GError **error)
{
    const char *task = json_string_value(json_object_get(file, "task"));
    if (g_strcmp0(task, "classification") != 0)
        return g_strcmp0(task, "regression") == 0 || damaged(error, "task");
    Merging merging = MERGE_BUT_SYMBOLS;
    for (int c = 0; c < model->table->width; c++)
        if (model->columns[c].role == ROLE_TARGET)
            merging = model->table->columns[c].merging;
    const Levels *classes = model->classes = read_levels(json_object_get(file, "classes"), merging);
    return (classes && classes->count >= 2 && classes->count <= MAX_CLASSES) ||
           damaged(error, "classes");
}

static gboolean read_image(Encoder *encoder, json_t *image, GError **error)
{
    encoder->downsample = 1;
    if (!image)
        return TRUE;
    gboolean is_sound =
        json_unpack(image, "{si si si}", "width", &encoder->image_width, "height",
                    &encoder->image_height, "downsample", &encoder->downsample) == 0 &&
        encoder->image_width > 0 && encoder->downsample > 0 && encoder->downsample <= MAX_COLUMNS &&
        (gint64)encoder->image_width * encoder->image_height == encoder->feature_count;
    for (int i = 0; i < encoder->feature_count; i++)
        is_sound &= !encoder->features[i].levels;
    return is_sound || damaged(error, "image");
}

static gboolean read_derived(Model *model, const json_t *inputs, GError **error)
{
    Encoder *encoder = model->encoder;
    const size_t count = json_array_size(inputs);
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t k = 0; k < count; k++) {
        const char *name = json_string_value(json_object_get(json_array_get(inputs, k), "name"));
        g_string_append_printf(list, "%s%s", k ? "," : "", name ? name : "?");
    }
    gboolean is_sound = derived_parse(&encoder->derived, list->str, model->table, encoder->features,
                                      encoder->feature_count, NULL) &&
                        (size_t)encoder->derived.count == count &&
                        !(count > 0 && encoder->image_width);
    for (size_t k = 0; k < count && is_sound; k++)
        is_sound = read_feature(json_array_get(inputs, k), -1, &(Variable){.kind = KIND_NUMBER},
                                &encoder->derived.inputs[k].feature);
    return is_sound || damaged(error, "derived");
}

static const char *read_setting(const json_t *file, const char *option)
{
    const json_t *settings = json_object_get(file, "settings");
    return text_intern(json_string_value(json_object_get(settings, option)));
}

Model *model_read(json_t *file, GError **error)
{
    g_autoptr(Model) model = g_new0(Model, 1);
    Table *table = model->table = table_new("the training data");
    model->targets = column_list_new();
    model->encoder = g_new0(Encoder, 1);
    const char *format = NULL, *missing = NULL;
    if (!read_columns(model, file, error) || !read_task(model, file, error) ||
        !read_targets(model, file, error) ||
        !read_image(model->encoder, json_object_get(file, "image"), error))
        return NULL;
    if (json_unpack(file, "{ss sb s?s}", "data_format", &format, "header", &table->named, "missing",
                    &missing) != 0) {
        damaged(error, format ? "header" : "data_format");
        return NULL;
    }
    if (!read_derived(model, json_object_get(file, "derived"), error))
        return NULL;
    table->format = text_intern(format);
    table->missing = g_strdup(missing);
    table->trained_with =
        (ReadingHints){read_setting(file, "separator"), read_setting(file, "decimal"),
                       read_setting(file, "encoding")};
    return g_steal_pointer(&model);
}

void model_free(Model *model)
{
    if (!model)
        return;
    table_free(model->table);
    g_free(model->columns);
    g_clear_pointer(&model->targets, g_array_unref);
    levels_free(model->classes);
    encoder_free(model->encoder);
    g_free(model);
}

void problem_options_from_saved(const json_t *file, DataOptions *options)
{
    options->first_rules = has_first_rules(file);
}
