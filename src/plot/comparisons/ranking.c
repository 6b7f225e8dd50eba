#include "plot/comparisons/ranking.h"

#include "plot/comparisons/search_ranking.h"

#include <math.h>

static int rows_of(const Variation *variation)
{
    return variation->count > 1 ? variation->varied[1].count : 1;
}

/* Combinations are numbered so that those of one place are neighbours. */
static int place_of(const Variation *variation, int combination)
{
    const int places = variation->varied[0].count * rows_of(variation);
    return combination / (variation->combinations / places);
}

static int nearest(double position, int count)
{
    return (int)lround(fmin(fmax(position, 0), count - 1));
}

ChartPoint ranking_place(const SweepResults *results, int combination)
{
    const Variation *variation = results->variation;
    if (variation->listed)
        return (ChartPoint){.x = (double)results->trials[combination].best_epoch, .y = NAN};
    return (ChartPoint){
        .x = variation_choice(variation, combination, 0),
        .y = variation->count > 1 ? (double)variation_choice(variation, combination, 1) : NAN};
}

int ranking_at(const SweepResults *results, double x, double y)
{
    if (results->variation->listed)
        return search_candidate_at(results, x, y);
    const int rows = rows_of(results->variation);
    const int place = nearest(x, results->variation->varied[0].count) * rows + nearest(y, rows);
    const int *combination = results->ranking;
    while (place_of(results->variation, *combination) != place)
        combination++;
    return *combination;
}

static double unit_of(Measure measure)
{
    return measure == MEASURE_ACCURACY ? 100 : 1;
}

static double value_of(const SweepResults *results, const Trial *trial)
{
    const double mean = spread_mean(&trial->spreads[results->ranked_by]);
    return trial->diverged ? NAN : mean * unit_of(results->ranked_by);
}

static gboolean spans_decades(const SweepResults *results)
{
    double low = INFINITY, high = 0;
    for (int i = 0; i < results->variation->combinations; i++) {
        low = fmin(low, value_of(results, &results->trials[i]));
        high = fmax(high, value_of(results, &results->trials[i]));
    }
    return results->ranked_by != MEASURE_ACCURACY && low > 0 && high > 8 * low;
}

static void name_axis(Axis *axis, const Varied *varied)
{
    axis->label = g_strdup(varied->setting->name);
    axis_set_names(axis, (const char *const *)varied->labels, varied->count);
}

static void add_curve(Chart *chart, const SweepResults *results, const char *label)
{
    chart->y.label = g_strdup(label);
    chart->y.logarithmic = spans_decades(results);
    g_autofree char *name = g_strdup_printf("mean ± spread of %d repeats", results->repeats);
    Series *line = chart_add_series(chart, SERIES_LINE, PEN_VALIDATION, NULL);
    Series *points =
        chart_add_series(chart, SERIES_POINTS, PEN_VALIDATION, results->repeats > 1 ? name : NULL);
    const int winner = sweep_winner(results);
    if (winner >= 0)
        chart_mark_point(chart, PEN_BEST, winner, value_of(results, &results->trials[winner]),
                         "best");
    for (int i = 0; i < results->variation->combinations; i++) {
        const Trial *trial = &results->trials[i];
        const double deviation = spread_deviation(&trial->spreads[results->ranked_by]);
        if (trial->done)
            series_add(line, i, value_of(results, trial));
        if (trial->diverged)
            chart_mark_rule(chart, PEN_ALARM, i, "diverged");
        else if (trial->done)
            series_add_spread(points, i, value_of(results, trial),
                              isnan(deviation) ? 0 : deviation * unit_of(results->ranked_by));
    }
}

static void add_heatmap(Chart *chart, const SweepResults *results, const char *label)
{
    const Variation *variation = results->variation;
    const int columns = variation->varied[0].count, rows = rows_of(variation);
    name_axis(&chart->y, &variation->varied[1]);
    Grid *grid = chart_add_grid(chart, GRID_SEQUENTIAL, columns, rows);
    grid->label = g_strdup(label);
    grid->logarithmic = spans_decades(results);
    grid->numbered = TRUE;

    g_autofree gboolean *taken = g_new0(gboolean, (size_t)columns * rows);
    for (int rank = 0; rank < results->ranked; rank++) {
        const Trial *trial = &results->trials[results->ranking[rank]];
        const int place = place_of(variation, results->ranking[rank]);
        const int column = place / rows, row = place % rows;
        if (taken[place])
            continue;
        taken[place] = TRUE;
        grid->values[row * columns + column] = (float)value_of(results, trial);
        if (trial->diverged)
            chart_mark_point(chart, PEN_ALARM, column - 0.33, row, "diverged");
        else if (rank == 0)
            chart_mark_point(chart, PEN_BEST, column - 0.33, row, NULL);
    }
    if (variation->count > 2)
        chart->note = g_strdup("each cell is the best over the other settings");
}

