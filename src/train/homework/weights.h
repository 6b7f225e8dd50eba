/* Homework is marked in double precision, which a Net does not have. This file holds a network's
 * weights as doubles, and reads and writes them as the "layers" of a JSON file. */
#pragma once

#include "net/net.h"

#include <jansson.h>

typedef struct {
    Shape shape;
    size_t starts[NET_MAX_LAYERS + 1]; /* where each layer begins in `values`, and the last ends */
    double values[];                   /* unit after unit: its bias, and then its weights */
} DoubleNet;

/* These are released with g_free. */
DoubleNet *double_net_new(const Shape *shape); /* all zero */
DoubleNet *double_net_copy(const DoubleNet *net);
DoubleNet *double_net_from(const Net *net);

/* The inputs to each unit of a layer, without the bias. */
static inline int shape_inputs(const Shape *shape, int layer)
{
    return layer == 0 ? shape->inputs : shape->units[layer - 1];
}

/* Where a unit's bias is in `values`. Its weight from source j is j places further on. */
static inline size_t double_net_unit(const DoubleNet *net, int layer, int unit)
{
    return net->starts[layer] + (size_t)unit * (size_t)(shape_inputs(&net->shape, layer) + 1);
}

static inline size_t double_net_count(const DoubleNet *net)
{
    return net->starts[net->shape.depth];
}

/* The largest difference between their weights; infinite if one is NaN. A NULL `b` is all zero. */
double double_net_distance(const DoubleNet *a, const DoubleNet *b);

/* Reads a "layers" array that should have this shape. With `transposed`, each matrix is read as a
 * row for each input. A layer whose matrix has the other form is filled with NaN. */
DoubleNet *double_net_read(const json_t *layers, const Shape *shape, gboolean transposed,
                           GError **error);

/* Appends the "layers" array, with a line for each unit. */
void double_net_append_json(GString *out, const DoubleNet *net);

/* Appends enough digits to give back the same single-precision number. */
void append_single(GString *out, float value);
