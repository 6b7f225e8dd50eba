#include "plot/figures/inspection.h"

#include "plot/figures/histograms.h"

#define MOST_EXAMPLES 32     /* whose activations are shown */
#define MOST_EXAMPLE_ROWS 16 /* more examples than this run across */
#define PASSES 4             /* a gradient and a loss cost about this many forward passes */

/* The rule that the latest update used: before any change or decay that came after it. */
static Rule last_rule(const Run *run)
{
    Run earlier = *run;
    earlier.epoch -= run->position == 0 && run->epoch > 0;
    for (guint i = run->applied; i-- > 0;) {
        const Change *change = &g_array_index(run->changes, Change, i);
        if (change->update == run->update && setting_find(change->name))
            settings_set_named(&earlier.settings, change->name, change->before, NULL);
    }
    earlier.settings.optimizer = run->settings.optimizer; /* it is whose numbers are remembered */
    return run_rule(&earlier);
}

static void add_maps(Inspection *inspection, InspectPage page, double budget)
{
    const Problem *problem = inspection->run->problem;
    const Net *net = inspection->run->learner->net;
    Figure *maps = inspection->maps;
    switch (page) {
    case INSPECT_WEIGHTS:
        layers_add_charts(maps, problem, net, LAYER_WEIGHTS, NULL);
        break;
    case INSPECT_GRADIENTS:
        layers_add_charts(maps, problem, inspection->gradient, LAYER_GRADIENTS, inspection->rows);
        break;
    case INSPECT_CHANGES:
        layers_add_charts(maps, problem, inspection->change, LAYER_CHANGES, NULL);
        break;
    case INSPECT_ACTIVATIONS: {
        g_autoptr(Subset) examples = subset_in_proportion(problem, SET_TRAIN, MOST_EXAMPLES);
        inspection->units_across = examples->examples.count <= MOST_EXAMPLE_ROWS;
        activations_add_charts(maps, examples, net, inspection->units_across);
        break;
    }
    case INSPECT_SIZES:
        figure_add(maps, chart_ref(inspection->sizes));
        break;
    case INSPECT_HISTOGRAMS:
        histograms_add_charts(maps, inspection->run, inspection->gradient, budget);
        break;
    case INSPECT_PICTURES:
        pictures_add_charts(maps, problem, net);
    }
}

Inspection *inspection_new(const Run *run, InspectPage page, double budget)
{
    const Net *net = run->learner->net;
    g_autoptr(Subset) subset =
        subset_new(run->problem, SET_TRAIN, rows_within(net, budget / PASSES));
    const Rows rows = subset_rows(subset);
    Inspection *inspection = g_new(Inspection, 1);
    *inspection = (Inspection){
        .run = run,
        .page = page,
        .maps = figure_new(NULL),
        .gradient = subset_gradient(subset, net, run->settings.loss),
        .rows = subset_describe(subset),
        .sampled = !subset_is_whole(subset),
        .loss = net_score(net, run->settings.loss, &rows).loss,
    };
    inspection->sizes = gradient_sizes_chart(inspection->gradient, inspection->rows);
    const Rule last = last_rule(run);
    const gboolean reads_out = page == INSPECT_WEIGHTS || page == INSPECT_GRADIENTS;
    if (page == INSPECT_CHANGES || (reads_out && optimizer_table[last.optimizer].last_change))
        inspection->change = learner_last_change(run->learner, &last);
    add_maps(inspection, page, budget);
    if (page != INSPECT_WEIGHTS && page != INSPECT_CHANGES)
        g_clear_pointer(&inspection->gradient, net_free);
    if (!reads_out)
        g_clear_pointer(&inspection->change, net_free);
    return inspection;
}

static double value_in_map(const Inspection *inspection, WeightIndex at)
{
    const Grid *grid = ((const Chart *)inspection->maps->charts->pdata[at.layer])->grid;
    return grid->values[(size_t)at.unit * grid->columns + at.source];
}

double inspection_gradient(const Inspection *inspection, WeightIndex at)
{
    return inspection->gradient ? weight_in(inspection->gradient, at)
                                : value_in_map(inspection, at);
}

/* Most optimizers remember the change itself. */
double inspection_change(const Inspection *inspection, WeightIndex at)
{
    if (inspection->page == INSPECT_CHANGES)
        return value_in_map(inspection, at);
    return weight_in(inspection->change ? inspection->change : inspection->run->learner->velocity,
                     at);
}

void inspection_free(Inspection *inspection)
{
    figure_free(inspection->maps);
    chart_free(inspection->sizes);
    net_free(inspection->gradient);
    net_free(inspection->change);
    g_free(inspection->rows);
    g_free(inspection);
}
