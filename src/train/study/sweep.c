#include "train/study/sweep.h"

#include "base/parallel.h"
#include "train/study/search.h"
#include "train/study/sweep_plan.h"
#include "train/study/watcher.h"

/* One repeat of one combination. */
typedef struct {
    Stop stop; /* STOP_NONE until it is done */
    double measures[MEASURE_COUNT];
    gint64 epochs;
    gboolean goes_on, dropped; /* after a round of the search */
} RepeatResult;

struct Sweep {
    SweepPlan plan;
    const SweepResults *outline; /* the plan's */
    gint64 round_end;            /* the epoch at which the present round of a search ends */
    Watcher watcher;

    pthread_mutex_t lock;   /* guards the rest */
    RepeatResult *finished; /* [combination * repeats + repeat] */
    Run **first_runs;       /* of each combination, as long as it may be needed */
    int leader;             /* the best combination whose repeats are all done, or −1 */
};

Sweep *sweep_new(const Problem *problem, const char *source, const Options *options, GError **error)
{
    g_autoptr(Sweep) sweep = g_new(Sweep, 1);
    *sweep = (Sweep){.outline = &sweep->plan.outline, .leader = -1};
    pthread_mutex_init(&sweep->lock, NULL);
    if (!plan_init(&sweep->plan, problem, source, options, error))
        return NULL;
    sweep->finished = g_new0(RepeatResult, sweep->outline->runs);
    sweep->first_runs = g_new0(Run *, sweep->outline->variation->combinations);
    return g_steal_pointer(&sweep);
}

void sweep_free(Sweep *sweep)
{
    for (int i = 0; sweep->first_runs && i < sweep->outline->variation->combinations; i++)
        run_free(sweep->first_runs[i]);
    plan_clear(&sweep->plan);
    pthread_mutex_destroy(&sweep->lock);
    g_free(sweep->finished);
    g_free(sweep->first_runs);
    g_free(sweep);
}

/* --- Ranking */

