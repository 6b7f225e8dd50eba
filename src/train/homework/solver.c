/* This file is backpropagation once more, as in net/backprop.c, but with its weights in double
 * precision and with a switch for each classic mistake. It can also imitate single precision, which
 * shows how far rounding alone moves the answer. */
#include "train/homework/solver.h"

#include "net/backprop.h"

#include <float.h>

/* Single precision has parted from double when it is off by this share of the way that the weights
 * have moved, beyond a few roundings of the weights themselves. */
#define PARTED_SHARE 3e-5
#define PARTED_ROUNDINGS 8

typedef struct {
    const Homework *homework;
    Mistake mistake;
    double factor;
    gboolean is_single;
    DoubleNet *net, *gradient, *last_change;
    size_t position; /* rows done in this epoch */
    gint64 epoch;
    size_t rows; /* in the present batch */
    /* For each layer, a row of its units for each example of the batch. */
    double *sums[NET_MAX_LAYERS], *outputs[NET_MAX_LAYERS], *deltas[NET_MAX_LAYERS];
} Solver;

static Solver solver_new(const Homework *homework, Mistake mistake, double factor,
                         gboolean is_single)
{
    const Shape *shape = &homework->start->shape;
    Solver solver = {homework,
                     mistake,
                     factor,
                     is_single,
                     .net = double_net_copy(homework->start),
                     .gradient = double_net_new(shape),
                     .last_change = double_net_new(shape)};
    for (int l = 0; l < NET_MAX_LAYERS; l++) {
        const size_t count = l < shape->depth ? homework_batch(homework) * shape->units[l] : 0;
        solver.sums[l] = g_new(double, 3 * count);
        solver.outputs[l] = solver.sums[l] + count;
        solver.deltas[l] = solver.outputs[l] + count;
    }
    return solver;
}

static void solver_clear(Solver *solver)
{
    for (int l = 0; l < NET_MAX_LAYERS; l++)
        g_free(solver->sums[l]);
    g_free(solver->net);
    g_free(solver->gradient);
    g_free(solver->last_change);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Solver, solver_clear)

/* A value as a variable of the solver's precision would hold it. */
static double stored(const Solver *solver, double value)
{
    if (!solver->is_single)
        return value;
    return fabs(value) <= FLT_MAX ? (float)value : NAN;
}

/* What a layer receives for example t of the batch. */
static const double *inputs_of(const Solver *solver, int l, size_t t)
{
    if (l > 0)
        return solver->outputs[l - 1] + t * solver->net->shape.units[l - 1];
    return solver->homework->examples + (solver->position + t) * homework_width(solver->homework);
}

static void forward(const Solver *solver, int l, size_t t)
{
    const Shape *shape = &solver->net->shape;
    const int units = shape->units[l], inputs = shape_inputs(shape, l);
    const double *x = inputs_of(solver, l, t);
    double *sums = solver->sums[l] + t * units, *outputs = solver->outputs[l] + t * units;
    for (int h = 0; h < units; h++) {
        const double *w = solver->net->values + double_net_unit(solver->net, l, h);
        double sum = solver->mistake == MISTAKE_BIAS_UNUSED ? 0 : w[0];
        for (int j = 0; j < inputs; j++)
            sum += w[j + 1] * x[j];
        sums[h] = stored(solver, sum);
    }
    const gboolean lacks_softmax =
        solver->mistake == MISTAKE_NO_SOFTMAX && shape->activations[l] == ACTIVATION_SOFTMAX;
    layer_outputs(lacks_softmax ? ACTIVATION_SIGMOID : shape->activations[l], sums, units, outputs);
    for (int h = 0; h < units; h++)
        outputs[h] = stored(solver, outputs[h]);
}

/* `shared` is Σ (r − y) y, which the outputs of a softmax have in common. */
static double output_delta(const Solver *solver, double r, double y, double shared)
{
    const Settings *settings = &solver->homework->settings;
    const Activation output = settings->output;
    const gboolean is_plain = output_delta_is_plain(settings->loss, output);
    if (solver->mistake == MISTAKE_OUTPUT_SLOPE)
        return is_plain ? (r - y) * y * (1 - y) : r - y;
    if (is_plain)
        return r - y;
    if (output == ACTIVATION_SOFTMAX && solver->mistake != MISTAKE_SOFTMAX_SLOPE)
        return (r - y - shared) * y;
    if (solver->mistake == MISTAKE_SLOPE_TWICE_EVERYWHERE)
        return (r - y) * activation_slope(output, activation_value(output, y));
    return (r - y) * activation_slope(output, y);
}

static void find_output_deltas(const Solver *solver, size_t t)
{
    const Shape *shape = &solver->net->shape;
    const int last = shape->depth - 1, units = shape->units[last];
    const double *r = inputs_of(solver, 0, t) + shape->inputs;
    const double *y = solver->outputs[last] + t * units;
    double shared = 0;
    for (int i = 0; i < units; i++)
        shared += (r[i] - y[i]) * y[i];
    for (int i = 0; i < units; i++)
        solver->deltas[last][t * units + i] = output_delta(solver, r[i], y[i], shared);
}

