#include "plot/figures/response_plane.h"

#include "plot/figures/layers.h"
#include "train/worked/symbols.h"

#include <math.h>

#define UNIT_MAP_SIDE 32

static const Scaling unscaled = {.factor = 1};

ResponsePlane response_plane_default(const Problem *problem)
{
    ResponsePlane plane = {0};
    input_window_best_inputs(problem, &plane.across, &plane.up);
    return plane;
}

gboolean response_plane_shows_all(const Problem *problem)
{
    const int inputs = input_window_choices(problem);
    return inputs == 1 || (inputs == 2 && (problem->class_count || problem->outputs == 1));
}

/* These two draw one unit. Its `side` or side × side outputs lie `units` apart. */
static void add_curve(Chart *chart, Pen pen, const float *outputs, int units, int side,
                      const Scaling *scaling)
{
    Series *series = chart_add_series(chart, SERIES_LINE, pen, NULL);
    for (int i = 0; i < side; i++)
        series_add(series, axis_cell_middle(&chart->x, i, side),
                   scaling_to_file(scaling, outputs[(size_t)i * units]));
}

static Grid *add_map(Chart *chart, const float *outputs, int units, int side,
                     const Scaling *scaling)
{
    Grid *grid = chart_add_grid(chart, GRID_SEQUENTIAL, side, side);
    grid->smooth = TRUE;
    for (int i = 0; i < side * side; i++)
        grid->values[i] = (float)scaling_to_file(scaling, outputs[(size_t)i * units]);
    return grid;
}

/* The winning class, and how far it leads: from 0 on the boundary to 1 for a sure answer. */
static float class_cell(const float *y, int outputs, double threshold)
{
    const int winner = predicted_class(y, outputs, threshold);
    double rival = -INFINITY;
    for (int i = 0; i < outputs; i++)
        if (i != winner)
            rival = MAX(rival, y[i]);
    double lead = y[outputs == 1 ? 0 : winner] - rival;
    if (outputs <= 2 && !isnan(lead))
        lead = fabs(positive_probability(y, outputs) - threshold) /
               (winner ? 1 - threshold : threshold);
    return isnan(lead) ? NAN : grid_class_value(winner, lead);
}

static void add_answer_curves(Chart *chart, const Run *run, const float *y, int side, int target)
{
    const Problem *problem = run->problem;
    const int outputs = problem->outputs;
    if (!problem->class_count) {
        chart->y.label = label_output(problem, target);
        add_curve(chart, PEN_TEXT, y + target, outputs, side, &problem->output_scaling[target]);
        return;
    }
    chart->y.label = g_strdup("output");
    for (int i = 0; i < outputs; i++)
        add_curve(chart, class_pen(outputs == 1 ? 1 : i, problem->class_count), y + i, outputs,
                  side, &unscaled);
}

void chart_add_answer_map(Chart *chart, const Run *run, const float *y, int side, int target)
{
    const Problem *problem = run->problem;
    const int outputs = problem->outputs;
    if (!problem->class_count) {
        Grid *grid = add_map(chart, y + target, outputs, side, &problem->output_scaling[target]);
        grid->label = label_output(problem, target);
        grid->contours = TRUE;
        return;
    }
    Grid *grid = chart_add_grid(chart, GRID_CLASSES, side, side);
    grid->smooth = TRUE;
    grid->class_count = problem->class_count;
    for (int i = 0; i < side * side; i++)
        grid->values[i] = class_cell(y + (size_t)i * outputs, outputs, run->settings.threshold);
}

static double target_value(const Subset *subset, size_t index, int target)
{
    return scaling_to_file(&subset->problem->output_scaling[target],
                           subset_r(subset, index)[target]);
}

/* Adds a series for each class, or for regression one for the whole set. */
static void add_set(Chart *chart, const Subset *subset, const ChartPoint *places, int target,
                    gboolean named)
{
    const Problem *problem = subset->problem;
    const guint first = chart->series->len;
    for (int i = 0; i < problem->class_count; i++)
        chart_add_series(chart, SERIES_POINTS, class_pen(i, problem->class_count),
                         named ? problem->classes[i] : NULL);
    if (!problem->class_count)
        chart_add_series(chart, SERIES_POINTS, subset_pen(subset), set_names[subset->set])
            ->coloured = TRUE;
    else if (subset->set == SET_VALIDATION) /* to explain the hollow markers */
        chart_add_series(chart, SERIES_POINTS, PEN_TEXT, "validation")->dimmed = TRUE;
    Series **series = (Series **)chart->series->pdata + first;
    for (guint i = 0; first + i < chart->series->len; i++)
        series[i]->hollow = subset->set == SET_VALIDATION;
    for (size_t i = 0; i < subset->examples.count; i++) {
        ChartPoint point = places[i];
        point.value = problem->class_count ? 0 : target_value(subset, i, target);
        g_array_append_val(series[subset_class(subset, i)]->points, point);
    }
}

