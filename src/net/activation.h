/* An activation turns a unit's weighted sum into its output. This file describes each of them.
 *
 * To add one, give it a constant, a name and a row of the table here, and write its value and its
 * slope for whole vectors in kernel/activations.h. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum {
    ACTIVATION_SIGMOID,
    ACTIVATION_TANH,
    ACTIVATION_RELU,
    ACTIVATION_LEAKY_RELU,
    ACTIVATION_LINEAR,
    ACTIVATION_STEP,
    ACTIVATION_SOFTMAX, /* This stays last, because a hidden layer may use any of the others. */
} Activation;

/* In the enum's order, ending in NULL. */
static const char *const activation_names[] = {"sigmoid", "tanh", "relu",    "leaky-relu",
                                               "linear",  "step", "softmax", NULL};

typedef struct {
    double (*value)(double sum); /* NaN must stay NaN, so that a diverged run is noticed. */
    double (*slope)(double z);   /* the derivative of the value, found from the value z */

    bool is_probability; /* Its outputs suit cross-entropy. */
    bool has_corner;     /* Its slope jumps at a sum of zero. */
    bool can_die;        /* A unit whose sum is always negative never learns again. */
    double flat_slope;   /* A unit is saturated where its slope is below this. */

    /* The two functions as a worked equation writes them, where % stands for the argument, at most
     * twice. A slope of 1 has no formula. */
    const char *value_formula, *slope_formula;
    const char *value_in_words, *slope_in_words;

    /* For exported models: the value as a C expression in v[i], and the ONNX operators that give it
     * when they are applied in turn, with blanks between them. */
    const char *c_value, *onnx_operator;
} ActivationInfo;

static inline double sigmoid_value(double sum)
{
    return 1 / (1 + exp(-sum)); /* equation 2 */
}

static inline double sigmoid_slope(double z)
{
    return z * (1 - z);
}

static inline double tanh_slope(double z)
{
    return 1 - z * z;
}

static inline double relu_value(double sum)
{
    return sum < 0 ? 0 : sum;
}

static inline double relu_slope(double z)
{
    return z > 0;
}

#define LEAKY_SLOPE 0.01

static inline double leaky_relu_value(double sum)
{
    return sum < 0 ? LEAKY_SLOPE * sum : sum;
}

static inline double leaky_relu_slope(double z)
{
    return z > 0 ? 1 : LEAKY_SLOPE;
}

static inline double linear_value(double sum)
{
    return sum;
}

static inline double linear_slope(double z)
{
    (void)z;
    return 1;
}

static inline double step_value(double sum)
{
    return isnan(sum) ? sum : sum > 0;
}

static inline double step_slope(double z)
{
    (void)z;
    return 0;
}

static const ActivationInfo activation_table[] = {
    [ACTIVATION_SIGMOID] = {.value = sigmoid_value,
                            .slope = sigmoid_slope,
                            .is_probability = true,
                            .flat_slope = 0.0099, /* outputs below 0.01 or above 0.99 */
                            .value_formula = "1 / (1 + exp(−%))",
                            .slope_formula = "% · (1 − %)",
                            .value_in_words =
                                "The sigmoid then squashes that sum to between 0 and 1.",
                            .slope_in_words =
                                "The sigmoid's slope z(1−z), at most 0.25, then shrinks it.",
                            .c_value = "1 / (1 + expf(-v[i]))",
                            .onnx_operator = "Sigmoid"},
    [ACTIVATION_TANH] = {.value = tanh,
                         .slope = tanh_slope,
                         .flat_slope = 0.0199, /* outputs beyond ±0.99 */
                         .value_formula = "tanh(%)",
                         .slope_formula = "(1 − %²)",
                         .value_in_words = "Then tanh squashes that sum to between −1 and 1.",
                         .slope_in_words = "The slope of tanh, 1−z², then scales it.",
                         .c_value = "tanhf(v[i])",
                         .onnx_operator = "Tanh"},
    [ACTIVATION_RELU] = {.value = relu_value,
                         .slope = relu_slope,
                         .has_corner = true,
                         .can_die = true,
                         .flat_slope = 1,
                         .value_formula = "max(0, %)",
                         .slope_formula = "step(%)",
                         .value_in_words =
                             "A ReLU passes a positive sum on and turns any other into 0.",
                         .slope_in_words =
                             "A ReLU lets it through if it was on, and blocks it if not.",
                         .c_value = "v[i] < 0 ? 0 : v[i]",
                         .onnx_operator = "Relu"},
    [ACTIVATION_LEAKY_RELU] =
        {.value = leaky_relu_value,
         .slope = leaky_relu_slope,
         .has_corner = true,
         .value_formula = "max(%, 0.01 · %)",
         .slope_formula = "(0.01 + 0.99 · step(%))",
         .value_in_words = "A leaky ReLU passes a positive sum on, and a hundredth of any other.",
         .slope_in_words = "A leaky ReLU lets it through if it was on, and a hundredth if not.",
         .c_value = "v[i] < 0 ? 0.01f * v[i] : v[i]",
         .onnx_operator = "LeakyRelu"},
    [ACTIVATION_LINEAR] = {.value = linear_value,
                           .slope = linear_slope,
                           .value_formula = "%",
                           .value_in_words = "A linear unit passes that sum on as it is.",
                           .slope_in_words = "A linear unit lets all of it through."},
    [ACTIVATION_STEP] = {.value = step_value,
                         .slope = step_slope,
                         .value_formula = "step(%)",
                         .slope_formula = "0",
                         .value_in_words =
                             "A step unit gives 1 for a sum above zero, and otherwise 0.",
                         .slope_in_words =
                             "A step is flat, so no gradient passes and this layer cannot learn.",
                         .c_value = "v[i] > 0 ? 1.0f : 0.0f",
                         .onnx_operator = "Sign Relu"},
    /* Softmax needs the sums of the whole layer, so layer_outputs in backprop.c applies it. */
    [ACTIVATION_SOFTMAX] = {.value = linear_value,
                            .slope = sigmoid_slope,
                            .is_probability = true,
                            .value_in_words =
                                "Softmax turns the sums into probabilities that add up to 1.",
                            .onnx_operator = "Softmax"},
};

static inline double activation_value(Activation activation, double sum)
{
    return activation_table[activation].value(sum);
}

static inline double activation_slope(Activation activation, double z)
{
    return activation_table[activation].slope(z);
}

/* Whether a unit with the output z is saturated or switched off, and so passes almost no δ back. */
static inline bool activation_is_flat(Activation activation, double z)
{
    return activation_slope(activation, z) < activation_table[activation].flat_slope;
}
