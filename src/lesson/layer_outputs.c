#include "lesson/layer_outputs.h"

#include <math.h>

#define FLAT 0.01 /* how near to its limit a saturated unit is */

LayerOutputs *layer_outputs_new(const Run *run, int layer)
{
    const Net *net = run->learner->net;
    const Rows training = run_rows(run, SET_TRAIN);
    const size_t rows = MIN(training.count, SAMPLE_ROWS), units = net->layers[layer].units;
    LayerOutputs *outputs = g_malloc(sizeof *outputs + rows * units * sizeof(float));
    outputs->rows = rows;
    outputs->units = units;
    net_activate(net, layer, training.x, rows, outputs->values);
    return outputs;
}

double outputs_root_mean_square(const LayerOutputs *outputs)
{
    const size_t count = outputs->rows * outputs->units;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (double)outputs->values[i] * outputs->values[i];
    return sqrt(squares / (double)count);
}

double outputs_share_saturated(const LayerOutputs *outputs)
{
    const size_t count = outputs->rows * outputs->units;
    size_t flat = 0;
    for (size_t i = 0; i < count; i++)
        flat += fabsf(outputs->values[i] - 0.5F) > 0.5 - FLAT;
    return (double)flat / (double)count;
}

static float output_at(const LayerOutputs *outputs, size_t row, size_t unit)
{
    return outputs->values[row * outputs->units + unit];
}

static gboolean same_unit(const LayerOutputs *outputs, size_t a, size_t b)
{
    for (size_t row = 0; row < outputs->rows; row++)
        if (fabsf(output_at(outputs, row, a) - output_at(outputs, row, b)) > 1e-5F)
            return FALSE;
    return TRUE;
}

static gboolean same_code(const LayerOutputs *outputs, size_t a, size_t b)
{
    for (size_t unit = 0; unit < outputs->units; unit++)
        if ((output_at(outputs, a, unit) > 0.5F) != (output_at(outputs, b, unit) > 0.5F))
            return FALSE;
    return TRUE;
}

static double count_distinct(const LayerOutputs *outputs, size_t count,
                             gboolean (*same)(const LayerOutputs *, size_t, size_t))
{
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        size_t first = 0;
        while (first < i && !same(outputs, first, i))
            first++;
        distinct += first == i;
    }
    return (double)distinct;
}

double outputs_distinct_units(const LayerOutputs *outputs)
{
    return count_distinct(outputs, outputs->units, same_unit);
}

double outputs_distinct_codes(const LayerOutputs *outputs)
{
    return count_distinct(outputs, outputs->rows, same_code);
}
