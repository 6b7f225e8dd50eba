/* This file sends a grid of points or a sample of the examples through a network, and turns each
 * unit's outputs into its picture. */
#include "plot/network/responses.h"

#include "base/counted.h"
#include "net/evaluate.h"
#include "plot/figures/input_window.h"
#include "plot/figures/layers.h"
#include "plot/network/focus.h"

#define MAP_SIDE 64
#define LARGE_MAPS 5    /* at most so many fit in a column */
#define LOWEST_BAR 0.03 /* in cells, a lower one would be drawn much too high */
#define CURVE_POINTS 48
#define MOST_EXAMPLES 600
#define MOST_OUTPUTS 4000000 /* of one layer, held at once */
#define TARGET_BANDS 6       /* groups of examples, from the lowest target to the highest */

typedef struct {
    int size;
    double *strengths;
    Chart **pictures;
} ColumnResponses;

struct Responses {
    ColumnResponses columns[NET_MAX_LAYERS + 1];
};

/* The rows of inputs that are sent through the network, and where each counts in a picture. */
typedef struct {
    ResponseKind kind;
    int columns;
    size_t count;
    float *x;
    int *places;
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
    Probe probe = {line ? RESPONSE_CURVE : RESPONSE_MAP, side, .count = line ? side : side * side};
    probe.x = g_malloc_n(probe.count, problem->inputs * sizeof(float));
    probe.places = g_new(int, probe.count);
    g_autoptr(InputWindow) window = input_window_new(problem, 0, !line);
    for (int i = 0; i < (int)probe.count; i++) {
        const int column = i % side, row = i / side;
        input_window_point(window, (column + 0.5) / side, (row + 0.5) / side,
                           probe.x + (size_t)i * problem->inputs);
        probe.places[i] = column;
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
    Probe probe = {classes ? RESPONSE_BARS : RESPONSE_CURVE, classes ? classes : TARGET_BANDS,
                   .count = subset->examples.count};
    probe.x = g_memdup2(subset->examples.x, probe.count * problem->inputs * sizeof(float));
    probe.places = g_new(int, probe.count);
    for (size_t i = 0; i < probe.count; i++)
        probe.places[i] = classes ? net_class_of(subset_r(subset, i), problem->outputs)
                                  : target_band(subset, i, TARGET_BANDS);
    return probe;
}

/* A map is blue below the middle of the unit's range, and orange above it. Colouring maps takes
 * most of the time of a frame, so those of a tall column get half the resolution. */
static Chart *map_of(const Probe *probe, const float *outputs, size_t units, ActivationRange range)
{
    const int pooled = units > LARGE_MAPS ? 2 : 1, side = probe->columns / pooled;
    const double middle = isfinite(range.high) ? (range.low + range.high) / 2 : 0;
    Chart *chart = chart_new(NULL, NULL, NULL);
    Grid *grid = chart_add_grid(chart, GRID_DIVERGING, side, side);
    grid->smooth = TRUE;
    grid->high = isfinite(range.high) ? range.high - middle : 0;
    grid->low = -grid->high;
    const size_t right = (pooled - 1) * units, up = right * probe->columns;
    for (int i = 0; i < side * side; i++) {
        const float *at = outputs + units * pooled * (i / side * probe->columns + i % side);
        grid->values[i] = (at[0] + at[right] + at[up] + at[up + right]) / 4 - (float)middle;
    }
    return chart;
}

/* `outputs` holds the unit's output for each row of the probe, `units` apart. A range without an
 * end is taken from the rows and not from their means, so that a useless unit looks level. */
static Chart *picture_of_outputs(const Probe *probe, const float *outputs, size_t units,
                                 Activation activation)
{
    const ActivationRange range = activation_range(activation);
    if (probe->kind == RESPONSE_MAP)
        return map_of(probe, outputs, units, range);
    g_autofree double *means = g_new0(double, probe->columns);
    g_autofree int *counts = g_new0(int, probe->columns);
    ActivationRange seen = {0, G_MINDOUBLE};
    for (size_t i = 0; i < probe->count; i++) {
        const int place = probe->places[i];
        const double output = outputs[i * units];
        means[place] += (output - means[place]) / ++counts[place];
        seen = (ActivationRange){fmin(seen.low, output), fmax(seen.high, output)};
    }
    const ActivationRange scale = isfinite(range.high) ? range : seen;
    for (int i = 0; i < probe->columns; i++)
        means[i] = (means[i] - scale.low) / (scale.high - scale.low);

    Chart *chart = chart_new(NULL, NULL, NULL);
    chart->x = (Axis){.low = -0.5, .high = probe->columns - 0.5};
    chart->y = (Axis){.low = -0.05, .high = 1.15};
    Series *series = NULL;
    for (int i = 0; i < probe->columns; i++) {
        if (probe->kind == RESPONSE_BARS)
            series = chart_add_series(chart, SERIES_BARS, class_pen(i, probe->columns), NULL);
        else if (!series)
            series = chart_add_series(chart, SERIES_LINE, PEN_TEXT, NULL);
        series->bar_width = 0.8;
        if (counts[i] > 0 && (probe->kind == RESPONSE_CURVE || means[i] >= LOWEST_BAR))
            series_add(series, i, means[i]);
    }
    return chart;
}

/* A unit of the first layer has a weight for each pixel. An input is one pixel. */
static Chart *picture_of_weights(const Problem *problem, const Net *net, int column, int unit)
{
    g_autofree float *pixels = g_new(float, problem->inputs);
    for (int i = 0; i < problem->inputs; i++)
        pixels[i] = column == 0 ? (float)(i == unit) : *layer_weight(&net->layers[0], unit, i + 1);
    return picture_chart(NULL, problem, GRID_DIVERGING, pixels, 1);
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
    const ColumnResponses made = {size, outgoing_strengths(net, column), g_new0(Chart *, size)};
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
    g_free(probe.places);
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
            chart_free(column->pictures[unit]);
        g_free(column->pictures);
        g_free(column->strengths);
    }
}

void responses_unref(Responses *responses)
{
    if (responses)
        counted_unref(responses, responses_clear);
}

const Chart *responses_picture(const Responses *responses, int column, int unit)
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
