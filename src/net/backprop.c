/* Start here. This is backpropagation as Parker's notes write it, with her equation numbers:
 * forward, backward, gradient, update. Training itself uses the code in fast/ and kernel/, which
 * gets the same results sooner.
 *
 *   x  inputs          w  weights into a hidden unit    η  learning rate
 *   z  hidden outputs  v  weights into an output unit   α  momentum
 *   y  outputs         r  targets                       E  the error (loss.c)
 *
 * One loop serves every layer, so x and w also stand for the z and v of a layer further up. Source
 * 0 of each layer is the bias, whose value is 1; so unit h, counted from 0, is source h + 1 above.
 * δ is −∂E/∂sum, which is why updates are added. */
#include "net/backprop.h"

#include "net/dropout.h"

/* --- Forward */

void backprop_forward(const Net *net, const float *x, Pass *pass)
{
    for (int j = 0; j < net->layers[0].inputs; j++)
        pass->x[j] = x[j];

    for (int l = 0; l < pass->depth; l++) {
        const Layer *layer = &net->layers[l];
        const LayerPass *here = &pass->layers[l];
        for (int h = 0; h < layer->units; h++) {
            double sum = 0;
            for (int j = 0; j <= layer->inputs; j++) {
                const double w_hj = *layer_weight(layer, h, j), x_j = pass_source(here, j);
                sum += w_hj * x_j; /* equations 1 and 4 */
            }
            here->sums[h] = sum;
        }
        layer_outputs(layer->activation, here->sums, layer->units, here->activations);
        for (int h = 0; h < layer->units; h++)
            here->outputs[h] = here->activations[h] * here->factors[h]; /* 1 without dropout */
    }
}

void layer_outputs(Activation activation, const double *sums, int units, double *outputs)
{
    if (activation == ACTIVATION_SOFTMAX) {
        const double log_total = softmax_log_total(sums, units);
        for (int i = 0; i < units; i++)
            outputs[i] = exp(sums[i] - log_total); /* equation 9: exp(sum) / Σ exp(sum) */
    } else {
        for (int i = 0; i < units; i++)
            outputs[i] = activation_value(activation, sums[i]); /* equations 3 and 6 to 8 */
    }
}

double backprop_loss(const Net *net, Loss loss, const float *r, const Pass *pass)
{
    const Layer *last = &net->layers[net->depth - 1];
    return pass->weight *
           layer_loss(last->activation, loss, pass->layers[net->depth - 1].sums, r, last->units);
}

/* --- Backward */

/* δ_i = r_i − y_i in the notes' four cases (equations 10, 12, 14 and 16) and in the perceptron
 * rule. Squared loss on any other output takes the full chain rule. */
static void output_deltas(const Layer *layer, Loss loss, const float *r, const LayerPass *here)
{
    const double *y = here->outputs;
    double shared = 0; /* a softmax output moves with every sum of its layer */
    for (int i = 0; i < layer->units; i++)
        shared += (r[i] - y[i]) * y[i];

    for (int i = 0; i < layer->units; i++) {
        const double error = r[i] - y[i];
        here->errors[i] = error;
        if (output_delta_is_plain(loss, layer->activation))
            here->deltas[i] = error;
        else if (layer->activation == ACTIVATION_SOFTMAX)
            here->deltas[i] = (error - shared) * y[i];
        else
            here->deltas[i] = error * activation_slope(layer->activation, y[i]);
    }
}

/* δ_h = (Σ_i δ_i v_ih) · slope, where a sigmoid's slope is z_h (1 − z_h): equations 11, 13, 15 and
 * 17. */
static void hidden_deltas(const Net *net, int l, const Pass *pass)
{
    const Layer *layer = &net->layers[l], *above = &net->layers[l + 1];
    const LayerPass *here = &pass->layers[l];
    const double *delta = pass->layers[l + 1].deltas, *z = here->activations;
    for (int h = 0; h < layer->units; h++) {
        double error = 0;
        for (int i = 0; i < above->units; i++) {
            const double v_ih = *layer_weight(above, i, h + 1);
            error += delta[i] * v_ih;
        }
        here->errors[h] = error;
        here->deltas[h] = error * activation_slope(layer->activation, z[h]) * here->factors[h];
    }
}

