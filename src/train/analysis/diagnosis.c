#include "train/analysis/diagnosis.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TREND_POINTS = 24, LEVEL_POINTS = 8, SAMPLE_ROWS = 64, SAMPLE_WORK = 4000000 };

static Diagnosis diagnosis_of(RunState state, const char *title, const char *keys,
                              const char *format, ...) G_GNUC_PRINTF(4, 5);

static Diagnosis diagnosis_of(RunState state, const char *title, const char *keys,
                              const char *format, ...)
{
    Diagnosis diagnosis = {.state = state, .title = title, .keys = keys};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(diagnosis.cause, sizeof diagnosis.cause, format, arguments);
    va_end(arguments);
    return diagnosis;
}

static double training_loss(const HistoryPoint *point)
{
    return point->values[SET_TRAIN][QUANTITY_LOSS];
}

/* A trend is judged on the newest few points, and never on any from before the last change. */
static size_t trend_start(const Run *run)
{
    const History *history = run->history;
    const double changed =
        run->applied > 0 ? g_array_index(run->changes, Change, run->applied - 1).epoch : 0;
    size_t start = history->count - MIN(history->count, TREND_POINTS);
    while (start + 1 < history->count && (double)history->points[start].epoch < changed)
        start++;
    return start;
}

double lowest_recent_loss(const Run *run, SetKind set)
{
    double lowest = run->scores[set].loss;
    for (size_t i = trend_start(run) + 1; i < run->history->count; i++)
        lowest = fmin(lowest, run->history->points[i].values[set][QUANTITY_LOSS]);
    return lowest;
}

/* Whether validation loss has, at some time since its best, stayed above the level for a while. */
static gboolean stayed_above(const Run *run, double level)
{
    int streak = 0;
    for (const HistoryPoint *point = history_last(run->history);
         point->epoch > run->best_epoch && streak < LEVEL_POINTS; point--)
        streak = point->values[SET_VALIDATION][QUANTITY_LOSS] > level ? streak + 1 : 0;
    return streak == LEVEL_POINTS;
}

