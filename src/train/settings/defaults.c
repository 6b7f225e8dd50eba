#include "train/settings/defaults.h"

#include "base/text.h"
#include "train/settings/shape.h"

enum {
    FEWEST_UNITS = 8,
    MOST_UNITS = 128,
    LARGE_TABLE = 10000, /* training rows */
    LARGE_BATCH = 32,
    FEWEST_EPOCHS = 10,
    MOST_EPOCHS = 1000,
    LEAST_PATIENCE = 5,
    ROW_COST = 2000, /* of an example, beyond its weights, counted in weights */
};

#define USUAL_RATE 0.05
#define ADAM_RATE 0.001
#define WORK_LIMIT 5e10 /* weights × rows × epochs */

static gboolean is_probability(Activation activation)
{
    return activation == ACTIVATION_SIGMOID || activation == ACTIVATION_SOFTMAX;
}

static int units_for(const Problem *problem)
{
    return CLAMP(problem->inputs, FEWEST_UNITS, MOST_UNITS);
}

/* An update moves a linear output by η / (1 − α) × Σz² times its error, and overshoots for ever if
 * that passes 2. Sigmoid units keep Σz² under their number, plus one for the bias. */
static double usual_rate(const Problem *problem)
{
    if (problem->task == TASK_CLASSIFICATION)
        return USUAL_RATE;
    const double thousandths = number_round_down(1000.0 / (units_for(problem) + 1));
    return MIN(thousandths / 1000, USUAL_RATE);
}

/* Σ (∂o/∂w)² over all the weights, for an output's sum o: how far an update at rate 1 moves o for
 * each unit of its δ. It is estimated for Glorot's weights and standardised inputs, from a typical
 * small sum and a typical large one. Both are positive, since learning can turn every ReLU on. */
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
        /* What every row has in common, a sigmoid's ½, counts for a third: along it momentum
         * steadies the descent, and the limit is 2 (1 + α) where elsewhere it is 2 (1 − α). */
        const double common = units * pow(activation_value(activation, 0), 2);
        total = total * slope2 * v2 + squares - common * 2 / 3 + 1;
    }
    return total;
}

/* The most that δ changes for each unit that an output's sum moves. A δ of cross-entropy is
 * bounded and cannot run away, so there a batch's mean may be trusted to calm it. */
static double curvature(const Settings *settings)
{
    if (settings->loss == LOSS_SQUARED)
        return is_probability(settings->output) ? 1.0 / 16 : 1;
    const gint64 rows = settings->batch == BATCH_ALL ? LARGE_BATCH : settings->batch;
    return (settings->output == ACTIVATION_SOFTMAX ? 0.5 : 0.25) /
           (settings->sum_batch ? 1 : (double)MIN(rows, LARGE_BATCH));
}

/* A network that is no larger than the default one keeps the usual rate, unless its units have no
 * upper limit and an update would overshoot even without momentum. */
static gboolean bears_usual_rate(const Shape *shape, const Problem *problem, double gain)
{
    return shape->depth == 2 && shape->units[0] <= units_for(problem) &&
           (isfinite(activation_value(shape->activations[0], INFINITY)) ||
            usual_rate(problem) * gain <= 2);
}

double defaults_rate(const Settings *settings, const Problem *problem)
{
    if (settings->optimizer == OPTIMIZER_ADAM)
        return ADAM_RATE;
    const Shape shape = settings_shape(settings, problem);
    const double gain = curvature(settings) * sensitivity(&shape);
    /* The perceptron rule converges at any rate. */
    if (settings->output == ACTIVATION_STEP || bears_usual_rate(&shape, problem, gain))
        return usual_rate(problem);
    /* Momentum doubles a step. Squared loss may then close its gap, and no more; cross-entropy is
     * seldom as curved as it can be, and may go twice as far. */
    const double highest = (settings->loss == LOSS_SQUARED ? 0.5 : 1) / gain;
    return MIN(number_round_down(1e9 * highest) / 1e9, usual_rate(problem));
}

double defaults_rate_after(const Settings *start, const Problem *problem, Optimizer optimizer)
{
    if (optimizer == OPTIMIZER_ADAM)
        return ADAM_RATE;
    return start->optimizer == OPTIMIZER_ADAM ? usual_rate(problem) : start->rate;
}

static gint64 epochs_for(const Problem *problem)
{
    const double weights = (double)units_for(problem) * (problem->inputs + problem->outputs);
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
    const gboolean probabilities = is_probability(settings->output);
    if (!settings_given(settings, SETTING_LOSS))
        settings->loss = classes && probabilities ? LOSS_CROSS_ENTROPY : LOSS_SQUARED;
}

void defaults_fill(Settings *settings, const Problem *problem)
{
    fill_outputs(settings, problem);
    fill_limits(settings, problem);
    if (!settings_given(settings, SETTING_HIDDEN))
        settings->hidden = (IntList){1, {units_for(problem)}};
    if (!settings_given(settings, SETTING_MOMENTUM))
        settings->momentum = 0.5;
    /* Summing over a batch that the user did not choose would multiply the rate. */
    const gboolean batches = problem->sets[SET_TRAIN].count >= LARGE_TABLE && !settings->sum_batch;
    if (!settings_given(settings, SETTING_BATCH))
        settings->batch = batches ? LARGE_BATCH : 1;
    if (!settings_given(settings, SETTING_RATE))
        settings->rate = defaults_rate(settings, problem);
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
