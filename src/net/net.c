#include "net/net.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

/* For runs_along_units. */
#define SMALL_LAYER 16384 /* weights */
#define LONG_LINE 128     /* inputs, beside which a unit's sum across lanes costs next to nothing */

const char *const loss_names[] = {"squared", "cross-entropy", NULL};
const char *const init_names[] = {"glorot", "he", "lecun", "normal", NULL};

float *net_floats_new(size_t count)
{
    const size_t bytes = net_padded(count) * sizeof(float);
    float *floats = aligned_alloc(NET_PADDING * sizeof(float), bytes);
    if (!floats)
        g_error("failed to allocate %zu bytes", bytes);
    return memset(floats, 0, bytes);
}

static int inputs_of(const Shape *shape, int layer)
{
    return layer == 0 ? shape->inputs : shape->units[layer - 1];
}

gboolean shape_check(const Shape *shape, GError **error)
{
    if (shape->depth < 1 || shape->depth > NET_MAX_LAYERS)
        return fail_usage(error, "a network has at most %d hidden layers", NET_MAX_LAYERS - 1);
    if (shape->inputs < 1)
        return fail_usage(error, "a network needs at least one input");
    double weights = 0;
    for (int l = 0; l < shape->depth; l++) {
        if (shape->units[l] < 1 || shape->units[l] > NET_MAX_UNITS)
            return fail_usage(error, "layer %d would have %d units; a layer has from 1 to %d",
                              l + 1, shape->units[l], NET_MAX_UNITS);
        if (shape->activations[l] == ACTIVATION_SOFTMAX && l < shape->depth - 1)
            return fail_usage(error, "layer %d is hidden; softmax is for the output layer", l + 1);
        weights += (inputs_of(shape, l) + 1.0) * shape->units[l];
    }
    if (weights > NET_MAX_WEIGHTS)
        return fail_usage(error,
                          "the network would have %.0f weights and the limit is %d; use fewer "
                          "hidden units or inputs",
                          weights, NET_MAX_WEIGHTS);
    return TRUE;
}

/* A layer's weights are stored so that vectors run along its longer side, where padding wastes
 * least. A small first layer is the exception. Vectors along its inputs would end in a slow sum
 * across lanes for each unit. Vectors along its units need such sums only for the backward pass,
 * which never goes through the first layer. */
static gboolean runs_along_units(size_t inputs, size_t units, gboolean first)
{
    if (first && inputs * units <= SMALL_LAYER)
        return inputs * net_padded(units) <= units * (net_padded(inputs) + NET_PADDING);
    return units >= inputs && inputs < LONG_LINE;
}

static Layer lay_out(const Shape *shape, int l)
{
    const int inputs = inputs_of(shape, l), units = shape->units[l];
    const gboolean along_units = runs_along_units(inputs, units, l == 0);
    return (Layer){.inputs = inputs,
                   .units = units,
                   .activation = shape->activations[l],
                   .unit_stride = along_units ? 1 : net_padded(inputs),
                   .input_stride = along_units ? net_padded(units) : 1};
}

static size_t padded_weights(const Layer *layer)
{
    return layer->unit_stride == 1 ? layer->inputs * layer->input_stride
                                   : layer->units * layer->unit_stride;
}

Net *net_new(const Shape *shape)
{
    Net *net = g_new0(Net, 1);
    net->depth = shape->depth;
    net->layers = g_new(Layer, shape->depth);
    for (int l = 0; l < net->depth; l++) {
        net->layers[l] = lay_out(shape, l);
        net->block_size += padded_weights(&net->layers[l]) + net_padded(shape->units[l]);
    }
    float *next = net->block = net_floats_new(net->block_size);
    for (Layer *layer = net->layers; layer < net->layers + net->depth; layer++) {
        layer->weights = next;
        layer->bias = next + padded_weights(layer);
        next = layer->bias + net_padded(layer->units);
    }
    return net;
}

Net *net_zeros_like(const Net *net)
{
    const Shape shape = net_shape(net);
    return net_new(&shape);
}

Net *net_copy(const Net *net)
{
    Net *copy = NULL;
    net_assign(&copy, net);
    return copy;
}

void net_free(Net *net)
{
    if (!net)
        return;
    free(net->block);
    g_free(net->layers);
    g_free(net);
}

static gboolean same_shape(const Net *a, const Net *b)
{
    gboolean same = a->depth == b->depth && a->layers[0].inputs == b->layers[0].inputs;
    for (int l = 0; same && l < a->depth; l++)
        same = a->layers[l].units == b->layers[l].units &&
               a->layers[l].activation == b->layers[l].activation;
    return same;
}

void net_assign(Net **to, const Net *from)
{
    if (!*to || !same_shape(*to, from)) {
        net_free(*to);
        *to = net_zeros_like(from);
    }
    memmove((*to)->block, from->block, from->block_size * sizeof(float));
}

Shape net_shape(const Net *net)
{
    Shape shape = {.inputs = net->layers[0].inputs, .depth = net->depth};
    for (int l = 0; l < net->depth; l++) {
        shape.units[l] = net->layers[l].units;
        shape.activations[l] = net->layers[l].activation;
    }
    return shape;
}

int net_outputs(const Net *net)
{
    return net->layers[net->depth - 1].units;
}

size_t net_weight_count(const Net *net)
{
    size_t count = 0;
    for (int l = 0; l < net->depth; l++)
        count += (net->layers[l].inputs + (size_t)1) * net->layers[l].units;
    return count;
}

gboolean net_is_finite(const Net *net)
{
    /* Zero times a weight is zero unless the weight is infinite or NaN. Runs check every epoch,
     * and separate sums let the compiler use vectors. */
    float sums[NET_PADDING] = {0}, total = 0;
    for (size_t at = 0; at < net->block_size; at += NET_PADDING)
        for (int lane = 0; lane < NET_PADDING; lane++)
            sums[lane] += 0 * net->block[at + lane];
    for (int lane = 0; lane < NET_PADDING; lane++)
        total += sums[lane];
    return total == 0;
}

static double draw_weight(const Layer *layer, double init, Random *random)
{
    if (init == INIT_HE || init == INIT_LECUN)
        return random_normal(random) * sqrt((init == INIT_HE ? 2.0 : 1.0) / layer->inputs);
    if (init == INIT_NORMAL)
        return random_normal(random);
    const double limit = init == INIT_GLOROT ? sqrt(6.0 / (layer->inputs + layer->units)) : init;
    return random_between(random, -limit, limit);
}

void net_randomize(Net *net, double init, Random *random)
{
    for (const Layer *layer = net->layers; layer < net->layers + net->depth; layer++)
        for (int unit = 0; unit < layer->units; unit++)
            for (int source = 0; source <= layer->inputs; source++)
                *layer_weight(layer, unit, source) =
                    source == 0 && init < 0 ? 0 : (float)draw_weight(layer, init, random);
}
