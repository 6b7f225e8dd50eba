/* This file sends a grid of points or a sample of the examples through a network, and turns each
 * unit's outputs into its picture. */
#include "plot/network/responses.h"

#include "base/counted.h"
#include "net/evaluate.h"
#include "plot/figures/input_window.h"
#include "plot/figures/layers.h"
#include "plot/network/focus.h"

#include <string.h>

#define MAP_SIDE 64
#define CURVE_POINTS 48
#define MOST_EXAMPLES 600
#define MOST_OUTPUTS 4000000 /* of one layer, held at once */
#define TARGET_BANDS 6       /* groups of examples, from the lowest target to the highest */

typedef struct {
    int size;
    double *strengths;
    Response **pictures;
} ColumnResponses;

struct Responses {
    ColumnResponses columns[NET_MAX_LAYERS + 1];
};

/* The rows of inputs that are sent through the network, and where each counts in a picture. */
typedef struct {
    ResponseKind kind;
    int columns, rows;
    size_t count;
    float *x;
    int *cells;
} Probe;

ResponseKind responses_kind(const Problem *problem, int column)
{
    if (problem->image_width > 0 && column <= 1)
        return RESPONSE_IMAGE;
    if (input_window_choices(problem) == 2)
        return RESPONSE_MAP;
    return input_window_choices(problem) > 2 && problem->class_count ? RESPONSE_BARS
                                                                     : RESPONSE_CURVE;
}

static Probe probe_of_plane(const Problem *problem, size_t affordable)
{
    const gboolean line = input_window_choices(problem) == 1;
    const int side = line ? CURVE_POINTS : CLAMP((int)sqrt((double)affordable), 4, MAP_SIDE);
    Probe probe = {line ? RESPONSE_CURVE : RESPONSE_MAP, side, .rows = line ? 1 : side};
    probe.count = (size_t)probe.columns * probe.rows;
    probe.x = g_malloc_n(probe.count, problem->inputs * sizeof(float));
    probe.cells = g_new(int, probe.count);
    g_autoptr(InputWindow) window = input_window_new(problem, 0, !line);
    for (int i = 0; i < (int)probe.count; i++) {
        const int column = i % side, row = i / side;
        input_window_point(window, (column + 0.5) / side, 1 - (row + 0.5) / side,
                           probe.x + (size_t)i * problem->inputs);
        probe.cells[i] = i;
    }
    return probe;
}

static int target_band(const Subset *subset, size_t row, int bands)
{
    size_t lower = 0;
    for (size_t other = 0; other < subset->examples.count; other++)
        lower += *subset_r(subset, other) < *subset_r(subset, row);
    return (int)(lower * bands / subset->examples.count);
}

static Probe probe_of_examples(const Problem *problem, size_t affordable)
{
    g_autoptr(Subset) subset =
        subset_in_proportion(problem, SET_TRAIN, MIN(affordable, MOST_EXAMPLES));
    const int classes = problem->class_count;
    Probe probe = {classes ? RESPONSE_BARS : RESPONSE_CURVE, classes ? classes : TARGET_BANDS, 1,
                   .count = subset->examples.count};
    probe.x = g_memdup2(subset->examples.x, probe.count * problem->inputs * sizeof(float));
    probe.cells = g_new(int, probe.count);
    for (size_t i = 0; i < probe.count; i++)
        probe.cells[i] = classes ? net_class_of(subset_r(subset, i), problem->outputs)
                                 : target_band(subset, i, TARGET_BANDS);
    return probe;
}

static Response *response_new(ResponseKind kind, int columns, int rows)
{
    Response *response = g_malloc0(sizeof(Response) + sizeof(float) * columns * rows);
    *response = (Response){kind, columns, rows, 0};
    return response;
}

/* Stretches `low` to `high` over −1 to 1. Without such bounds, the largest value sets the scale. */
static void rescale(Response *response, double low, double high)
{
    const int count = response->columns * response->rows;
    if (!isfinite(high)) {
        high = G_MINDOUBLE;
        gboolean negative = FALSE;
        for (int i = 0; i < count; i++) {
            high = fmax(high, fabsf(response->values[i]));
            negative |= response->values[i] < 0;
        }
        low = response->kind == RESPONSE_BARS && !negative ? 0 : -high;
    }
    response->base = low == 0 ? -1 : 0;
    for (int i = 0; i < count; i++) {
        const double value = 2 * (response->values[i] - low) / (high - low) - 1;
        response->values[i] = isfinite(value) ? (float)CLAMP(value, -1, 1) : 0;
    }
}

