#include "plot/figures/curves.h"

#include "train/analysis/diagnosis.h"
#include "train/worked/symbols.h"

#include <math.h>
#include <string.h>

#define LEAST_EPOCHS 5   /* on the axis, so that a run's first steps do not fill it */
#define BURST_SHARE 0.04 /* of the axis: changes of one setting that are closer share a mark */
#define MOST_CHANGES 40  /* the latest; more would only hide the curves */

static const Pen set_pens[] = {PEN_TRAINING, PEN_VALIDATION};

Quantity curves_quantity(const Run *run, Quantity wanted)
{
    return wanted == QUANTITY_ACCURACY && run->problem->class_count == 0 ? QUANTITY_LOSS : wanted;
}

double curves_value(const HistoryPoint *point, SetKind set, Quantity quantity)
{
    return point->values[set][quantity] * (quantity == QUANTITY_ACCURACY ? 100.0 : 1.0);
}

NumberText number_percent(double percent, int decimals)
{
    NumberText number;
    const double most = percent < 100 ? 100 - pow(10, -decimals) : 100;
    g_snprintf(number.text, sizeof number.text, "%.*f%%", decimals, fmin(percent, most));
    return number;
}

NumberText curves_number(double value, Quantity quantity)
{
    return quantity == QUANTITY_ACCURACY && isfinite(value) ? number_percent(value, 1)
                                                            : number_short(value, 3);
}

static void fill_from(Series *series, const History *history, SetKind set, Quantity quantity,
                      gint64 first)
{
    for (size_t i = 0; i < history->count; i++) {
        const HistoryPoint *point = &history->points[i];
        if (point->epoch >= first)
            series_add(series, (double)point->epoch, curves_value(point, set, quantity));
    }
}

void curves_fill(Series *series, const History *history, SetKind set, Quantity quantity)
{
    fill_from(series, history, set, quantity, 0);
}

static const char *quantity_name(Quantity quantity, Loss loss)
{
    if (quantity == QUANTITY_ACCURACY)
        return "% correct";
    if (quantity == QUANTITY_SQUARED_ERROR)
        return "summed squared error";
    return loss == LOSS_CROSS_ENTROPY ? "mean cross-entropy" : "mean ½ squared error";
}

Chart *curves_empty_chart(const Run *run, CurveOptions options)
{
    const Quantity quantity = curves_quantity(run, options.quantity);
    const gboolean accuracy = quantity == QUANTITY_ACCURACY;
    const char *label = quantity_name(quantity, run->settings.loss);
    g_autofree char *title =
        accuracy ? g_strdup_printf("Accuracy (%s)", label)
                 : g_strdup_printf("Error (%s)%s", label, options.logarithmic ? ", log axis" : "");
    Chart *chart = chart_new(title, "epoch", label);
    chart->x.whole = chart->x.from_zero = chart->y.from_zero = TRUE;
    chart->y.logarithmic = options.logarithmic && !accuracy;
    chart->y.high = accuracy ? 100 : 0;
    return chart;
}

static int set_count(const Run *run)
{
    return run->problem->sets[SET_VALIDATION].count > 0 ? 2 : 1;
}

/* Dimmed curves from `first` on, with one entry in the legend. */
static void add_dimmed(Chart *chart, const Run *run, const History *history, Quantity quantity,
                       gint64 first, const char *name)
{
    for (int set = 0; set < set_count(run); set++) {
        Series *series = chart_add_series(chart, SERIES_LINE, set_pens[set], set ? NULL : name);
        series->dimmed = TRUE;
        fill_from(series, history, set, quantity, first);
    }
    chart->x.high = MAX(chart->x.high, (double)history_last(history)->epoch);
}

static void mark_best(Chart *chart, const Run *run, Quantity quantity)
{
    if (!run->best || run->epoch == 0)
        return;
    const HistoryPoint *point = history_at(run->history, run->best_epoch);
    const double value = curves_value(point, SET_VALIDATION, quantity);
    /* The best epoch has the lowest loss. Its accuracy, for example, need not be the highest. */
    g_autofree char *label =
        quantity == QUANTITY_LOSS
            ? g_strdup_printf("best %s at %" G_GINT64_FORMAT, curves_number(value, quantity).text,
                              run->best_epoch)
            : g_strdup_printf("lowest loss at %" G_GINT64_FORMAT, run->best_epoch);
    chart_mark_point(chart, PEN_BEST, (double)run->best_epoch, value, label);
}

