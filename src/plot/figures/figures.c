#include "plot/figures/figures.h"

#include "plot/figures/curves.h"
#include "plot/figures/maps.h"
#include "plot/figures/surface.h"

static Figure *titled(const Run *run, const Net *net, gint64 epoch)
{
    g_autofree char *name = text_fit(run->problem->name, 32);
    g_autofree char *shape = run_shape_text(net);
    g_autofree char *title = g_strdup_printf(
        "%s · %s · rate %g · momentum %g · epoch %" G_GINT64_FORMAT "%s", name, shape,
        run->settings.rate, run->settings.momentum, epoch, net == run->best ? " (best)" : "");
    return figure_new(title);
}

Figure *figure_for_run(const Run *run)
{
    return titled(run, run->learner->net, run->epoch);
}

Figure *figure_of_kind(const Run *run, FigureOption kind)
{
    const gboolean overview = kind == FIGURE_OVERVIEW;
    const gboolean of_the_path = kind == FIGURE_CURVES || kind == FIGURE_SURFACE;
    const Net *net = of_the_path ? run->learner->net : run_kept(run);
    Figure *figure = titled(run, net, net == run->best ? run->best_epoch : run->epoch);
    if (overview || kind == FIGURE_CURVES) {
        Chart *curves = curves_chart(run, run, NULL, (CurveOptions){QUANTITY_LOSS, FALSE});
        curves->note = g_strdup("at the end");
        figure_add(figure, curves);
    }
    if (overview)
        fit_figure(figure, run, net);
    if (overview || kind == FIGURE_WEIGHTS)
        weights_figure(figure, run, net);
    if (kind == FIGURE_BOUNDARY)
        boundary_figure(figure, run, net);
    if (kind == FIGURE_CONFUSION)
        scores_figure(figure, run, net);
    if (kind == FIGURE_SURFACE)
        surface_figure(figure, run);
    return figure;
}
