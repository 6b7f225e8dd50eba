#include "plot/comparisons/search_ranking.h"

#include "plot/figures/curves.h"

#include <math.h>

#define NAMED_CURVES 3 /* the others are dimmed */

static ChartPoint lowest_point(const SweepResults *results, int combination)
{
    const Trial *trial = &results->trials[combination];
    return (ChartPoint){.x = (double)trial->best_epoch,
                        .y = spread_mean(&trial->spreads[MEASURE_LOSS])};
}

/* Distances are ratios, since epochs and losses have no common unit. */
int search_candidate_at(const SweepResults *results, double x, double y)
{
    int closest = results->ranking[0];
    double least = INFINITY;
    for (int i = 0; i < results->variation->combinations; i++) {
        const ChartPoint place = lowest_point(results, i);
        const double distance =
            hypot(log((place.x + 1) / (fmax(x, 0) + 1)), y > 0 ? 4 * log(place.y / y) : 0);
        if (distance < least) {
            least = distance;
            closest = i;
        }
    }
    return closest;
}

/* The best are drawn last, so that they lie on top. */
Chart *search_chart(const SweepResults *results)
{
    Chart *chart = chart_new("Validation loss of each candidate, log axis", "epoch", "loss");
    chart->x.whole = chart->x.from_zero = TRUE;
    chart->y.logarithmic = TRUE; /* The best may be a hundred times below the start. */
    for (int rank = 0; rank < MIN(results->ranked, NAMED_CURVES); rank++) {
        g_autofree char *name = g_strdup_printf("rank %d", rank + 1);
        chart_add_series(chart, SERIES_LINE, series_pen(rank), name);
    }
    for (int rank = results->ranked - 1; rank >= 0; rank--) {
        const Trial *trial = &results->trials[results->ranking[rank]];
        Series *series =
            chart_add_series(chart, SERIES_LINE, rank < NAMED_CURVES ? series_pen(rank) : PEN_TEXT,
                             rank == NAMED_CURVES ? "the others" : NULL);
        series->dimmed = rank >= NAMED_CURVES;
        curves_fill(series, trial->history, SET_VALIDATION, QUANTITY_LOSS);
    }
    if (sweep_winner(results) >= 0) {
        const ChartPoint best = lowest_point(results, sweep_winner(results));
        chart_mark_point(chart, PEN_BEST, best.x, best.y, "best");
    }
    return chart;
}

/* Two settings in one cell, as in "64x64 relu" or "adam 0.003". */
static void add_pair(TextTable *table, const Settings *settings, SettingId first, SettingId second)
{
    g_autofree char *a = vary_label(settings, first), *b = vary_label(settings, second);
    g_autofree char *text = g_strconcat(a, " ", b, NULL);
    text_table_add_cell(table,
                        first == SETTING_HIDDEN && settings->hidden.count == 0 ? "none" : text);
}

static void add_penalties(TextTable *table, const Settings *settings)
{
    static const SettingId penalties[] = {SETTING_L1, SETTING_L2, SETTING_DROPOUT};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(penalties); i++) {
        g_autofree char *value = vary_label(settings, penalties[i]);
        if (!g_str_equal(value, "0"))
            g_string_append_printf(text, "%s%s %s", text->len ? ", " : "",
                                   settings_table[penalties[i]].name, value);
    }
    text_table_add_cell(table, text->len ? text->str : "none");
}

static void add_candidate(TextTable *table, const SweepResults *results, int rank, Measure score)
{
    const int candidate = results->ranking[rank];
    const Trial *trial = &results->trials[candidate];
    const Settings *settings = &results->variation->listed[candidate];
    const Pen pen = rank < NAMED_CURVES ? series_pen(rank) : PEN_TEXT;
    text_table_add_row(table, trial->diverged ? PEN_ALARM : trial->done ? pen : PEN_FAINT);
    text_table_add_cell(table, trial->done ? number_grouped(rank + 1).text : "");
    add_pair(table, settings, SETTING_HIDDEN, SETTING_ACTIVATION);
    add_pair(table, settings, SETTING_OPTIMIZER, SETTING_RATE);
    add_penalties(table, settings);
    const double loss = spread_mean(&trial->spreads[MEASURE_LOSS]);
    text_table_add_cell(table,
                        trial->diverged ? "diverged" : measure_text(MEASURE_LOSS, loss).text);
    text_table_add_cell(table, measure_text(score, spread_mean(&trial->spreads[score])).text);
    text_table_add_cell(table, trial->done ? number_grouped(trial->epochs).text : "");
}

TextTable *search_table(const SweepResults *results)
{
    const Measure score = measure_of_task(results->task);
    TextTable *table = text_table_new();
    text_table_add_column(table, "rank", TEXT_RIGHT);
    text_table_add_column(table, "hidden", TEXT_LEFT);
    text_table_add_column(table, "optimizer", TEXT_LEFT);
    text_table_add_column(table, "penalty", TEXT_LEFT);
    text_table_add_column(table, "loss", TEXT_LEFT);
    text_table_add_column(table, measure_names[score].title, TEXT_RIGHT | TEXT_OPTIONAL);
    text_table_add_column(table, "epochs", TEXT_RIGHT | TEXT_OPTIONAL);
    for (int rank = 0; rank < results->variation->combinations; rank++)
        add_candidate(table, results, rank, score);
    return table;
}
