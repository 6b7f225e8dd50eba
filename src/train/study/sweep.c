#include "train/study/sweep.h"

#include "base/error.h"
#include "base/parallel.h"
#include "train/settings/defaults.h"
#include "train/study/watcher.h"

#include <math.h>
#include <string.h>

typedef struct {
    int combination;
    int data;    /* combinations with the same number share a Problem */
    double cost; /* a guess at the time of an epoch */
} Planned;

typedef struct {
    Stop stop; /* STOP_NONE until it is done */
    double measures[MEASURE_COUNT];
} Finished;

struct Sweep {
    Variation *variation;
    Settings base;
    char *source;
    int repeats, runs;
    Planned *plan;
    Problem *first; /* of the first combination, with which all others are compared */
    Measure ranked_by;
    double default_rates[2];
    Watcher watcher;

    pthread_mutex_t data_lock;
    Problem *latest;
    int latest_data;

    pthread_mutex_t lock;
    Finished *finished; /* [combination * repeats + repeat] */
};

static gboolean shapes_data(const Setting *setting)
{
    static const char *const others[] = {"output", "weights", "no-shuffle", "seed", NULL};
    return setting->group >= GROUP_DATA || g_strv_contains(others, setting->name);
}

static int data_of(const Variation *variation, int combination)
{
    int data = 0;
    for (int i = 0; i < variation->count; i++)
        if (shapes_data(variation->varied[i].setting))
            data = data * variation->varied[i].count + variation_choice(variation, combination, i);
    return data;
}

static gboolean varies_data(const Variation *variation)
{
    for (int i = 0; i < variation->count; i++)
        if (shapes_data(variation->varied[i].setting))
            return TRUE;
    return FALSE;
}

/* The plan keeps equal data together, so remembering the latest problem is enough. */
static Problem *problem_for(Sweep *sweep, int combination, const Settings *settings, GError **error)
{
    const int data = data_of(sweep->variation, combination);
    pthread_mutex_lock(&sweep->data_lock);
    if (!sweep->latest || sweep->latest_data != data) {
        g_clear_pointer(&sweep->latest, problem_unref);
        sweep->latest = run_open_problem(sweep->source, settings, NULL, NULL, error);
        sweep->latest_data = data;
    }
    Problem *problem = sweep->latest ? problem_ref(sweep->latest) : NULL;
    pthread_mutex_unlock(&sweep->data_lock);
    return problem;
}

/* The dearest runs go first, so that no core is left with a long one at the end. */
static int compare_planned(const void *first, const void *second)
{
    const Planned *a = first, *b = second;
    if (a->data != b->data)
        return a->data - b->data;
    if (a->cost != b->cost)
        return a->cost > b->cost ? -1 : 1;
    return a->combination - b->combination;
}

static gboolean same_names(char *const *a, char *const *b, int count)
{
    for (int i = 0; i < count; i++)
        if (strcmp(a[i], b[i]) != 0)
            return FALSE;
    return TRUE;
}

/* In any order. */
static gboolean same_rows(const Examples *a, const Examples *b)
{
    g_autoptr(GHashTable) rows = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < a->count; i++)
        g_hash_table_add(rows, GUINT_TO_POINTER(a->source_rows[i]));
    for (size_t i = 0; i < b->count; i++)
        if (!g_hash_table_contains(rows, GUINT_TO_POINTER(b->source_rows[i])))
            return FALSE;
    return a->count == b->count;
}

static gboolean same_question(const Problem *a, const Problem *b)
{
    if (a->task != b->task || a->class_count != b->class_count ||
        !same_rows(&a->sets[SET_VALIDATION], &b->sets[SET_VALIDATION]))
        return FALSE;
    if (a->task == TASK_CLASSIFICATION)
        return same_names(a->classes, b->classes, a->class_count);
    return a->outputs == b->outputs && same_names(a->output_names, b->output_names, a->outputs);
}

/* These change the validation rows' values, which same_question does not see. */
static gboolean check_varied(const Variation *variation, GError **error)
{
    static const char *const unfair[] = {"target", "noise", "validation", "labels", NULL};
    for (int i = 0; i < variation->count; i++) {
        const char *name = variation->varied[i].setting->name;
        if (g_strv_contains(unfair, name))
            return fail_usage(error,
                              "--vary %s would score each run on different data, so they could "
                              "not be ranked; run mlpscope train once for each value",
                              name);
    }
    return TRUE;
}

static gboolean check_problem(const Problem *first, const Problem *problem, GError **error)
{
    if (problem->sets[SET_VALIDATION].count == 0)
        return fail_usage(error, "there are no validation rows to rank by; give --split a "
                                 "validation share, or name a file with --validation");
    if (problem != first && !same_question(first, problem))
        return fail_usage(error, "this changes the validation rows or their targets, so the runs "
                                 "could not be ranked. --repeats draws new weights on one split, "
                                 "and --validation FILE fixes the rows");
    return TRUE;
}

