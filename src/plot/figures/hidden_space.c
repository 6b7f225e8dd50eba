/* Chooses two directions in the space of a hidden layer's outputs, and charts that plane.
 *
 * A layer of two units is shown as it is. For a wider layer, the directions that matter most are
 * those that the output layer reads, so they come first. One output reads only one direction, and
 * the second is then the one in which the examples are most spread out. With up to three classes,
 * this puts every example on the side of the line that the network really gives it. */
#include "plot/figures/hidden_space.h"

#include "plot/figures/layers.h"
#include "train/analysis/principal.h"
#include "train/worked/symbols.h"

#include <math.h>
#include <string.h>

#define MOST_POINTS 1000 /* examples drawn from each set */
#define MARGIN 0.12      /* around them, as a share of their range */
#define GRID_LINES 9     /* of the input grid, each way */
#define LINE_POINTS 40
#define MAP_SIDE 96

typedef struct {
    const Net *net;
    int layer, units;
    float *origin, *axes[2]; /* each has a value for every unit */
} HiddenPlane;

static void plane_clear(HiddenPlane *plane)
{
    g_free(plane->origin);
    g_free(plane->axes[0]);
    g_free(plane->axes[1]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HiddenPlane, plane_clear)

static ChartPoint projected(const HiddenPlane *plane, const float *z)
{
    const Difference offset = {z, plane->origin};
    return (ChartPoint){.x = difference_along(offset, plane->axes[0], plane->units),
                        .y = difference_along(offset, plane->axes[1], plane->units)};
}

/* The weights into each output that is shown, a row each. Only the differences between outputs
 * decide a class, so with several classes the mean row is taken away. */
static float *output_directions(const HiddenPlane *plane, int first, int count)
{
    const Layer *output = &plane->net->layers[plane->layer + 1];
    const size_t units = plane->units;
    float *rows = g_new(float, units *count);
    for (int i = 0; i < count; i++)
        for (size_t k = 0; k < units; k++)
            rows[i * units + k] = *layer_weight(output, first + i, (int)k + 1);
    g_autofree float *mean = column_means(rows, count, units);
    for (size_t i = 0; i < count * units && count > 1; i++)
        rows[i] -= mean[i % units];
    return rows;
}

/* Sets axes[index] to the main direction of `count` rows measured from `from`. The first guess is
 * the last row, which keeps the picture from flipping over while the network trains. */
static void find_axis(HiddenPlane *plane, int index, const float *rows, size_t count,
                      const float *from)
{
    const size_t units = plane->units;
    g_autofree Difference *differences = g_new(Difference, count);
    for (size_t i = 0; i < count; i++)
        differences[i] = (Difference){rows + i * units, from};
    float *axis = plane->axes[index];
    for (size_t k = 0; k < units; k++) /* The small extra term keeps the guess from being zero. */
        axis[k] =
            rows[(count - 1) * units + k] - from[k] + 1e-4F * sinf((float)(k + 1 + index * k));
    principal_direction(differences, count, units, index ? plane->axes[0] : NULL, axis,
                        (GiveUp){0});
}

/* `z` holds the layer's outputs for `count` training examples. */
static void choose_axes(HiddenPlane *plane, const Problem *problem, int target, const float *z,
                        size_t count)
{
    const int units = plane->units;
    g_autofree float *zeros = g_new0(float, units);
    for (int i = 0; i < 2; i++)
        plane->axes[i] = g_new0(float, units);
    if (units <= 2) {
        plane->origin = g_steal_pointer(&zeros);
        for (int i = 0; i < units; i++)
            plane->axes[i][i] = 1;
        return;
    }
    plane->origin = column_means(z, count, units);
    const int outputs = problem->class_count ? problem->outputs : 1;
    g_autofree float *read = output_directions(plane, problem->class_count ? 0 : target, outputs);
    find_axis(plane, 0, read, outputs, zeros);
    if (outputs > 2)
        find_axis(plane, 1, read, outputs, zeros);
    else
        find_axis(plane, 1, z, count, plane->origin);
}

/* Every other line goes into a series without a name, which a coarse drawing leaves out. */
static void add_input_grid(Chart *chart, const HiddenPlane *plane, const InputWindow *window)
{
    const size_t inputs = window->problem->inputs;
    g_autofree float *x = g_new(float, inputs *LINE_POINTS);
    g_autofree float *z = g_new(float, (size_t)plane->units *LINE_POINTS);
    Series *const both[] = {chart_add_series(chart, SERIES_LINE, PEN_TEXT, "input grid"),
                            chart_add_series(chart, SERIES_LINE, PEN_TEXT, NULL)};
    both[0]->dimmed = both[1]->dimmed = TRUE;
    for (int line = 0; line < (input_window_is_line(window) ? 1 : 2 * GRID_LINES); line++) {
        Series *series = both[line % GRID_LINES % 2];
        const double fixed = line % GRID_LINES / (GRID_LINES - 1.0);
        for (int i = 0; i < LINE_POINTS; i++) {
            const double along = i / (LINE_POINTS - 1.0);
            input_window_point(window, line < GRID_LINES ? along : fixed,
                               line < GRID_LINES ? fixed : along, x + i * inputs);
        }
        net_activate(plane->net, plane->layer, x, LINE_POINTS, z);
        for (int i = 0; i < LINE_POINTS; i++) {
            const ChartPoint at = projected(plane, z + (size_t)i * plane->units);
            series_add(series, at.x, at.y);
        }
        series_add(series, NAN, NAN);
    }
}

/* Units with a limited output keep that whole range, so that the examples are seen to move. */
static void set_range(Chart *chart, const HiddenPlane *plane, int index)
{
    const ActivationRange range = activation_range(plane->net->layers[plane->layer].activation);
    double low = range.low, high = range.high;
    if (plane->units > 2 || index >= plane->units || !isfinite(high)) {
        low = INFINITY;
        high = -INFINITY;
        for (guint s = 0; s < chart->series->len; s++) {
            const Series *series = chart->series->pdata[s];
            for (guint i = 0; i < series->points->len && series->kind == SERIES_POINTS; i++) {
                const ChartPoint *point = &g_array_index(series->points, ChartPoint, i);
                low = fmin(low, index ? point->y : point->x);
                high = fmax(high, index ? point->y : point->x);
            }
        }
    }
    if (!isfinite(high - low))
        low = high = 0;
    const double margin = high - low > 1e-6 ? MARGIN * (high - low) : 1;
    Axis *axis = index ? &chart->y : &chart->x;
    axis->low = low - margin;
    axis->high = high + margin;
}

/* The output layer alone, as a network whose two inputs are the plane's coordinates. */
static Net *output_layer_over(const HiddenPlane *plane)
{
    const Layer *output = &plane->net->layers[plane->layer + 1];
    Net *net = net_new(&(Shape){2, 1, {output->units}, {output->activation}});
    const float *const vectors[] = {plane->origin, plane->axes[0], plane->axes[1]};
    for (int unit = 0; unit < output->units; unit++) {
        for (int source = 0; source <= 2; source++) {
            double sum = source == 0 ? *layer_weight(output, unit, 0) : 0;
            for (int k = 0; k < plane->units; k++)
                sum += (double)*layer_weight(output, unit, k + 1) * vectors[source][k];
            *layer_weight(&net->layers[0], unit, source) = (float)sum;
        }
    }
    return net;
}

static void add_answers(Chart *chart, const HiddenPlane *plane, const Run *run, int target)
{
    const size_t places = (size_t)MAP_SIDE * MAP_SIDE;
    g_autofree float *at = g_new(float, 2 * places);
    for (size_t i = 0; i < places; i++) {
        const size_t column = i % MAP_SIDE, row = i / MAP_SIDE;
        at[2 * i] = (float)axis_cell_middle(&chart->x, (int)column, MAP_SIDE);
        at[2 * i + 1] = (float)axis_cell_middle(&chart->y, (int)row, MAP_SIDE);
    }
    g_autoptr(Net) output = output_layer_over(plane);
    g_autofree float *y = g_new(float, places * run->problem->outputs);
    net_activate(output, 0, at, places, y);
    chart_add_answer_map(chart, run, y, MAP_SIDE, target);
}

static Chart *labelled_chart(const HiddenPlane *plane, const Problem *problem)
{
    if (plane->units <= 2) {
        const Name second = name_unit(plane->net, plane->layer, 1);
        return chart_new("Hidden space", name_unit(plane->net, plane->layer, 0).text,
                         plane->units == 2 ? second.text : NULL);
    }
    g_autofree char *title = g_strdup_printf("Hidden space of %d units", plane->units);
    if (problem->class_count > 2)
        return chart_new(title, "main direction", "second direction");
    return chart_new(title, "output's direction", "second direction");
}

Chart *hidden_space_chart(const Run *run, const Net *net, const ResponsePlane *choice,
                          double budget)
{
    if (net->depth == 1)
        return NULL;
    const Problem *problem = run->problem;
    g_auto(HiddenPlane) plane = {net, net->depth - 2, .units = net->layers[net->depth - 2].units};
    const size_t affordable = rows_within(net, budget / 3);
    Subset *subsets[2];
    ChartPoint *places[2];
    for (int set = SET_TRAIN; set <= SET_VALIDATION; set++) {
        subsets[set] = subset_new(problem, set, MIN(affordable, MOST_POINTS));
        const size_t count = subsets[set]->examples.count;
        g_autofree float *z = subset_activate(subsets[set], net, plane.layer);
        if (set == SET_TRAIN)
            choose_axes(&plane, problem, choice->target, z, count);
        places[set] = g_new(ChartPoint, count);
        for (size_t i = 0; i < count; i++)
            places[set][i] = projected(&plane, z + i * plane.units);
    }

    Chart *chart = labelled_chart(&plane, problem);
    if (!problem->image_width && affordable >= (size_t)2 * GRID_LINES * LINE_POINTS) {
        g_autoptr(InputWindow) window = input_window_new(problem, choice->across, choice->up);
        add_input_grid(chart, &plane, window);
    }
    chart_add_examples(chart, subsets, places, choice);
    set_range(chart, &plane, 0);
    set_range(chart, &plane, 1);
    add_answers(chart, &plane, run, choice->target);
    if (problem->class_count > 3 && plane.units > 2)
        chart->note = g_strdup("other directions at their mean");
    else if (!subset_is_whole(subsets[SET_TRAIN]))
        chart->note = g_strdup(SAMPLE_NOTE);
    for (int set = SET_TRAIN; set <= SET_VALIDATION; set++) {
        subset_free(subsets[set]);
        g_free(places[set]);
    }
    return chart;
}