static void backprop_backward(const Net *net, Loss loss, const float *r, Pass *pass)
{
    const int last = pass->depth - 1;
    output_deltas(&net->layers[last], loss, r, &pass->layers[last]);
    for (int i = 0; i < net->layers[last].units; i++)
        pass->layers[last].deltas[i] *= pass->weight;
    for (int l = last - 1; l >= 0; l--)
        hidden_deltas(net, l, pass);
}

void backprop_example(const Net *net, const Rule *rule, const Rows *rows, size_t row, Pass *pass)
{
    pass->weight = rows->weights ? rows->weights[row] : 1;
    for (int l = 0; l < net->depth - 1; l++)
        for (int h = 0; h < net->layers[l].units; h++)
            pass->layers[l].factors[h] = dropout_keeps(rule, row, l, h) / (1.0 - rule->dropout);
    backprop_forward(net, rows->x + row * net->layers[0].inputs, pass);
    backprop_backward(net, rule->loss, rows->r + row * net_outputs(net), pass);
}

/* --- Gradient */

/* Adds one example's share of ∂E/∂w_hj = −δ_h x_j to each weight of `gradient`. */
static void backprop_add_gradient(const Pass *pass, double share, Net *gradient)
{
    for (int l = 0; l < pass->depth; l++) {
        const Layer *layer = &gradient->layers[l];
        const LayerPass *here = &pass->layers[l];
        for (int h = 0; h < layer->units; h++) {
            for (int j = 0; j <= layer->inputs; j++) {
                const double delta_h = here->deltas[h], x_j = pass_source(here, j);
                *layer_weight(layer, h, j) -= (float)(share * delta_h * x_j);
            }
        }
    }
}

Net *backprop_gradient(const Net *net, const Rule *rule, const Rows *rows, const uint32_t *order,
                       size_t count)
{
    Net *gradient = net_zeros_like(net);
    g_autoptr(Pass) pass = pass_new(net);
    const double share = rule->sum_batch ? 1 : 1.0 / (double)count;
    for (size_t t = 0; t < count; t++) {
        backprop_example(net, rule, rows, order ? order[t] : t, pass);
        backprop_add_gradient(pass, share, gradient);
    }
    return gradient;
}

/* --- Update */

/* The gradient of the penalty l2 · w² / 2 + l1 · |w|. */
static double penalty(const Rule *rule, double w)
{
    const double sign = (w > 0) - (w < 0);
    return rule->l2 * w + rule->l1 * sign;
}

static double value_in(const Net *net, int layer, int unit, int source)
{
    return net ? *layer_weight(&net->layers[layer], unit, source) : 0;
}

WeightUpdate backprop_weight_update(const Learner *learner, const Rule *rule, int layer, int unit,
                                    int source, double gradient)
{
    const gboolean is_bias = source == 0;
    if (is_bias && rule->freeze_bias)
        return (WeightUpdate){0};

    const double w = value_in(learner->net, layer, unit, source);
    WeightUpdate update = {.penalty = is_bias ? 0 : penalty(rule, w),
                           .velocity = value_in(learner->velocity, layer, unit, source),
                           .variance = value_in(learner->variance, layer, unit, source)};
    /* For plain gradient descent this is Δw = −η · ∂E/∂w + α · (the previous Δw): see sgd_update in
     * optimizers.h. */
    const OptimizerStep step = learner_next_step(learner, rule);
    optimizer_table[rule->optimizer].update(&update, &step, gradient + update.penalty);
    return update;
}

void backprop_update(Learner *learner, const Rule *rule, const Net *gradient)
{
    learner_prepare(learner, rule);
    for (int l = 0; l < gradient->depth; l++) {
        for (int h = 0; h < gradient->layers[l].units; h++) {
            for (int j = 0; j <= gradient->layers[l].inputs; j++) {
                const WeightUpdate update =
                    backprop_weight_update(learner, rule, l, h, j, value_in(gradient, l, h, j));
                *layer_weight(&learner->net->layers[l], h, j) += (float)update.change;
                *layer_weight(&learner->velocity->layers[l], h, j) = (float)update.velocity;
                if (learner->variance)
                    *layer_weight(&learner->variance->layers[l], h, j) = (float)update.variance;
            }
        }
    }
    learner_count_step(learner, rule);
}
