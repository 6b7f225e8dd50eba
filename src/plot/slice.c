#include "plot/slice.h"

#include "net/evaluate.h"
#include "plot/layers.h"
#include "train/notation.h"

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
} Plane;

static void plane_free(Plane *plane)
{
    subset_free(plane->subsets[SET_TRAIN]);
    subset_free(plane->subsets[SET_VALIDATION]);
    g_free(plane->means);
    g_free(plane);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plane, plane_free)

static void find_range(Plane *plane, int axis)
{
    double low = INFINITY, high = -INFINITY;
    for (int set = SET_TRAIN; set <= SET_VALIDATION; set++)
        for (size_t i = 0; i < plane->subsets[set]->examples.count; i++) {
            const double value = subset_x(plane->subsets[set], i)[plane->inputs[axis]];
            low = MIN(low, value);
            high = MAX(high, value);
        }
    const double margin = low < high ? MARGIN * (high - low) : 1;
    plane->low[axis] = low - margin;
    plane->high[axis] = high + margin;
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

static Plane *plane_new(const Problem *problem, const Slice *slice)
{
    Plane *plane = g_new(Plane, 1);
    *plane = (Plane){problem, .inputs = {slice->across, slice->up}};
    for (int set = SET_TRAIN; set <= SET_VALIDATION; set++)
        plane->subsets[set] = subset_new(problem, set, MOST_POINTS);
    plane->means = input_means(plane->subsets[SET_TRAIN]);
    find_range(plane, 0);
    find_range(plane, 1);
    return plane;
}

static gboolean is_line(const Plane *plane)
{
    return plane->problem->inputs == 1;
}

/* The middle of one of `side` equal steps along an axis. */
static double plane_step(const Plane *plane, int axis, int step, int side)
{
    return plane->low[axis] + (plane->high[axis] - plane->low[axis]) * (step + 0.5) / side;
}

static double plane_file_value(const Plane *plane, int axis, double value)
{
    return in_file_units(&plane->problem->input_scaling[plane->inputs[axis]], value);
}

/* A layer's outputs at side × side points, row by row from the bottom; on a line, at `side`. */
static float *plane_activate(const Plane *plane, const Net *net, int layer, int side)
{
    const size_t inputs = plane->problem->inputs, line = (size_t)side * net->layers[layer].units;
    const int rows = is_line(plane) ? 1 : side;
    g_autofree float *x = g_malloc_n(side, inputs * sizeof(float));
    float *outputs = g_malloc0_n(rows, line * sizeof(float));
    for (int column = 0; column < side; column++)
        memcpy(x + column * inputs, plane->means, inputs * sizeof(float));
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < side; column++) {
            float *point = x + column * inputs;
            point[plane->inputs[1]] = (float)plane_step(plane, 1, row, side);
            point[plane->inputs[0]] = (float)plane_step(plane, 0, column, side);
        }
        net_activate(net, layer, x, side, outputs + row * line);
    }
    return outputs;
}

static int affordable_side(const Net *net, double budget, int most)
{
    return CLAMP((int)sqrt((double)rows_within(net, budget)), 4, most);
}

static Axis plane_axis(const Plane *plane, int axis)
{
    return (Axis){label_plainly("column", plane->problem->input_names[plane->inputs[axis]]),
                  .low = plane_file_value(plane, axis, plane->low[axis]),
                  .high = plane_file_value(plane, axis, plane->high[axis])};
}

static Chart *plane_chart(const Plane *plane, const char *title)
{
    Chart *chart = chart_new(title, NULL, NULL);
    chart->x = plane_axis(plane, 0);
    if (!is_line(plane))
        chart->y = plane_axis(plane, 1);
    return chart;
}

static const Scaling unscaled = {0, 1};

