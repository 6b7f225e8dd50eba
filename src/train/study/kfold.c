/* Five folds and then a final run would leave cores idle much of the time. So threads work in
 * short slices: the last few folds take turns, and the final run goes along with them as far as is
 * certain, which is the mean of the best epochs so far, since a best epoch can only move later. */
#include "train/study/kfold.h"

#include "base/parallel.h"
#include "train/settings/defaults.h"
#include "train/study/watcher.h"

#include <math.h>

typedef struct {
    int index;
    Run *run; /* NULL until its first slice */
} Job;

struct Kfold {
    Problem *whole;
    Settings settings;
    int count;
    Watcher watcher;
    Run *final; /* belongs to the thread that set final_busy */

    pthread_mutex_t lock; /* for everything below */
    Fold *folds;
    GQueue waiting; /* Jobs that are started and that no thread holds */
    int started, done, workers;
    gint64 best_epoch_sum, final_progress;
    gboolean final_busy, final_ended, finished;
};

typedef struct {
    gint64 deadline, last_epoch;
} Slice;

static Run *start_run(const Problem *problem, Settings settings, GError **error)
{
    defaults_keep(&settings, problem);
    return run_new(problem, &settings, error);
}

Kfold *kfold_new(const Problem *whole, const Settings *settings, int folds, GError **error)
{
    g_autoptr(Kfold) kfold = g_new0(Kfold, 1);
    pthread_mutex_init(&kfold->lock, NULL);
    kfold->whole = problem_ref(whole);
    kfold->count = folds;
    kfold->folds = g_new0(Fold, kfold->count);

    g_autoptr(Problem) all_folds = problem_fold(whole, kfold->count, -1, error);
    g_autoptr(Run) plain = all_folds ? run_new(whole, settings, error) : NULL;
    if (!plain)
        return NULL;
    kfold->settings = plain->start;
    kfold->settings.at = settings->at;

    Settings final = kfold->settings;
    settings_unset(&final, SETTING_STOP_ERROR);
    kfold->final = start_run(all_folds, final, error);
    return kfold->final ? g_steal_pointer(&kfold) : NULL;
}

static void job_free(void *data)
{
    Job *job = data;
    g_clear_pointer(&job->run, run_free);
    g_free(job);
}

static void folds_free(Fold *folds, int count)
{
    for (int i = 0; i < count; i++)
        g_clear_pointer(&folds[i].history, history_free);
    g_free(folds);
}

void kfold_free(Kfold *kfold)
{
    g_queue_clear_full(&kfold->waiting, job_free);
    folds_free(kfold->folds, kfold->count);
    g_clear_pointer(&kfold->final, run_free);
    problem_unref(kfold->whole);
    pthread_mutex_destroy(&kfold->lock);
    g_free(kfold);
}

static gboolean within_slice(const Run *run, void *context)
{
    const Slice *slice = context;
    return run->epoch < slice->last_epoch && g_get_monotonic_time() < slice->deadline;
}

static Stop train_slice(Kfold *kfold, Run *run, gint64 last_epoch)
{
    run_set_give_up(run, watcher_give_up(&kfold->watcher));
    Slice slice = {g_get_monotonic_time() + WATCH_MICROSECONDS, last_epoch};
    return run_train(run, within_slice, &slice);
}

static gint64 rounded_mean_epoch(const Kfold *kfold)
{
    return llround((double)kfold->best_epoch_sum / kfold->count);
}

static Fold fold_of(const Job *job, Stop stop, GiveUp give_up)
{
    const Run *run = job->run;
    Fold fold = {
        .rows = run->problem->sets[SET_VALIDATION].count,
        .epochs = run->epoch,
        .measures = {[MEASURE_LOSS] = run->best ? run->best_loss : NAN,
                     [MEASURE_BEST_EPOCH] = run->best_epoch},
        .history = job->index < KFOLD_CURVES ? history_copy(run->history) : NULL,
    };
    stop = measures_take(run, stop, give_up, fold.measures);
    fold.stop = stop == STOP_INTERRUPTED ? STOP_NONE : stop;
    return fold;
}

static void publish_fold(Kfold *kfold, Job *job, Fold fold)
{
    pthread_mutex_lock(&kfold->lock);
    Fold *old = &kfold->folds[job->index];
    kfold->best_epoch_sum +=
        llround(fold.measures[MEASURE_BEST_EPOCH] - old->measures[MEASURE_BEST_EPOCH]);
    g_clear_pointer(&old->history, history_free);
    *old = fold;
    if (fold.stop == STOP_NONE) {
        g_queue_push_tail(&kfold->waiting, job);
    } else {
        kfold->done++;
        job_free(job);
    }
    pthread_mutex_unlock(&kfold->lock);
}