/* The repeats are added in their own order, so the mean does not depend on which finished first. */
static Trial sweep_trial(const Sweep *sweep, int combination)
{
    const int repeats = sweep->outline->repeats;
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

static int compare_ranks(const void *first, const void *second, void *context)
{
    const SweepResults *results = context;
    const int i = *(const int *)first, j = *(const int *)second;
    return compare_trials(&results->trials[i], &results->trials[j], results->ranked_by, i - j);
}

SweepResults *sweep_results(Sweep *sweep)
{
    const int count = sweep->outline->variation->combinations;
    SweepResults *results = g_memdup2(sweep->outline, sizeof *results);
    variation_ref(results->variation);
    results->trials = g_new(Trial, count);
    g_autoptr(GArray) ranking = g_array_sized_new(FALSE, FALSE, sizeof(int), count);
    pthread_mutex_lock(&sweep->lock);
    for (int i = 0; i < count; i++) {
        results->trials[i] = sweep_trial(sweep, i);
        if (sweep->outline->variation->listed && sweep->first_runs[i])
            results->trials[i].history = history_copy(sweep->first_runs[i]->history);
        results->runs_done +=
            results->trials[i].done - sweep->finished[i * sweep->outline->repeats].goes_on;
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

/* --- Training */

static gboolean is_over(const RepeatResult *finished)
{
    return finished->stop != STOP_NONE && !finished->goes_on;
}

const Run *sweep_kept_run(const Sweep *sweep, int combination)
{
    return sweep->first_runs[combination];
}

/* Of the combinations whose repeats are all done, only the best needs its run, for --save. */
static void free_beaten_run(Sweep *sweep, int combination)
{
    const Trial trial = sweep_trial(sweep, combination);
    if (trial.done < sweep->outline->repeats)
        return;
    const Trial leader = sweep->leader < 0 ? (Trial){0} : sweep_trial(sweep, sweep->leader);
    int loser = combination;
    if (compare_trials(&trial, &leader, sweep->outline->ranked_by, combination - sweep->leader) <
        0) {
        loser = sweep->leader;
        sweep->leader = combination;
    }
    if (loser >= 0)
        g_clear_pointer(&sweep->first_runs[loser], run_free);
}

/* Takes the run. */
static void record(Sweep *sweep, int combination, int repeat, RepeatResult finished, Run *run)
{
    run_set_give_up(run, (GiveUp){0});
    pthread_mutex_lock(&sweep->lock);
    sweep->finished[combination * sweep->outline->repeats + repeat] = finished;
    if (repeat == 0) {
        run_free(sweep->first_runs[combination]);
        sweep->first_runs[combination] = g_steal_pointer(&run);
    }
    if (!sweep->outline->variation->listed)
        free_beaten_run(sweep, combination);
    pthread_mutex_unlock(&sweep->lock);
    run_free(run);
}

static void train_one(size_t index, void *context)
{
    Sweep *sweep = context;
    const int combination = sweep->plan.order[index / sweep->outline->repeats].combination;
    const int repeat = (int)(index % sweep->outline->repeats);
    sweep->watcher.next_call = 0; /* The watch is called before each run, however short they are. */
    const GiveUp give_up = watcher_give_up(&sweep->watcher);
    if (is_over(&sweep->finished[combination * sweep->outline->repeats + repeat]) ||
        give_up_now(give_up))
        return;
    /* A search goes on from a copy, so that an interrupted round leaves the last one's results
     * true. */
    const Run *earlier = sweep->outline->variation->listed ? sweep->first_runs[combination] : NULL;
    GError *error = NULL;
    g_autoptr(Run) run =
        earlier ? run_copy(earlier) : plan_open_run(&sweep->plan, combination, repeat, &error);
    if (!run) {
        watcher_fail(&sweep->watcher, error);
        return;
    }
    if (sweep->outline->variation->listed)
        run_change(run, SETTING_EPOCHS, number_exact((double)sweep->round_end).text, NULL);
    run_set_give_up(run, give_up);
    RepeatResult finished = {0};
    finished.stop = measures_take(run, run_train(run, NULL, NULL), give_up, finished.measures);
    finished.epochs = run->epoch;
    finished.goes_on = sweep->outline->variation->listed && finished.stop == STOP_EPOCHS;
    if (finished.stop != STOP_INTERRUPTED)
        record(sweep, combination, repeat, finished, g_steal_pointer(&run));
}

/* Lets only the `count` best candidates go on, and drops the others unless the search is over. */
static void keep_best(Sweep *sweep, int count)
{
    g_autoptr(SweepResults) results = sweep_results(sweep);
    pthread_mutex_lock(&sweep->lock);
    for (int rank = count; rank < sweep->outline->runs; rank++) {
        RepeatResult *finished = &sweep->finished[results->ranking[rank]];
        finished->dropped |= finished->goes_on && count > 0;
        finished->goes_on = FALSE;
    }
    pthread_mutex_unlock(&sweep->lock);
}

static void search(Sweep *sweep)
{
    const gint64 limit = settings_given(&sweep->outline->base, SETTING_EPOCHS)
                             ? sweep->outline->base.epochs
                             : G_MAXINT64;
    for (int round = 0; round < SEARCH_ROUNDS; round++) {
        double work = 0;
        for (int i = 0; i < sweep->outline->runs; i++) {
            const PlannedCombination *planned = &sweep->plan.order[i];
            work += is_over(&sweep->finished[planned->combination]) ? 0 : planned->cost;
        }
        sweep->round_end = MIN(search_round_end(round, sweep->round_end, work), limit);
        parallel_for(sweep->outline->runs, train_one, sweep);
        if (sweep->watcher.stopped)
            return;
        const gboolean last = round == SEARCH_ROUNDS - 1 || sweep->round_end == limit;
        keep_best(sweep, last ? 0 : MAX(sweep->outline->runs >> (round + 1), 2));
    }
}

gboolean sweep_run(Sweep *sweep, StudyWatch watch, void *context, GError **error)
{
    sweep->watcher = (Watcher){.watch = watch, .context = context};
    if (sweep->outline->variation->listed)
        search(sweep);
    else
        parallel_for(sweep->outline->runs, train_one, sweep);
    return watcher_end(&sweep->watcher, error);
}
