/* Trains a sweep's runs, as many at once as there are cores: every repeat of every combination, or
 * for the automatic search one round after another. */
#include "train/study/sweep_private.h"

#include "base/error.h"
#include "base/parallel.h"
#include "train/study/search.h"

static gboolean check_repeats(const Variation *variation, gint64 repeats, GError **error)
{
    if (variation->listed && repeats > 1)
        return fail_usage(error, "--repeats needs --vary, because the automatic search trains "
                                 "each candidate once");
    return repeats <= SWEEP_MAX_RUNS / variation->combinations ||
           fail_usage(error,
                      "a sweep can have at most %s runs; lower --repeats or list fewer values",
                      number_grouped(SWEEP_MAX_RUNS).text);
}

Sweep *sweep_new(const Problem *problem, const char *source, const Options *options, GError **error)
{
    g_autoptr(Sweep) sweep = g_new0(Sweep, 1);
    pthread_mutex_init(&sweep->data_lock, NULL);
    pthread_mutex_init(&sweep->lock, NULL);
    sweep->base = options->settings;
    sweep->source = g_strdup(source);
    sweep->leader = -1;
    sweep->variation = options->vary ? variation_new(options->vary, error)
                                     : search_candidates(problem, &sweep->base);
    if (!sweep->variation || !check_repeats(sweep->variation, options->repeats, error))
        return NULL;
    sweep->repeats = (int)options->repeats;
    sweep->runs = sweep->repeats * sweep->variation->combinations;
    sweep->finished = g_new0(RepeatResult, sweep->runs);
    sweep->first_runs = g_new0(Run *, sweep->variation->combinations);
    return sweep_make_plan(sweep, problem, error) ? g_steal_pointer(&sweep) : NULL;
}

void sweep_free(Sweep *sweep)
{
    for (int i = 0; sweep->first_runs && i < sweep->variation->combinations; i++)
        run_free(sweep->first_runs[i]);
    g_clear_pointer(&sweep->variation, variation_unref);
    g_clear_pointer(&sweep->first, problem_unref);
    g_clear_pointer(&sweep->latest, problem_unref);
    pthread_mutex_destroy(&sweep->data_lock);
    pthread_mutex_destroy(&sweep->lock);
    g_free(sweep->source);
    g_free(sweep->plan);
    g_free(sweep->finished);
    g_free(sweep->first_runs);
    g_free(sweep);
}

const Run *sweep_kept_run(const Sweep *sweep, int combination)
{
    return sweep->first_runs[combination];
}

/* A search goes on from a copy, so that an interrupted round leaves the last one's results true. */
static Run *open_run(Sweep *sweep, int combination, int repeat, GError **error)
{
    if (sweep->variation->listed && sweep->first_runs[combination])
        return run_copy(sweep->first_runs[combination]);
    Settings settings = variation_apply(sweep->variation, combination, &sweep->base);
    g_autoptr(Problem) problem = sweep_problem(sweep, combination, &settings, error);
    settings.seed += repeat;
    return problem ? run_new(problem, &settings, error) : NULL;
}

/* Of the combinations whose repeats are all done, only the best needs its run, for --save. */
static void free_beaten_run(Sweep *sweep, int combination)
{
    const Trial trial = sweep_trial(sweep, combination);
    if (trial.done < sweep->repeats)
        return;
    int loser = combination;
    if (sweep->leader < 0 || sweep_outranks(sweep, combination, sweep->leader)) {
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
    sweep->finished[combination * sweep->repeats + repeat] = finished;
    if (repeat == 0) {
        run_free(sweep->first_runs[combination]);
        sweep->first_runs[combination] = g_steal_pointer(&run);
    }
    if (!sweep->variation->listed)
        free_beaten_run(sweep, combination);
    pthread_mutex_unlock(&sweep->lock);
    run_free(run);
}

static gboolean keeps_going(const Run *run G_GNUC_UNUSED, void *give_up)
{
    return !give_up_now(*(const GiveUp *)give_up);
}

static void train_one(size_t index, void *context)
{
    Sweep *sweep = context;
    const int combination = sweep->plan[index / sweep->repeats].combination;
    const int repeat = (int)(index % sweep->repeats);
    if (sweep_is_over(&sweep->finished[combination * sweep->repeats + repeat]) ||
        !watcher_allows(&sweep->watcher))
        return;
    GError *error = NULL;
    g_autoptr(Run) run = open_run(sweep, combination, repeat, &error);
    if (!run) {
        sweep_blame(sweep, combination, &error);
        watcher_fail(&sweep->watcher, error);
        return;
    }
    if (sweep->variation->listed)
        run_change(run, SETTING_EPOCHS, number_exact((double)sweep->round_end).text, NULL);
    GiveUp give_up = watcher_give_up(&sweep->watcher);
    run_set_give_up(run, give_up);
    RepeatResult finished = {0};
    finished.stop =
        measures_take(run, run_train(run, keeps_going, &give_up), give_up, finished.measures);
    finished.epochs = run->epoch;
    finished.goes_on = sweep->variation->listed && finished.stop == STOP_EPOCHS;
    if (finished.stop != STOP_INTERRUPTED)
        record(sweep, combination, repeat, finished, g_steal_pointer(&run));
}

/* Lets only the `count` best candidates go on, and drops the others unless the search is over. */
static void keep_best(Sweep *sweep, int count)
{
    g_autoptr(SweepResults) results = sweep_results(sweep);
    pthread_mutex_lock(&sweep->lock);
    for (int rank = count; rank < sweep->runs; rank++) {
        RepeatResult *finished = &sweep->finished[results->ranking[rank]];
        finished->dropped |= finished->goes_on && count > 0;
        finished->goes_on = FALSE;
    }
    pthread_mutex_unlock(&sweep->lock);
}

static void search(Sweep *sweep)
{
    const gint64 limit =
        settings_given(&sweep->base, SETTING_EPOCHS) ? sweep->base.epochs : G_MAXINT64;
    for (int round = 0; round < SEARCH_ROUNDS; round++) {
        double work = 0;
        for (const PlannedCombination *planned = sweep->plan; planned < sweep->plan + sweep->runs;
             planned++)
            work += sweep_is_over(&sweep->finished[planned->combination]) ? 0 : planned->cost;
        sweep->round_end = MIN(search_round_end(round, sweep->round_end, work), limit);
        parallel_for(sweep->runs, train_one, sweep);
        if (sweep->watcher.stopped)
            return;
        const gboolean last = round == SEARCH_ROUNDS - 1 || sweep->round_end == limit;
        keep_best(sweep, last ? 0 : MAX(sweep->runs >> (round + 1), 2));
    }
}

gboolean sweep_run(Sweep *sweep, StudyWatch watch, void *context, GError **error)
{
    watcher_begin(&sweep->watcher, watch, context);
    if (sweep->variation->listed)
        search(sweep);
    else
        parallel_for(sweep->runs, train_one, sweep);
    return watcher_end(&sweep->watcher, error);
}