void chart_add_examples(Chart *chart, Subset *const subsets[2], ChartPoint *const places[2],
                        const ResponsePlane *plane)
{
    const gboolean *hidden = plane->hidden_sets;
    for (int set = SET_VALIDATION; set >= SET_TRAIN; set--) /* The training rows lie on top. */
        if (!hidden[set] && subsets[set]->examples.count > 0)
            add_set(chart, subsets[set], places[set], plane->target,
                    set == SET_TRAIN || hidden[SET_TRAIN]);
    chart->sparse = TRUE;
}

static ChartPoint *example_places(const InputWindow *window, SetKind set, int target)
{
    const Problem *problem = window->problem;
    const Subset *subset = window->subsets[set];
    ChartPoint *places = g_new0(ChartPoint, subset->examples.count);
    for (size_t i = 0; i < subset->examples.count; i++) {
        places[i].x = input_window_position(window, 0, subset_x(subset, i));
        if (!input_window_is_line(window))
            places[i].y = input_window_position(window, 1, subset_x(subset, i));
        else if (problem->class_count)
            places[i].y = problem->outputs == 1 ? *subset_r(subset, i) : 1;
        else
            places[i].y = target_value(subset, i, target);
    }
    return places;
}

static char *note_for(const InputWindow *window)
{
    const Problem *problem = window->problem;
    g_autoptr(GStrvBuilder) remarks = g_strv_builder_new();
    if (!subset_is_whole(window->subsets[0]) || !subset_is_whole(window->subsets[1]))
        g_strv_builder_add(remarks, SAMPLE_NOTE);
    if (input_window_choices(problem) > 2)
        g_strv_builder_add(remarks, "other inputs at their mean");
    if (problem->class_count > CHART_CLASS_PENS)
        g_strv_builder_add(remarks, "colours repeat");
    g_auto(GStrv) parts = g_strv_builder_end(remarks);
    return *parts ? g_strjoinv("; ", parts) : NULL;
}

static const char *title_for(const Problem *problem)
{
    const int inputs = input_window_choices(problem);
    if (inputs == 1)
        return "Fitted curve";
    if (problem->class_count)
        return inputs == 2 ? "Decision boundary" : "Decision boundary over two inputs";
    return inputs == 2 ? "Fitted surface" : "Fitted surface over two inputs";
}

Chart *response_plane_chart(const Run *run, const Net *net, const ResponsePlane *plane,
                            double budget)
{
    const Problem *problem = run->problem;
    g_autoptr(InputWindow) window = input_window_new(problem, plane->across, plane->up);
    Chart *chart = input_window_chart(window, title_for(problem));
    g_autofree ChartPoint *training = example_places(window, SET_TRAIN, plane->target);
    g_autofree ChartPoint *validation = example_places(window, SET_VALIDATION, plane->target);
    chart_add_examples(chart, window->subsets, (ChartPoint *[]){training, validation}, plane);
    chart->note = net_is_finite(net) ? note_for(window) : g_strdup(NOT_FINITE_NOTE);

    const gboolean line = input_window_is_line(window);
    const int side = line ? 2 * SLICE_SIDE : side_within(net, budget, SLICE_SIDE);
    g_autofree float *y = input_window_activate(window, net, net->depth - 1, side);
    (line ? add_answer_curves : chart_add_answer_map)(chart, run, y, side, plane->target);
    return chart;
}

static Chart *unit_chart(const InputWindow *window, const Net *net, int layer, int unit,
                         const float *outputs, int side)
{
    const ActivationRange range = activation_range(net->layers[layer].activation);
    const double low = isfinite(range.high) ? range.low : 0;
    const double high = isfinite(range.high) ? range.high : 0;
    const int units = net->layers[layer].units;
    Chart *chart = input_window_chart(window, name_unit(net, layer, unit).text);
    if (input_window_is_line(window)) {
        chart->y = (Axis){g_strdup("output"), .low = low, .high = high};
        add_curve(chart, PEN_TEXT, outputs + unit, units, side, &unscaled);
    } else {
        const Scaling centred = {.offset = -(low + high) / 2, .factor = 1};
        Grid *grid = add_map(chart, outputs + unit, units, side, &centred);
        grid->scale = GRID_DIVERGING;
        grid->high = (high - low) / 2;
        grid->low = -grid->high;
    }
    return chart;
}

void response_plane_add_unit_charts(Figure *figure, const Problem *problem, const Net *net,
                                    const ResponsePlane *plane, double budget)
{
    g_autoptr(InputWindow) window = input_window_new(problem, plane->across, plane->up);
    const int side = input_window_is_line(window)
                         ? 2 * UNIT_MAP_SIDE
                         : side_within(net, budget / net->depth, UNIT_MAP_SIDE);
    int room = MOST_UNIT_MAPS;
    for (int layer = 0; layer < net->depth - 1 && room > 0; layer++) {
        g_autofree float *outputs = input_window_activate(window, net, layer, side);
        for (int unit = 0; unit < net->layers[layer].units && room > 0; unit++, room--)
            figure_add(figure, unit_chart(window, net, layer, unit, outputs, side));
    }
}
