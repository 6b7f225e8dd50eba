#include "plot/figures/histograms.h"

#include "plot/figures/layers.h"
#include "train/worked/symbols.h"

/* Odd, so that zero is in the middle of one. A small screen has a column for each. */
#define BINS 15
/* By the usual rule of thumb, one update moves the weights by about a thousandth of their size. */
#define HEALTHY_RATIO_LOW 1e-4
#define HEALTHY_RATIO_HIGH 1e-2

#define MOST_EXAMPLES 256
#define MOST_OUTPUTS 2000000 /* of one layer, held at once */
#define MOST_UPDATES 64
#define MOST_TRIAL_WORK 5e8

/* Either an array, or a layer's weights and biases, which are too many to copy into one. */
typedef struct {
    size_t count;
    const float *array;
    const Layer *layer;
} Values;

static float value_at(Values values, size_t i)
{
    const Layer *layer = values.layer;
    return layer ? *layer_weight(layer, (int)(i % layer->units), (int)(i / layer->units))
                 : values.array[i];
}

/* The range is `low` to `high`. Where those are infinite, the largest value sets it. */
static Chart *histogram(const char *what, Name layer, Values values, double low, double high)
{
    const size_t count = values.count;
    if (!isfinite(high)) {
        high = 0;
        for (size_t i = 0; i < count; i++)
            high = isfinite(value_at(values, i)) ? fmax(high, fabsf(value_at(values, i))) : high;
        high = high > 0 ? high : 1;
        low = low == 0 ? 0 : -high;
    }
    const double width = (high - low) / BINS;
    size_t counts[BINS] = {0};
    for (size_t i = 0; i < count; i++)
        if (isfinite(value_at(values, i)))
            counts[(int)CLAMP((value_at(values, i) - low) / width, 0, BINS - 1)]++;

    g_autofree char *title = g_strdup_printf("%s: %ss", layer.text, what);
    Chart *chart = chart_new(title, what, "share (%)");
    chart->x.low = low;
    chart->x.high = high;
    chart->y.from_zero = TRUE;
    Series *bars[3];
    for (int sign = 0; sign < 3; sign++) {
        bars[sign] = chart_add_series(chart, SERIES_BARS,
                                      sign == 1 ? PEN_FAINT : pen_of_sign(sign - 1), NULL);
        bars[sign]->bar_width = width;
    }
    for (int bin = 0; bin < BINS; bin++) {
        const double middle = low + (bin + 0.5) * width;
        series_add(bars[1 + (middle > width / 4) - (middle < -width / 4)], middle,
                   100.0 * (double)counts[bin] / (double)count);
    }
    return chart;
}

static Chart *layer_histogram(const char *what, const Net *values, int index)
{
    const Layer *layer = &values->layers[index];
    const Values all = {(size_t)layer->units * (layer->inputs + 1), .layer = layer};
    return histogram(what, name_layer(values, index), all, -INFINITY, INFINITY);
}

static Chart *activation_histogram(const Problem *problem, const Net *net, int index, size_t rows)
{
    const size_t units = net->layers[index].units;
    g_autoptr(Subset) subset = subset_new(problem, SET_TRAIN, MIN(rows, MOST_OUTPUTS / units));
    g_autofree float *outputs = subset_activate(subset, net, index);
    const ActivationRange range = activation_range(net->layers[index].activation);
    return histogram("activation", name_layer(net, index),
                     (Values){subset->examples.count * units, .array = outputs}, range.low,
                     range.high);
}

/* One example's update can be a thousand times another's, so the next few are tried on a copy. Each
 * layer gets the root mean square of their changes. A batch too large for the budget is cut. */
static void measure_updates(const Run *run, double budget, double *sizes)
{
    const Net *net = run->learner->net;
    const Rule rule = run_rule(run);
    const Rows rows = run_rows(run, SET_TRAIN);
    const size_t affordable = rows_within(net, fmin(budget / 4, MOST_TRIAL_WORK));
    const size_t batch = MIN(MIN(rule.batch, rows.count), affordable);
    const size_t updates = CLAMP(affordable / (batch + 8), 1, MOST_UPDATES);
    g_autoptr(Learner) learner = learner_copy(run->learner);
    g_autoptr(Net) change = NULL;
    for (size_t t = 0; t < updates; t++) {
        net_assign(&change, learner->net);
        learner_train(learner, &rule, &rows,
                      run->order + (run->position / batch + t) % (rows.count / batch) * batch,
                      batch);
        for (size_t i = 0; i < change->block_size; i++)
            change->block[i] -= learner->net->block[i];
        for (int l = 0; l < net->depth; l++)
            sizes[l] =
                hypot(sizes[l], layer_root_mean_square(&change->layers[l]) / sqrt((double)updates));
    }
}

static Chart *ratio_chart(Name layer, double ratio)
{
    g_autofree char *title = g_strdup_printf("%s: update / weight", layer.text);
    Chart *chart = chart_new(title, "size of an update over size of the weights", NULL);
    chart->x.logarithmic = TRUE;
    chart->x.low = HEALTHY_RATIO_LOW / 100;
    chart->x.high = HEALTHY_RATIO_HIGH * 100;
    axis_set_names(&chart->y, (const char *const[]){""}, 1);
    Series *scale = chart_add_series(chart, SERIES_LINE, PEN_TEXT, NULL);
    scale->dimmed = TRUE;
    series_add(scale, chart->x.low, 0);
    series_add(scale, chart->x.high, 0);
    Series *range = chart_add_series(chart, SERIES_LINE, PEN_BEST, "healthy range");
    series_add(range, HEALTHY_RATIO_LOW, 0);
    series_add(range, HEALTHY_RATIO_HIGH, 0);
    const gboolean low = ratio < HEALTHY_RATIO_LOW;
    const gboolean high = ratio > HEALTHY_RATIO_HIGH;
    Series *point =
        chart_add_series(chart, SERIES_POINTS, low || high ? PEN_ALARM : PEN_TEXT, NULL);
    if (!isnan(ratio)) {
        series_add(point, CLAMP(ratio, chart->x.low, chart->x.high), 0);
        point->name = g_strconcat(number_short(ratio, 2).text,
                                  low    ? ": low"
                                  : high ? ": high"
                                         : "",
                                  NULL);
    }
    return chart;
}

const Series *ratio_marker(const Chart *chart)
{
    return chart->series->pdata[chart->series->len - 1];
}

void histograms_add_charts(Figure *figure, const Run *run, const Net *gradient, double budget)
{
    const Net *net = run->learner->net;
    const size_t rows = MIN(rows_within(net, budget / net->depth), MOST_EXAMPLES);
    double updates[NET_MAX_LAYERS] = {0};
    measure_updates(run, budget, updates);
    figure->columns = HISTOGRAMS_PER_LAYER;
    for (int l = 0; l < net->depth; l++) {
        figure_add(figure, activation_histogram(run->problem, net, l, rows));
        figure_add(figure, layer_histogram("weight", net, l));
        figure_add(figure, layer_histogram("gradient", gradient, l));
        figure_add(figure, ratio_chart(name_layer(net, l),
                                       updates[l] / layer_root_mean_square(&net->layers[l])));
    }
}
