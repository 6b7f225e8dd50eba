#include "plot/figures/threshold.h"

#include "base/text.h"

#include <math.h>

/* Between two points of a curve, which keeps a large set's curve short. */
#define LEAST_STEP 0.002

/* A rate whose class has no rows is NaN. */
static ChartPoint roc_point(const Roc *roc, const RocPoint *point)
{
    return (ChartPoint){.x = point->false_positives / (double)roc->negatives,
                        .y = point->true_positives / (double)roc->positives};
}

static ChartPoint precision_point(const Roc *roc, const RocPoint *point)
{
    const double predicted = (double)point->true_positives + point->false_positives;
    return (ChartPoint){.x = point->true_positives / (double)roc->positives,
                        .y = point->true_positives / predicted};
}

/* The dashed line of a network that only guesses runs from (0, left) to (1, right). */
static Chart *rate_chart(const char *title, const char *x_label, const char *y_label, double left,
                         double right)
{
    Chart *chart = chart_new(title, x_label, y_label);
    chart->x.high = chart->y.high = 1;
    chart->square = TRUE;
    Series *guessing = chart_add_series(chart, SERIES_DASHED, PEN_TEXT, "guessing");
    guessing->dimmed = TRUE;
    series_add(guessing, 0, left);
    series_add(guessing, 1, right);
    return chart;
}

static void add_curve(Chart *chart, const Subset *subset, const Roc *roc, double threshold,
                      ChartPoint (*place)(const Roc *roc, const RocPoint *point),
                      const char *score_name, double score)
{
    Series *series = chart_add_series(chart, SERIES_LINE, subset_pen(subset), score_name);
    series->value = isnan(score) ? g_strdup("undefined") : g_strdup_printf("%.3f", score);
    const RocPoint *chosen = roc_at(roc, threshold);
    ChartPoint last = {.x = -1};
    for (const RocPoint *point = roc->points; point < roc->points + roc->count; point++) {
        const ChartPoint at = place(roc, point);
        const gboolean needed = point == chosen || point == roc->points + roc->count - 1;
        if (isnan(at.x + at.y) || (!needed && hypot(at.x - last.x, at.y - last.y) < LEAST_STEP))
            continue;
        if (last.x < 0 && at.x > 0) /* Several rows share the highest output. */
            series_add(series, 0, at.y);
        series_add(series, at.x, at.y);
        if (point == chosen)
            chart_mark_point(chart, PEN_CURSOR, at.x, at.y, number_exact(threshold).text);
        last = at;
    }
}

Chart *roc_chart(const Subset *subset, const Metrics *metrics, double threshold)
{
    Chart *chart = rate_chart("ROC curve", "false positive rate", "recall", 0, 1);
    add_curve(chart, subset, metrics->roc, threshold, roc_point, "AUC", metrics->roc->auc);
    return chart;
}

Chart *precision_recall_chart(const Subset *subset, const Metrics *metrics, double threshold)
{
    const Roc *roc = metrics->roc;
    const double share = (double)roc->positives / (double)metrics->rows;
    Chart *chart = rate_chart("Precision and recall", "recall", "precision", share, share);
    add_curve(chart, subset, roc, threshold, precision_point, "AP", roc->average_precision);
    return chart;
}
