/* This file keeps a network's weights as doubles. It reads them in the forms that students' code
 * tends to write: a bias may be a row or a column, and one unit's weights may be a plain list. */
#include "train/homework/weights.h"

#include "base/error.h"
#include "base/text.h"
#include "data/formats/number.h"

DoubleNet *double_net_new(const Shape *shape)
{
    size_t starts[NET_MAX_LAYERS + 1] = {0};
    for (int l = 0; l < shape->depth; l++)
        starts[l + 1] = starts[l] + (size_t)shape->units[l] * (size_t)(shape_inputs(shape, l) + 1);
    DoubleNet *net = g_malloc0(sizeof *net + starts[shape->depth] * sizeof(double));
    net->shape = *shape;
    memcpy(net->starts, starts, sizeof starts);
    return net;
}

DoubleNet *double_net_copy(const DoubleNet *net)
{
    return g_memdup2(net, sizeof *net + double_net_count(net) * sizeof(double));
}

DoubleNet *double_net_from(const Net *net)
{
    const Shape shape = net_shape(net);
    DoubleNet *copy = double_net_new(&shape);
    double *value = copy->values;
    for (const Layer *layer = net->layers; layer < net->layers + net->depth; layer++)
        for (int unit = 0; unit < layer->units; unit++)
            for (int source = 0; source <= layer->inputs; source++)
                *value++ = *layer_weight(layer, unit, source);
    return copy;
}

double double_net_distance(const DoubleNet *a, const DoubleNet *b)
{
    double largest = 0;
    for (size_t i = 0; i < double_net_count(a); i++) {
        const double difference = fabs(a->values[i] - (b ? b->values[i] : 0));
        if (isnan(difference))
            return INFINITY;
        largest = MAX(largest, difference);
    }
    return largest;
}

static gboolean add_number(GArray *numbers, const json_t *value)
{
    const double number = json_number_value(value);
    g_array_append_val(numbers, number);
    return json_is_number(value);
}

/* Lists the numbers of a matrix row by row. A plain list counts as a matrix too. */
static gboolean flatten(const json_t *matrix, GArray *numbers)
{
    if (!json_is_array(matrix))
        return add_number(numbers, matrix);
    gboolean valid = TRUE;
    for (size_t i = 0; i < json_array_size(matrix); i++) {
        const json_t *row = json_array_get(matrix, i);
        valid &= json_array_size(row) == json_array_size(json_array_get(matrix, 0));
        if (!json_is_array(row))
            valid &= add_number(numbers, row);
        for (size_t j = 0; j < json_array_size(row); j++)
            valid &= add_number(numbers, json_array_get(row, j));
    }
    return valid;
}

static gboolean read_layer(DoubleNet *net, int l, const json_t *layer, gboolean transposed,
                           GError **error)
{
    const size_t units = net->shape.units[l], inputs = shape_inputs(&net->shape, l);
    const json_t *matrix = json_object_get(layer, "weights");
    const size_t rows = json_is_array(json_array_get(matrix, 0)) ? json_array_size(matrix) : units;
    g_autoptr(GArray) weights = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) biases = g_array_new(FALSE, FALSE, sizeof(double));
    if (!flatten(matrix, weights) || weights->len != units * inputs ||
        (rows != units && rows != inputs))
        return fail_with(error, "the \"weights\" of layer %d should be %zu list%s of %zu number%s",
                         l + 1, units, text_plural(units), inputs, text_plural(inputs));
    if (!flatten(json_object_get(layer, "bias"), biases) || biases->len != units)
        return fail_with(error, "the \"bias\" of layer %d should be a list of %zu number%s", l + 1,
                         units, text_plural(units));
    const gboolean fits = rows == (transposed ? inputs : units);
    for (size_t h = 0; h < units; h++) {
        double *w = net->values + double_net_unit(net, l, (int)h);
        w[0] = fits ? g_array_index(biases, double, h) : NAN;
        for (size_t j = 0; j < inputs; j++)
            w[j + 1] =
                fits ? g_array_index(weights, double, transposed ? j *units + h : h *inputs + j)
                     : NAN;
    }
    return TRUE;
}

DoubleNet *double_net_read(const json_t *layers, const Shape *shape, gboolean transposed,
                           GError **error)
{
    if (json_array_size(layers) != (size_t)shape->depth) {
        fail_with(error, "it should have a list of %d \"layers\", as start.json does",
                  shape->depth);
        return NULL;
    }
    g_autofree DoubleNet *net = double_net_new(shape);
    for (int l = 0; l < shape->depth; l++)
        if (!read_layer(net, l, json_array_get(layers, l), transposed, error))
            return NULL;
    return g_steal_pointer(&net);
}

void append_single(GString *out, float value)
{
    NumberText number;
    *number_print(number.text, value, 7) = '\0';
    if ((float)g_ascii_strtod(number.text, NULL) != value)
        *number_print(number.text, value, 9) = '\0';
    g_string_append(out, number.text);
}

static void append_list(GString *out, const double *values, int count, size_t stride)
{
    for (int i = 0; i < count; i++) {
        g_string_append(out, i == 0 ? "[" : ", ");
        append_single(out, (float)values[i * stride]);
    }
    g_string_append_c(out, ']');
}

void double_net_append_json(GString *out, const DoubleNet *net)
{
    const Shape *shape = &net->shape;
    for (int l = 0; l < shape->depth; l++) {
        const int inputs = shape_inputs(shape, l);
        g_string_append_printf(out, "%s\n  {\"activation\": \"%s\",\n   \"weights\": [",
                               l == 0 ? "[" : ",", activation_names[shape->activations[l]]);
        for (int h = 0; h < shape->units[l]; h++) {
            g_string_append(out, h == 0 ? "\n    " : ",\n    ");
            append_list(out, net->values + double_net_unit(net, l, h) + 1, inputs, 1);
        }
        g_string_append(out, "],\n   \"bias\": ");
        append_list(out, net->values + net->starts[l], shape->units[l], (size_t)inputs + 1);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}