/* A setting's value as it was typed. A long number is rounded. */
static char *brief(const char *value)
{
    char *end;
    const double number = g_ascii_strtod(value, &end);
    if (*end || strlen(value) <= 6)
        return text_fit(value, 16);
    return g_strdup_printf("%.3g", number);
}

static char *change_label(const Run *run, const Change *first, const Change *last)
{
    g_auto(GStrv) parts = g_strsplit(last->name, ".", 0);
    Name name;
    g_strlcpy(name.text, last->name, sizeof name.text);
    if (g_strv_length(parts) == 4) {
        int index[3];
        for (int i = 0; i < 3; i++)
            index[i] = (int)g_ascii_strtoll(parts[i + 1], NULL, 10);
        if (index[0] <= run->learner->net->depth)
            name = name_weight(run->learner->net, index[0] - 1, index[1] - 1, index[2]);
    }
    g_autofree char *before = brief(first->before ? first->before : "");
    g_autofree char *after = brief(last->value);
    return g_strdup_printf("%s %s→%s", name.text, before, after);
}

/* The latest changes come first, because the first marks get the room for their labels. Several
 * changes of one setting in quick succession share a mark. */
static void mark_changes(Chart *chart, const Run *run, const Run *end)
{
    const Change *changes = (const Change *)end->changes->data;
    const int oldest = MAX((int)end->applied - MOST_CHANGES, 0);
    for (int last = (int)end->applied - 1, first; last >= oldest; last = first - 1) {
        const gboolean future = last >= (int)run->applied;
        for (first = last; first > (future ? (int)run->applied : 0); first--)
            if (strcmp(changes[first - 1].name, changes[last].name) != 0 ||
                changes[last].epoch - changes[first - 1].epoch > BURST_SHARE * chart->x.high)
                break;
        g_autofree char *label = change_label(end, &changes[first], &changes[last]);
        chart_mark_rule(chart, future ? PEN_FAINT : PEN_CHANGE, changes[last].epoch, label);
    }
}

static void add_marks(Chart *chart, const Run *run, const Run *end, Quantity quantity)
{
    const double now = run_progress(run);
    if (run->diverged)
        chart_mark_rule(chart, PEN_ALARM, now, "diverged");
    mark_best(chart, run, quantity);
    if (run->update < end->update) {
        g_autofree char *label = g_strdup_printf("rewound to %" G_GINT64_FORMAT, run->epoch);
        chart_mark_rule(chart, PEN_TEXT, now, label);
    }
    if (diagnosis_overfits(run))
        chart_mark_region(chart, (double)run->best_epoch, now, "overfitting");
    mark_changes(chart, run, end);
    if (run->patience_epoch > 0)
        chart_mark_rule(chart, PEN_FAINT, (double)run->patience_epoch,
                        run->patience_epoch == end->epoch ? "early stopping"
                                                          : "early stopping would end here");
}

Chart *curves_chart(const Run *run, const Run *end, const GPtrArray *ghosts, CurveOptions options)
{
    const Quantity quantity = curves_quantity(run, options.quantity);
    Chart *chart = curves_empty_chart(run, options);
    chart->x.high =
        MAX(MAX(run_progress(end), (double)history_last(end->history)->epoch), LEAST_EPOCHS);
    for (guint i = 0; ghosts && i < ghosts->len; i++)
        add_dimmed(chart, run, ghosts->pdata[i], quantity, 0, i == 0 ? "earlier attempt" : NULL);
    if (run->update < end->update)
        add_dimmed(chart, run, end->history, quantity, history_last(run->history)->epoch, NULL);
    for (int set = 0; set < set_count(run); set++)
        curves_fill(chart_add_series(chart, SERIES_LINE, set_pens[set], set_names[set]),
                    run->history, set, quantity);
    curves_read_off(chart, history_last(run->history), quantity);
    add_marks(chart, run, end, quantity);
    return chart;
}

void curves_read_off(Chart *chart, const HistoryPoint *point, Quantity quantity)
{
    for (guint i = 0; i < chart->series->len; i++) {
        Series *series = chart->series->pdata[i];
        if (series->dimmed)
            continue;
        const SetKind set = series->pen == PEN_TRAINING ? SET_TRAIN : SET_VALIDATION;
        g_free(series->value);
        series->value = g_strdup(curves_number(curves_value(point, set, quantity), quantity).text);
    }
}
