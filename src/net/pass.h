/* A Pass holds the values that backprop.c works out for one example. */
#pragma once

#include "net/net.h"

/* One layer's part in one example. */
typedef struct {
    const double *inputs; /* x, or the outputs of the layer below; without the bias's 1 */
    double *sums;         /* equations 1 and 4 */
    double *activations;  /* the activation of each sum */
    double *factors; /* 1; under dropout, 0 for a dropped unit and 1 / (1 − P) for the others */
    double *outputs; /* activations times factors: z in a hidden layer, y in the last */
    double *errors;  /* r − y in the last layer; Σ δ·v over the layer above in a hidden one */
    double *deltas;  /* δ = −∂E/∂sum */
} LayerPass;

/* One example on its way through networks of one shape. */
typedef struct {
    int depth;
    double weight; /* The example's error is multiplied by this. It starts as 1. */
    double *x;
    LayerPass layers[NET_MAX_LAYERS];
} Pass;

Pass *pass_new(const Net *net);
void pass_free(Pass *pass);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pass, pass_free)

static inline gboolean pass_is_dropped(const LayerPass *pass, int unit)
{
    return pass->factors[unit] == 0;
}

/* The value that multiplies layer_weight(layer, unit, source). */
static inline double pass_source(const LayerPass *pass, int source)
{
    return source == 0 ? 1 : pass->inputs[source - 1];
}
