/* Turns metrics into charts: the confusion matrix, predicted against actual, and bars of errors. */
#include "plot/figures/scores.h"

#include "base/text.h"
#include "plot/figures/layers.h"

#include <math.h>

#define MOST_POINTS 2000
#define MOST_WORST_BARS 20

static Chart *chart_about(const Subset *subset, const char *what, const char *x_label,
                          const char *y_label)
{
    g_autofree char *rows = subset_describe(subset);
    g_autofree char *title = g_strdup_printf("%s, %s", what, rows);
    return chart_new(title, x_label, y_label);
}

static Chart *confusion_chart(const Subset *subset, const Metrics *metrics)
{
    const Problem *problem = subset->problem;
    const int count = problem->class_count;
    Chart *chart = chart_about(subset, "Confusion", "predicted", "actual");
    chart->note = g_strdup_printf("accuracy %.1f%%; baseline %.1f%%", 100 * metrics->score.accuracy,
                                  100 * metrics->baseline_accuracy);
    chart->y.reversed = TRUE;
    axis_set_names(&chart->x, (const char *const *)problem->classes, count);
    axis_set_names(&chart->y, (const char *const *)problem->classes, count);
    Grid *grid = chart_add_grid(chart, GRID_SEQUENTIAL, count, count);
    grid->digits = 7;
    grid->label = g_strdup("rows");
    for (size_t i = 0; i < (size_t)count * count; i++) {
        grid->values[i] = (float)metrics->confusion[i];
        grid->high = MAX(grid->high, grid->values[i]);
    }
    return chart;
}

static void set_rates(Grid *grid, int row, const ClassMetrics *rates)
{
    const double values[] = {rates->tpr, rates->ppv, rates->tnr, rates->f1};
    for (int i = 0; i < grid->columns; i++)
        grid->values[row * grid->columns + i] = (float)values[i];
}

static Chart *rates_chart(const Subset *subset, const Metrics *metrics)
{
    static const char *const names[] = {"TPR", "PPV", "TNR", "F1"};
    const Problem *problem = subset->problem;
    const int count = problem->class_count;
    Chart *chart = chart_new("Rates by class", NULL, NULL);
    axis_set_names(&chart->x, names, G_N_ELEMENTS(names));
    chart->y = (Axis){.reversed = TRUE, .names = g_new0(char *, count + 2)};
    Grid *grid = chart_add_grid(chart, GRID_SEQUENTIAL, G_N_ELEMENTS(names), count + 1);
    grid->digits = 2;
    grid->high = 1;
    for (int i = 0; i < count; i++) {
        chart->y.names[i] = g_strdup(problem->classes[i]);
        set_rates(grid, i, &metrics->classes[i]);
    }
    const double share = metrics->baseline_accuracy;
    const ClassMetrics baseline = {share > 0 ? 1 : NAN, share, share < 1 ? 0 : NAN,
                                   2 * share / (1 + share)};
    chart->y.names[count] =
        g_strdup_printf("always \"%s\"", problem->classes[metrics->baseline_class]);
    set_rates(grid, count, &baseline);
    return chart;
}

static Chart *target_chart(const Subset *points, const float *y, int target)
{
    const Problem *problem = points->problem;
    const Scaling *scaling = &problem->output_scaling[target];
    g_autofree char *name = label_plainly("column", problem->output_names[target]);
    g_autofree char *actual = g_strconcat("actual ", name, NULL);
    Chart *chart = chart_about(points, "Predicted against actual", actual, "predicted");
    Series *ideal = chart_add_series(chart, SERIES_DASHED, PEN_FAINT, NULL);
    Series *series = chart_add_series(chart, SERIES_POINTS, subset_pen(points), NULL);
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < points->examples.count; i++) {
        const double wanted = in_file_units(scaling, subset_r(points, i)[target]);
        series_add(series, wanted, in_file_units(scaling, y[i * problem->outputs + target]));
        low = MIN(low, wanted);
        high = MAX(high, wanted);
    }
    series_add(ideal, low, low);
    series_add(ideal, high, high);
    return chart;
}

static void targets_add_charts(Figure *figure, const Subset *subset, const Net *net,
                               const Metrics *metrics, int first)
{
    g_autoptr(Subset) points =
        subset_new(subset->problem, subset->set, MIN(subset->examples.count, MOST_POINTS));
    g_autofree float *y = subset_activate(points, net, net->depth - 1);
    const int end = MIN(first + MOST_TARGET_CHARTS, subset->problem->outputs);
    for (int target = first; target < end; target++) {
        const OutputMetrics *output = &metrics->outputs[target];
        Chart *chart = target_chart(points, y, target);
        chart->note = g_strdup_printf(
            "R² %s, RMSE %s (baseline %s)",
            isnan(output->r2) ? "undefined" : number_short(output->r2, 2).text,
            number_short(output->rmse, 3).text, number_short(output->baseline_rmse, 3).text);
        figure_add(figure, chart);
    }
}

