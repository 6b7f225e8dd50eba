#include "train/json/layers.h"

#include "base/embedded.h"
#include "base/error.h"
#include "train/json/file.h"

#include <math.h>
#include <string.h>

static gboolean read_activation(const json_t *layer, Shape *shape, int index, GError **error)
{
    const char *name = json_string_value(json_object_get(layer, "activation"));
    for (Activation known = 0; name && activation_names[known]; known++)
        if (strcmp(name, activation_names[known]) == 0 &&
            (known != ACTIVATION_SOFTMAX || index == shape->depth - 1)) {
            shape->activations[index] = known;
            return TRUE;
        }
    return fail_with(error, "layer %d cannot have the \"activation\" %s", index + 1,
                     name ? name : "left out");
}

static gboolean read_depth(const json_t *layers, Shape *shape, GError **error)
{
    const size_t depth = json_array_size(layers);
    if (depth == 0 || depth > NET_MAX_LAYERS)
        return fail_with(error, "\"layers\" must list from 1 to %d layers", NET_MAX_LAYERS);
    shape->depth = (int)depth;
    for (int index = 0; index < shape->depth; index++)
        if (!read_activation(json_array_get(layers, index), shape, index, error))
            return FALSE;
    return TRUE;
}

static gboolean check_layer_size(const json_t *layer, int index, size_t inputs, GError **error)
{
    const json_t *weights = json_object_get(layer, "weights");
    const size_t units = json_array_size(weights);
    if (units == 0 || inputs == 0)
        return fail_with(error, "layer %d needs \"weights\": a row for each unit", index + 1);
    if (json_array_size(json_object_get(layer, "bias")) != units)
        return fail_with(error, "layer %d has %zu units, so it needs a \"bias\" of %zu numbers",
                         index + 1, units, units);
    for (size_t unit = 0; unit < units; unit++)
        if (json_array_size(json_array_get(weights, unit)) != inputs)
            return fail_with(error, "layer %d has %zu inputs, but row %zu of its weights has %zu",
                             index + 1, inputs, unit + 1,
                             json_array_size(json_array_get(weights, unit)));
    return TRUE;
}

static gboolean read_weights(const json_t *from, const Layer *layer, int index, GError **error)
{
    const json_t *bias = json_object_get(from, "bias"), *rows = json_object_get(from, "weights");
    for (int unit = 0; unit < layer->units; unit++)
        for (int source = 0; source <= layer->inputs; source++) {
            const json_t *value = source == 0
                                      ? json_array_get(bias, unit)
                                      : json_array_get(json_array_get(rows, unit), source - 1);
            if (!json_is_number(value) || isinf((float)json_number_value(value)))
                return fail_with(error, "a weight of unit %d in layer %d is not a usable number",
                                 unit + 1, index + 1);
            *layer_weight(layer, unit, source) = (float)json_number_value(value);
        }
    return TRUE;
}

Net *saved_read_layers(const json_t *layers, GError **error)
{
    const json_t *first = json_object_get(json_array_get(layers, 0), "weights");
    Shape shape = {.inputs = (int)json_array_size(json_array_get(first, 0))};
    if (!read_depth(layers, &shape, error))
        return NULL;
    for (int index = 0; index < shape.depth; index++) {
        const json_t *layer = json_array_get(layers, index);
        if (!check_layer_size(layer, index, index ? shape.units[index - 1] : shape.inputs, error))
            return NULL;
        shape.units[index] = (int)json_array_size(json_object_get(layer, "weights"));
    }
    if (!shape_check(&shape, error))
        return NULL;
    g_autoptr(Net) net = net_new(&shape);
    for (int index = 0; index < shape.depth; index++)
        if (!read_weights(json_array_get(layers, index), &net->layers[index], index, error))
            return NULL;
    return g_steal_pointer(&net);
}

