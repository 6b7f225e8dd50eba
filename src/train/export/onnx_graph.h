/* An OnnxGraph collects the nodes and constants of an ONNX model, and writes them in the
 * protocol-buffer encoding that onnx.proto defines. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdio.h>

typedef struct OnnxGraph OnnxGraph;

/* The name of a value in a graph, which lives as long as the graph. */
typedef const char *Tensor;

typedef enum { TENSOR_FLOAT = 1, TENSOR_INT64 = 7, TENSOR_DOUBLE = 11 } TensorType;

OnnxGraph *onnx_graph_new(void);
void onnx_graph_free(OnnxGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OnnxGraph, onnx_graph_free)

/* A constant of this type: a vector of `columns` values if `rows` is 0, and otherwise a matrix. */
Tensor graph_constant(OnnxGraph *graph, TensorType type, const double *values, int rows,
                      int columns);
Tensor graph_number(OnnxGraph *graph, TensorType type, double value);

/* Gives the next node an attribute: one integer, or a list of two. */
void graph_attribute(OnnxGraph *graph, const char *name, int value);
void graph_attribute_pair(OnnxGraph *graph, const char *name, int first, int second);

/* Adds a node, and returns its output. NODE takes the inputs as its last arguments. */
Tensor graph_node(OnnxGraph *graph, const char *operator_name, const Tensor *inputs);
#define NODE(graph, operator_name, ...) \
    graph_node(graph, operator_name, (const Tensor[]){__VA_ARGS__, NULL})

/* The model has one float input named "input", of rows by `columns`, and gives `result` as its
 * output named "output", of rows by `answers`. */
typedef struct {
    const char *name, *description;
    json_t *metadata; /* an object, whose values are stored as JSON text */
    Tensor result;
    int columns, answers;
} OnnxModel;

void graph_write(OnnxGraph *graph, const OnnxModel *model, FILE *stream);
