#include "plot/figures/response_plane.h"

#include "net/evaluate.h"
#include "plot/figures/layers.h"
#include "train/worked/symbols.h"

#include <math.h>
#include <string.h>

#define MOST_POINTS 1000 /* of each set */
#define MARGIN 0.08      /* beyond the outermost points, as a share of their range */
#define UNIT_MAP_SIDE 24

/* The part of the input space that is shown, in the network's units. */
typedef struct {
    const Problem *problem;
    Subset *subsets[2];
    int inputs[2]; /* across and up */
    double low[2], high[2];
    float *means;
} Window;

static void window_free(Window *window)
{
    subset_free(window->subsets[SET_TRAIN]);
    subset_free(window->subsets[SET_VALIDATION]);
    g_free(window->means);
    g_free(window);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Window, window_free)

static void find_range(Window *window, int axis)
{
    double low = INFINITY, high = -INFINITY;
    for (int set = SET_TRAIN; set <= SET_VALIDATION; set++)
        for (size_t i = 0; i < window->subsets[set]->examples.count; i++) {
            const double value = subset_x(window->subsets[set], i)[window->inputs[axis]];
            low = MIN(low, value);
            high = MAX(high, value);
        }
    const double margin = low < high ? MARGIN * (high - low) : 1;
    window->low[axis] = low - margin;
    window->high[axis] = high + margin;
}

static float *input_means(const Subset *subset)
{
    float *means = g_new0(float, subset->problem->inputs);
    for (size_t i = 0; i < subset->examples.count; i++) {
        const float *x = subset_x(subset, i);
        for (int input = 0; input < subset->problem->inputs; input++)
            means[input] += (x[input] - means[input]) / (float)(i + 1);
    }
    return means;
}

static Window *window_new(const Problem *problem, const ResponsePlane *slice)
{
    Window *window = g_new(Window, 1);
    *window = (Window){problem, .inputs = {slice->across, slice->up}};
    for (int set = SET_TRAIN; set <= SET_VALIDATION; set++)
        window->subsets[set] = subset_new(problem, set, MOST_POINTS);
    window->means = input_means(window->subsets[SET_TRAIN]);
    find_range(window, 0);
    find_range(window, 1);
    return window;
}

static gboolean is_line(const Window *window)
{
    return window->problem->inputs == 1;
}

/* The middle of one of `side` equal steps along an axis. */
static double window_step(const Window *window, int axis, int step, int side)
{
    return window->low[axis] + (window->high[axis] - window->low[axis]) * (step + 0.5) / side;
}

static double window_file_value(const Window *window, int axis, double value)
{
    return in_file_units(&window->problem->input_scaling[window->inputs[axis]], value);
}

/* A layer's outputs at side × side points, row by row from the bottom; on a line, at `side`. */
static float *window_activate(const Window *window, const Net *net, int layer, int side)
{
    const size_t inputs = window->problem->inputs, line = (size_t)side * net->layers[layer].units;
    const int rows = is_line(window) ? 1 : side;
    g_autofree float *x = g_malloc_n(side, inputs * sizeof(float));
    float *outputs = g_malloc0_n(rows, line * sizeof(float));
    for (int column = 0; column < side; column++)
        memcpy(x + column * inputs, window->means, inputs * sizeof(float));
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < side; column++) {
            float *point = x + column * inputs;
            point[window->inputs[1]] = (float)window_step(window, 1, row, side);
            point[window->inputs[0]] = (float)window_step(window, 0, column, side);
        }
        net_activate(net, layer, x, side, outputs + row * line);
    }
    return outputs;
}

static int affordable_side(const Net *net, double budget, int most)
{
    return CLAMP((int)sqrt((double)rows_within(net, budget)), 4, most);
}

static Axis window_axis(const Window *window, int axis)
{
    return (Axis){label_plainly("column", window->problem->input_names[window->inputs[axis]]),
                  .low = window_file_value(window, axis, window->low[axis]),
                  .high = window_file_value(window, axis, window->high[axis])};
}

static Chart *window_chart(const Window *window, const char *title)
{
    Chart *chart = chart_new(title, NULL, NULL);
    chart->x = window_axis(window, 0);
    if (!is_line(window))
        chart->y = window_axis(window, 1);
    return chart;
}

