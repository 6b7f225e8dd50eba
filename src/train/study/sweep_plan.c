#include "train/study/sweep_plan.h"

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

/* The plan keeps equal data together, so remembering the latest problem is enough. */
static Problem *open_problem(SweepPlan *plan, int combination, const Settings *settings,
                             GError **error)
{
    const int data = data_of(plan->outline.variation, combination);
    pthread_mutex_lock(&plan->lock);
    if (!plan->latest || plan->latest_data != data) {
        g_clear_pointer(&plan->latest, problem_unref);
        plan->latest = run_open_problem(plan->source, settings, NULL, NULL, error);
        plan->latest_data = data;
    }
    Problem *problem = plan->latest ? problem_ref(plan->latest) : NULL;
    pthread_mutex_unlock(&plan->lock);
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

static gboolean plan_one(SweepPlan *plan, PlannedCombination *planned, Settings *first,
                         GError **error)
{
    Settings settings =
        variation_apply(plan->outline.variation, planned->combination, &plan->outline.base);
    g_autoptr(Problem) problem = open_problem(plan, planned->combination, &settings, error);
    if (!problem || !resolve(problem, &settings, error))
        return FALSE;
    if (!plan->first) {
        plan->first = problem_ref(problem);
        plan->outline.task = problem->task;
        plan->outline.rows = problem->sets[SET_VALIDATION].count;
        *first = settings;
    }
    if (!check_problem(plan->first, problem, error))
        return FALSE;
    /* A threshold changes the accuracy, but not the loss. */
    if (!losses_compare(plan->first, first, problem, &settings) ||
        first->threshold != settings.threshold)
        plan->outline.ranked_by = measure_of_task(problem->task);
    if (!settings_given(&settings, SETTING_RATE) && !plan->outline.variation->listed) {
        plan->outline.default_rates[0] = fmin(plan->outline.default_rates[0], settings.rate);
        plan->outline.default_rates[1] = fmax(plan->outline.default_rates[1], settings.rate);
    }
    planned->cost = search_epoch_work(&settings, problem);
    return TRUE;
}

/* Starts an error's message with the combination that it is about. */
static void blame(const SweepPlan *plan, int combination, GError **error)
{
    g_autofree char *text = variation_text(plan->outline.variation, combination);
    g_prefix_error(error, "with %s: ", text);
}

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

gboolean plan_init(SweepPlan *plan, const Problem *problem, const char *source,
                   const Options *options, GError **error)
{
    pthread_mutex_init(&plan->lock, NULL);
    plan->source = g_strdup(source);
    Variation *variation = options->vary ? variation_new(options->vary, error)
                                         : search_candidates(problem, &options->settings);
    plan->outline = (SweepResults){.variation = variation,
                                   .base = options->settings,
                                   .repeats = (int)options->repeats,
                                   .default_rates = {NAN, NAN}};
    if (!variation || !check_repeats(variation, options->repeats, error) ||
        !check_varied(variation, error))
        return FALSE;
    gboolean varies_data = FALSE;
    for (int i = 0; i < variation->count; i++)
        varies_data |= setting_affects_data(setting_id(variation->varied[i].setting));
    if (!varies_data && !check_problem(problem, problem, error))
        return FALSE;
    plan->latest = varies_data ? NULL : problem_ref(problem);

    const int count = variation->combinations;
    plan->outline.runs = plan->outline.repeats * count;
    plan->order = g_new(PlannedCombination, count);
    for (int i = 0; i < count; i++)
        plan->order[i] = (PlannedCombination){.combination = i, .data = data_of(variation, i)};
    qsort(plan->order, count, sizeof *plan->order, compare_planned);
    Settings first = options->settings;
    for (int i = 0; i < count; i++) {
        if (!plan_one(plan, &plan->order[i], &first, error)) {
            blame(plan, plan->order[i].combination, error);
            return FALSE;
        }
    }
    qsort(plan->order, count, sizeof *plan->order, compare_planned);
    return TRUE;
}

void plan_clear(SweepPlan *plan)
{
    g_clear_pointer(&plan->outline.variation, variation_unref);
    g_clear_pointer(&plan->first, problem_unref);
    g_clear_pointer(&plan->latest, problem_unref);
    pthread_mutex_destroy(&plan->lock);
    g_free(plan->source);
    g_free(plan->order);
}

Run *plan_open_run(SweepPlan *plan, int combination, int repeat, GError **error)
{
    Settings settings = variation_apply(plan->outline.variation, combination, &plan->outline.base);
    g_autoptr(Problem) problem = open_problem(plan, combination, &settings, error);
    settings.seed += repeat;
    Run *run = problem ? run_new(problem, &settings, error) : NULL;
    if (!run)
        blame(plan, combination, error);
    return run;
}
