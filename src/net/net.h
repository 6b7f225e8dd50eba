/* A Net holds the shape and the weights of a feedforward network. Gradients and weight changes have
 * the same shape, so they are Nets too. */
#pragma once

#include "base/random.h"
#include "net/activation.h"

#include <glib.h>

#define NET_MAX_LAYERS 65        /* layers of weights: 64 hidden ones and the output */
#define NET_MAX_UNITS 100000     /* in one layer */
#define NET_MAX_WEIGHTS 20000000 /* in all */
#define NET_PADDING 16           /* floats in the widest vector */

typedef enum { LOSS_SQUARED, LOSS_CROSS_ENTROPY } Loss;

/* In the enum's order, ending in NULL. */
extern const char *const loss_names[];

typedef struct {
    int inputs;
    int depth; /* layers of weights; the last is the output layer */
    int units[NET_MAX_LAYERS];
    Activation activations[NET_MAX_LAYERS];
} Shape;

typedef struct {
    int inputs, units;
    Activation activation;
    /* One side is contiguous and padded with zeros: use layer_weight(). */
    size_t unit_stride, input_stride;
    float *weights, *bias;
} Layer;

typedef struct {
    int depth;
    Layer *layers;
    float *block; /* every weight and bias, with padding, in one aligned block */
    size_t block_size;
} Net;

/* The weight into `unit` (from 0) from `source`, where source 0 is the bias, as in the notes. */
static inline float *layer_weight(const Layer *layer, int unit, int source)
{
    if (source == 0)
        return &layer->bias[unit];
    return &layer->weights[unit * layer->unit_stride + (source - 1) * layer->input_stride];
}

static inline size_t net_padded(size_t count)
{
    return (count + NET_PADDING - 1) / NET_PADDING * NET_PADDING;
}

/* Zeros, aligned for the widest vector. Release them with free(). */
float *net_floats_new(size_t count);

/* Refuses, as wrong usage, a shape past the limits above. */
gboolean shape_check(const Shape *shape, GError **error);

Net *net_new(const Shape *shape); /* all zero */
Net *net_zeros_like(const Net *net);
Net *net_copy(const Net *net);
void net_free(Net *net);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Net, net_free)

/* Makes *to a copy of `from`, reusing its memory when the shapes agree. *to may be NULL. */
void net_assign(Net **to, const Net *from);

Shape net_shape(const Net *net);
int net_outputs(const Net *net);
size_t net_weight_count(const Net *net); /* biases included */
gboolean net_is_finite(const Net *net);

/* The named ways to draw starting weights. Name i of init_names has the value −1 − i. */
#define INIT_GLOROT (-1.0)
#define INIT_HE (-2.0)
#define INIT_LECUN (-3.0)
#define INIT_NORMAL (-4.0)
extern const char *const init_names[]; /* ends in NULL */

/* Draws the weights in one of those ways and sets the biases to 0. If `init` is not negative, it
 * draws both weights and biases evenly between −init and init. */
void net_randomize(Net *net, double init, Random *random);
