/* These are the steps of backpropagation, which backprop.c writes out. They define what training
 * computes: the fast code is tested against them, and the views explain them. */
#pragma once

#include "net/learner.h"
#include "net/loss.h"
#include "net/pass.h"

/* A whole layer's outputs from its sums; softmax included. */
void layer_outputs(Activation activation, const double *sums, int units, double *outputs);

/* Takes one of the rows forward and backward as training does, with that row's weight and its
 * dropped units. */
void backprop_example(const Net *net, const Rule *rule, const Rows *rows, size_t row, Pass *pass);

/* Fills in the sums and outputs. */
void backprop_forward(const Net *net, const float *x, Pass *pass);

/* After the forward pass: the example's loss, times its weight. */
double backprop_loss(const Net *net, Loss loss, const float *r, const Pass *pass);

/* The gradient of one batch, without penalties: the mean over the `count` rows that `order` lists
 * (NULL: the first ones), or their sum if the rule says so. */
Net *backprop_gradient(const Net *net, const Rule *rule, const Rows *rows, const uint32_t *order,
                       size_t count);

/* What the next update would do to one weight, whose indices are those of layer_weight. `gradient`
 * is the batch's ∂E/∂w. */
WeightUpdate backprop_weight_update(const Learner *learner, const Rule *rule, int layer, int unit,
                                    int source, double gradient);

/* Applies that to every weight. */
void backprop_update(Learner *learner, const Rule *rule, const Net *gradient);
