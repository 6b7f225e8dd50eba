#include "train/settings/defaults.h"

#include "base/text.h"
#include "data/dataset.h"
#include "train/settings/shape.h"

enum {
    FEWEST_UNITS = 8,
    MOST_UNITS = 128,
    LARGE_TABLE = 1900, /* rows in all, of which at least half must be for training */
    LARGE_FIRST_LAYER = 128,
    LARGE_SECOND_LAYER = 64,
    LARGE_BATCH = 32,
    ROWS_FOR_BATCHES = 10000, /* training rows of a built-in set */
    FEWEST_EPOCHS = 10,
    MOST_EPOCHS = 1000,
    LEAST_PATIENCE = 5,
    ROW_COST = 2000, /* of an example, beyond its weights, counted in weights */
};

#define USUAL_RATE 0.05
#define USUAL_MOMENTUM 0.5
#define WORK_LIMIT 5e10 /* weights × rows × epochs */

/* The schedule for a large table. docs/defaults.md has the experiments behind it. */
#define LARGE_MOMENTUM 0.9
#define LARGE_GAIN 3
#define RATE_TIMES_INPUTS 10.0
#define LARGE_L2 0.0002
#define LONG_TAIL 8 /* standard deviations of a target */
#define LEAST_DECAY 0.05
#define ROWS_TO_HALVE_RATE 200000.0

/* The built-in sets never count as large, because teachers have answer keys for them. */
static gboolean is_large(const Problem *problem)
{
    const Examples *sets = problem->sets;
    return !(problem->dataset && problem->dataset->builtin) &&
           sets[SET_TRAIN].count >= LARGE_TABLE / 2 &&
           sets[SET_TRAIN].count + sets[SET_VALIDATION].count + sets[SET_TEST].count >= LARGE_TABLE;
}

/* The rate, momentum, decay and penalty of a large table were tuned together, for a hidden layer
 * and for the mean of a small batch. A user who chooses the rate gets that rate and no surprises.
 */
static gboolean follows_large_schedule(const Settings *settings, const Problem *problem)
{
    return is_large(problem) && !settings_given(settings, SETTING_RATE) &&
           optimizer_table[settings->optimizer].default_rate == 0 && settings->hidden.count > 0 &&
           settings->batch >= LARGE_BATCH / 2 && settings->batch <= LARGE_BATCH * 8 &&
           !settings->sum_batch;
}

static int units_for(const Problem *problem)
{
    return CLAMP(problem->inputs, FEWEST_UNITS, MOST_UNITS);
}

/* An update moves a linear output by η / (1 − α) × Σz² times its error. If that factor is above 2,
 * each update overshoots by more than the last. A sigmoid's z is under 1, so Σz² is under the
 * number of units, plus one for the bias. */
static double usual_rate(const Problem *problem)
{
    if (problem->task == TASK_CLASSIFICATION)
        return USUAL_RATE;
    const double thousandths = number_round_down(1000.0 / (units_for(problem) + 1));
    return MIN(thousandths / 1000, USUAL_RATE);
}

/* How far one update at rate 1 moves an output's sum o, for a δ of 1. That is Σ (∂o/∂w)² over all
 * the weights. It is estimated for Glorot's weights and standardised inputs, by passing a typical
 * small sum and a typical large one through each layer. Both are positive, since learning can turn
 * every ReLU on. */
static double sensitivity(const Shape *shape)
{
    static const double typical[] = {0.4, 1.36}; /* in standard deviations */
    double squares = shape->inputs;              /* Σ z² of the layer below */
    double total = squares + 1;                  /* for one sum of the present layer */
    for (int l = 0, inputs = shape->inputs; l < shape->depth - 1; inputs = shape->units[l++]) {
        const Activation activation = shape->activations[l];
        const int units = shape->units[l];
        const double deviation = sqrt(2.0 / (inputs + units) * squares);
        double z2 = 0, slope2 = 0;
        for (int i = 0; i < 2; i++) {
            const double z = activation_value(activation, typical[i] * deviation);
            z2 += z * z / 2;
            slope2 += pow(activation_slope(activation, z), 2) / 2;
        }
        squares = units * z2;
        const double v2 = 2.0 * units / (units + shape->units[l + 1]); /* Σ v² into a unit above */
        /* A sigmoid gives about ½ for every row. Only a third of this common part is counted,
         * because momentum steadies the descent in a direction that all rows share. */
        const double common = units * pow(activation_value(activation, 0), 2);
        total = total * slope2 * v2 + squares - common * 2 / 3 + 1;
    }
    return total;
}