Chart *ranking_chart(const SweepResults *results)
{
    const Variation *variation = results->variation;
    if (variation->listed)
        return search_chart(results);
    const char *measure = measure_names[results->ranked_by].title;
    g_autofree char *label =
        g_strconcat(measure, results->ranked_by == MEASURE_ACCURACY ? " (%)" : "", NULL);
    g_autofree char *title =
        g_strdup_printf("Validation %s by %s%s%s", measure, variation->varied[0].setting->name,
                        variation->count > 1 ? " and " : "",
                        variation->count > 1 ? variation->varied[1].setting->name : "");
    Chart *chart = chart_new(title, NULL, NULL);
    name_axis(&chart->x, &variation->varied[0]);
    if (variation->count == 1)
        add_curve(chart, results, label);
    else
        add_heatmap(chart, results, label);
    return chart;
}

static void add_remark(TextTable *table, const Trial *trial, int repeats)
{
    g_autoptr(GString) remark = g_string_new(trial->diverged ? "diverged" : "");
    if (trial->diverged && repeats > 1)
        g_string_append_printf(remark, " in %d of %d", trial->diverged, trial->done);
    else if (trial->done < repeats && trial->done > 0)
        g_string_append_printf(remark, "%d of %d done", trial->done, repeats);
    else if (trial->done < repeats)
        g_string_append(remark, "not done");
    text_table_add_cell(table, remark->str);
}

static void add_trial(TextTable *table, const SweepResults *results, int rank,
                      const Measure shown[2])
{
    const int combination = results->ranking[rank];
    const Trial *trial = &results->trials[combination];
    const Pen finished = rank == 0 ? PEN_BEST : PEN_TEXT;
    text_table_add_row(table, !trial->done ? PEN_FAINT : trial->diverged ? PEN_ALARM : finished);
    text_table_add_cell(table, trial->done ? number_grouped(rank + 1).text : "");
    for (int i = 0; i < results->variation->count; i++)
        text_table_add_cell(table, variation_label(results->variation, combination, i));
    for (int i = 0; i < 2; i++) {
        const Spread *spread = &trial->spreads[shown[i]];
        text_table_add_cell(table, measure_text(shown[i], spread_mean(spread)).text);
        if (results->repeats > 1)
            text_table_add_cell(table, deviation_text(shown[i], spread).text);
    }
    const double best_epoch = spread_mean(&trial->spreads[MEASURE_BEST_EPOCH]);
    text_table_add_cell(table, measure_text(MEASURE_BEST_EPOCH, best_epoch).text);
    add_remark(table, trial, results->repeats);
}

TextTable *ranking_table(const SweepResults *results)
{
    if (results->variation->listed)
        return search_table(results);
    const Measure other = measure_of_task(results->task);
    const Measure shown[] = {results->ranked_by,
                             results->ranked_by == other ? MEASURE_LOSS : other};
    TextTable *table = text_table_new();
    text_table_add_column(table, "rank", TEXT_RIGHT);
    for (int i = 0; i < results->variation->count; i++)
        text_table_add_column(table, results->variation->varied[i].setting->name, TEXT_LEFT);
    for (int i = 0; i < 2; i++) {
        const unsigned flags =
            (shown[i] == MEASURE_LOSS ? TEXT_LEFT : TEXT_RIGHT) | (i > 0 ? TEXT_OPTIONAL : 0);
        text_table_add_column(table, measure_names[shown[i]].title, flags);
        if (results->repeats > 1)
            text_table_add_column(table, "spread", flags);
    }
    text_table_add_column(table, "best epoch", TEXT_RIGHT | TEXT_OPTIONAL);
    text_table_add_column(table, "", TEXT_LEFT);
    for (int rank = 0; rank < results->variation->combinations; rank++)
        add_trial(table, results, rank, shown);
    return table;
}
