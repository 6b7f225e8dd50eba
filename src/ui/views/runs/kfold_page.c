/* This page of the Runs view cross-validates the live run's settings. */
#include "ui/views/runs/page.h"

#include "base/text.h"
#include "plot/comparisons/folds.h"
#include "ui/player/restart.h"
#include "ui/views/runs/study_page.h"

static const char welcome[] =
    "K-fold cuts the training and validation rows into k parts, and trains k times, each time "
    "holding out another part. Then it trains on all the parts for the mean of the best epochs.\n\n"
    "k\tstarts it, with the live run's data and settings.";

static TextTable *table(void *state, const Scene *scene G_GNUC_UNUSED, int *row G_GNUC_UNUSED,
                        GString *caption)
{
    StudyPage *page = state;
    study_page_refresh(page, welcome, caption);
    if (!page->report)
        return NULL;
    g_autofree char *title = folds_title(page->report->kfold, page->report->origin->run);
    g_string_assign(caption, title);
    return text_table_ref(page->report->table);
}

static Chart *chart(void *state, const Scene *scene, OverlayFocus focus)
{
    const StudyReport *report = ((const StudyPage *)state)->report;
    return folds_chart(report->kfold, report->origin->run, page_curve_options(scene), focus);
}

static gboolean status(void *state, const Scene *scene G_GNUC_UNUSED, int row G_GNUC_UNUSED,
                       Status *out)
{
    const StudyPage *page = state;
    if (!page->report) /* a lesson has come upon a failure since the table was drawn */
        return FALSE;
    const KfoldResults *results = page->report->kfold;
    const NumberText epochs = number_grouped(results->final_epochs);
    if (results->final_history && results->diverged > 0)
        status_set(out, INK_ERROR, "K-fold",
                   "%d of %d folds diverged. Lower the rate, and press K.", results->diverged,
                   results->count);
    else if (results->final_history)
        status_set(out, INK_BEST, "K-fold",
                   "the mean best epoch is %s. Enter trains for that long.", epochs.text);
    else if (!job_busy(page->job))
        status_set(out, INK_CHANGE, "Stopped", "%d of %d folds are done. K starts again.",
                   results->done, results->count);
    else if (results->final_epochs >= 0)
        status_set(out, INK_CHANGE, "K-fold", "training on all the folds for %s epochs.",
                   epochs.text);
    else
        status_set(out, INK_CHANGE, "K-fold", "%d of %d folds are done. Esc stops it.",
                   results->done, results->count);
    return TRUE;
}

static void adopt(void *state, App *app, int row G_GNUC_UNUSED)
{
    const StudyReport *report = ((const StudyPage *)state)->report;
    const gint64 epochs = report->kfold->final_epochs;
    if (epochs < 0) {
        app_message(app, "The mean best epoch is known once every fold is done.");
        return;
    }
    Settings settings = report->options.settings;
    settings_set(&settings, SETTING_EPOCHS, number_exact((double)epochs).text, NULL);
    app_start_over(app, report->origin->source, &settings);
    app_message(app, "Starting over on the usual split, to stop at epoch %s.",
                number_grouped(epochs).text);
}

static gboolean start(App *app, const char *folds, void *state, GError **error)
{
    StudyPage *page = state;
    const Snapshot *snapshot = app_scene(app)->snapshot;
    Options options = options_initial();
    options.settings = restart_settings_as_shown(snapshot->run);
    if (!options_set(&options, OPTION_FOLDS, folds, error))
        return FALSE;
    page->text = text_intern(folds);
    study_page_start(page, snapshot, &options, TRUE);
    return TRUE;
}

static gboolean act(void *state, App *app, Action action, int row G_GNUC_UNUSED)
{
    StudyPage *page = state;
    const NumberText usual = number_exact(app_options(app)->folds);
    const char *folds = page->text ? page->text : usual.text;
    if (action == ACTION_KFOLD)
        app_prompt(app, "Folds", folds, start, page);
    else if (action == ACTION_KFOLD_AGAIN)
        start(app, folds, page, NULL);
    else if (action == ACTION_STOP_STUDY && job_busy(page->job))
        job_cancel(page->job);
    else
        return FALSE;
    return TRUE;
}

const KfoldResults *kfold_page_finished(void *state, const Snapshot *live)
{
    StudyPage *page = state;
    g_autoptr(GString) caption = g_string_new(NULL);
    study_page_refresh(page, welcome, caption);
    if (!page->report || page->report->origin->generation != live->generation)
        return NULL;
    return page->report->kfold->final_history ? page->report->kfold : NULL;
}

const RunsPage kfold_page = {
    .name = "K-fold",
    .create = study_page_new,
    .destroy = study_page_free,
    .table = table,
    .chart = chart,
    .status = status,
    .adopt = adopt,
    .act = act,
    .offers = study_page_offers,
};
