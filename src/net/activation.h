/* What a unit does with its weighted sum. A new activation is added here and, for whole vectors,
 * in kernel/activate.h. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum {
    ACTIVATION_SIGMOID,
    ACTIVATION_TANH,
    ACTIVATION_RELU,
    ACTIVATION_LINEAR,
    ACTIVATION_STEP,
    ACTIVATION_SOFTMAX, /* stays last: hidden layers may have any of those before it */
} Activation;

/* In the enum's order, ending in NULL. */
static const char *const activation_names[] = {"sigmoid", "tanh",    "relu", "linear",
                                               "step",    "softmax", NULL};

#define HIDDEN_ACTIVATION_NAMES "sigmoid, tanh, relu, linear, step" /* for --help */

/* A unit's output. NaN stays NaN, so that divergence shows. Softmax needs the whole layer: see
 * layer_outputs in backprop.h. */
static inline double activation_value(Activation activation, double sum)
{
    switch (activation) {
    case ACTIVATION_SIGMOID:
        return 1 / (1 + exp(-sum)); /* equation 2 */
    case ACTIVATION_TANH:
        return tanh(sum);
    case ACTIVATION_RELU:
        return sum < 0 ? 0 : sum;
    case ACTIVATION_STEP:
        return isnan(sum) ? sum : sum > 0;
    case ACTIVATION_LINEAR:
    case ACTIVATION_SOFTMAX:
        break;
    }
    return sum;
}

/* The derivative with respect to the unit's own sum, from its output z. */
static inline double activation_slope(Activation activation, double z)
{
    switch (activation) {
    case ACTIVATION_SIGMOID:
    case ACTIVATION_SOFTMAX:
        return z * (1 - z);
    case ACTIVATION_TANH:
        return 1 - z * z;
    case ACTIVATION_RELU:
        return z > 0;
    case ACTIVATION_STEP:
        return 0;
    case ACTIVATION_LINEAR:
        break;
    }
    return 1;
}

/* How a worked update writes those two functions. In a formula, % stands at most twice for the sum,
 * or in the slope for the output. */
typedef struct {
    const char *value, *value_in_words;
    const char *slope, *slope_in_words; /* a factor of δ; NULL where that is 1 */
    bool has_corner;                    /* the slope jumps at a sum of zero */
} ActivationText;

static inline ActivationText activation_text(Activation activation)
{
    switch (activation) {
    case ACTIVATION_SIGMOID:
        return (ActivationText){
            .value = "1 / (1 + exp(−%))",
            .value_in_words = "The sigmoid then squashes that sum to between 0 and 1.",
            .slope = "% · (1 − %)",
            .slope_in_words = "The sigmoid's slope z(1 − z), at most 0.25, then shrinks it."};
    case ACTIVATION_TANH:
        return (ActivationText){.value = "tanh(%)",
                                .value_in_words =
                                    "Then tanh squashes that sum to between −1 and 1.",
                                .slope = "(1 − %²)",
                                .slope_in_words = "The slope of tanh, 1 − z², then scales it."};
    case ACTIVATION_RELU:
        return (ActivationText){
            .value = "max(0, %)",
            .value_in_words = "A ReLU passes a positive sum on and turns any other into 0.",
            .slope = "step(%)",
            .slope_in_words = "A ReLU lets it through if it was on, and blocks it if not.",
            .has_corner = true};
    case ACTIVATION_LINEAR:
        return (ActivationText){.value = "%",
                                .value_in_words = "A linear unit passes that sum on as it is.",
                                .slope_in_words = "A linear unit lets all of it through."};
    case ACTIVATION_STEP:
        return (ActivationText){
            .value = "step(%)",
            .value_in_words = "A step unit gives 1 for a sum above zero, and otherwise 0.",
            .slope = "0",
            .slope_in_words = "A step is flat, so no gradient passes and this layer cannot learn."};
    case ACTIVATION_SOFTMAX:
        break;
    }
    return (ActivationText){.value_in_words =
                                "Softmax turns the sums into probabilities that add up to 1."};
}
