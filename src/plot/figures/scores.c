#include "plot/figures/scores.h"

#include "base/text.h"
#include "plot/figures/curves.h"
#include "plot/figures/layers.h"

#include <math.h>

#define MOST_POINTS 2000

static Chart *confusion_chart(const Subset *subset, const Metrics *metrics)
{
    const Problem *problem = subset->problem;
    const int count = problem->class_count;
    g_autofree char *title = subset_title(subset, "Confusion");
    Chart *chart = chart_new(title, "predicted", "actual");
    chart->note = g_strdup_printf("accuracy %s; baseline %s",
                                  number_percent(100 * metrics->score.accuracy, 1).text,
                                  number_percent(100 * metrics->baseline_accuracy, 1).text);
    chart->y.reversed = TRUE;
    axis_set_names(&chart->x, (const char *const *)problem->classes, count);
    axis_set_names(&chart->y, (const char *const *)problem->classes, count);
    Grid *grid = chart_add_grid(chart, GRID_CONFUSION, count, count);
    grid->numbered = TRUE;
    for (size_t i = 0; i < (size_t)count * count; i++) {
        const float rows = (float)metrics->confusion[i];
        grid->values[i] = i / count == i % count ? rows : 0 - rows;
        grid->high = MAX(grid->high, rows);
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
    static const char *const names[] = {"recall", "precision", "specificity", "F1"};
    const Problem *problem = subset->problem;
    const int count = problem->class_count;
    Chart *chart = chart_new("Rates by class", NULL, NULL);
    axis_set_names(&chart->x, names, G_N_ELEMENTS(names));
    chart->x.symbols = g_strsplit("TPR PPV TNR F1", " ", -1);
    chart->y = (Axis){.reversed = TRUE, .names = g_new0(char *, count + 2)};
    Grid *grid = chart_add_grid(chart, GRID_SEQUENTIAL, G_N_ELEMENTS(names), count + 1);
    grid->numbered = TRUE;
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
    g_autofree char *name = label_output(problem, target);
    g_autofree char *actual = g_strconcat("actual ", name, NULL);
    g_autofree char *title = subset_title(points, "Predicted against actual");
    Chart *chart = chart_new(title, actual, "predicted");
    Series *ideal = chart_add_series(chart, SERIES_DASHED, PEN_FAINT, NULL);
    Series *series = chart_add_series(chart, SERIES_POINTS, subset_pen(points), NULL);
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < points->examples.count; i++) {
        const double wanted = scaling_to_file(scaling, subset_r(points, i)[target]);
        series_add(series, wanted, scaling_to_file(scaling, y[i * problem->outputs + target]));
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

Chart *output_errors_chart(const Subset *subset, const Metrics *metrics)
{
    g_autofree char *title = subset_title(subset, "Error of each output");
    Chart *chart = bar_list_new(title, "½ Σ (r − y)²", metrics->output_count);
    for (int i = 0; i < metrics->output_count; i++) {
        const double error = metrics->outputs[i].error;
        bar_list_add(chart, subset_pen(subset), label_output(subset->problem, i), error,
                     number_brief(error).text);
    }
    return chart;
}

double class_output(const float *y, int outputs, int class_index)
{
    if (outputs > 1)
        return y[class_index];
    return class_index ? *y : 1 - *y;
}

Chart *prediction_chart(const Run *run, const float *x)
{
    const Problem *problem = run->problem;
    const Net *net = run->learner->net;
    g_autofree float *y = g_new(float, problem->outputs);
    net_activate(net, net->depth - 1, x, 1, y);
    const int count = problem->class_count ? problem->class_count : problem->outputs;
    Chart *chart = bar_list_new("Prediction", problem->class_count ? "output" : "predicted", count);
    for (int i = 0; i < count && !problem->class_count; i++) {
        const double value = scaling_to_file(&problem->output_scaling[i], y[i]);
        bar_list_add(chart, PEN_TEXT, label_output(problem, i), value, number_short(value, 4).text);
    }
    for (int i = 0; i < problem->class_count; i++) {
        const double output = class_output(y, problem->outputs, i);
        g_autofree char *text = g_strdup_printf("%.3f", output);
        bar_list_add(chart, class_pen(i, count), label_plainly("class", problem->classes[i]),
                     output, text);
    }
    if (problem->class_count) {
        const int answer = predicted_class(y, problem->outputs, run->settings.threshold);
        chart->x.high = 1;
        chart->note = label_plainly("class", problem->classes[answer]);
    }
    return chart;
}
