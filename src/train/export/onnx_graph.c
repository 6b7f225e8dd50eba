#include "train/export/onnx_graph.h"

#include <stdlib.h>
#include <string.h>

/* Versions from 2020, which every runtime in use can read. */
enum { IR_VERSION = 7, OPERATOR_SET = 13 };

/* The numbers of the fields that are used, from onnx.proto. */
enum {
    MODEL_IR_VERSION = 1,
    MODEL_PRODUCER = 2,
    MODEL_DOC = 6,
    MODEL_GRAPH = 7,
    MODEL_OPSET = 8,
    MODEL_METADATA = 14
};
enum { OPSET_VERSION = 2, ENTRY_KEY = 1, ENTRY_VALUE = 2 };
enum { GRAPH_NODE = 1, GRAPH_NAME = 2, GRAPH_INITIALIZER = 5, GRAPH_INPUT = 11, GRAPH_OUTPUT = 12 };
enum { NODE_INPUT = 1, NODE_OUTPUT = 2, NODE_OPERATOR = 4, NODE_ATTRIBUTE = 5 };
enum { ATTRIBUTE_NAME = 1, ATTRIBUTE_INT = 3, ATTRIBUTE_INTS = 8, ATTRIBUTE_TYPE = 20 };
enum { ATTRIBUTE_IS_INT = 2, ATTRIBUTE_IS_INTS = 7 };
enum { CONSTANT_DIMS = 1, CONSTANT_TYPE = 2, CONSTANT_NAME = 8, CONSTANT_RAW_DATA = 9 };
enum { VALUE_NAME = 1, VALUE_TYPE = 2, TYPE_TENSOR = 1, TYPE_ELEMENT = 1, TYPE_SHAPE = 2 };
enum { SHAPE_DIM = 1, DIM_VALUE = 1, DIM_NAME = 2 };

struct OnnxGraph {
    GString *fields;     /* of the graph */
    GString *attributes; /* of the next node */
    GPtrArray *names;
};

/* Seven bits to a byte, lowest first. The top bit says that more follow. */
static void put_varint(GString *out, guint64 value)
{
    for (; value >= 0x80; value >>= 7)
        g_string_append_c(out, (char)(value | 0x80));
    g_string_append_c(out, (char)value);
}

static GString *put_integer(GString *out, int field, guint64 value)
{
    put_varint(out, (guint64)field << 3);
    put_varint(out, value);
    return out;
}

static GString *put_bytes(GString *out, int field, const char *bytes, size_t size)
{
    put_varint(out, (guint64)field << 3 | 2);
    put_varint(out, size);
    return g_string_append_len(out, bytes, (gssize)size);
}

static GString *put_text(GString *out, int field, const char *text)
{
    return put_bytes(out, field, text, strlen(text));
}

static GString *message(void)
{
    return g_string_new(NULL);
}

/* Frees the inner message. */
static GString *put_message(GString *out, int field, GString *inner)
{
    put_bytes(out, field, inner->str, inner->len);
    g_string_free(inner, TRUE);
    return out;
}

OnnxGraph *onnx_graph_new(void)
{
    OnnxGraph *graph = g_new(OnnxGraph, 1);
    *graph = (OnnxGraph){message(), message(), g_ptr_array_new_with_free_func(g_free)};
    return graph;
}

void onnx_graph_free(OnnxGraph *graph)
{
    g_string_free(graph->fields, TRUE);
    g_string_free(graph->attributes, TRUE);
    g_ptr_array_unref(graph->names);
    g_free(graph);
}

static Tensor new_name(OnnxGraph *graph, const char *kind)
{
    char *name = g_strdup_printf("%s_%u", kind, graph->names->len);
    g_ptr_array_add(graph->names, name);
    return name;
}

static void put_little_endian(GString *out, TensorType type, double value)
{
    const float single = (float)value;
    guint32 single_bits;
    guint64 bits;
    memcpy(&single_bits, &single, sizeof single_bits);
    memcpy(&bits, &value, sizeof bits);
    if (type != TENSOR_DOUBLE)
        bits = type == TENSOR_FLOAT ? single_bits : (guint64)(gint64)value;
    for (int byte = 0; byte < (type == TENSOR_FLOAT ? 4 : 8); byte++)
        g_string_append_c(out, (char)(bits >> 8 * byte));
}