/* The most that δ changes when an output's sum moves by 1. The δ of cross-entropy is bounded, so
 * there the mean of a batch allows a higher rate. */
static double curvature(const Settings *settings)
{
    if (settings->loss == LOSS_SQUARED)
        return activation_table[settings->output].is_probability ? 1.0 / 16 : 1;
    const gint64 rows = settings->batch == BATCH_ALL ? LARGE_BATCH : settings->batch;
    return (settings->output == ACTIVATION_SOFTMAX ? 0.5 : 0.25) /
           (settings->sum_batch ? 1 : (double)MIN(rows, LARGE_BATCH));
}

/* A network that is no larger than the default one keeps the usual rate, unless its units have no
 * upper limit and an update would overshoot even without momentum. */
static gboolean is_stable_at_usual_rate(const Shape *shape, const Problem *problem, double gain)
{
    return shape->depth == 2 && shape->units[0] <= units_for(problem) &&
           (isfinite(activation_value(shape->activations[0], INFINITY)) ||
            usual_rate(problem) * gain <= 2);
}

static double round_rate(double rate)
{
    return number_round_down(1e9 * rate) / 1e9;
}

static double rate_for(const Settings *settings, const Problem *problem)
{
    if (optimizer_table[settings->optimizer].default_rate > 0)
        return optimizer_table[settings->optimizer].default_rate;
    const Shape shape = settings_shape(settings, problem);
    const double gain = curvature(settings) * sensitivity(&shape);
    /* With heavy momentum a step is stable while η × gain is under 2 (1 + α), or nearly 4. A unit
     * of the first layer moves further the more inputs it has, so a wide table gets less still. */
    if (follows_large_schedule(settings, problem))
        return round_rate(
            fmin(fmin(LARGE_GAIN / gain, RATE_TIMES_INPUTS / problem->inputs), USUAL_RATE));
    /* The perceptron rule converges at any rate. */
    if (settings->output == ACTIVATION_STEP || is_stable_at_usual_rate(&shape, problem, gain))
        return usual_rate(problem);
    /* The usual momentum doubles a step. With squared loss the step may then remove the whole
     * error, and no more. Cross-entropy is seldom as curved as it can be, so it may go twice as
     * far. */
    const double highest = (settings->loss == LOSS_SQUARED ? 0.5 : 1) / gain;
    return MIN(round_rate(highest), usual_rate(problem));
}

double defaults_rate_after(const Settings *start, const Problem *problem, Optimizer optimizer)
{
    if (optimizer_table[optimizer].default_rate > 0)
        return optimizer_table[optimizer].default_rate;
    return optimizer_table[start->optimizer].default_rate > 0 ? usual_rate(problem) : start->rate;
}

static IntList hidden_for(const Problem *problem)
{
    return is_large(problem) ? (IntList){2, {LARGE_FIRST_LAYER, LARGE_SECOND_LAYER}}
                             : (IntList){1, {units_for(problem)}};
}

static gboolean has_long_tail(const Problem *problem)
{
    const Examples *examples = &problem->sets[SET_TRAIN];
    if (problem->task != TASK_REGRESSION || !examples->r)
        return FALSE;
    for (size_t i = 0; i < examples->count * problem->outputs; i++)
        if (fabsf(examples->r[i]) > LONG_TAIL)
            return TRUE;
    return FALSE;
}

/* ReLU layers learn well, and a last layer of tanh keeps a wild input from giving a wild output.
 * That is left out only when the right output can be wild too. */
static IntList activations_for(const Problem *problem, int layers)
{
    if (!is_large(problem))
        return (IntList){1, {ACTIVATION_SIGMOID}};
    IntList activations = {.count = MAX(layers, 1)};
    for (int layer = 0; layer < activations.count; layer++)
        activations.items[layer] = ACTIVATION_RELU;
    if (!has_long_tail(problem))
        activations.items[activations.count - 1] = ACTIVATION_TANH;
    return activations;
}

