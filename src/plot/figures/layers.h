/* These charts show what is inside a network, as a heatmap for each layer. A map of weights has a
 * row for each unit and a column for each source, with the bias first, as in the worksheets. */
#pragma once

#include "base/text.h"
#include "plot/figures/subset.h"

#define NOT_FINITE_NOTE "diverged: NaN or infinity"

typedef enum { LAYER_WEIGHTS, LAYER_GRADIENTS, LAYER_CHANGES } LayerQuantity;

/* A name that is only a number says what it numbers: "column 3", "class 0". */
char *label_plainly(const char *kind, const char *name);

/* What the data calls an input or an output; "" if that is only its symbol, such as "x1". */
char *input_meaning(const Problem *problem, int input);
char *output_meaning(const Problem *problem, int output);

/* An output by what the data calls it, even if that is only its symbol. */
char *label_output(const Problem *problem, int output);

/* Names such as "x3: petal length", for a unit and for what feeds it. Indices are those of
 * layer_weight. */
char *label_unit(const Problem *problem, const Net *net, int layer, int unit);
char *label_source(const Problem *problem, const Net *net, int layer, int source);

/* `note` may be NULL. It gives way to NOT_FINITE_NOTE, which explains the empty cells. */
void layers_add_charts(Figure *figure, const Problem *problem, const Net *values,
                       LayerQuantity quantity, const char *note);

/* Each unit's output on each of the examples, which are put in order of class or target. */
void activations_add_charts(Figure *figure, const Subset *subset, const Net *net,
                            gboolean units_across);

/* A row of inputs, or of weights from them, as the image that the problem's inputs form. */
Chart *picture_chart(const char *title, const Problem *problem, GridScale scale,
                     const float *pixels, size_t stride);

/* For image data: a picture of the weights into each unit of the first layer. */
void pictures_add_charts(Figure *figure, const Problem *problem, const Net *net);

/* Biases are included. */
double layer_root_mean_square(const Layer *layer);

/* The least and the greatest output of a unit. Either may be infinite. */
typedef struct {
    double low, high;
} ActivationRange;

ActivationRange activation_range(Activation activation);

/* A size in at most seven columns: "0.722", "0.00143", "8.8e-05". */
NumberText number_brief(double size);

/* A bar list of the root mean square of each layer's gradient. */
Chart *gradient_sizes_chart(const Net *gradient, const char *note);
