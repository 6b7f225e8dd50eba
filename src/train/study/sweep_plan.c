/* Checks, before any training, that a sweep's combinations can be compared, and orders them. */
#include "train/study/sweep_private.h"

#include "base/error.h"
#include "train/settings/defaults.h"
#include "train/study/search.h"

#include <math.h>
#include <string.h>

static int data_of(const Variation *variation, int combination)
{
    int data = 0;
    for (int i = 0; i < variation->count; i++)
        if (setting_affects_data(setting_id(variation->varied[i].setting)))
            data = data * variation->varied[i].count + variation_choice(variation, combination, i);
    return data;
}

static gboolean varies_data(const Variation *variation)
{
    for (int i = 0; i < variation->count; i++)
        if (setting_affects_data(setting_id(variation->varied[i].setting)))
            return TRUE;
    return FALSE;
}

/* The plan keeps equal data together, so remembering the latest problem is enough. */
Problem *sweep_problem(Sweep *sweep, int combination, const Settings *settings, GError **error)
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

/* The slowest runs go first, so that no core is left alone with a long one at the end. */
static int compare_planned(const void *first, const void *second)
{
    const PlannedCombination *a = first, *b = second;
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

/* Whether they are the same rows of the table, in any order. */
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

static gboolean same_rows_and_targets(const Problem *a, const Problem *b)
{
    if (a->task != b->task || a->class_count != b->class_count ||
        !same_rows(&a->sets[SET_VALIDATION], &b->sets[SET_VALIDATION]))
        return FALSE;
    if (a->task == TASK_CLASSIFICATION)
        return same_names(a->classes, b->classes, a->class_count);
    return a->outputs == b->outputs && same_names(a->output_names, b->output_names, a->outputs);
}

/* Refuses settings that keep the validation rows but change the values in them. */
static gboolean check_varied(const Variation *variation, GError **error)
{
    for (int i = 0; i < variation->count; i++) {
        const SettingId id = setting_id(variation->varied[i].setting);
        if (id == SETTING_TARGET || id == SETTING_NOISE || id == SETTING_VALIDATION ||
            id == SETTING_LABELS)
            return fail_usage(error,
                              "--vary %s would score each run on different data, so they could "
                              "not be ranked; run mlpscope train once for each value",
                              settings_table[id].name);
    }
    return TRUE;
}

static gboolean check_problem(const Problem *first, const Problem *problem, GError **error)
{
    if (problem->sets[SET_VALIDATION].count == 0)
        return fail_usage(error, "there are no validation rows to rank by; give --split a "
                                 "validation share, or name a file with --validation");
    if (problem != first && !same_rows_and_targets(first, problem))
        return fail_usage(error, "this changes the validation rows or their targets, so the runs "
                                 "could not be ranked. --repeats draws new weights on one split, "
                                 "and --validation FILE fixes the rows");
    return TRUE;
}

/* Fills in the defaults and checks the settings. Making a run is slow, so this does that only when
 * starting weights or live changes have to be checked too. */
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

static gboolean plan_one(Sweep *sweep, PlannedCombination *planned, Settings *first, GError **error)
{
    Settings settings = variation_apply(sweep->variation, planned->combination, &sweep->base);
    g_autoptr(Problem) problem = sweep_problem(sweep, planned->combination, &settings, error);
    if (!problem || !resolve(problem, &settings, error))
        return FALSE;
    if (!sweep->first) {
        sweep->first = problem_ref(problem);
        *first = settings;
    }
    if (!check_problem(sweep->first, problem, error))
        return FALSE;
    /* A threshold changes the accuracy, but not the loss. */
    if (!losses_compare(sweep->first, first, problem, &settings) ||
        first->threshold != settings.threshold)
        sweep->ranked_by = measure_of_task(problem->task);
    if (!settings_given(&settings, SETTING_RATE) && !sweep->variation->listed) {
        sweep->default_rates[0] = fmin(sweep->default_rates[0], settings.rate);
        sweep->default_rates[1] = fmax(sweep->default_rates[1], settings.rate);
    }
    planned->cost = search_epoch_work(&settings, problem);
    return TRUE;
}

void sweep_blame(const Sweep *sweep, int combination, GError **error)
{
    g_autofree char *text = variation_text(sweep->variation, combination);
    g_prefix_error(error, "with %s: ", text);
}

gboolean sweep_make_plan(Sweep *sweep, const Problem *problem, GError **error)
{
    if (!check_varied(sweep->variation, error))
        return FALSE;
    if (!varies_data(sweep->variation)) {
        if (!check_problem(problem, problem, error))
            return FALSE;
        sweep->latest = problem_ref(problem);
    }
    sweep->default_rates[0] = sweep->default_rates[1] = NAN;
    const int count = sweep->variation->combinations;
    sweep->plan = g_new(PlannedCombination, count);
    for (int i = 0; i < count; i++)
        sweep->plan[i] =
            (PlannedCombination){.combination = i, .data = data_of(sweep->variation, i)};
    qsort(sweep->plan, count, sizeof(PlannedCombination), compare_planned);
    Settings first = sweep->base;
    for (int i = 0; i < count; i++) {
        if (!plan_one(sweep, &sweep->plan[i], &first, error)) {
            sweep_blame(sweep, sweep->plan[i].combination, error);
            return FALSE;
        }
    }
    qsort(sweep->plan, count, sizeof(PlannedCombination), compare_planned);
    return TRUE;
}