/* `outputs` holds the unit's output for each row of the probe, `stride` apart. */
static Response *picture_of_outputs(const Probe *probe, const float *outputs, size_t stride,
                                    Activation activation)
{
    Response *response = response_new(probe->kind, probe->columns, probe->rows);
    g_autofree int *counts = g_new0(int, (size_t)probe->columns * probe->rows);
    for (size_t i = 0; i < probe->count; i++) {
        float *mean = &response->values[probe->cells[i]];
        *mean += (outputs[i * stride] - *mean) / (float)++counts[probe->cells[i]];
    }
    /* Equal targets can leave a band empty. The curve then keeps its level. */
    for (int i = 1; i < probe->columns && probe->kind == RESPONSE_CURVE; i++)
        response->values[i] = response->values[counts[i] ? i : i - 1];
    rescale(response, activation_range(activation).low, activation_range(activation).high);
    return response;
}

/* A unit of the first layer has a weight for each pixel. An input is one pixel. */
static Response *picture_of_weights(const Problem *problem, const Net *net, int column, int unit)
{
    Response *response = response_new(RESPONSE_IMAGE, problem->image_width, problem->image_height);
    for (int i = 0; i < response->columns * response->rows; i++)
        response->values[i] =
            column == 0 ? (float)(i == unit) : *layer_weight(&net->layers[0], unit, i + 1);
    rescale(response, -INFINITY, INFINITY);
    return response;
}

static double *outgoing_strengths(const Net *net, int column)
{
    double *strengths = g_new0(double, column_size(net, column));
    const Layer *layer = &net->layers[column];
    for (int unit = 0; column < net->depth && unit < layer->units; unit++)
        for (int source = 1; source <= layer->inputs; source++)
            strengths[source - 1] += fabsf(*layer_weight(layer, unit, source));
    return strengths;
}

static ColumnResponses column_responses(const Problem *problem, const Net *net, const Probe *probe,
                                        int column, int chosen)
{
    const int size = column_size(net, column);
    const ColumnResponses made = {size, outgoing_strengths(net, column), g_new0(Response *, size)};
    int units[MOST_UNITS_SHOWN + 1];
    const int count =
        pick_largest(made.strengths, size, MOST_UNITS_SHOWN + 1, MIN(chosen, size - 1), units);
    const gboolean of_weights = responses_kind(problem, column) == RESPONSE_IMAGE;
    g_autofree float *outputs = NULL;
    if (column > 0 && !of_weights) {
        outputs = g_malloc0_n(probe->count, size * sizeof(float));
        net_activate(net, column - 1, probe->x, probe->count, outputs);
    }
    for (const int *unit = units; unit < units + count; unit++)
        made.pictures[*unit] =
            of_weights ? picture_of_weights(problem, net, column, *unit)
            : outputs  ? picture_of_outputs(probe, outputs + *unit, size,
                                            net->layers[column - 1].activation)
                       : picture_of_outputs(probe, probe->x + *unit, size, ACTIVATION_LINEAR);
    return made;
}

Responses *responses_new(const Problem *problem, const Net *net, const int *chosen, double budget)
{
    size_t affordable = rows_within(net, budget / net->depth);
    for (int column = 0; column <= net->depth; column++)
        affordable = MIN(affordable, MOST_OUTPUTS / (size_t)column_size(net, column));
    const Probe probe = input_window_choices(problem) <= 2 ? probe_of_plane(problem, affordable)
                                                           : probe_of_examples(problem, affordable);
    Responses *responses = counted_new(sizeof(Responses));
    for (int column = 0; column <= net->depth; column++)
        responses->columns[column] = column_responses(problem, net, &probe, column, chosen[column]);
    g_free(probe.x);
    g_free(probe.cells);
    return responses;
}

Responses *responses_ref(const Responses *responses)
{
    return responses ? counted_ref(responses) : NULL;
}

static void responses_clear(void *data)
{
    for (int i = 0; i <= NET_MAX_LAYERS; i++) {
        const ColumnResponses *column = &((Responses *)data)->columns[i];
        for (int unit = 0; unit < column->size; unit++)
            g_free(column->pictures[unit]);
        g_free(column->pictures);
        g_free(column->strengths);
    }
}

void responses_unref(Responses *responses)
{
    if (responses)
        counted_unref(responses, responses_clear);
}

const Response *responses_picture(const Responses *responses, int column, int unit)
{
    const gboolean known = responses && unit < responses->columns[column].size;
    return known ? responses->columns[column].pictures[unit] : NULL;
}

double responses_strength(const Responses *responses, int column, int unit)
{
    const gboolean known = responses && unit < responses->columns[column].size;
    return known ? responses->columns[column].strengths[unit] : 0;
}

const char *responses_meaning(const Problem *problem)
{
    if (problem->image_width > 0)
        return "each unit's weights, as an image";
    if (input_window_choices(problem) <= 2)
        return input_window_choices(problem) == 2 ? "each unit's output over the plane"
                                                  : "each unit's output along the input";
    return problem->class_count ? "each unit's mean output by class"
                                : "each unit's output as the target rises";
}
