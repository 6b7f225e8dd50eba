/* This page of the Runs view tries other settings on the live run's data, and ranks them. */
#include "ui/views/runs/page.h"

#include "base/text.h"
#include "plot/comparisons/ranking.h"
#include "train/study/search.h"
#include "ui/player/restart.h"
#include "ui/views/runs/study_page.h"

#define QUICK_EPOCH 1000000 /* weights × rows, below which repeats cost no noticeable time */

static const char welcome[] =
    "A sweep trains every combination of the values that you list, and ranks them by validation "
    "loss. One setting gives a curve and two a heatmap:\n\n"
    "\thidden=2,4,16x8 rate=0.01,0.1 repeats=3\n\n"
    "v\tstarts one, with the live run's data and its other settings.\n"
    "S\tsearches sizes, activations, optimizers, rates and penalties by itself.";

static int rank_of(const SweepResults *results, int combination)
{
    int rank = results->variation->combinations - 1;
    while (rank > 0 && results->ranking[rank] != combination)
        rank--;
    return rank;
}

/* While ranks change, the first row follows the best and any other keeps its combination. */
static void follow_selection(StudyPage *page, int *row)
{
    const SweepResults *results = page->report->sweep;
    if (*row > 0 && *row == page->shown_row)
        *row = rank_of(results, page->shown_combination);
    page->shown_row = *row = MIN(*row, results->variation->combinations - 1);
    page->shown_combination = results->ranking[*row];
}

static TextTable *table(void *state, const Scene *scene G_GNUC_UNUSED, int *row, GString *caption)
{
    StudyPage *page = state;
    study_page_refresh(page, welcome, caption);
    if (!page->report) {
        *row = 0;
        return NULL;
    }
    follow_selection(page, row);
    const SweepResults *results = page->report->sweep;
    g_string_printf(caption, "%s, ranked by validation %s",
                    page->report->origin->run->problem->name,
                    measure_names[results->ranked_by].title);
    if (results->ranked_by != MEASURE_LOSS)
        g_string_append(caption, ", as the losses differ in kind");
    else if (results->repeats > 1)
        g_string_append_printf(caption, ", the mean of %d repeats", results->repeats);
    return text_table_ref(page->report->table);
}

static Chart *chart(void *state, const Scene *scene G_GNUC_UNUSED, OverlayFocus focus G_GNUC_UNUSED)
{
    return ranking_chart(((const StudyPage *)state)->report->sweep);
}

/* A candidate of the search has too many settings to list in one line. */
static char *name_of(const SweepResults *results, int row)
{
    return results->variation->listed ? g_strdup_printf("the settings of rank %d", row + 1)
                                      : variation_text(results->variation, results->ranking[row]);
}

static gboolean status(void *state, const Scene *scene G_GNUC_UNUSED, int row, Status *out)
{
    const StudyPage *page = state;
    const SweepResults *results = page->report->sweep;
    const Trial *trial = &results->trials[results->ranking[row]];
    g_autofree char *chosen = name_of(results, row);
    g_autofree char *rank = g_strdup_printf("Rank %d", row + 1);
    if (job_busy(page->job))
        status_set(out, INK_CHANGE, results->variation->listed ? "Searching" : "Sweeping",
                   "%d of %d runs are done. Esc stops it.", results->runs_done, results->runs);
    else if (trial->diverged)
        status_set(out, INK_ERROR, "Diverged", "%s. Enter starts over like that.", chosen);
    else if (results->runs_done < results->runs)
        status_set(out, INK_CHANGE, "Stopped", "%d of %d runs are done. Enter adopts %s.",
                   results->runs_done, results->runs, chosen);
    else
        status_set(out, row == 0 ? INK_BEST : INK_TEXT, row == 0 ? "Best" : rank,
                   "Enter adopts %s.", chosen);
    return TRUE;
}

static void adopt(void *state, App *app, int row)
{
    const StudyReport *report = ((const StudyPage *)state)->report;
    const SweepResults *results = report->sweep;
    const Trial *trial = &results->trials[results->ranking[row]];
    const Settings settings = sweep_settings(results, results->ranking[row]);
    g_autofree char *chosen = name_of(results, row);
    app_start_over(app, report->origin->source, &settings);
    if (trial->diverged || trial->epochs == 0) {
        app_message(app, "Starting over with %s. Press 1 to watch it.", chosen);
        return;
    }
    app_train_epochs(app, trial->best_epoch);
    app_message(app, "The live run now has %s, and goes to its best epoch, %s.", chosen,
                number_grouped(trial->best_epoch).text);
}