static double hidden_slope(const Solver *solver, Activation activation, double sum, double z)
{
    switch (solver->mistake) {
    case MISTAKE_NO_SLOPE:
        return 1;
    case MISTAKE_SLOPE_TWICE:
    case MISTAKE_SLOPE_TWICE_EVERYWHERE:
        return activation_slope(activation, activation_value(activation, z));
    case MISTAKE_SLOPE_OF_SUM:
        return activation_slope(activation, sum);
    case MISTAKE_SIGMOID_SLOPE:
        return activation_slope(ACTIVATION_SIGMOID, z);
    default:
        return activation_slope(activation, z);
    }
}

static void find_hidden_deltas(const Solver *solver, int l)
{
    const DoubleNet *net = solver->net;
    const size_t units = net->shape.units[l], above = net->shape.units[l + 1];
    /* The weight from unit h to unit i above is v[i * i_step + h * h_step]. */
    const double *v = net->values + double_net_unit(net, l + 1, 0) + 1;
    const gboolean is_turned = solver->mistake == MISTAKE_BACKWARD_TRANSPOSED && units == above;
    const size_t i_step = is_turned ? 1 : units + 1, h_step = is_turned ? units + 1 : 1;
    for (size_t t = 0; t < solver->rows; t++) {
        double *deltas = memset(solver->deltas[l] + t * units, 0, units * sizeof(double));
        for (size_t i = 0; i < above; i++)
            for (size_t h = 0; h < units; h++)
                deltas[h] += solver->deltas[l + 1][t * above + i] * v[i * i_step + h * h_step];
        for (size_t h = 0; h < units; h++)
            deltas[h] *=
                hidden_slope(solver, net->shape.activations[l], solver->sums[l][t * units + h],
                             solver->outputs[l][t * units + h]);
    }
}

/* What one example's gradient counts for in the batch's. */
static double example_share(const Solver *solver)
{
    if (solver->homework->settings.sum_batch != (solver->mistake == MISTAKE_BATCH_SUM))
        return 1;
    return 1 / (double)(solver->mistake == MISTAKE_SHORT_BATCH ? homework_batch(solver->homework)
                                                               : solver->rows);
}

static void find_gradient(const Solver *solver, int l)
{
    DoubleNet *gradient = solver->gradient;
    const int units = gradient->shape.units[l], inputs = shape_inputs(&gradient->shape, l);
    if (solver->mistake != MISTAKE_STALE_GRADIENT)
        for (size_t i = gradient->starts[l]; i < gradient->starts[l + 1]; i++)
            gradient->values[i] = 0;
    for (size_t t = 0; t < solver->rows; t++) {
        const double *x = inputs_of(solver, l, t);
        for (int h = 0; h < units; h++) {
            double *g = gradient->values + double_net_unit(gradient, l, h);
            const double delta = example_share(solver) * solver->deltas[l][t * units + h];
            /* Where the rows' gradients nearly cancel, their rounding is most of what is left. */
            g[0] = stored(solver, g[0] - stored(solver, delta));
            for (int j = 0; j < inputs; j++)
                g[j + 1] = stored(solver, g[j + 1] - stored(solver, delta * x[j]));
        }
    }
}

static double rate_of(const Solver *solver, gboolean is_hidden)
{
    const Settings *settings = &solver->homework->settings;
    const Mistake mistake = solver->mistake;
    const double decay = mistake == MISTAKE_NO_DECAY ? 0 : settings->decay;
    const double rate = solver->factor * settings->rate / (1 + decay * (double)solver->epoch);
    if (mistake == MISTAKE_SIGN || (mistake == MISTAKE_HIDDEN_SIGN && is_hidden))
        return -rate;
    return mistake == MISTAKE_NO_HIDDEN_UPDATE && is_hidden ? 0 : rate;
}

static void change_weights(const Solver *solver, int l)
{
    const Settings *settings = &solver->homework->settings;
    const Mistake mistake = solver->mistake;
    DoubleNet *net = solver->net;
    const gboolean is_hidden = l < net->shape.depth - 1;
    const gboolean keeps_bias =
        settings->freeze_bias || mistake == MISTAKE_NO_BIAS ||
        mistake == (is_hidden ? MISTAKE_NO_HIDDEN_BIAS : MISTAKE_NO_OUTPUT_BIAS);
    const gboolean forgets = mistake == MISTAKE_NO_MOMENTUM ||
                             (mistake == MISTAKE_MOMENTUM_RESET && solver->position == 0);
    const double eta = rate_of(solver, is_hidden), alpha = forgets ? 0 : settings->momentum;
    const size_t sources = (size_t)shape_inputs(&net->shape, l) + 1;
    for (size_t bias = net->starts[l]; bias < net->starts[l + 1]; bias += sources)
        for (size_t i = bias + keeps_bias; i < bias + sources; i++) {
            const double w = net->values[i];
            double g = solver->gradient->values[i];
            if (i == bias ? mistake == MISTAKE_BIAS_PENALTY : mistake != MISTAKE_NO_PENALTY)
                g += settings->l2 * w + settings->l1 * ((w > 0) - (w < 0));
            double *last = &solver->last_change->values[i];
            const double change = stored(solver, -eta * g + alpha * *last);
            *last = mistake == MISTAKE_SHORT_MOMENTUM ? -eta * g : change;
            net->values[i] = stored(solver, w + change);
        }
}