static void advance_fold(Kfold *kfold, Job *job)
{
    GError *error = NULL;
    if (!job->run) {
        g_autoptr(Problem) problem = problem_fold(kfold->whole, kfold->count, job->index, &error);
        job->run = problem ? start_run(problem, kfold->settings, &error) : NULL;
    }
    if (job->run) {
        const Stop stop = train_slice(kfold, job->run, G_MAXINT64);
        publish_fold(kfold, job, fold_of(job, stop, watcher_give_up(&kfold->watcher)));
        return;
    }
    g_prefix_error(&error, "fold %d: ", job->index + 1);
    job_free(job);
    watcher_fail(&kfold->watcher, error);
}

static void advance_final(Kfold *kfold, gint64 last_epoch)
{
    const Stop stop = train_slice(kfold, kfold->final, last_epoch);
    pthread_mutex_lock(&kfold->lock);
    kfold->final_busy = FALSE;
    kfold->final_ended = stop != STOP_INTERRUPTED;
    kfold->final_progress = kfold->final->epoch;
    pthread_mutex_unlock(&kfold->lock);
}

/* A fold starts only when a thread would otherwise be idle, now or at the end, so at most two for
 * each thread are in memory. */
static Job *next_job(Kfold *kfold)
{
    const int left = kfold->count - kfold->started;
    if (left == 0 || (left >= kfold->workers && !g_queue_is_empty(&kfold->waiting)))
        return g_queue_pop_head(&kfold->waiting);
    Job *job = g_new0(Job, 1);
    job->index = kfold->started++;
    return job;
}

/* FALSE when there is nothing left for this thread. */
static gboolean work_one_slice(Kfold *kfold)
{
    pthread_mutex_lock(&kfold->lock);
    const gint64 certain = rounded_mean_epoch(kfold);
    const gboolean take_final =
        !kfold->final_busy && !kfold->final_ended && kfold->final_progress < certain;
    kfold->final_busy |= take_final;
    Job *job = take_final ? NULL : next_job(kfold);
    pthread_mutex_unlock(&kfold->lock);

    if (take_final)
        advance_final(kfold, certain);
    else if (job)
        advance_fold(kfold, job);
    return take_final || job;
}

static void count_worker(Kfold *kfold, int change)
{
    pthread_mutex_lock(&kfold->lock);
    kfold->workers += change;
    pthread_mutex_unlock(&kfold->lock);
}

static void work(size_t index G_GNUC_UNUSED, void *context)
{
    Kfold *kfold = context;
    count_worker(kfold, 1);
    gboolean going = !kfold->watcher.stopped;
    while (going)
        going = work_one_slice(kfold) && watcher_allows(&kfold->watcher);
    count_worker(kfold, -1);
}

static gboolean final_is_trained(const Kfold *kfold)
{
    return kfold->done == kfold->count &&
           (kfold->final_ended || kfold->final_progress == rounded_mean_epoch(kfold));
}

gboolean kfold_run(Kfold *kfold, StudyWatch watch, void *context, GError **error)
{
    watcher_begin(&kfold->watcher, watch, context);
    parallel_for(kfold->count + 1, work, kfold);
    GError *refusal = NULL;
    if (kfold->done == kfold->count &&
        !run_change(kfold->final, SETTING_EPOCHS, number_exact(rounded_mean_epoch(kfold)).text,
                    &refusal))
        watcher_fail(&kfold->watcher, refusal);
    Run *concluded = run_concluded_until(kfold->final, watcher_give_up(&kfold->watcher));

    pthread_mutex_lock(&kfold->lock);
    run_free(kfold->final);
    kfold->final = concluded;
    kfold->finished = final_is_trained(kfold) && !concluded->unscored;
    pthread_mutex_unlock(&kfold->lock);
    return watcher_end(&kfold->watcher, error);
}

const Run *kfold_final(const Kfold *kfold)
{
    return kfold->final;
}

Stop kfold_final_stop(const Kfold *kfold)
{
    return kfold->finished ? run_stop(kfold->final) : STOP_INTERRUPTED;
}

KfoldResults *kfold_results(Kfold *kfold)
{
    pthread_mutex_lock(&kfold->lock);
    KfoldResults *results = g_new(KfoldResults, 1);
    *results = (KfoldResults){
        .count = kfold->count,
        .done = kfold->done,
        .folds = g_memdup2(kfold->folds, kfold->count * sizeof(Fold)),
        .final_epochs = kfold->done == kfold->count ? rounded_mean_epoch(kfold) : -1,
        .final_progress = kfold->final_progress,
        .final_history = kfold->finished ? history_copy(kfold->final->history) : NULL,
    };
    for (Fold *fold = results->folds; fold < results->folds + results->count; fold++) {
        if (fold->history)
            fold->history = history_copy(fold->history);
        results->diverged += fold->stop == STOP_DIVERGED;
        for (int measure = 0; measure < MEASURE_COUNT && fold->stop != STOP_NONE; measure++)
            spread_add(&results->spreads[measure], fold->measures[measure]);
    }
    pthread_mutex_unlock(&kfold->lock);
    return results;
}

void kfold_results_free(KfoldResults *results)
{
    folds_free(results->folds, results->count);
    g_clear_pointer(&results->final_history, history_free);
    g_free(results);
}