static gint64 epochs_for(const Problem *problem)
{
    const IntList hidden = hidden_for(problem);
    double weights = 0, inputs = problem->inputs;
    for (int layer = 0; layer < hidden.count; inputs = hidden.items[layer++])
        weights += inputs * hidden.items[layer];
    weights += inputs * problem->outputs;
    const double work = (weights + ROW_COST) * (double)problem->sets[SET_TRAIN].count;
    return (gint64)number_round_down(CLAMP(WORK_LIMIT / work, FEWEST_EPOCHS, MOST_EPOCHS));
}

/* Shorter limits must not cut off a run whose end the user has chosen. */
static void fill_limits(Settings *settings, const Problem *problem)
{
    const gboolean chosen =
        settings_given(settings, SETTING_EPOCHS) || settings_given(settings, SETTING_PATIENCE) ||
        settings_given(settings, SETTING_UPDATES) || settings_given(settings, SETTING_STOP_ERROR);
    const gint64 epochs = chosen ? MOST_EPOCHS : epochs_for(problem);
    if (!settings_given(settings, SETTING_EPOCHS))
        settings->epochs = epochs;
    if (!settings_given(settings, SETTING_PATIENCE))
        settings->patience = MAX(epochs / 10, LEAST_PATIENCE);
}

/* The four cases of Parker's notes. */
static void fill_outputs(Settings *settings, const Problem *problem)
{
    const gboolean classes = problem->task == TASK_CLASSIFICATION;
    if (!settings_given(settings, SETTING_OUTPUT)) {
        const Activation for_classes =
            problem->outputs == 1 ? ACTIVATION_SIGMOID : ACTIVATION_SOFTMAX;
        settings->output = classes ? for_classes : ACTIVATION_LINEAR;
    }
    const gboolean probabilities = activation_table[settings->output].is_probability;
    if (!settings_given(settings, SETTING_LOSS))
        settings->loss = classes && probabilities ? LOSS_CROSS_ENTROPY : LOSS_SQUARED;
}

static void fill_learning(Settings *settings, const Problem *problem)
{
    const size_t rows = problem->sets[SET_TRAIN].count;
    /* Summing over a batch that the user did not choose would multiply the rate. */
    const gboolean batches =
        (is_large(problem) || rows >= ROWS_FOR_BATCHES) && !settings->sum_batch;
    const gint64 batch = batches ? LARGE_BATCH : 1;
    if (!settings_given(settings, SETTING_BATCH))
        settings->batch = optimizer_table[settings->optimizer].whole_batches ? BATCH_ALL : batch;
    if (!settings_given(settings, SETTING_RATE))
        settings->rate = rate_for(settings, problem);

    const gboolean scheduled = follows_large_schedule(settings, problem);
    const double decay = round_rate(MAX((double)rows / ROWS_TO_HALVE_RATE, LEAST_DECAY));
    if (!settings_given(settings, SETTING_MOMENTUM))
        settings->momentum = scheduled ? LARGE_MOMENTUM : USUAL_MOMENTUM;
    if (!settings_given(settings, SETTING_DECAY))
        settings->decay = scheduled ? decay : 0;
    if (!settings_given(settings, SETTING_L2))
        settings->l2 = scheduled ? LARGE_L2 : 0;
}

void defaults_fill(Settings *settings, const Problem *problem)
{
    fill_outputs(settings, problem);
    fill_limits(settings, problem);
    if (!settings_given(settings, SETTING_HIDDEN))
        settings->hidden = hidden_for(problem);
    if (!settings_given(settings, SETTING_ACTIVATION))
        settings->activation = activations_for(problem, settings->hidden.count);
    fill_learning(settings, problem);
}

static void keep_one(Settings *settings, const Problem *problem, SettingId id)
{
    Settings filled = *settings;
    defaults_fill(&filled, problem);
    if (!settings_same(settings, &filled, id))
        settings_mark_given(settings, id);
}

/* One default can follow from another, so each is compared once those before it are settled. The
 * rate follows from the batch, which comes later in the table. */
void defaults_keep(Settings *settings, const Problem *problem)
{
    keep_one(settings, problem, SETTING_BATCH);
    for (const Setting *setting = settings_table; setting->group < GROUP_DATA; setting++)
        keep_one(settings, problem, setting_id(setting));
}