/* One of the `units` columns of plane_activate, as a curve or as a map. */
static void add_curve(Series *series, const Plane *plane, const float *outputs, int units, int side,
                      const Scaling *scaling)
{
    for (int i = 0; i < side; i++)
        series_add(series, plane_file_value(plane, 0, plane_step(plane, 0, i, side)),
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

static void add_class_answer(Chart *chart, const Plane *plane, const float *y, int side)
{
    const int outputs = plane->problem->outputs;
    if (is_line(plane)) {
        chart->y.label = g_strdup("output");
        for (int i = 0; i < outputs; i++) {
            const Pen pen = pen_of_class(outputs == 1 ? 1 : i);
            add_curve(chart_add_series(chart, SERIES_LINE, pen, NULL), plane, y + i, outputs, side,
                      &unscaled);
        }
        return;
    }
    Grid *grid = chart_add_grid(chart, GRID_CLASSES, side, side);
    grid->smooth = TRUE;
    for (int i = 0; i < side * side; i++)
        grid->values[i] = class_cell(y + (size_t)i * outputs, outputs);
}

static void add_target_answer(Chart *chart, const Plane *plane, const float *y, int side,
                              int target)
{
    const Problem *problem = plane->problem;
    const Scaling *scaling = &problem->output_scaling[target];
    char *label = label_plainly("column", problem->output_names[target]);
    if (is_line(plane)) {
        chart->y.label = label;
        add_curve(chart_add_series(chart, SERIES_LINE, PEN_BEST, NULL), plane, y + target,
                  problem->outputs, side, scaling);
    } else {
        add_map(chart, GRID_SEQUENTIAL, y + target, problem->outputs, side, scaling)->label = label;
    }
}

static double point_height(const Plane *plane, const Subset *subset, size_t i, int target)
{
    const Problem *problem = plane->problem;
    if (!is_line(plane))
        return plane_file_value(plane, 1, subset_x(subset, i)[plane->inputs[1]]);
    if (problem->class_count)
        return problem->outputs == 1 ? *subset_r(subset, i) : 1;
    return in_file_units(&problem->output_scaling[target], subset_r(subset, i)[target]);
}

/* A series for each class, or one for the set. */
static void add_points(Chart *chart, const Plane *plane, SetKind set, int target, gboolean named)
{
    const Problem *problem = plane->problem;
    const Subset *subset = plane->subsets[set];
    const guint first = chart->series->len;
    for (int i = 0; i < problem->class_count; i++)
        chart_add_series(chart, SERIES_POINTS, pen_of_class(i), named ? problem->classes[i] : NULL);
    if (!problem->class_count)
        chart_add_series(chart, SERIES_POINTS, subset_pen(subset), subset_set_name(subset));
    Series **series = (Series **)chart->series->pdata + first;
    for (guint i = 0; first + i < chart->series->len; i++)
        series[i]->hollow = set == SET_VALIDATION;
    for (size_t i = 0; i < subset->examples.count; i++)
        series_add(
            series[problem->class_count ? net_class_of(subset_r(subset, i), problem->outputs) : 0],
            plane_file_value(plane, 0, subset_x(subset, i)[plane->inputs[0]]),
            point_height(plane, subset, i, target));
}

static char *slice_note(const Plane *plane, const gboolean shown[2])
{
    const Problem *problem = plane->problem;
    g_autoptr(GStrvBuilder) remarks = g_strv_builder_new();
    if (!subset_is_whole(plane->subsets[0]) || !subset_is_whole(plane->subsets[1]))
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

static const char *slice_title(const Problem *problem)
{
    if (problem->inputs == 1)
        return "Fitted curve";
    if (problem->class_count)
        return problem->inputs == 2 ? "Decision boundary" : "Slice of the decision boundary";
    return problem->inputs == 2 ? "Fitted surface" : "Slice of the fitted surface";
}

Chart *slice_chart(const Problem *problem, const Net *net, const Slice *slice, double budget)
{
    g_autoptr(Plane) plane = plane_new(problem, slice);
    Chart *chart = plane_chart(plane, slice_title(problem));
    gboolean shown[2];
    for (int set = SET_TRAIN; set <= SET_VALIDATION; set++)
        shown[set] = problem->sets[set].count && !slice->hidden_sets[set];
    if (shown[SET_VALIDATION])
        add_points(chart, plane, SET_VALIDATION, slice->target, !shown[SET_TRAIN]);
    if (shown[SET_TRAIN])
        add_points(chart, plane, SET_TRAIN, slice->target, TRUE);
    chart->note = net_is_finite(net) ? slice_note(plane, shown) : g_strdup(NOT_FINITE_NOTE);

    const int side = is_line(plane) ? 2 * SLICE_SIDE : affordable_side(net, budget, SLICE_SIDE);
    g_autofree float *y = plane_activate(plane, net, net->depth - 1, side);
    if (problem->class_count)
        add_class_answer(chart, plane, y, side);
    else
        add_target_answer(chart, plane, y, side, slice->target);
    return chart;
}

static Chart *unit_chart(const Plane *plane, const Net *net, int layer, int unit,
                         const float *outputs, int side)
{
    const Activation activation = net->layers[layer].activation;
    const gboolean bounded = isfinite(activation_value(activation, INFINITY));
    const double low = bounded ? activation_value(activation, -INFINITY) : 0;
    const double high = bounded ? activation_value(activation, INFINITY) : 0;
    const int units = net->layers[layer].units;
    Chart *chart = plane_chart(plane, name_unit(net, layer, unit).text);
    if (is_line(plane)) {
        chart->y = (Axis){g_strdup("output"), .low = low, .high = high};
        add_curve(chart_add_series(chart, SERIES_LINE, PEN_TRAINING, NULL), plane, outputs + unit,
                  units, side, &unscaled);
    } else {
        Grid *grid = add_map(chart, GRID_SEQUENTIAL, outputs + unit, units, side, &unscaled);
        grid->low = low;
        grid->high = high;
    }
    return chart;
}

void slice_add_unit_charts(Figure *figure, const Problem *problem, const Net *net,
                           const Slice *slice, double budget)
{
    g_autoptr(Plane) plane = plane_new(problem, slice);
    const int side =
        is_line(plane) ? SLICE_SIDE / 2 : affordable_side(net, budget / net->depth, UNIT_MAP_SIDE);
    int room = MOST_UNIT_MAPS;
    for (int layer = 0; layer < net->depth - 1 && room > 0; layer++) {
        g_autofree float *outputs = plane_activate(plane, net, layer, side);
        for (int unit = 0; unit < net->layers[layer].units && room > 0; unit++, room--)
            figure_add(figure, unit_chart(plane, net, layer, unit, outputs, side));
    }
}

/* The sum, over the outputs, of an input's squared correlation with the target. */
static double input_relevance(const Subset *subset, int input)
{
    const double count = (double)subset->examples.count;
    double relevance = 0;
    for (int output = 0; output < MIN(subset->problem->outputs, CHART_CLASS_PENS); output++) {
        double sx = 0, sr = 0, sxx = 0, srr = 0, sxr = 0;
        for (size_t i = 0; i < subset->examples.count; i++) {
            const double x = subset_x(subset, i)[input] - subset_x(subset, 0)[input];
            const double r = subset_r(subset, i)[output] - subset_r(subset, 0)[output];
            sx += x;
            sr += r;
            sxx += x * x;
            srr += r * r;
            sxr += x * r;
        }
        const double spreads = (sxx - sx * sx / count) * (srr - sr * sr / count);
        if (spreads > 0)
            relevance += pow(sxr - sx * sr / count, 2) / spreads;
    }
    return relevance;
}

/* The examples of such an input, a category's for one, would all lie on two lines. */
static gboolean is_two_valued(const Subset *subset, int input)
{
    const float first = subset_x(subset, 0)[input];
    float second = first;
    for (size_t i = 1; i < subset->examples.count; i++) {
        const float value = subset_x(subset, i)[input];
        if (second == first)
            second = value;
        else if (value != first && value != second)
            return FALSE;
    }
    return TRUE;
}

Slice slice_most_telling(const Problem *problem)
{
    if (problem->inputs <= 2)
        return (Slice){.up = problem->inputs - 1};
    g_autoptr(Subset) subset = subset_new(problem, SET_TRAIN, MOST_POINTS / 4);
    int best[2] = {0, 0};
    double scores[2] = {-1, -1};
    for (int input = 0; input < problem->inputs; input++) {
        const double score =
            input_relevance(subset, input) * (is_two_valued(subset, input) ? 0.01 : 1);
        const int weaker = scores[1] < scores[0];
        if (score > scores[weaker]) {
            scores[weaker] = score;
            best[weaker] = input;
        }
    }
    return (Slice){.across = MIN(best[0], best[1]), .up = MAX(best[0], best[1])};
}
