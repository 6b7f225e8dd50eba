#include "plot/comparisons/folds.h"

#include <math.h>

/* As far as every fold has come. */
static void add_mean_curve(Chart *chart, const Overlaid *folds, int count, Quantity quantity,
                           gint64 read_at)
{
    gint64 last = G_MAXINT64;
    for (int i = 0; i < count; i++)
        last = MIN(last, history_last(folds[i].history)->epoch);
    Series *series = chart_add_series(chart, SERIES_LINE, PEN_VALIDATION, "mean");
    const History *first = folds[0].history;
    for (size_t k = 0; k < first->count && first->points[k].epoch <= last; k++) {
        const gint64 epoch = first->points[k].epoch;
        double sum = 0;
        for (int i = 0; i < count; i++)
            sum += curves_value(history_at(folds[i].history, epoch), SET_VALIDATION, quantity);
        series_add(series, (double)epoch, sum / count);
        if (read_at <= last && read_at >= 0 && &first->points[k] == history_at(first, read_at))
            series->value = g_strdup(curves_number(sum / count, quantity).text);
    }
}

/* Many coloured curves are hard to tell apart, so on the screen only the chosen one is coloured. */
Chart *folds_chart(const KfoldResults *results, const Run *like, CurveOptions options,
                   OverlayFocus focus)
{
    Overlaid runs[KFOLD_CURVES + 1];
    char names[KFOLD_CURVES][16];
    int folds = 0, chosen = -1;
    for (int i = 0; i < MIN(results->count, KFOLD_CURVES); i++) {
        const Fold *fold = &results->folds[i];
        if (!fold->history)
            continue;
        if (i == focus.chosen)
            chosen = folds;
        g_snprintf(names[i], sizeof names[i], "fold %d", i + 1);
        runs[folds++] = (Overlaid){names[i], series_pen(i), fold->history,
                                   llround(fold->measures[MEASURE_BEST_EPOCH]),
                                   .dimmed = focus.chosen >= 0 && i != focus.chosen};
    }
    int count = folds;
    if (results->final_history && chosen < 0)
        runs[count++] = (Overlaid){"final network, training", PEN_TRAINING, results->final_history,
                                   .best_epoch = -1};
    Chart *chart =
        overlay_chart(runs, count, like, options, (OverlayFocus){chosen, focus.epoch, FALSE});
    if (folds > 1 && folds == results->count && chosen < 0)
        add_mean_curve(chart, runs, folds, curves_quantity(like, options.quantity), focus.epoch);
    if (results->final_epochs >= 0) {
        g_autofree char *label =
            g_strdup_printf("mean best epoch %s", number_grouped(results->final_epochs).text);
        chart_mark_rule(chart, PEN_BEST, (double)results->final_epochs, label);
    }
    if (results->count > KFOLD_CURVES)
        chart->note = g_strdup_printf("the first %d of %d folds", KFOLD_CURVES, results->count);
    return chart;
}

char *folds_title(const KfoldResults *results, const Run *like)
{
    g_autofree char *name = text_fit(like->problem->name, 20);
    g_autofree char *shape = run_shape_text(like->learner->net);
    GString *title = g_string_new(NULL);
    g_string_printf(title, "%d folds of %s, %s", results->count, name, shape);
    for (int i = 0; i < 2 && results->done > 1; i++) {
        const Measure measure = i == 0 ? MEASURE_LOSS : measure_of_task(like->problem->task);
        const Spread *spread = &results->spreads[measure];
        g_string_append_printf(
            title, "%s %s %s ± %s", i == 0 ? ":" : ",", measure_names[measure].title,
            measure_text(measure, spread_mean(spread)).text, deviation_text(measure, spread).text);
    }
    return g_string_free(title, FALSE);
}

static const char *state_of(const Fold *fold)
{
    if (fold->stop != STOP_NONE)
        return stop_names[fold->stop];
    return fold->rows > 0 ? "not yet" : "not begun";
}

static void add_fold(TextTable *table, const Fold *fold, int index, const Measure *shown, int count)
{
    text_table_add_row(table, index < KFOLD_CURVES ? series_pen(index) : PEN_TEXT);
    text_table_add_cell(table, number_grouped(index + 1).text);
    text_table_add_cell(table, fold->rows > 0 ? number_grouped((gint64)fold->rows).text : "");
    for (int i = 0; i < count; i++) {
        const gboolean so_far = shown[i] == MEASURE_LOSS || shown[i] == MEASURE_BEST_EPOCH;
        const gboolean known = fold->stop != STOP_NONE || (so_far && fold->rows > 0);
        text_table_add_cell(table,
                            known ? measure_text(shown[i], fold->measures[shown[i]]).text : "");
    }
    text_table_add_cell(table, fold->rows > 0 ? number_grouped(fold->epochs).text : "");
    text_table_add_cell(table, state_of(fold));
}

static void add_summary(TextTable *table, const KfoldResults *results, gboolean mean,
                        const Measure *shown, int count)
{
    text_table_add_row(table, PEN_TEXT);
    text_table_add_cell(table, mean ? "mean" : "spread");
    text_table_add_cell(table, "");
    for (int i = 0; i < count; i++) {
        const Spread *spread = &results->spreads[shown[i]];
        const NumberText number =
            mean ? measure_text(shown[i], spread_mean(spread)) : deviation_text(shown[i], spread);
        text_table_add_cell(table, number.text);
    }
    text_table_add_cell(table, "");
    text_table_add_cell(table, "");
}

TextTable *folds_table(const KfoldResults *results, Task task)
{
    const Measure shown[] = {MEASURE_BEST_EPOCH, MEASURE_LOSS, measure_of_task(task), MEASURE_R2};
    const int count = task == TASK_REGRESSION ? 4 : 3;
    TextTable *table = text_table_new();
    text_table_add_column(table, "fold", TEXT_LEFT);
    text_table_add_column(table, "held out", TEXT_RIGHT | TEXT_OPTIONAL);
    for (int i = 0; i < count; i++)
        text_table_add_column(table, measure_names[shown[i]].title,
                              shown[i] == MEASURE_LOSS ? TEXT_LEFT : TEXT_RIGHT);
    text_table_add_column(table, "epochs", TEXT_RIGHT | TEXT_OPTIONAL);
    text_table_add_column(table, "stopped", TEXT_OPTIONAL);
    for (int i = 0; i < results->count; i++)
        add_fold(table, &results->folds[i], i, shown, count);
    add_summary(table, results, TRUE, shown, count);
    add_summary(table, results, FALSE, shown, count);
    return table;
}
