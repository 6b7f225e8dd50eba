#include "lesson/hidden_layer.h"

#include <math.h>

#define SAMPLE_ROWS 256 /* that hidden units are judged on */
#define SAMPLE_UNITS 256
#define CODE_BITS 16
#define FLAT 0.01 /* how near to its limit a saturated unit is */

typedef struct {
    size_t rows, units;
    float *z;
} HiddenOutputs;

static double share_saturated(const HiddenOutputs *hidden)
{
    size_t flat = 0;
    for (size_t i = 0; i < hidden->rows * hidden->units; i++)
        flat += fabsf(hidden->z[i] - 0.5F) > 0.5 - FLAT;
    return (double)flat / (double)(hidden->rows * hidden->units);
}

static gboolean same_unit(const HiddenOutputs *hidden, size_t a, size_t b)
{
    for (const float *z = hidden->z; z < hidden->z + hidden->rows * hidden->units;
         z += hidden->units)
        if (fabsf(z[a] - z[b]) > 1e-5F)
            return FALSE;
    return TRUE;
}

static gboolean same_code(const HiddenOutputs *hidden, size_t a, size_t b)
{
    for (size_t unit = 0; unit < hidden->units; unit++)
        if ((hidden->z[a * hidden->units + unit] > 0.5F) !=
            (hidden->z[b * hidden->units + unit] > 0.5F))
            return FALSE;
    return TRUE;
}

static double count_distinct(const HiddenOutputs *hidden, size_t count,
                             gboolean (*same)(const HiddenOutputs *, size_t, size_t))
{
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        size_t first = 0;
        while (first < i && !same(hidden, first, i))
            first++;
        distinct += first == i;
    }
    return (double)distinct;
}

static double count_units(const HiddenOutputs *hidden)
{
    return count_distinct(hidden, hidden->units, same_unit);
}

static double count_codes(const HiddenOutputs *hidden)
{
    return count_distinct(hidden, hidden->rows, same_code);
}

static double judge(const Run *run, double (*measure)(const HiddenOutputs *hidden))
{
    const Net *net = run->learner->net;
    const Rows training = run_rows(run, SET_TRAIN);
    const size_t rows = MIN(training.count, SAMPLE_ROWS), units = net->layers[0].units;
    if (net->depth < 2 || units > SAMPLE_UNITS)
        return NAN;
    g_autofree float *z = g_malloc_n(rows * units, sizeof *z);
    net_activate(net, 0, training.x, rows, z);
    return measure(&(HiddenOutputs){rows, units, z});
}

static gboolean is_sigmoid(const Run *run)
{
    return run->learner->net->layers[0].activation == ACTIVATION_SIGMOID;
}

double hidden_share_saturated(const Run *run)
{
    return is_sigmoid(run) ? judge(run, share_saturated) : NAN;
}

double hidden_distinct_units(const Run *run)
{
    return judge(run, count_units);
}

double hidden_distinct_codes(const Run *run)
{
    return is_sigmoid(run) ? judge(run, count_codes) : NAN;
}

double hidden_code(const Run *run, double file_row)
{
    const Net *net = run->learner->net;
    const Examples *training = &run->problem->sets[SET_TRAIN];
    size_t row = 0;
    while (row < training->count && training->source_rows[row] + 1.0 != file_row)
        row++;
    if (row == training->count || net->depth < 2 || net->layers[0].units > CODE_BITS)
        return NAN;
    float z[CODE_BITS];
    net_activate(net, 0, training->x + row * run->problem->inputs, 1, z);
    double number = 0;
    for (int unit = 0; unit < net->layers[0].units; unit++)
        number = 2 * number + (z[unit] > 0.5F);
    return number;
}
