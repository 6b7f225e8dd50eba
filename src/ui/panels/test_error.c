#include "ui/panels/test_error.h"

#include "plot/figures/curves.h"
#include "ui/threads/job.h"

/* What tells one run's kept weights from another's, so that each is scored only once. */
typedef struct {
    guint64 generation, serial;
    gint64 best_epoch;
    double best_loss;
    Loss loss;
} Kept;

typedef struct {
    guint64 generation;
    double epoch;
    Score score;
} Result;

struct TestError {
    Job *job;
    gboolean asked;
    Kept kept;
};

static void score_test_rows(Job *job, void *request)
{
    const Snapshot *snapshot = request;
    const Run *run = snapshot->run;
    const Rows rows = run_rows(run, SET_TEST);
    Result *result = g_new(Result, 1);
    *result =
        (Result){snapshot->generation, run->best ? (double)run->best_epoch : run_progress(run),
                 net_score(run_kept(run), run->settings.loss, &rows)};
    job_publish(job, result);
}

TestError *test_error_new(App *app)
{
    TestError *test = g_new0(TestError, 1);
    test->job = job_new(app, score_test_rows, (GDestroyNotify)snapshot_unref, g_free);
    return test;
}

void test_error_free(TestError *test)
{
    job_free(test->job);
    g_free(test);
}

static gboolean same_weights(const Kept *a, const Kept *b)
{
    return a->generation == b->generation && a->serial == b->serial &&
           a->best_epoch == b->best_epoch && a->best_loss == b->best_loss && a->loss == b->loss;
}

static const Result *follow(TestError *test, const Snapshot *snapshot)
{
    const Run *run = snapshot->run;
    const Kept kept = {snapshot->generation, run->best ? 0 : snapshot->serial, run->best_epoch,
                       run->best ? run->best_loss : 0, run->settings.loss};
    if (!(test->asked && same_weights(&kept, &test->kept)) && !job_busy(test->job)) {
        job_request(test->job, (void *)snapshot_ref(snapshot));
        test->kept = kept;
        test->asked = TRUE;
    }
    const Result *result = job_result(test->job);
    return result && result->generation == snapshot->generation ? result : NULL;
}

char *test_error_mark(TestError *test, const Scene *scene, Chart *curves)
{
    const Run *run = scene->snapshot->run;
    if (run->problem->sets[SET_TEST].count == 0)
        return NULL;
    if (!scene->options.test_revealed)
        return g_strdup("test sealed (t)");
    const Result *result = follow(test, scene->snapshot);
    if (!result)
        return g_strdup("test …");
    const Quantity quantity = curves_quantity(run, scene->options.quantity);
    const double values[] = {[QUANTITY_LOSS] = result->score.loss,
                             [QUANTITY_SQUARED_ERROR] = result->score.squared_error,
                             [QUANTITY_ACCURACY] = 100 * result->score.accuracy};
    g_autofree char *label =
        g_strconcat("test ", curves_number(values[quantity], quantity).text, NULL);
    chart_mark_point(curves, PEN_TEST, result->epoch, values[quantity], label);
    return g_strdup_printf("%s at epoch %" G_GINT64_FORMAT, label, (gint64)result->epoch);
}
