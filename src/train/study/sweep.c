/* Trains every repeat of every combination, as many at once as there are cores. */
#include "train/study/sweep_private.h"

#include "base/error.h"
#include "base/parallel.h"

Sweep *sweep_new(const Problem *problem, const char *source, const Options *options, GError **error)
{
    g_autoptr(Sweep) sweep = g_new0(Sweep, 1);
    pthread_mutex_init(&sweep->data_lock, NULL);
    pthread_mutex_init(&sweep->lock, NULL);
    const Settings *settings = &options->settings;
    sweep->base = *settings;
    sweep->source = g_strdup(source);
    sweep->variation = variation_new(options->vary, error);
    if (!sweep->variation)
        return NULL;
    if (options->repeats > SWEEP_MAX_RUNS / sweep->variation->combinations) {
        fail_usage(error, "a sweep can have at most %s runs; lower --repeats or list fewer values",
                   number_grouped(SWEEP_MAX_RUNS).text);
        return NULL;
    }
    sweep->repeats = (int)options->repeats;
    sweep->runs = sweep->repeats * sweep->variation->combinations;
    sweep->finished = g_new0(Finished, sweep->runs);
    return sweep_make_plan(sweep, problem, error) ? g_steal_pointer(&sweep) : NULL;
}

void sweep_free(Sweep *sweep)
{
    g_clear_pointer(&sweep->variation, variation_unref);
    g_clear_pointer(&sweep->first, problem_unref);
    g_clear_pointer(&sweep->latest, problem_unref);
    pthread_mutex_destroy(&sweep->data_lock);
    pthread_mutex_destroy(&sweep->lock);
    g_free(sweep->source);
    g_free(sweep->plan);
    g_free(sweep->finished);
    g_free(sweep);
}

static Run *start_run(Sweep *sweep, int combination, int repeat, GError **error)
{
    Settings settings = variation_apply(sweep->variation, combination, &sweep->base);
    g_autoptr(Problem) problem = sweep_problem(sweep, combination, &settings, error);
    settings.seed += repeat;
    return problem ? run_new(problem, &settings, error) : NULL;
}

Run *sweep_first_run(Sweep *sweep, int combination, GError **error)
{
    return start_run(sweep, combination, 0, error);
}

static gboolean keeps_going(const Run *run G_GNUC_UNUSED, void *give_up)
{
    return !give_up_now(*(const GiveUp *)give_up);
}

static gboolean train_one(Sweep *sweep, int combination, int repeat, Finished *finished,
                          GError **error)
{
    g_autoptr(Run) run = start_run(sweep, combination, repeat, error);
    if (!run)
        return FALSE;
    GiveUp give_up = watcher_give_up(&sweep->watcher);
    run_set_give_up(run, give_up);
    const Stop stop =
        measures_take(run, run_train(run, keeps_going, &give_up), give_up, finished->measures);
    finished->stop = stop == STOP_INTERRUPTED ? STOP_NONE : stop;
    return TRUE;
}

static void work(size_t index, void *context)
{
    Sweep *sweep = context;
    if (!watcher_allows(&sweep->watcher))
        return;
    const Planned *planned = &sweep->plan[index / sweep->repeats];
    const int repeat = (int)(index % sweep->repeats);
    Finished finished = {0};
    GError *error = NULL;
    if (!train_one(sweep, planned->combination, repeat, &finished, &error)) {
        sweep_blame(sweep, planned->combination, &error);
        watcher_fail(&sweep->watcher, error);
    }
    pthread_mutex_lock(&sweep->lock);
    sweep->finished[planned->combination * sweep->repeats + repeat] = finished;
    pthread_mutex_unlock(&sweep->lock);
}

gboolean sweep_run(Sweep *sweep, StudyWatch watch, void *context, GError **error)
{
    watcher_begin(&sweep->watcher, watch, context);
    parallel_for(sweep->runs, work, sweep);
    return watcher_end(&sweep->watcher, error);
}
