/* This file builds the ONNX model of a network, with all that comes before and after it. As in
 * predict, the cells are prepared in double precision and the network works in single. */
#include "train/export/exported.h"
#include "train/export/onnx_graph.h"

#include <float.h>

/* A constant with one double for each item in an array of structures. */
#define FIELD_OF_EACH(graph, items, count, field) \
    field_of_each(graph, &(items)[0].field, sizeof((items)[0]), count)

static Tensor field_of_each(OnnxGraph *graph, const double *first, size_t stride, int count)
{
    g_autofree double *values = g_new(double, count);
    for (int i = 0; i < count; i++)
        values[i] = *(const double *)((const char *)first + i * stride);
    return graph_constant(graph, TENSOR_DOUBLE, values, 0, count);
}

static Tensor cast(OnnxGraph *graph, Tensor value, TensorType type)
{
    graph_attribute(graph, "to", type);
    return NODE(graph, "Cast", value);
}

static Tensor pick_columns(OnnxGraph *graph, Tensor matrix, const double *columns, int count)
{
    graph_attribute(graph, "axis", 1);
    return NODE(graph, "Gather", matrix, graph_constant(graph, TENSOR_INT64, columns, 0, count));
}

static Tensor join_columns(OnnxGraph *graph, Tensor left, Tensor right)
{
    graph_attribute(graph, "axis", 1);
    return NODE(graph, "Concat", left, right);
}

static Tensor fill_and_clip(OnnxGraph *graph, const Encoder *encoder)
{
    const int count = encoder->feature_count;
    g_autofree ColumnRule *rules = g_new0(ColumnRule, count);
    gboolean clips = FALSE;
    for (int i = 0; i < count; i++) {
        rules[i] = column_rule(&encoder->features[i]);
        clips |= encoder->features[i].clipped;
    }
    const Tensor missing = NODE(graph, "IsNaN", "input"),
                 given = cast(graph, "input", TENSOR_DOUBLE);
    const Tensor cells =
        NODE(graph, "Where", missing, FIELD_OF_EACH(graph, rules, count, fill), given);
    if (!clips)
        return cells;
    const Tensor raised = NODE(graph, "Max", cells, FIELD_OF_EACH(graph, rules, count, low));
    return NODE(graph, "Min", raised, FIELD_OF_EACH(graph, rules, count, high));
}

/* Repeats the column of a category for each of its levels, and compares it with that level. `of`
 * gets the feature behind each of the `width` columns of the result. */
static Tensor expand_categories(OnnxGraph *graph, Tensor cells, const Encoder *encoder, Feature *of,
                                int width)
{
    g_autofree double *sources = g_new(double, width);
    g_autofree double *levels = g_new(double, width);
    gboolean has_categories = FALSE;
    for (int i = 0, place = 0; i < encoder->feature_count; i++)
        for (int k = 0; k < feature_width(&encoder->features[i]); k++, place++) {
            of[place] = encoder->features[i];
            sources[place] = i;
            levels[place] = of[place].levels ? k : -1;
            has_categories |= of[place].levels != NULL;
        }
    if (!has_categories)
        return cells;
    const Tensor repeated = pick_columns(graph, cells, sources, width);
    const Tensor level = graph_constant(graph, TENSOR_FLOAT, levels, 0, width);
    const Tensor matches = NODE(graph, "Equal", cast(graph, repeated, TENSOR_FLOAT), level);
    const Tensor one_hot = cast(graph, matches, TENSOR_DOUBLE);
    const Tensor is_number = NODE(graph, "Less", level, graph_number(graph, TENSOR_FLOAT, 0));
    return NODE(graph, "Where", is_number, repeated, one_hot);
}

static Tensor compute_formula(OnnxGraph *graph, Tensor cells, const Encoder *encoder,
                              const Formula *formula)
{
    static const char *const operators[] = {
        [FORMULA_ADD] = "Add",    [FORMULA_SUBTRACT] = "Sub", [FORMULA_MULTIPLY] = "Mul",
        [FORMULA_DIVIDE] = "Div", [FORMULA_POWER] = "Pow",    [FORMULA_NEGATE] = "Neg",
        [FORMULA_SIN] = "Sin",    [FORMULA_COS] = "Sin",      [FORMULA_LOG] = "Log",
        [FORMULA_SQRT] = "Sqrt"};
    Tensor stack[MOST_FORMULA_STEPS + 1] = {0};
    Tensor *top = stack;
    for (const FormulaStep *step = formula->steps; step < formula->steps + formula->count; step++) {
        if (step->operation == FORMULA_NUMBER) {
            *++top = graph_number(graph, TENSOR_DOUBLE, step->number);
        } else if (step->operation == FORMULA_COLUMN) {
            const double column =
                (double)(encoder->derived.feature_of[step->column] - encoder->features);
            *++top = pick_columns(graph, cells, &column, 1);
        } else if (step->operation <= FORMULA_POWER) {
            top--;
            *top = NODE(graph, operators[step->operation], top[0], top[1]);
        } else {
            if (step->operation == FORMULA_COS) /* older runtimes have no Cos for doubles */
                *top = NODE(graph, "Add", *top, graph_number(graph, TENSOR_DOUBLE, G_PI_2));
            *top = NODE(graph, operators[step->operation], *top);
        }
    }
    return *top;
}