static void update(Solver *solver)
{
    const size_t batch = homework_batch(solver->homework), rows = solver->homework->rows;
    const int depth = solver->net->shape.depth;
    solver->rows = MIN(batch, rows - solver->position);
    for (size_t t = 0; t < solver->rows; t++) {
        for (int l = 0; l < depth; l++)
            forward(solver, l, t);
        find_output_deltas(solver, t);
    }
    for (int l = depth - 1; l >= 0; l--) {
        find_gradient(solver, l);
        if (l > 0 && solver->mistake != MISTAKE_EARLY_UPDATE)
            find_hidden_deltas(solver, l - 1);
        change_weights(solver, l);
        if (l > 0 && solver->mistake == MISTAKE_EARLY_UPDATE)
            find_hidden_deltas(solver, l - 1);
    }
    solver->position += solver->rows;
    if (rows - solver->position < (solver->mistake == MISTAKE_SHORT_BATCH_DROPPED ? batch : 1)) {
        solver->position = 0;
        solver->epoch++;
    }
}

static gint64 updates_made(const Homework *homework, Mistake mistake)
{
    const gint64 updates = homework->settings.updates, epoch = homework_updates_per_epoch(homework);
    switch (mistake) {
    case MISTAKE_NO_UPDATE:
        return 0;
    case MISTAKE_ONE_UPDATE:
        return 1;
    case MISTAKE_UPDATE_TOO_MANY:
        return updates + 1;
    case MISTAKE_UPDATE_TOO_FEW:
        return updates - 1;
    case MISTAKE_EPOCH_TOO_MANY:
        return updates + epoch;
    case MISTAKE_EPOCH_TOO_FEW:
        return updates >= epoch ? updates - epoch : updates;
    case MISTAKE_LAST_EPOCH_FINISHED:
        return (updates + epoch - 1) / epoch * epoch;
    default:
        return updates;
    }
}

Solution homework_solve(const Homework *homework, Mistake mistake, double factor, GiveUp give_up)
{
    g_auto(Solver) exact = solver_new(homework, mistake, factor, FALSE);
    g_auto(Solver) single = solver_new(homework, mistake, factor, TRUE);
    double drift = 0;
    for (gint64 left = updates_made(homework, mistake); left > 0; left--) {
        if (give_up_now(give_up))
            return (Solution){0};
        update(&exact);
        update(&single);
        drift = fmax(drift, double_net_distance(exact.net, single.net));
    }
    /* A mistake can make training chaotic, and must not then match every answer. */
    if (mistake != MISTAKE_NONE || factor != 1)
        drift = fmin(drift, 10 * PARTED_SHARE * double_net_distance(exact.net, homework->start));
    return (Solution){g_steal_pointer(&exact.net), drift};
}

/* Whether a ReLU's sum in the last batch was so near zero that rounding could switch it on or off.
 */
static gboolean is_near_a_corner(const Solver *exact, const Solver *single)
{
    const Shape *shape = &exact->net->shape;
    for (int l = 0; l < shape->depth; l++) {
        const size_t count =
            activation_table[shape->activations[l]].has_corner ? exact->rows * shape->units[l] : 0;
        for (size_t i = 0; i < count; i++)
            if (fabs(exact->sums[l][i]) < 4 * fabs(single->sums[l][i] - exact->sums[l][i]))
                return TRUE;
    }
    return FALSE;
}

gint64 homework_safe_updates(const Homework *homework, GiveUp give_up)
{
    g_auto(Solver) exact = solver_new(homework, MISTAKE_NONE, 1, FALSE);
    g_auto(Solver) single = solver_new(homework, MISTAKE_NONE, 1, TRUE);
    gint64 done = 0;
    for (; done < homework->settings.updates && !give_up_now(give_up); done++) {
        update(&exact);
        update(&single);
        const double allowed =
            PARTED_SHARE * double_net_distance(exact.net, homework->start) +
            PARTED_ROUNDINGS * FLT_EPSILON * double_net_distance(exact.net, NULL);
        if (!isfinite(allowed) || double_net_distance(exact.net, single.net) > allowed ||
            is_near_a_corner(&exact, &single))
            break;
    }
    return done;
}
