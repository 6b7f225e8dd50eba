/* Units and weights are named as in Parker's notes. The inputs are x, the hidden units z and the
 * outputs y. Weights w lead into hidden units and weights v into outputs, and unit 0 is the bias.
 * With several hidden layers, the layer's number stands in brackets. The arguments count in the
 * same way as those of layer_weight. */
#pragma once

#include "net/net.h"

/* Plain ASCII, returned by value. */
typedef struct {
    char text[40];
} Name;

Name name_layer(const Net *net, int layer);              /* "hidden", "hidden 2", "output" */
Name name_unit(const Net *net, int layer, int unit);     /* "z3", "z[2]3", "y1" */
Name name_sum(const Net *net, int layer, int unit);      /* its weighted sum: "a3", "o1" */
Name name_source(const Net *net, int layer, int source); /* what feeds the layer: "x0", "z3" */

/* "w21" leads into z2 from x1. A comma parts indices over 9: "w2,10". */
Name name_weight(const Net *net, int layer, int unit, int source);

/* One weight, counted as for layer_weight. */
typedef struct {
    int layer, unit, source;
} WeightIndex;

gboolean net_has_weight(const Net *net, WeightIndex at);
double weight_in(const Net *net, WeightIndex at);

/* The weight that name_weight calls so. FALSE if the network has none. */
gboolean weight_named(const Net *net, const char *name, WeightIndex *at);
