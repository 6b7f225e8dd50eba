#include "ui/views/runs/study_page.h"

#include "plot/comparisons/folds.h"
#include "plot/comparisons/ranking.h"

#define REPORT_MICROSECONDS 100000

typedef struct {
    Job *job;
    const StudyReport *request;
    Kfold *kfold;
    Sweep *sweep;
    gint64 next_report;
} RunningStudy;

/* A request is a report with nothing in it yet. */
static StudyReport *report_new(const StudyReport *request)
{
    snapshot_ref(request->origin);
    return g_memdup2(request, sizeof *request);
}

static void report_free(void *data)
{
    StudyReport *report = data;
    snapshot_unref(report->origin);
    g_free(report->failure);
    g_clear_pointer(&report->table, text_table_unref);
    g_clear_pointer(&report->kfold, kfold_results_free);
    g_clear_pointer(&report->sweep, sweep_results_free);
    g_free(report);
}

static void publish(const RunningStudy *study, const GError *error)
{
    const StudyReport *request = study->request;
    StudyReport *report = report_new(request);
    if (error) {
        report->failure = g_strdup(error->message);
    } else if (study->sweep) {
        report->sweep = sweep_results(study->sweep);
        report->table = ranking_table(report->sweep);
    } else {
        report->kfold = kfold_results(study->kfold);
        report->table = folds_table(report->kfold, request->origin->run->problem->task);
    }
    job_publish(study->job, report);
}

static gboolean watch(void *context)
{
    RunningStudy *study = context;
    if (g_get_monotonic_time() >= study->next_report) {
        publish(study, NULL);
        study->next_report = g_get_monotonic_time() + REPORT_MICROSECONDS;
    }
    return !job_cancelled(study->job);
}

static void do_study(Job *job, void *data)
{
    const StudyReport *request = data;
    const Problem *problem = request->origin->run->problem;
    RunningStudy study = {.job = job, .request = request};
    g_autoptr(GError) error = NULL;
    if (!request->is_kfold)
        study.sweep = sweep_new(problem, request->origin->source, &request->options, &error);
    else
        study.kfold =
            kfold_new(problem, &request->options.settings, (int)request->options.folds, &error);
    if (study.sweep)
        sweep_run(study.sweep, watch, &study, &error);
    if (study.kfold)
        kfold_run(study.kfold, watch, &study, &error);
    publish(&study, error);
    g_clear_pointer(&study.sweep, sweep_free);
    g_clear_pointer(&study.kfold, kfold_free);
}

void *study_page_new(App *app)
{
    StudyPage *page = g_new0(StudyPage, 1);
    page->job = job_new(app, do_study, report_free, report_free);
    return page;
}

void study_page_free(void *page)
{
    job_free(((StudyPage *)page)->job);
    g_free(page);
}

void study_page_start(StudyPage *page, const Snapshot *snapshot, const Options *options,
                      gboolean is_kfold)
{
    const StudyReport request = {++page->serial, is_kfold, snapshot, .options = *options};
    job_request(page->job, report_new(&request));
}

void study_page_refresh(StudyPage *page, const char *welcome, GString *caption)
{
    const gboolean busy = job_busy(page->job);
    const StudyReport *report = job_result(page->job);
    page->report = NULL;
    if (!report || report->serial != page->serial)
        g_string_assign(caption, busy ? "Starting..." : welcome);
    else if (report->failure)
        g_string_printf(caption, "It could not be done: %s.\n\n%s", report->failure, welcome);
    else
        page->report = report;
}

gboolean study_page_offers(void *page, Action action, int row G_GNUC_UNUSED)
{
    const StudyReport *report = ((StudyPage *)page)->report;
    if (action == ACTION_ADOPT)
        return report && (report->sweep || report->kfold->final_epochs >= 0);
    return action == ACTION_STOP_STUDY && job_busy(((StudyPage *)page)->job);
}
