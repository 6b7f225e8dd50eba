#include "plot/figures/figures.h"

#include "plot/figures/curves.h"
#include "plot/figures/layers.h"
#include "plot/figures/response_plane.h"
#include "plot/figures/scores.h"
#include "plot/figures/surface.h"
#include "plot/network/network_graph.h"

#define SURFACE_COLUMNS 72
#define SURFACE_ROWS 48
#define HURRIED_BUDGET 2e9 /* about a tenth of a second */
#define GRACE_MICROSECONDS 300000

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

static void add_boundaries(Figure *figure, const Run *run, const Net *net, GiveUp hurry)
{
    const Problem *problem = run->problem;
    const int count = problem->class_count ? 1 : MIN(problem->outputs, MOST_TARGET_CHARTS);
    for (ResponsePlane plane = response_plane_default(problem); plane.target < count;
         plane.target++)
        figure_add(figure, response_plane_chart(run, net, &plane,
                                                give_up_now(hurry) ? HURRIED_BUDGET : BUDGET_FULL));
}

static void add_scores(Figure *figure, const Run *run, const Net *net, GiveUp hurry)
{
    const SetKind set = judged_set(run->problem);
    g_autoptr(Subset) whole = subset_new(run->problem, set, G_MAXSIZE);
    g_autoptr(Metrics) metrics = subset_metrics(whole, net, &run->settings, hurry);
    g_autoptr(Subset) sample =
        metrics ? NULL : subset_new(run->problem, set, rows_within(net, HURRIED_BUDGET));
    if (sample)
        metrics = subset_metrics(sample, net, &run->settings, (GiveUp){0});
    scores_add_charts(figure, sample ? sample : whole, net, metrics, 0);
}

/* Lets one stage of the work go on for a moment after it was told to hurry, so that a small run
 * still gets its whole figure after Ctrl-C. */
typedef struct {
    GiveUp hurry;
    _Atomic gint64 deadline; /* 0 until `hurry` first says so */
} Grace;

static gboolean grace_is_over(void *context)
{
    Grace *grace = context;
    if (!give_up_now(grace->hurry))
        return FALSE;
    if (grace->deadline == 0)
        grace->deadline = g_get_monotonic_time() + GRACE_MICROSECONDS;
    return g_get_monotonic_time() > grace->deadline;
}

static Chart *whole_surface(const Run *run, GiveUp hurry)
{
    Grace replaying = {hurry, 0}, measuring = {hurry, 0};
    const GiveUp stop_replay = {grace_is_over, &replaying}, stop = {grace_is_over, &measuring};
    g_autoptr(Trail) trail = trail_from_start(run);
    while (!trail_extend(trail, run, run->update, stop_replay) && !give_up_now(stop_replay))
        continue;
    const Racer racer = {.trail = trail, .end = run};
    g_autoptr(Plane) plane = plane_new(&racer, 1, (PlaneChoice){.kind = PLANE_PRINCIPAL}, stop);
    const Surface surface = {plane, run, &racer, FALSE};
    Chart *chart = surface_chart(&surface);
    if (!surface_fill(chart, &surface, SURFACE_COLUMNS, SURFACE_ROWS, stop)) {
        g_free(chart->note);
        chart->note = g_strdup("interrupted before it was finished");
    }
    return chart;
}

Figure *figure_of_run(const Run *run, FigureOption kind, GiveUp hurry)
{
    const gboolean overview = kind == FIGURE_OVERVIEW || kind == FIGURE_NETWORK;
    const gboolean of_the_path = kind == FIGURE_CURVES || kind == FIGURE_SURFACE;
    const gboolean over_plane = response_plane_shows_all(run->problem);
    const Net *net = of_the_path ? run->learner->net : run_kept(run);
    Figure *figure = titled(run, net, net == run->best ? run->best_epoch : run->epoch);
    if (kind == FIGURE_NETWORK)
        figure_add(figure, network_chart(run->problem, net,
                                         give_up_now(hurry) ? HURRIED_BUDGET : BUDGET_FULL));
    if (overview || kind == FIGURE_CURVES) {
        Chart *curves = curves_chart(run, run, NULL, (CurveOptions){QUANTITY_LOSS, FALSE});
        curves->note = g_strdup("at the end");
        figure_add(figure, curves);
    }
    if (kind == FIGURE_BOUNDARY || (overview && over_plane))
        add_boundaries(figure, run, net, hurry);
    if (kind == FIGURE_CONFUSION || (overview && !over_plane))
        add_scores(figure, run, net, hurry);
    if (kind == FIGURE_WEIGHTS || kind == FIGURE_OVERVIEW)
        layers_add_charts(figure, run->problem, net, LAYER_WEIGHTS, NULL);
    if (kind == FIGURE_SURFACE)
        figure_add(figure, whole_surface(run, hurry));
    return figure;
}
