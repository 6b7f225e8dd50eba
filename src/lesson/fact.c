#include "lesson/fact.h"

#include "lesson/layer_outputs.h"
#include "plot/figures/layers.h"
#include "train/worked/equation.h"
#include "train/worked/trace.h"

#include <math.h>
#include <string.h>

#define MOST_COMPARED_UNITS 256
#define CODE_BITS 16

typedef enum { AS_COUNT, AS_ERROR, AS_SHARE, AS_WORKED, AS_BITS } FactFormat;

typedef struct {
    const Run *run;
    const Moment *moment;
    const double *arguments;
    size_t which;
} FactQuery;

struct Fact {
    const char *name;
    int arguments;
    FactFormat form;
    double (*measure)(const FactQuery *query); /* NaN if there is no answer */
    size_t which;                              /* tells apart the facts that share a function */
};

Moment moment_of(const Run *run, int fold_count, const KfoldResults *folds)
{
    Moment taken = {run, fold_count, NAN, NAN, NAN, NAN, NAN, NAN};
    for (int i = 0; folds && i < folds->count; i++) {
        const double *measures = folds->folds[i].measures;
        taken.fold_earliest = fmin(taken.fold_earliest, measures[MEASURE_BEST_EPOCH]);
        taken.fold_latest = fmax(taken.fold_latest, measures[MEASURE_BEST_EPOCH]);
        taken.fold_lowest = fmin(taken.fold_lowest, measures[MEASURE_LOSS]);
        taken.fold_highest = fmax(taken.fold_highest, measures[MEASURE_LOSS]);
        taken.fold_mean = (double)folds->final_epochs;
        taken.fold_loss = spread_mean(&folds->spreads[MEASURE_LOSS]);
    }
    return taken;
}

static double of_folds(const FactQuery *query)
{
    return G_STRUCT_MEMBER(double, query->moment, query->which);
}

static double fold_count(const FactQuery *query)
{
    return query->moment->fold_count;
}

/* --- The curves */

static double progress(const FactQuery *query)
{
    return (double)G_STRUCT_MEMBER(gint64, query->run, query->which);
}

static double rows(const FactQuery *query)
{
    return (double)query->run->problem->sets[query->which].count;
}

static double loss_now(const FactQuery *query)
{
    return history_last(query->run->history)->values[query->which][QUANTITY_LOSS];
}

static double accuracy_at(const Run *run, gint64 epoch, size_t set)
{
    return run->problem->task == TASK_CLASSIFICATION
               ? history_at(run->history, epoch)->values[set][QUANTITY_ACCURACY]
               : NAN;
}

static double accuracy_now(const FactQuery *query)
{
    return accuracy_at(query->run, query->run->epoch, query->which);
}

static double first_loss(const FactQuery *query)
{
    return query->run->history->points[0].values[SET_TRAIN][QUANTITY_LOSS];
}

static double best_epoch(const FactQuery *query)
{
    return query->run->best ? (double)query->run->best_epoch : NAN;
}

static double best_loss(const FactQuery *query)
{
    return query->run->best ? query->run->best_loss : NAN;
}

static double best_accuracy(const FactQuery *query)
{
    return accuracy_at(query->run, query->run->best_epoch, SET_VALIDATION);
}

static double epochs_to(const FactQuery *query)
{
    const History *history = query->run->history;
    for (size_t i = 0; i < history->count; i++)
        if (history->points[i].values[SET_TRAIN][QUANTITY_LOSS] <= query->arguments[0])
            return (double)history->points[i].epoch;
    return NAN;
}

static double rises(const FactQuery *query)
{
    const History *history = query->run->history;
    size_t count = 0;
    for (size_t i = 1; i < history->count; i++)
        count += history->points[i].values[SET_TRAIN][QUANTITY_LOSS] >
                 history->points[i - 1].values[SET_TRAIN][QUANTITY_LOSS];
    return history->count > 1 ? (double)count / (double)(history->count - 1) : NAN;
}

static double diverged(const FactQuery *query)
{
    return query->run->diverged;
}

/* --- The weights */

/* Layers and units count from 1, and source 0 is the bias. FALSE if there is no such weight. */
static gboolean find_place(const FactQuery *query, WeightIndex *at)
{
    const Net *net = query->run->learner->net;
    const double *given = query->arguments;
    if (isnan(given[0] + given[1] + given[2]) || given[0] < 1 || given[0] > net->depth)
        return FALSE;
    const Layer *layer = &net->layers[(int)given[0] - 1];
    if (given[1] < 1 || given[1] > layer->units || given[2] < 0 || given[2] > layer->inputs)
        return FALSE;
    *at = (WeightIndex){(int)given[0] - 1, (int)given[1] - 1, (int)given[2]};
    return TRUE;
}

