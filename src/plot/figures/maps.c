#include "plot/figures/maps.h"

#include "plot/figures/layers.h"
#include "plot/figures/response_plane.h"
#include "plot/figures/scores.h"

void weights_figure(Figure *figure, const Run *run, const Net *net)
{
    layers_add_charts(figure, run->problem, net, LAYER_WEIGHTS, NULL);
}

gboolean fit_is_a_plane(const Problem *problem)
{
    return problem->inputs == 1 || (problem->inputs == 2 && problem->class_count);
}

void fit_figure(Figure *figure, const Run *run, const Net *net)
{
    (fit_is_a_plane(run->problem) ? boundary_figure : scores_figure)(figure, run, net);
}

void boundary_figure(Figure *figure, const Run *run, const Net *net)
{
    const Problem *problem = run->problem;
    const int count = problem->class_count ? 1 : MIN(problem->outputs, MOST_TARGET_CHARTS);
    for (ResponsePlane slice = response_plane_most_telling(problem); slice.target < count;
         slice.target++)
        figure_add(figure, response_plane_chart(problem, net, &slice, BUDGET_FULL));
}

void scores_figure(Figure *figure, const Run *run, const Net *net)
{
    g_autoptr(Subset) subset = subset_new(run->problem, judged_set(run->problem), G_MAXSIZE);
    g_autoptr(Metrics) metrics = subset_metrics(subset, net, run->settings.loss);
    scores_add_charts(figure, subset, net, metrics, 0);
}