Tensor graph_constant(OnnxGraph *graph, TensorType type, const double *values, int rows,
                      int columns)
{
    const Tensor name = new_name(graph, "constant");
    GString *constant = message(), *data = message();
    if (rows > 0)
        put_integer(constant, CONSTANT_DIMS, rows);
    put_integer(constant, CONSTANT_DIMS, columns);
    put_integer(constant, CONSTANT_TYPE, type);
    put_text(constant, CONSTANT_NAME, name);
    for (size_t i = 0; i < (size_t)MAX(rows, 1) * columns; i++)
        put_little_endian(data, type, values[i]);
    put_message(graph->fields, GRAPH_INITIALIZER, put_message(constant, CONSTANT_RAW_DATA, data));
    return name;
}

Tensor graph_number(OnnxGraph *graph, TensorType type, double value)
{
    return graph_constant(graph, type, &value, 0, 1);
}

void graph_attribute(OnnxGraph *graph, const char *name, int value)
{
    GString *attribute = put_text(message(), ATTRIBUTE_NAME, name);
    put_integer(attribute, ATTRIBUTE_INT, value);
    put_integer(attribute, ATTRIBUTE_TYPE, ATTRIBUTE_IS_INT);
    put_message(graph->attributes, NODE_ATTRIBUTE, attribute);
}

void graph_attribute_pair(OnnxGraph *graph, const char *name, int first, int second)
{
    GString *attribute = put_text(message(), ATTRIBUTE_NAME, name);
    put_integer(attribute, ATTRIBUTE_INTS, first);
    put_integer(attribute, ATTRIBUTE_INTS, second);
    put_integer(attribute, ATTRIBUTE_TYPE, ATTRIBUTE_IS_INTS);
    put_message(graph->attributes, NODE_ATTRIBUTE, attribute);
}

static Tensor put_node(OnnxGraph *graph, const char *operator_name, const Tensor *inputs,
                       Tensor output)
{
    GString *node = graph->attributes;
    graph->attributes = message();
    for (; *inputs; inputs++)
        put_text(node, NODE_INPUT, *inputs);
    put_text(node, NODE_OUTPUT, output);
    put_text(node, NODE_OPERATOR, operator_name);
    put_message(graph->fields, GRAPH_NODE, node);
    return output;
}

Tensor graph_node(OnnxGraph *graph, const char *operator_name, const Tensor *inputs)
{
    return put_node(graph, operator_name, inputs, new_name(graph, operator_name));
}

/* Declares a matrix of floats with any number of rows. */
static GString *declaration(const char *name, int columns)
{
    GString *shape = put_message(message(), SHAPE_DIM, put_text(message(), DIM_NAME, "rows"));
    put_message(shape, SHAPE_DIM, put_integer(message(), DIM_VALUE, columns));
    GString *tensor =
        put_message(put_integer(message(), TYPE_ELEMENT, TENSOR_FLOAT), TYPE_SHAPE, shape);
    return put_message(put_text(message(), VALUE_NAME, name), VALUE_TYPE,
                       put_message(message(), TYPE_TENSOR, tensor));
}

void graph_write(OnnxGraph *graph, const OnnxModel *model, FILE *stream)
{
    put_node(graph, "Identity", (const Tensor[]){model->result, NULL}, "output");
    put_text(graph->fields, GRAPH_NAME, model->name);
    put_message(graph->fields, GRAPH_INPUT, declaration("input", model->columns));
    put_message(graph->fields, GRAPH_OUTPUT, declaration("output", model->answers));

    g_autoptr(GString) file = put_integer(message(), MODEL_IR_VERSION, IR_VERSION);
    put_text(file, MODEL_PRODUCER, "mlpscope");
    put_text(file, MODEL_DOC, model->description);
    put_bytes(file, MODEL_GRAPH, graph->fields->str, graph->fields->len);
    put_message(file, MODEL_OPSET, put_integer(message(), OPSET_VERSION, OPERATOR_SET));
    for (void *at = json_object_iter(model->metadata); at;
         at = json_object_iter_next(model->metadata, at)) {
        char *text = json_dumps(json_object_iter_value(at), JSON_ENCODE_ANY);
        GString *entry = put_text(message(), ENTRY_KEY, json_object_iter_key(at));
        put_message(file, MODEL_METADATA, put_text(entry, ENTRY_VALUE, text));
        free(text);
    }
    fwrite(file->str, 1, file->len, stream);
}