static const Scaling unscaled = {0, 1};

/* One of the `units` columns of window_activate, as a curve or as a map. */
static void add_curve(Series *series, const Window *window, const float *outputs, int units,
                      int side, const Scaling *scaling)
{
    for (int i = 0; i < side; i++)
        series_add(series, window_file_value(window, 0, window_step(window, 0, i, side)),
                   in_file_units(scaling, outputs[(size_t)i * units]));
}

static Grid *add_map(Chart *chart, GridScale scale, const float *outputs, int units, int side,
                     const Scaling *scaling)
{
    Grid *grid = chart_add_grid(chart, scale, side, side);
    grid->smooth = TRUE;
    for (int i = 0; i < side * side; i++)
        grid->values[i] = (float)in_file_units(scaling, outputs[(size_t)i * units]);
    return grid;
}

/* The winning class, and by how much it beats the next. */
static float class_cell(const float *y, int outputs)
{
    const int winner = net_class_of(y, outputs);
    float rival = outputs == 1 ? 1 - y[0] : -INFINITY;
    for (int i = 0; i < outputs && outputs > 1; i++)
        if (i != winner)
            rival = MAX(rival, y[i]);
    const float lead = fabsf(y[outputs == 1 ? 0 : winner] - rival);
    return isnan(lead) ? NAN : grid_class_value(winner, lead);
}

static void add_class_answer(Chart *chart, const Window *window, const float *y, int side)
{
    const int outputs = window->problem->outputs;
    if (is_line(window)) {
        chart->y.label = g_strdup("output");
        for (int i = 0; i < outputs; i++) {
            const Pen pen = pen_of_class(outputs == 1 ? 1 : i);
            add_curve(chart_add_series(chart, SERIES_LINE, pen, NULL), window, y + i, outputs, side,
                      &unscaled);
        }
        return;
    }
    Grid *grid = chart_add_grid(chart, GRID_CLASSES, side, side);
    grid->smooth = TRUE;
    for (int i = 0; i < side * side; i++)
        grid->values[i] = class_cell(y + (size_t)i * outputs, outputs);
}

static void add_target_answer(Chart *chart, const Window *window, const float *y, int side,
                              int target)
{
    const Problem *problem = window->problem;
    const Scaling *scaling = &problem->output_scaling[target];
    char *label = label_plainly("column", problem->output_names[target]);
    if (is_line(window)) {
        chart->y.label = label;
        add_curve(chart_add_series(chart, SERIES_LINE, PEN_BEST, NULL), window, y + target,
                  problem->outputs, side, scaling);
    } else {
        add_map(chart, GRID_SEQUENTIAL, y + target, problem->outputs, side, scaling)->label = label;
    }
}

static double point_height(const Window *window, const Subset *subset, size_t i, int target)
{
    const Problem *problem = window->problem;
    if (!is_line(window))
        return window_file_value(window, 1, subset_x(subset, i)[window->inputs[1]]);
    if (problem->class_count)
        return problem->outputs == 1 ? *subset_r(subset, i) : 1;
    return in_file_units(&problem->output_scaling[target], subset_r(subset, i)[target]);
}

/* A series for each class, or one for the set. */
static void add_points(Chart *chart, const Window *window, SetKind set, int target, gboolean named)
{
    const Problem *problem = window->problem;
    const Subset *subset = window->subsets[set];
    const guint first = chart->series->len;
    for (int i = 0; i < problem->class_count; i++)
        chart_add_series(chart, SERIES_POINTS, pen_of_class(i), named ? problem->classes[i] : NULL);
    if (!problem->class_count)
        chart_add_series(chart, SERIES_POINTS, subset_pen(subset), set_names[set]);
    Series **series = (Series **)chart->series->pdata + first;
    for (guint i = 0; first + i < chart->series->len; i++)
        series[i]->hollow = set == SET_VALIDATION;
    for (size_t i = 0; i < subset->examples.count; i++)
        series_add(
            series[problem->class_count ? net_class_of(subset_r(subset, i), problem->outputs) : 0],
            window_file_value(window, 0, subset_x(subset, i)[window->inputs[0]]),
            point_height(window, subset, i, target));
}