static int by_size(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* The lowest point of a noisy curve is a lucky dip, and everything after it would look like a rise.
 * So rises are measured from the median of the points around it. */
static double validation_floor(const Run *run)
{
    const History *history = run->history;
    const HistoryPoint *best = history_at(history, run->best_epoch);
    const ptrdiff_t reach =
        MIN(MIN((best - history->points) / 4, history_last(history) - best), TREND_POINTS / 2);
    float losses[TREND_POINTS + 1];
    for (ptrdiff_t i = -reach; i <= reach; i++)
        losses[reach + i] = best[i].values[SET_VALIDATION][QUANTITY_LOSS];
    qsort(losses, 2 * reach + 1, sizeof *losses, by_size);
    return losses[reach];
}

gboolean diagnosis_overfits(const Run *run)
{
    const History *history = run->history;
    if (!run->best)
        return FALSE;
    /* It takes a clear rise to say yes and a full fall to say no again, so noise flips nothing. */
    const double first = history->points[0].values[SET_VALIDATION][QUANTITY_LOSS];
    const double floor = validation_floor(run), rise = 0.08 * floor + 0.01 * fmin(first, 1);
    if (!stayed_above(run, floor + rise))
        return FALSE;
    const HistoryPoint *best = history_at(history, run->best_epoch), *last = history_last(history);
    const ptrdiff_t count = MIN(last - best, TREND_POINTS);
    double validation = 0, training = 0;
    for (const HistoryPoint *point = last; point > last - count; point--) {
        validation += point->values[SET_VALIDATION][QUANTITY_LOSS] / (double)count;
        training += training_loss(point) / (double)count;
    }
    return validation > floor + rise / 4 && training < 0.97 * training_loss(best);
}

/* Whether the training loss rises often, and by a large share of its size. */
static gboolean oscillates(const Run *run)
{
    const History *history = run->history;
    const size_t start = trend_start(run), steps = history->count - 1 - start;
    size_t rises = 0;
    double risen = 0, total = 0;
    for (size_t i = start + 1; i < history->count; i++) {
        const double loss = training_loss(&history->points[i]);
        const double rise = loss - training_loss(&history->points[i - 1]);
        rises += rise > 0;
        risen += fmax(rise, 0);
        total += loss;
    }
    const double floor = 0.02 * training_loss(&history->points[0]) * (double)steps;
    /* Small batches always cause some jitter, but whole batches should cause none. */
    const double tolerated = run_updates_per_epoch(run) > 1 ? 0.12 : 0.005;
    return steps >= 6 && 4 * rises >= steps && risen > tolerated * fmax(total, floor);
}

/* Counts the units of a layer that have almost no slope on nine in ten of a sample of the training
 * rows. A ReLU is meant to be off for many rows, so it counts only if it is off for all. */
static int count_stuck(const Run *run, int layer)
{
    const Net *net = run->learner->net;
    const Rows rows = run_rows(run, SET_TRAIN);
    const size_t inputs = run->problem->inputs, units = net->layers[layer].units;
    const size_t sample = MIN(rows.count, CLAMP(SAMPLE_WORK / net->block_size, 16, SAMPLE_ROWS));
    g_autofree float *x = g_new(float, sample *inputs);
    g_autofree float *z = g_new(float, sample *units);
    for (size_t i = 0; i < sample; i++)
        memcpy(x + i * inputs, rows.x + i * rows.count / sample * inputs, inputs * sizeof *x);
    net_activate(net, layer, x, sample, z);

    const Activation activation = net->layers[layer].activation;
    int stuck = 0;
    for (size_t unit = 0; unit < units; unit++) {
        size_t flat = 0;
        for (size_t i = 0; i < sample; i++)
            flat += activation_is_flat(activation, z[i * units + unit]);
        stuck += activation_table[activation].can_die ? flat == sample : 10 * flat >= 9 * sample;
    }
    return stuck;
}

static gboolean find_stuck_layer(const Run *run, Diagnosis *diagnosis)
{
    const Net *net = run->learner->net;
    for (int layer = 0; layer < MIN(net->depth - 1, 8); layer++) {
        const int units = net->layers[layer].units, stuck = count_stuck(run, layer);
        if (activation_table[net->layers[layer].activation].can_die && 2 * stuck >= units) {
            *diagnosis = diagnosis_of(STATE_DEAD, "Dead units", "", "%d of %d ReLUs are always 0",
                                      stuck, units);
            return TRUE;
        }
        if (4 * stuck >= 3 * units) {
            *diagnosis = diagnosis_of(STATE_SATURATED, "Saturated", "",
                                      "%d of %d units have no slope", stuck, units);
            return TRUE;
        }
    }
    return FALSE;
}

gboolean has_hidden_units(const Net *net, Activation activation)
{
    for (int layer = 0; layer < net->depth - 1; layer++)
        if (net->layers[layer].activation == activation)
            return TRUE;
    return FALSE;
}

/* A ReLU output that is 0 for every row has no slope, so no weight can change again. */
static gboolean output_is_dead(const Run *run)
{
    const Net *net = run->learner->net;
    return activation_table[net->layers[net->depth - 1].activation].can_die &&
           count_stuck(run, net->depth - 1) > 0;
}

/* The mean over the quarter of the run that ends at this epoch. Single points are too noisy. */
static double training_loss_until(const History *history, gint64 epoch)
{
    const HistoryPoint *first = history_at(history, epoch - epoch / 4);
    const HistoryPoint *last = history_at(history, epoch);
    double sum = 0;
    for (const HistoryPoint *point = first; point <= last; point++)
        sum += training_loss(point);
    return sum / (double)(last - first + 1);
}

/* For a run that is neither unstable nor overfitting. */
static Diagnosis diagnose_progress(const Run *run)
{
    const History *history = run->history;
    const HistoryPoint *last = history_last(history);
    const double loss = training_loss(last), first = training_loss(&history->points[0]);
    const gboolean fresh = history->count - trend_start(run) < 10;
    const gboolean level = !fresh && training_loss_until(history, last->epoch) >
                                         0.99 * training_loss_until(history, last->epoch * 3 / 4);
    if (loss <= 0.002 * first || (level && loss < 0.15 * first))
        return diagnosis_of(STATE_CONVERGED, "Converged", "Press n to start over.",
                            "training error is down to %s", number_short(loss, 2).text);
    Diagnosis stuck;
    if (loss > 0.3 * first && find_stuck_layer(run, &stuck))
        return stuck;
    if (level)
        return diagnosis_of(STATE_PLATEAU, "Plateau", "", "training error has stopped falling");
    if (last->epoch == 0)
        return diagnosis_of(STATE_STARTING, "Starting", "Space runs or pauses; s is one step.",
                            "no epoch is finished yet");
    return diagnosis_of(STATE_LEARNING, "Learning", "Press ? for the keys.", "%s",
                        loss < first ? "training error is falling" : "the weights are changing");
}

Diagnosis diagnose(const Run *run)
{
    const History *history = run->history;
    if (isnan(training_loss(&history->points[0])) && run->unscored)
        return diagnosis_of(STATE_STARTING, "Starting", "Please wait.",
                            "the first error is being measured");
    if (run->diverged && run->update == 0)
        return diagnosis_of(STATE_DIVERGED, "Diverged", "Tab to scale and change it.",
                            "the error overflows before any update");
    if (run->diverged)
        return diagnosis_of(STATE_DIVERGED, "Diverged", "Lower the rate (r), then Space.",
                            "steps too large led to infinity");
    if (!net_is_finite(run->learner->net)) /* the next evaluation will restore good weights */
        return diagnosis_of(STATE_DIVERGED, "Diverged", "Press e, then lower the rate (r).",
                            "some weights are not finite");
    if (has_hidden_units(run->learner->net, ACTIVATION_STEP))
        return diagnosis_of(STATE_NO_GRADIENT, "No gradient", "Tab to activation to change it.",
                            "step units pass nothing back");
    if (output_is_dead(run))
        return diagnosis_of(STATE_DEAD, "Dead output", "Tab to output and change it.",
                            "a ReLU stuck at 0 has no slope");
    const double first = training_loss(&history->points[0]);
    const double loss = run->scores[SET_TRAIN].loss;
    if (loss > MAX(100 * first, 100))
        return diagnosis_of(STATE_OSCILLATING, "Exploding", "Press r to lower the rate.",
                            "each step overshoots further");
    if (oscillates(run))
        return diagnosis_of(STATE_OSCILLATING, "Oscillating", "Press r to lower the rate.",
                            "training error jumps up and down");
    if (diagnosis_overfits(run))
        return diagnosis_of(STATE_OVERFITTING, "Overfitting", "Press b for the best.",
                            "validation error is up since epoch %s",
                            number_grouped(run->best_epoch).text);
    return diagnose_progress(run);
}