static double weight(const FactQuery *query)
{
    WeightIndex at;
    return find_place(query, &at) ? weight_in(query->run->learner->net, at) : NAN;
}

static double largest_weight(const FactQuery *query)
{
    const Net *net = query->run->learner->net;
    double largest = 0;
    for (const Layer *layer = net->layers; layer < net->layers + net->depth; layer++)
        for (int unit = 0; unit < layer->units; unit++)
            for (int source = 1; source <= layer->inputs; source++)
                largest = fmax(largest, fabsf(*layer_weight(layer, unit, source)));
    return largest;
}

static double weight_count(const FactQuery *query)
{
    return (double)net_weight_count(query->run->learner->net);
}

enum { NEXT_SUM, NEXT_OUTPUT, NEXT_DELTA, NEXT_WEIGHT };

static double of_next_update(const FactQuery *query)
{
    WeightIndex at;
    if (!find_place(query, &at))
        return NAN;
    g_autoptr(Trace) trace = trace_next(query->run);
    const LayerPass *pass = &trace->pass->layers[at.layer];
    const double values[] = {pass->sums[at.unit], pass->outputs[at.unit], pass->deltas[at.unit],
                             weight_in(trace->after, at)};
    return values[query->which];
}

static double output_total(const FactQuery *query)
{
    g_autoptr(Trace) trace = trace_next(query->run);
    const Net *net = query->run->learner->net;
    double total = 0;
    for (int unit = 0; unit < net->layers[net->depth - 1].units; unit++)
        total += trace->pass->layers[net->depth - 1].outputs[unit];
    return total;
}

static double output_size(const FactQuery *query)
{
    WeightIndex at;
    if (!find_place(query, &at))
        return NAN;
    g_autofree LayerOutputs *outputs = layer_outputs_new(query->run, at.layer);
    return outputs_root_mean_square(outputs);
}

static double gradient_size(const FactQuery *query)
{
    WeightIndex at;
    if (!find_place(query, &at))
        return NAN;
    const Rows training = run_rows(query->run, SET_TRAIN);
    Rule rule = run_rule(query->run);
    rule.sum_batch = FALSE;
    g_autoptr(Net) gradient = backprop_gradient(query->run->learner->net, &rule, &training, NULL,
                                                MIN(training.count, SAMPLE_ROWS));
    return layer_root_mean_square(&gradient->layers[at.layer]);
}

/* --- The first hidden layer */

enum { HIDDEN_UNITS, HIDDEN_SATURATED, HIDDEN_CODES };

static double of_hidden_layer(const FactQuery *query)
{
    const Net *net = query->run->learner->net;
    if (net->depth < 2 || net->layers[0].units > MOST_COMPARED_UNITS ||
        (query->which != HIDDEN_UNITS && net->layers[0].activation != ACTIVATION_SIGMOID))
        return NAN;
    g_autofree LayerOutputs *outputs = layer_outputs_new(query->run, 0);
    if (query->which == HIDDEN_UNITS)
        return outputs_distinct_units(outputs);
    return query->which == HIDDEN_CODES ? outputs_distinct_codes(outputs)
                                        : outputs_share_saturated(outputs);
}

/* The layer's outputs for one row of the file, rounded and read as a binary number. */
static double code(const FactQuery *query)
{
    const Problem *problem = query->run->problem;
    const Net *net = query->run->learner->net;
    const Examples *training = &problem->sets[SET_TRAIN];
    size_t row = 0;
    while (row < training->count && training->source_rows[row] + 1.0 != query->arguments[0])
        row++;
    if (row == training->count || net->depth < 2 || net->layers[0].units > CODE_BITS)
        return NAN;
    float z[CODE_BITS];
    net_activate(net, 0, training->x + row * problem->inputs, 1, z);
    double number = 0;
    for (int unit = 0; unit < net->layers[0].units; unit++)
        number = 2 * number + (z[unit] > 0.5F);
    return number;
}