static Tensor derive(OnnxGraph *graph, Tensor cells, const Encoder *encoder,
                     const DerivedInput *input)
{
    /* A formula of numbers alone has one value, which every row needs. */
    const Tensor rows = NODE(graph, "Shape", pick_columns(graph, cells, &(double){0}, 1));
    const Tensor value =
        NODE(graph, "Expand", compute_formula(graph, cells, encoder, &input->formula), rows);
    const Tensor size = NODE(graph, "Abs", value);
    const Tensor defined = NODE(graph, "Less", size, graph_number(graph, TENSOR_DOUBLE, FLT_MAX));
    return NODE(graph, "Where", defined, value,
                graph_number(graph, TENSOR_DOUBLE, input->feature.fill));
}

static Tensor downsample(OnnxGraph *graph, Tensor pixels, const Encoder *encoder)
{
    const double shape[] = {-1, 1, encoder->image_height, encoder->image_width};
    const Tensor images =
        NODE(graph, "Reshape", pixels, graph_constant(graph, TENSOR_INT64, shape, 0, 4));
    const int down = MIN(encoder->downsample, encoder->image_height),
              across = MIN(encoder->downsample, encoder->image_width);
    graph_attribute_pair(graph, "kernel_shape", down, across);
    graph_attribute_pair(graph, "strides", down, across);
    graph_attribute(graph, "ceil_mode", 1); /* a last, short block counts */
    return NODE(graph, "Flatten", NODE(graph, "AveragePool", images));
}

static Tensor encode(OnnxGraph *graph, const Encoder *encoder)
{
    int width = 0;
    for (int i = 0; i < encoder->feature_count; i++)
        width += feature_width(&encoder->features[i]);
    g_autofree Feature *of = g_new0(Feature, width + encoder->derived.count);
    const Tensor cells = fill_and_clip(graph, encoder);
    Tensor x = expand_categories(graph, cells, encoder, of, width);
    for (int k = 0; k < encoder->derived.count; k++) {
        x = join_columns(graph, x, derive(graph, cells, encoder, &encoder->derived.inputs[k]));
        of[width++] = encoder->derived.inputs[k].feature;
    }
    x = NODE(graph, "Sub", x, FIELD_OF_EACH(graph, of, width, offset));
    x = NODE(graph, "Mul", x, FIELD_OF_EACH(graph, of, width, multiplier));
    x = cast(graph, x, TENSOR_FLOAT);
    return encoder->downsample > 1 ? downsample(graph, x, encoder) : x;
}

static Tensor apply_layer(OnnxGraph *graph, Tensor x, const Layer *layer)
{
    /* A row of biases, and then a row of weights for each input. */
    g_autofree double *rows = g_new(double, (size_t)(layer->inputs + 1) * layer->units);
    for (int source = 0; source <= layer->inputs; source++)
        for (int unit = 0; unit < layer->units; unit++)
            rows[(size_t)source * layer->units + unit] = *layer_weight(layer, unit, source);
    const Tensor weights =
        graph_constant(graph, TENSOR_FLOAT, rows + layer->units, layer->inputs, layer->units);
    const Tensor sums =
        NODE(graph, "Gemm", x, weights, graph_constant(graph, TENSOR_FLOAT, rows, 0, layer->units));
    const char *names = activation_table[layer->activation].onnx_operator;
    g_auto(GStrv) operators = g_strsplit(names ? names : "", " ", -1);
    Tensor outputs = sums;
    for (char **name = operators; *name; name++)
        outputs = NODE(graph, *name, outputs);
    return outputs;
}

/* --log-target applies to all the targets or to none. */
static Tensor unscale(OnnxGraph *graph, Tensor y, const Feature *targets, int count)
{
    y = cast(graph, y, TENSOR_DOUBLE);
    y = NODE(graph, "Div", y, FIELD_OF_EACH(graph, targets, count, multiplier));
    y = NODE(graph, "Add", y, FIELD_OF_EACH(graph, targets, count, offset));
    if (targets[0].logarithmic) {
        y = NODE(graph, "Exp", y);
        y = NODE(graph, "Sub", y, FIELD_OF_EACH(graph, targets, count, shift));
    }
    return cast(graph, y, TENSOR_FLOAT);
}

void onnx_write(FILE *stream, void *context)
{
    const Exported *exported = context;
    const Encoder *encoder = exported->model->encoder;
    const int answers = exported_answer_count(exported);
    g_autoptr(OnnxGraph) graph = onnx_graph_new();
    Tensor y = encode(graph, encoder);
    for (int l = 0; l < exported->net->depth; l++)
        y = apply_layer(graph, y, &exported->net->layers[l]);
    if (encoder->target_count > 0)
        y = unscale(graph, y, encoder->targets, encoder->target_count);
    else if (net_outputs(exported->net) < answers)
        y = join_columns(graph, NODE(graph, "Sub", graph_number(graph, TENSOR_FLOAT, 1), y), y);

    g_autofree char *description = exported_description(exported);
    json_auto_t *metadata = json_pack("{so so}", "columns", exported_columns(exported), "outputs",
                                      exported_answers(exported));
    if (exported->model->classes && answers == 2)
        json_object_set_new(metadata, "threshold", json_real(exported->threshold));
    graph_write(
        graph,
        &(OnnxModel){exported->name, description, metadata, y, encoder->feature_count, answers},
        stream);
}