Net *saved_read_weights(const char *path, GError **error)
{
    g_autofree char *name = g_strdup_printf("weights/%s.json", path);
    const EmbeddedFile *built_in =
        g_file_test(path, G_FILE_TEST_EXISTS) ? NULL : embedded_find(name);
    json_auto_t *file = built_in ? json_loads(built_in->text, 0, NULL) : saved_parse(path, error);
    /* Weights are written and edited by hand, so they need no format, version or checksum. */
    if (!file || (json_object_get(file, "version") && json_object_get(file, "format") &&
                  !saved_check_format(path, file, error)))
        return NULL;
    Net *net = saved_read_layers(json_object_get(file, "layers"), error);
    if (!net)
        g_prefix_error(error, "%s: ", path);
    return net;
}

static void write_numbers(JsonWriter *writer, const float *first, size_t stride, int count)
{
    writer_begin(writer, '[');
    for (int i = 0; i < count; i++)
        writer_float(writer, first[i * stride]);
    writer_end(writer);
}

void saved_write_layers(JsonWriter *writer, const Net *net)
{
    writer_begin(writer, '[');
    for (const Layer *layer = net->layers; layer < net->layers + net->depth; layer++) {
        writer_begin(writer, '{');
        writer_member(writer, "activation", json_string(activation_names[layer->activation]));
        writer_key(writer, "weights");
        writer_begin(writer, '[');
        for (int unit = 0; unit < layer->units; unit++)
            write_numbers(writer, layer_weight(layer, unit, 1), layer->input_stride, layer->inputs);
        writer_end(writer);
        writer_key(writer, "bias");
        write_numbers(writer, layer->bias, 1, layer->units);
        writer_end(writer);
    }
    writer_end(writer);
}

static size_t packed_size(const Layer *layer)
{
    return sizeof(guint32) * layer->units * (layer->inputs + 1);
}

/* Moves a layer's weights to or from little-endian words: unit by unit, each bias first. */
static void transfer(const Layer *layer, guint32 *words, gboolean to_words)
{
    for (int unit = 0; unit < layer->units; unit++)
        for (int source = 0; source <= layer->inputs; source++, words++) {
            guint32 bits = GUINT32_FROM_LE(*words);
            if (to_words)
                memcpy(&bits, layer_weight(layer, unit, source), sizeof bits);
            else
                memcpy(layer_weight(layer, unit, source), &bits, sizeof bits);
            *words = GUINT32_TO_LE(bits);
        }
}

void saved_pack_net(JsonWriter *writer, const Net *net)
{
    writer_begin(writer, '[');
    for (const Layer *layer = net->layers; layer < net->layers + net->depth; layer++) {
        writer_begin(writer, '{');
        writer_member(writer, "activation", json_string(activation_names[layer->activation]));
        writer_member(writer, "inputs", json_integer(layer->inputs));
        writer_member(writer, "units", json_integer(layer->units));
        g_autofree guint32 *words = g_malloc0(packed_size(layer));
        transfer(layer, words, TRUE);
        writer_key(writer, "base64");
        writer_base64(writer, words, packed_size(layer));
        writer_end(writer);
    }
    writer_end(writer);
}

static int size_at(const json_t *layer, const char *key)
{
    const json_int_t size = json_integer_value(json_object_get(layer, key));
    return (int)CLAMP(size, 1, NET_MAX_WEIGHTS);
}

static const char *base64_of(const json_t *layer)
{
    const char *text = json_string_value(json_object_get(layer, "base64"));
    return text ? text : "";
}

Net *saved_unpack_net(const json_t *packed, GError **error)
{
    Shape shape = {.inputs = size_at(json_array_get(packed, 0), "inputs")};
    if (!read_depth(packed, &shape, error))
        return NULL;
    for (int index = 0; index < shape.depth; index++)
        shape.units[index] = size_at(json_array_get(packed, index), "units");
    if (!shape_check(&shape, error))
        return NULL;
    g_autoptr(Net) net = net_new(&shape);
    for (int index = 0; index < shape.depth; index++) {
        size_t size;
        g_autofree void *words = g_base64_decode(base64_of(json_array_get(packed, index)), &size);
        if (size != packed_size(&net->layers[index])) {
            fail_with(error, "layer %d in \"resume\" has the wrong length", index + 1);
            return NULL;
        }
        transfer(&net->layers[index], words, FALSE);
    }
    return g_steal_pointer(&net);
}
