#include "plot/comparisons/overlay.h"

#include <math.h>

#define SETTLING_SHARE 0.03 /* of the epochs */
#define HIGHEST_FACTOR 3    /* times the highest first value; beyond it a run has blown up */
#define MOST_SQUASHING 4    /* times the range of the rest; a longer fall is cut off */
#define MARGIN 0.08

static SetKind set_shown(const Overlaid *run)
{
    return run->best_epoch < 0 ? SET_TRAIN : SET_VALIDATION;
}

static Series *add_curve(Chart *chart, const Overlaid *run, SetKind set, const char *name,
                         Quantity quantity, gint64 epoch)
{
    const gboolean extra = set != set_shown(run);
    Series *series = chart_add_series(chart, extra ? SERIES_DASHED : SERIES_LINE,
                                      extra ? PEN_TRAINING : run->pen, name);
    series->dimmed = run->dimmed;
    curves_fill(series, run->history, set, quantity);
    if (epoch >= 0 && epoch <= history_last(run->history)->epoch) {
        const double value = curves_value(history_at(run->history, epoch), set, quantity);
        series->value = g_strdup(curves_number(value, quantity).text);
    }
    return series;
}

static void mark_best(Chart *chart, const Overlaid *run, Quantity quantity)
{
    if (run->best_epoch < 0)
        return;
    const HistoryPoint *best = history_at(run->history, run->best_epoch);
    chart_mark_point(chart, run->pen, (double)run->best_epoch,
                     curves_value(best, SET_VALIDATION, quantity), NULL);
}

/* Every run's error falls steeply at first, and an axis that showed the fall would squash the part
 * where the runs differ. So after a long fall the axis fits the later epochs, and the first ones go
 * off its top. */
static void fit_axis(Chart *chart, gint64 epochs)
{
    double low = INFINITY, high = -INFINITY, first = 0;
    for (guint i = 0; i < chart->series->len; i++) {
        const GArray *points = ((const Series *)chart->series->pdata[i])->points;
        if (points->len > 0)
            first = fmax(first, g_array_index(points, ChartPoint, 0).y);
        for (guint k = 0; k < points->len; k++) {
            const ChartPoint *point = &g_array_index(points, ChartPoint, k);
            low = fmin(low, point->y);
            if (point->x >= SETTLING_SHARE * (double)epochs || k == points->len - 1)
                high = fmax(high, point->y);
        }
    }
    for (guint i = 0; i < chart->marks->len; i++)
        high = fmax(high, g_array_index(chart->marks, Mark, i).y);
    if (first - low < MOST_SQUASHING * (high - low))
        high = fmax(high, first);
    high = fmin(high, HIGHEST_FACTOR * first);
    if (high > low * 1.01) {
        chart->y.low = fmax(low - MARGIN * (high - low), 0);
        chart->y.high = high + MARGIN * (high - low);
    }
}

Chart *overlay_chart(const Overlaid *runs, int count, const Run *like, CurveOptions options,
                     OverlayFocus focus)
{
    Chart *chart = curves_empty_chart(like, options);
    const Quantity quantity = curves_quantity(like, options.quantity);
    const Overlaid *chosen = focus.chosen >= 0 && focus.chosen < count ? &runs[focus.chosen] : NULL;
    gint64 epochs = 0;
    gboolean validated = count == 0;
    for (const Overlaid *run = runs; run < runs + count; run++) {
        Series *series = add_curve(chart, run, set_shown(run), run->name, quantity, focus.epoch);
        if (run == chosen) /* this only keeps its place in the legend */
            g_array_set_size(series->points, 0);
        mark_best(chart, run, quantity);
        validated |= set_shown(run) == SET_VALIDATION;
        epochs = MAX(epochs, history_last(run->history)->epoch);
    }
    if (chosen && focus.with_training && set_shown(chosen) == SET_VALIDATION) {
        g_autofree char *name = g_strdup_printf("%s, training", chosen->name);
        add_curve(chart, chosen, SET_TRAIN, name, quantity, focus.epoch);
    }
    if (chosen) /* last, to lie over the others */
        add_curve(chart, chosen, set_shown(chosen), NULL, quantity, -1);
    if (quantity != QUANTITY_ACCURACY && !options.logarithmic)
        fit_axis(chart, epochs);

    char *title = g_strdup_printf("%s %c%s", validated ? "Validation" : "Training",
                                  g_ascii_tolower(chart->title[0]), chart->title + 1);
    g_free(chart->title);
    chart->title = title;
    return chart;
}
