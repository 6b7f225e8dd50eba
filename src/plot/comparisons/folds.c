/* Charts each fold's curve, and lists the folds' scores with their mean and spread. */
#include "plot/comparisons/folds.h"

#include <math.h>

Chart *folds_chart(const KfoldResults *results, const Run *like, CurveOptions options,
                   OverlayFocus focus)
{
    Overlaid runs[KFOLD_CURVES + 1];
    char names[KFOLD_CURVES][16];
    int count = 0, chosen = -1;
    for (int i = 0; i < MIN(results->count, KFOLD_CURVES); i++) {
        const Fold *fold = &results->folds[i];
        if (!fold->history)
            continue;
        if (i == focus.chosen)
            chosen = count;
        g_snprintf(names[i], sizeof names[i], "fold %d", i + 1);
        runs[count++] = (Overlaid){names[i], series_pen(i), fold->history,
                                   llround(fold->measures[MEASURE_BEST_EPOCH]), FALSE};
    }
    if (results->final_history)
        runs[count++] =
            (Overlaid){"final (training)", PEN_FAINT, results->final_history, -1, FALSE};
    Chart *chart = overlay_chart(runs, count, like, options, (OverlayFocus){chosen, focus.epoch});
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
