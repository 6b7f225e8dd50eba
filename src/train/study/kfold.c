/* Trains the folds and the final network of a k-fold cross-validation.
 *
 * Training five folds and then the final network would leave cores idle much of the time. So each
 * thread trains for a short slice of time and then looks for work again, and the last few folds
 * take turns. The final network trains alongside them, up to the mean of their best epochs so far.
 * That never goes too far, because a best epoch can only move later. */
#include "train/study/kfold.h"

#include "base/parallel.h"
#include "train/settings/defaults.h"
#include "train/study/watcher.h"

#include <math.h>
#include <pthread.h>

typedef struct {
    int index;
    Run *run; /* NULL until its first slice */
} FoldInTraining;

struct Kfold {
    Problem *whole;
    Settings settings;
    int count;
    Watcher watcher;
    Run *final; /* belongs to the thread that set final_busy */

    pthread_mutex_t lock; /* guards everything below */
    Fold *folds;
    GQueue waiting; /* of FoldInTraining: started, but held by no thread */
    int started, done, workers;
    gint64 best_epoch_sum, final_progress;
    gboolean final_busy, final_ended, finished;
};

typedef struct {
    gint64 deadline, last_epoch;
} TimeSlice;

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

static void training_free(void *data)
{
    FoldInTraining *training = data;
    g_clear_pointer(&training->run, run_free);
    g_free(training);
}

static void folds_free(Fold *folds, int count)
{
    for (int i = 0; i < count; i++)
        g_clear_pointer(&folds[i].history, history_free);
    g_free(folds);
}

void kfold_free(Kfold *kfold)
{
    g_queue_clear_full(&kfold->waiting, training_free);
    folds_free(kfold->folds, kfold->count);
    g_clear_pointer(&kfold->final, run_free);
    problem_unref(kfold->whole);
    pthread_mutex_destroy(&kfold->lock);
    g_free(kfold);
}

static gboolean within_slice(const Run *run, void *context)
{
    const TimeSlice *slice = context;
    return run->epoch < slice->last_epoch && g_get_monotonic_time() < slice->deadline;
}

static Stop train_slice(Kfold *kfold, Run *run, gint64 last_epoch)
{
    run_set_give_up(run, watcher_give_up(&kfold->watcher));
    TimeSlice slice = {g_get_monotonic_time() + WATCH_MICROSECONDS, last_epoch};
    return run_train(run, within_slice, &slice);
}

static gint64 rounded_mean_epoch(const Kfold *kfold)
{
    return llround((double)kfold->best_epoch_sum / kfold->count);
}

static Fold fold_of(const FoldInTraining *training, Stop stop, GiveUp give_up)
{
    const Run *run = training->run;
    Fold fold = {
        .rows = run->problem->sets[SET_VALIDATION].count,
        .epochs = run->epoch,
        .measures = {[MEASURE_LOSS] = run->best ? run->best_loss : NAN,
                     [MEASURE_BEST_EPOCH] = run->best_epoch},
        .history = training->index < KFOLD_CURVES ? history_copy(run->history) : NULL,
    };
    stop = measures_take(run, stop, give_up, fold.measures);
    fold.stop = stop == STOP_INTERRUPTED ? STOP_NONE : stop;
    return fold;
}

static void publish_fold(Kfold *kfold, FoldInTraining *training, Fold fold)
{
    pthread_mutex_lock(&kfold->lock);
    Fold *old = &kfold->folds[training->index];
    kfold->best_epoch_sum +=
        llround(fold.measures[MEASURE_BEST_EPOCH] - old->measures[MEASURE_BEST_EPOCH]);
    g_clear_pointer(&old->history, history_free);
    *old = fold;
    if (fold.stop == STOP_NONE) {
        g_queue_push_tail(&kfold->waiting, training);
    } else {
        kfold->done++;
        training_free(training);
    }
    pthread_mutex_unlock(&kfold->lock);
}

static void advance_fold(Kfold *kfold, FoldInTraining *training)
{
    GError *error = NULL;
    if (!training->run) {
        g_autoptr(Problem) problem =
            problem_fold(kfold->whole, kfold->count, training->index, &error);
        training->run = problem ? start_run(problem, kfold->settings, &error) : NULL;
    }
    if (training->run) {
        const Stop stop = train_slice(kfold, training->run, G_MAXINT64);
        publish_fold(kfold, training, fold_of(training, stop, watcher_give_up(&kfold->watcher)));
        return;
    }
    g_prefix_error(&error, "fold %d: ", training->index + 1);
    training_free(training);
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
static FoldInTraining *next_fold(Kfold *kfold)
{
    const int left = kfold->count - kfold->started;
    if (left == 0 || (left >= kfold->workers && !g_queue_is_empty(&kfold->waiting)))
        return g_queue_pop_head(&kfold->waiting);
    FoldInTraining *training = g_new0(FoldInTraining, 1);
    training->index = kfold->started++;
    return training;
}

/* FALSE when there is nothing left for this thread. */
static gboolean work_one_slice(Kfold *kfold)
{
    pthread_mutex_lock(&kfold->lock);
    const gint64 known_epochs = rounded_mean_epoch(kfold);
    const gboolean take_final =
        !kfold->final_busy && !kfold->final_ended && kfold->final_progress < known_epochs;
    kfold->final_busy |= take_final;
    FoldInTraining *training = take_final ? NULL : next_fold(kfold);
    pthread_mutex_unlock(&kfold->lock);

    if (take_final)
        advance_final(kfold, known_epochs);
    else if (training)
        advance_fold(kfold, training);
    return take_final || training;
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
        going = work_one_slice(kfold) && !give_up_now(watcher_give_up(&kfold->watcher));
    count_worker(kfold, -1);
}

static gboolean final_is_trained(const Kfold *kfold)
{
    return kfold->done == kfold->count &&
           (kfold->final_ended || kfold->final_progress == rounded_mean_epoch(kfold));
}

gboolean kfold_run(Kfold *kfold, StudyWatch watch, void *context, GError **error)
{
    kfold->watcher = (Watcher){.watch = watch, .context = context};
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