static char *response_plane_note(const Window *window, const gboolean shown[2])
{
    const Problem *problem = window->problem;
    g_autoptr(GStrvBuilder) remarks = g_strv_builder_new();
    if (!subset_is_whole(window->subsets[0]) || !subset_is_whole(window->subsets[1]))
        g_strv_builder_add(remarks, "a sample of the rows");
    if (problem->inputs > 2)
        g_strv_builder_add(remarks, "other inputs at their mean");
    if (problem->class_count && shown[SET_VALIDATION])
        g_strv_builder_add(remarks, "hollow: validation");
    if (problem->class_count > CHART_CLASS_PENS)
        g_strv_builder_add(remarks, "colours repeat");
    g_auto(GStrv) parts = g_strv_builder_end(remarks);
    return *parts ? g_strjoinv("; ", parts) : NULL;
}

static const char *response_plane_title(const Problem *problem)
{
    if (problem->inputs == 1)
        return "Fitted curve";
    if (problem->class_count)
        return problem->inputs == 2 ? "Decision boundary"
                                    : "ResponsePlane of the decision boundary";
    return problem->inputs == 2 ? "Fitted surface" : "ResponsePlane of the fitted surface";
}

Chart *response_plane_chart(const Problem *problem, const Net *net, const ResponsePlane *slice,
                            double budget)
{
    g_autoptr(Window) window = window_new(problem, slice);
    Chart *chart = window_chart(window, response_plane_title(problem));
    gboolean shown[2];
    for (int set = SET_TRAIN; set <= SET_VALIDATION; set++)
        shown[set] = problem->sets[set].count && !slice->hidden_sets[set];
    if (shown[SET_VALIDATION])
        add_points(chart, window, SET_VALIDATION, slice->target, !shown[SET_TRAIN]);
    if (shown[SET_TRAIN])
        add_points(chart, window, SET_TRAIN, slice->target, TRUE);
    chart->note =
        net_is_finite(net) ? response_plane_note(window, shown) : g_strdup(NOT_FINITE_NOTE);

    const int side = is_line(window) ? 2 * SLICE_SIDE : affordable_side(net, budget, SLICE_SIDE);
    g_autofree float *y = window_activate(window, net, net->depth - 1, side);
    if (problem->class_count)
        add_class_answer(chart, window, y, side);
    else
        add_target_answer(chart, window, y, side, slice->target);
    return chart;
}

static Chart *unit_chart(const Window *window, const Net *net, int layer, int unit,
                         const float *outputs, int side)
{
    const Activation activation = net->layers[layer].activation;
    const gboolean bounded = isfinite(activation_value(activation, INFINITY));
    const double low = bounded ? activation_value(activation, -INFINITY) : 0;
    const double high = bounded ? activation_value(activation, INFINITY) : 0;
    const int units = net->layers[layer].units;
    Chart *chart = window_chart(window, name_unit(net, layer, unit).text);
    if (is_line(window)) {
        chart->y = (Axis){g_strdup("output"), .low = low, .high = high};
        add_curve(chart_add_series(chart, SERIES_LINE, PEN_TRAINING, NULL), window, outputs + unit,
                  units, side, &unscaled);
    } else {
        Grid *grid = add_map(chart, GRID_SEQUENTIAL, outputs + unit, units, side, &unscaled);
        grid->low = low;
        grid->high = high;
    }
    return chart;
}

void response_plane_add_unit_charts(Figure *figure, const Problem *problem, const Net *net,
                                    const ResponsePlane *slice, double budget)
{
    g_autoptr(Window) window = window_new(problem, slice);
    const int side =
        is_line(window) ? SLICE_SIDE / 2 : affordable_side(net, budget / net->depth, UNIT_MAP_SIDE);
    int room = MOST_UNIT_MAPS;
    for (int layer = 0; layer < net->depth - 1 && room > 0; layer++) {
        g_autofree float *outputs = window_activate(window, net, layer, side);
        for (int unit = 0; unit < net->layers[layer].units && room > 0; unit++, room--)
            figure_add(figure, unit_chart(window, net, layer, unit, outputs, side));
    }
}
