/* Averages each combination's repeats, and ranks the combinations. */
#include "train/study/sweep_private.h"

#include <math.h>

/* The repeats are added in their own order, so the mean does not depend on which finished first. */
Trial sweep_trial(const Sweep *sweep, int combination)
{
    const int repeats = sweep->repeats;
    const RepeatResult *finished = &sweep->finished[combination * repeats];
    Trial trial = {.best_epoch = (gint64)finished->measures[MEASURE_BEST_EPOCH],
                   .epochs = finished->epochs,
                   .dropped = finished->dropped};
    for (const RepeatResult *one = finished; one < finished + repeats; one++) {
        if (one->stop == STOP_NONE)
            continue;
        trial.done++;
        trial.diverged += one->stop == STOP_DIVERGED;
        for (int measure = 0; measure < MEASURE_COUNT; measure++)
            spread_add(&trial.spreads[measure], one->measures[measure]);
    }
    return trial;
}

static double badness(const Trial *trial, Measure measure)
{
    const double mean = trial->spreads[measure].mean;
    if (isnan(mean))
        return INFINITY;
    return measure == MEASURE_ACCURACY ? -mean : mean;
}

/* Negative if a is the better. `tie` is the answer if they are equally good. */
static int compare_trials(const Trial *a, const Trial *b, Measure measure, int tie)
{
    if (!a->done != !b->done)
        return a->done ? -1 : 1;
    if (!a->diverged != !b->diverged)
        return a->diverged ? 1 : -1;
    const double bad_a = badness(a, measure), bad_b = badness(b, measure);
    return bad_a == bad_b ? tie : bad_a < bad_b ? -1 : 1;
}

gboolean sweep_outranks(const Sweep *sweep, int combination, int other)
{
    const Trial a = sweep_trial(sweep, combination), b = sweep_trial(sweep, other);
    return compare_trials(&a, &b, sweep->ranked_by, combination - other) < 0;
}

static int compare_ranks(const void *first, const void *second, void *context)
{
    const SweepResults *results = context;
    const int i = *(const int *)first, j = *(const int *)second;
    return compare_trials(&results->trials[i], &results->trials[j], results->ranked_by, i - j);
}

SweepResults *sweep_results(Sweep *sweep)
{
    const int count = sweep->variation->combinations;
    SweepResults *results = g_new(SweepResults, 1);
    *results = (SweepResults){
        .variation = variation_ref(sweep->variation),
        .base = sweep->base,
        .task = sweep->first->task,
        .rows = sweep->first->sets[SET_VALIDATION].count,
        .repeats = sweep->repeats,
        .runs = sweep->runs,
        .ranked_by = sweep->ranked_by,
        .default_rates = {sweep->default_rates[0], sweep->default_rates[1]},
        .trials = g_new(Trial, count),
    };
    g_autoptr(GArray) ranking = g_array_sized_new(FALSE, FALSE, sizeof(int), count);
    pthread_mutex_lock(&sweep->lock);
    for (int i = 0; i < count; i++) {
        results->trials[i] = sweep_trial(sweep, i);
        if (sweep->variation->listed && sweep->first_runs[i])
            results->trials[i].history = history_copy(sweep->first_runs[i]->history);
        results->runs_done += results->trials[i].done - sweep->finished[i * sweep->repeats].goes_on;
        results->ranked += results->trials[i].done > 0;
        g_array_append_val(ranking, i);
    }
    pthread_mutex_unlock(&sweep->lock);
    g_array_sort_with_data(ranking, compare_ranks, results);
    results->ranking = g_array_steal(ranking, NULL);
    return results;
}

void sweep_results_free(SweepResults *results)
{
    for (int i = 0; i < results->variation->combinations; i++)
        g_clear_pointer(&results->trials[i].history, history_free);
    variation_unref(results->variation);
    g_free(results->trials);
    g_free(results->ranking);
    g_free(results);
}

Settings sweep_settings(const SweepResults *results, int combination)
{
    Settings settings = variation_apply(results->variation, combination, &results->base);
    const Trial *trial = &results->trials[combination];
    if (results->variation->listed && trial->done)
        settings_set(&settings, SETTING_EPOCHS, number_exact((double)trial->epochs).text, NULL);
    return settings;
}

int sweep_winner(const SweepResults *results)
{
    const Trial *first = &results->trials[results->ranking[0]];
    return first->done && !first->diverged ? results->ranking[0] : -1;
}