static const Fact facts[] = {
    {"epoch", 0, AS_COUNT, progress, offsetof(Run, epoch)},
    {"update", 0, AS_COUNT, progress, offsetof(Run, update)},
    {"train-rows", 0, AS_COUNT, rows, SET_TRAIN},
    {"validation-rows", 0, AS_COUNT, rows, SET_VALIDATION},
    {"train-loss", 0, AS_ERROR, loss_now, SET_TRAIN},
    {"validation-loss", 0, AS_ERROR, loss_now, SET_VALIDATION},
    {"train-accuracy", 0, AS_SHARE, accuracy_now, SET_TRAIN},
    {"validation-accuracy", 0, AS_SHARE, accuracy_now, SET_VALIDATION},
    {"first-loss", 0, AS_ERROR, first_loss, 0},
    {"best-epoch", 0, AS_COUNT, best_epoch, 0},
    {"best-loss", 0, AS_ERROR, best_loss, 0},
    {"best-accuracy", 0, AS_SHARE, best_accuracy, 0},
    {"epochs-to", 1, AS_COUNT, epochs_to, 0},
    {"rises", 0, AS_SHARE, rises, 0},
    {"diverged", 0, AS_COUNT, diverged, 0},
    {"weight-count", 0, AS_COUNT, weight_count, 0},
    {"largest-weight", 0, AS_ERROR, largest_weight, 0},
    {"weight", 3, AS_WORKED, weight, 0},
    {"next-weight", 3, AS_WORKED, of_next_update, NEXT_WEIGHT},
    {"sum", 2, AS_WORKED, of_next_update, NEXT_SUM},
    {"unit", 2, AS_WORKED, of_next_update, NEXT_OUTPUT},
    {"delta", 2, AS_WORKED, of_next_update, NEXT_DELTA},
    {"output-total", 0, AS_WORKED, output_total, 0},
    {"output-size", 1, AS_ERROR, output_size, 0},
    {"gradient", 1, AS_ERROR, gradient_size, 0},
    {"saturated", 0, AS_SHARE, of_hidden_layer, HIDDEN_SATURATED},
    {"distinct-units", 0, AS_COUNT, of_hidden_layer, HIDDEN_UNITS},
    {"distinct-codes", 0, AS_COUNT, of_hidden_layer, HIDDEN_CODES},
    {"code", 1, AS_BITS, code, 0},
    {"folds", 0, AS_COUNT, fold_count, 0},
    {"fold-earliest", 0, AS_COUNT, of_folds, offsetof(Moment, fold_earliest)},
    {"fold-latest", 0, AS_COUNT, of_folds, offsetof(Moment, fold_latest)},
    {"fold-epoch", 0, AS_COUNT, of_folds, offsetof(Moment, fold_mean)},
    {"fold-lowest", 0, AS_ERROR, of_folds, offsetof(Moment, fold_lowest)},
    {"fold-highest", 0, AS_ERROR, of_folds, offsetof(Moment, fold_highest)},
    {"fold-loss", 0, AS_ERROR, of_folds, offsetof(Moment, fold_loss)},
};

const Fact *fact_find(const char *name, int arguments)
{
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        if (g_str_equal(facts[i].name, name) && facts[i].arguments == arguments)
            return &facts[i];
    return NULL;
}

static NumberText bits_text(unsigned number, int bits)
{
    NumberText out = {""};
    for (int i = 0; i < bits; i++)
        out.text[i] = number >> (bits - 1 - i) & 1 ? '1' : '0';
    return out;
}

static NumberText text_of(FactFormat form, double number, const Run *run)
{
    switch (form) {
    case AS_COUNT:
        return number_grouped(llround(number));
    case AS_ERROR:
        return number_short(number, 3);
    case AS_SHARE:
        return measure_text(MEASURE_ACCURACY, number);
    case AS_WORKED:
        return number_worked(number);
    default:
        return bits_text((unsigned)number, run->learner->net->layers[0].units);
    }
}

FactValue fact_value(const Fact *fact, const Moment *moment, const double *arguments)
{
    const Run *run = moment->run;
    double padded[FACT_MOST_ARGUMENTS] = {1, 1, 1};
    memcpy(padded, arguments, fact->arguments * sizeof *padded);
    FactValue value = {fact->measure(&(FactQuery){run, moment, padded, fact->which}), ""};
    if (!isfinite(value.number))
        return (FactValue){NAN, ""};
    g_strlcpy(value.text, text_of(fact->form, value.number, run).text, sizeof value.text);
    return value;
}

GStrv fact_names(void)
{
    GStrv names = g_new0(char *, G_N_ELEMENTS(facts) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        names[i] = g_strconcat(facts[i].name, facts[i].arguments ? "(" : "", NULL);
    return names;
}