void scores_add_charts(Figure *figure, const Subset *subset, const Net *net, const Metrics *metrics,
                       int first_target)
{
    if (subset->problem->class_count) {
        figure_add(figure, confusion_chart(subset, metrics));
        figure_add(figure, rates_chart(subset, metrics));
    } else {
        targets_add_charts(figure, subset, net, metrics, first_target);
    }
}

static Series *add_bars(Chart *chart, Pen pen, int count)
{
    chart->y.from_zero = TRUE;
    chart->x.names = g_new0(char *, count + 1);
    return chart_add_series(chart, SERIES_BARS, pen, NULL);
}

Chart *output_errors_chart(const Subset *subset, const Net *net, const Metrics *metrics)
{
    Chart *chart = chart_about(subset, "Error of each output", "output", "½ Σ (r − y)²");
    Series *bars = add_bars(chart, subset_pen(subset), metrics->output_count);
    for (int i = 0; i < metrics->output_count; i++) {
        chart->x.names[i] = label_unit(subset->problem, net, net->depth - 1, i);
        series_add(bars, i, metrics->outputs[i].error);
    }
    return chart;
}

/* With a single output y, the second class has the output y and the first has 1 − y. */
static double class_output(const float *y, int outputs, int class_index)
{
    if (outputs > 1)
        return y[class_index];
    return class_index ? *y : 1 - *y;
}

Chart *prediction_chart(const Problem *problem, const Net *net, const float *x)
{
    g_autofree float *y = g_new(float, problem->outputs);
    net_activate(net, net->depth - 1, x, 1, y);
    const int count = problem->class_count ? problem->class_count : problem->outputs;
    Chart *chart = chart_new("Prediction", NULL, problem->class_count ? "output" : "predicted");
    Series *bars = add_bars(chart, PEN_BEST, count);
    for (int i = 0; i < count; i++) {
        chart->x.names[i] =
            g_strdup((problem->class_count ? problem->classes : problem->output_names)[i]);
        series_add(bars, i,
                   problem->class_count ? class_output(y, problem->outputs, i)
                                        : in_file_units(&problem->output_scaling[i], y[i]));
    }
    if (problem->class_count) {
        chart->y.high = 1;
        chart->note = label_plainly("class", problem->classes[net_class_of(y, problem->outputs)]);
    }
    return chart;
}

static ExampleError measure_example(const Problem *problem, const float *r, const float *y)
{
    ExampleError example = {0};
    for (int i = 0; i < problem->outputs; i++) {
        const double off = (double)r[i] - y[i];
        example.error += off * off / 2;
        if (fabs(off) > fabs((double)r[example.target] - y[example.target]))
            example.target = i;
    }
    if (problem->class_count) {
        example.actual = net_class_of(r, problem->outputs);
        example.predicted = net_class_of(y, problem->outputs);
        example.output = class_output(y, problem->outputs, example.predicted);
    } else {
        example.wanted = in_file_units(&problem->output_scaling[example.target], r[example.target]);
        example.output = in_file_units(&problem->output_scaling[example.target], y[example.target]);
    }
    return example;
}

GArray *worst_examples(const Subset *subset, const Net *net, guint most)
{
    g_autofree float *y = subset_activate(subset, net, net->depth - 1);
    GArray *worst = g_array_new(FALSE, FALSE, sizeof(ExampleError));
    for (size_t i = 0; i < subset->examples.count; i++) {
        ExampleError example =
            measure_example(subset->problem, subset_r(subset, i), y + i * subset->problem->outputs);
        example.row = subset_origin(subset, i);
        guint place = worst->len;
        while (place > 0 && g_array_index(worst, ExampleError, place - 1).error < example.error)
            place--;
        if (place < most) {
            g_array_insert_val(worst, place, example);
            g_array_set_size(worst, MIN(worst->len, most));
        }
    }
    return worst;
}

Chart *worst_examples_chart(const Subset *subset, const GArray *worst)
{
    const int count = MIN(worst->len, MOST_WORST_BARS);
    const uint32_t *rows = subset->problem->sets[subset->set].source_rows;
    Chart *chart = chart_about(subset, "Worst examples", "row", "½ Σ (r − y)²");
    Series *bars = add_bars(chart, subset_pen(subset), count);
    for (int i = 0; i < count; i++) {
        const ExampleError *example = &g_array_index(worst, ExampleError, i);
        chart->x.names[i] = g_strdup_printf("%u", rows[example->row] + 1);
        series_add(bars, i, example->error);
    }
    return chart;
}