/* Fills in the defaults and checks the settings, if possible without the cost of making a run. */
static gboolean resolve(const Problem *problem, Settings *settings, GError **error)
{
    if (!settings->weights && !settings->at) {
        defaults_fill(settings, problem);
        return settings_check_activations(settings, error) &&
               settings_check_network(settings, problem, error);
    }
    g_autoptr(Run) run = run_new(problem, settings, error);
    if (run)
        *settings = run->start;
    return run != NULL;
}

static gboolean plan_one(Sweep *sweep, Planned *planned, Settings *first, GError **error)
{
    Settings settings = variation_apply(sweep->variation, planned->combination, &sweep->base);
    g_autoptr(Problem) problem = problem_for(sweep, planned->combination, &settings, error);
    if (!problem || !resolve(problem, &settings, error))
        return FALSE;
    if (!sweep->first) {
        sweep->first = problem_ref(problem);
        *first = settings;
    }
    if (!check_problem(sweep->first, problem, error))
        return FALSE;
    if (!losses_compare(sweep->first, first, problem, &settings))
        sweep->ranked_by = measure_of_task(problem->task);
    if (!settings_given(&settings, SETTING_RATE)) {
        sweep->default_rates[0] = fmin(sweep->default_rates[0], settings.rate);
        sweep->default_rates[1] = fmax(sweep->default_rates[1], settings.rate);
    }
    int inputs = problem->inputs;
    for (int i = 0; i < settings.hidden.count; inputs = settings.hidden.items[i++])
        planned->cost += (double)inputs * settings.hidden.items[i];
    return TRUE;
}

static void name_combination(GError **error, const Sweep *sweep, int combination)
{
    g_autofree char *text = variation_text(sweep->variation, combination);
    g_prefix_error(error, "with %s: ", text);
}

static gboolean make_plan(Sweep *sweep, GError **error)
{
    const int count = sweep->variation->combinations;
    sweep->plan = g_new(Planned, count);
    for (int i = 0; i < count; i++)
        sweep->plan[i] = (Planned){.combination = i, .data = data_of(sweep->variation, i)};
    qsort(sweep->plan, count, sizeof(Planned), compare_planned);
    Settings first;
    for (int i = 0; i < count; i++) {
        if (!plan_one(sweep, &sweep->plan[i], &first, error)) {
            name_combination(error, sweep, sweep->plan[i].combination);
            return FALSE;
        }
    }
    qsort(sweep->plan, count, sizeof(Planned), compare_planned);
    return TRUE;
}

Sweep *sweep_new(const Problem *problem, const char *source, const Options *options, GError **error)
{
    g_autoptr(Sweep) sweep = g_new0(Sweep, 1);
    pthread_mutex_init(&sweep->data_lock, NULL);
    pthread_mutex_init(&sweep->lock, NULL);
    const Settings *settings = &options->settings;
    sweep->base = *settings;
    sweep->default_rates[0] = sweep->default_rates[1] = NAN;
    sweep->source = g_strdup(source);
    sweep->variation = variation_new(options->vary, error);
    if (!sweep->variation || !check_varied(sweep->variation, error))
        return NULL;
    if (options->repeats > SWEEP_MAX_RUNS / sweep->variation->combinations) {
        fail_usage(error, "a sweep can have at most %s runs; lower --repeats or list fewer values",
                   number_grouped(SWEEP_MAX_RUNS).text);
        return NULL;
    }
    sweep->repeats = (int)options->repeats;
    sweep->runs = sweep->repeats * sweep->variation->combinations;
    sweep->finished = g_new0(Finished, sweep->runs);
    if (!varies_data(sweep->variation)) {
        if (!check_problem(problem, problem, error))
            return NULL;
        sweep->latest = problem_ref(problem);
    }
    return make_plan(sweep, error) ? g_steal_pointer(&sweep) : NULL;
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
    g_autoptr(Problem) problem = problem_for(sweep, combination, &settings, error);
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
        name_combination(&error, sweep, planned->combination);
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

/* In the order of the repeats, not of their finishing, so that every bit of a mean is the same. */
static Trial trial_of(const Finished *finished, int repeats)
{
    Trial trial = {0};
    for (const Finished *one = finished; one < finished + repeats; one++) {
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

static int compare_ranks(const void *first, const void *second, void *context)
{
    const SweepResults *results = context;
    const int i = *(const int *)first, j = *(const int *)second;
    const Trial *a = &results->trials[i], *b = &results->trials[j];
    if (!a->done != !b->done)
        return a->done ? -1 : 1;
    if (!a->diverged != !b->diverged)
        return a->diverged ? 1 : -1;
    const double bad_a = badness(a, results->ranked_by), bad_b = badness(b, results->ranked_by);
    return bad_a == bad_b ? i - j : bad_a < bad_b ? -1 : 1;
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
        results->trials[i] = trial_of(&sweep->finished[i * sweep->repeats], sweep->repeats);
        results->runs_done += results->trials[i].done;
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
    variation_unref(results->variation);
    g_free(results->trials);
    g_free(results->ranking);
    g_free(results);
}

int sweep_winner(const SweepResults *results)
{
    const Trial *first = &results->trials[results->ranking[0]];
    return first->done && !first->diverged ? results->ranking[0] : -1;
}
