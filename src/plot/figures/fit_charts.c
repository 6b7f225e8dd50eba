#include "plot/figures/fit_charts.h"

#include "plot/figures/hidden_space.h"

#include <math.h>

#define PASSES 3 /* through the network, for a set's metrics and its worst examples */

static Subset *affordable_subset(const Run *run, SetKind set, double budget)
{
    return subset_new(run->problem, set, rows_within(run->learner->net, budget / PASSES));
}

static void add_plane(Fit *fit, const ResponsePlane *plane, double budget)
{
    const Run *run = fit->run;
    const Net *net = run->learner->net;
    figure_add(fit->parts[FIT_PLANE], response_plane_chart(run, net, plane, budget * 2 / 3));
    for (int set = SET_TRAIN; set <= SET_VALIDATION; set++) {
        g_autoptr(Subset) subset = affordable_subset(run, set, budget / 2);
        g_autoptr(Metrics) metrics = subset_metrics(subset, net, &run->settings, (GiveUp){0});
        if (!metrics)
            continue;
        fit->losses[set] = metrics->score.loss;
        fit->scores[set] =
            metrics->class_count ? metrics->score.accuracy : metrics->outputs[plane->target].rmse;
        fit->scores_sampled |= !subset_is_whole(subset);
    }
}

static void add_scores(Fit *fit, const FitChoice *choice, double budget)
{
    const Net *net = fit->run->learner->net;
    const Subset *subset = fit->scored = affordable_subset(fit->run, choice->set, budget);
    const Metrics *metrics = fit->metrics =
        subset_metrics(subset, net, &fit->run->settings, (GiveUp){0});
    if (choice->wanted[FIT_SCORES])
        scores_add_charts(fit->parts[FIT_SCORES], subset, net, metrics, choice->plane.target);
    if (choice->wanted[FIT_OUTPUTS])
        figure_add(fit->parts[FIT_OUTPUTS], output_errors_chart(subset, metrics));
    if (choice->wanted[FIT_WORST]) {
        fit->worst = worst_examples(subset, net, fit->run->settings.threshold, MOST_WORST);
        figure_add(fit->parts[FIT_WORST], worst_examples_chart(subset, fit->worst));
        if (subset->problem->image_width)
            worst_examples_add_images(fit->images, subset, fit->worst);
    }
}

Fit *fit_new(const Run *run, const FitChoice *choice, double budget)
{
    Fit *fit = g_new(Fit, 1);
    *fit = (Fit){run, .images = figure_new(NULL), .losses = {NAN, NAN}, .scores = {NAN, NAN}};
    int wanted = 0;
    for (FitPart part = 0; part < FIT_PART_COUNT; part++) {
        fit->parts[part] = figure_new(NULL);
        wanted += choice->wanted[part];
    }
    budget /= MAX(wanted, 1);
    if (choice->wanted[FIT_PLANE])
        add_plane(fit, &choice->plane, budget);
    if (choice->wanted[FIT_UNITS])
        response_plane_add_unit_charts(fit->parts[FIT_UNITS], run->problem, run->learner->net,
                                       &choice->plane, budget);
    if (choice->wanted[FIT_SPACE])
        figure_add(fit->parts[FIT_SPACE],
                   hidden_space_chart(run, run->learner->net, &choice->plane, budget));
    if (choice->wanted[FIT_SCORES] || choice->wanted[FIT_ROC] || choice->wanted[FIT_OUTPUTS] ||
        choice->wanted[FIT_WORST])
        add_scores(fit, choice, budget);
    return fit;
}

void fit_free(Fit *fit)
{
    for (FitPart part = 0; part < FIT_PART_COUNT; part++)
        figure_free(fit->parts[part]);
    subset_free(fit->scored);
    g_clear_pointer(&fit->metrics, metrics_free);
    figure_free(fit->images);
    g_clear_pointer(&fit->worst, g_array_unref);
    g_free(fit);
}

Chart *fit_chart(const Fit *fit, FitPart part, guint index)
{
    return g_ptr_array_index(fit->parts[part]->charts, index);
}