static void suggest_sizes(GString *text, const Settings *settings)
{
    int least = NET_MAX_UNITS;
    for (int i = 0; i < settings->hidden.count; i++)
        least = MIN(least, settings->hidden.items[i]);
    if (settings->hidden.count == 0 || (settings->hidden.count == 1 && least < 4)) {
        g_string_append(text, "hidden=0,2,4,8");
        return;
    }
    g_string_append(text, "hidden=");
    for (int quarters = least < 4 ? 4 : 1; quarters <= 8; quarters *= 2) {
        Settings scaled = *settings;
        for (int i = 0; i < scaled.hidden.count; i++)
            scaled.hidden.items[i] = MIN(scaled.hidden.items[i] * quarters / 4, NET_MAX_UNITS);
        g_autofree char *label = vary_label(&scaled, SETTING_HIDDEN);
        g_string_append_printf(text, "%s%s", label, quarters < 8 ? "," : "");
    }
}

static char *suggestion(const Run *run)
{
    GString *text = g_string_new(NULL);
    if (run->settings.weights)
        g_string_append(text, "momentum=0,0.5,0.9");
    else
        suggest_sizes(text, &run->settings);
    const double rate = run->settings.rate > 0 ? run->settings.rate : 0.05;
    g_string_append_printf(text, " rate=%g,%g,%g,%g", rate / 25, rate / 5, rate, rate * 5);
    if (net_weight_count(run->learner->net) * run_rows(run, SET_TRAIN).count < QUICK_EPOCH)
        g_string_append(text, " repeats=3");
    return g_string_free(text, FALSE);
}

static gboolean read_words(Options *options, const char *text, GError **error)
{
    g_auto(GStrv) words = NULL;
    if (text[strspn(text, " ")] && !g_shell_parse_argv(text, NULL, &words, error))
        return FALSE;
    for (char **word = words; word && *word; word++) {
        const gboolean repeats = g_str_has_prefix(*word, "repeats=");
        if (!options_set(options, repeats ? OPTION_REPEATS : OPTION_VARY,
                         repeats ? *word + strlen("repeats=") : *word, error))
            return FALSE;
    }
    g_autoptr(Variation) variation = variation_new(options->vary, error);
    return variation != NULL;
}

static gboolean start(App *app, const char *text, void *state, GError **error)
{
    StudyPage *page = state;
    const Snapshot *snapshot = app_scene(app)->snapshot;
    Options options = options_initial();
    options.settings = restart_settings_as_shown(snapshot->run);
    if (!read_words(&options, text, error))
        return FALSE;
    page->text = text_intern(text);
    page->source = snapshot->source;
    study_page_start(page, snapshot, &options, FALSE);
    return TRUE;
}

static void start_search(StudyPage *page, const Snapshot *snapshot)
{
    Options options = options_initial();
    options.settings = restart_settings(snapshot->run);
    search_unset(&options.settings);
    study_page_start(page, snapshot, &options, FALSE);
}

static gboolean act(void *state, App *app, Action action, int row G_GNUC_UNUSED)
{
    StudyPage *page = state;
    const Snapshot *snapshot = app_scene(app)->snapshot;
    g_autofree char *text =
        page->source == snapshot->source ? g_strdup(page->text) : suggestion(snapshot->run);
    g_autoptr(GError) error = NULL;
    if (action == ACTION_SWEEP)
        app_prompt(app, "Vary", text, start, page);
    else if (action == ACTION_SWEEP_AGAIN)
        start(app, text, page, &error);
    else if (action == ACTION_SEARCH)
        start_search(page, snapshot);
    else if (action == ACTION_STOP_STUDY && job_busy(page->job))
        job_cancel(page->job);
    else
        return FALSE;
    if (error)
        app_complain(app, error);
    return TRUE;
}

static ChartCursor place_of(void *state, int row)
{
    const SweepResults *results = ((const StudyPage *)state)->report->sweep;
    const ChartPoint place = ranking_place(results, results->ranking[row]);
    return (ChartCursor){place.x, place.y};
}

static int row_at(void *state, double x, double y)
{
    const SweepResults *results = ((const StudyPage *)state)->report->sweep;
    return rank_of(results, ranking_at(results, x, y));
}

static gboolean has_axes_of_settings(void *state)
{
    return !((const StudyPage *)state)->report->sweep->variation->listed;
}

const RunsPage sweep_page = {
    .name = "Sweep",
    .create = study_page_new,
    .destroy = study_page_free,
    .table = table,
    .chart = chart,
    .status = status,
    .adopt = adopt,
    .act = act,
    .offers = study_page_offers,
    .place_of = place_of,
    .row_at = row_at,
    .has_axes_of_settings = has_axes_of_settings,
};
