#include "ui/panels/test_error.h"

#include "plot/figures/curves.h"
#include "ui/threads/job.h"

/* Identifies a set of kept weights, so that the same ones are scored only once. */
typedef struct {
    guint64 generation, serial;
    gint64 best_epoch;
    double best_loss;
    Loss loss;
} KeptWeightsId;

typedef struct {
    guint64 generation;
    double epoch;
    Score score;
} TestScore;

struct TestError {
    Job *job;
    gboolean asked;
    KeptWeightsId kept;
};

static void score_test_rows(Job *job, void *request)
{
    const Snapshot *snapshot = request;
    const Run *run = snapshot->run;
    const Rows rows = run_rows(run, SET_TEST);
    TestScore result = {.generation = snapshot->generation,
                        .epoch = run->best ? (double)run->best_epoch : run_progress(run)};
    if (net_score_until(run_kept(run), run->settings.loss, &rows, job_give_up(job), &result.score))
        job_publish(job, g_memdup2(&result, sizeof result));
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

void test_error_clear(TestError *test)
{
    job_clear(test->job);
    test->asked = FALSE;
}

static gboolean same_weights(const KeptWeightsId *a, const KeptWeightsId *b)
{
    return a->generation == b->generation && a->serial == b->serial &&
           a->best_epoch == b->best_epoch && a->best_loss == b->best_loss && a->loss == b->loss;
}

static const TestScore *follow(TestError *test, const Snapshot *snapshot)
{
    const Run *run = snapshot->run;
    const KeptWeightsId kept = {snapshot->generation, run->best ? 0 : snapshot->serial,
                                run->best_epoch, run->best ? run->best_loss : 0,
                                run->settings.loss};
    if (!(test->asked && same_weights(&kept, &test->kept)) && !job_busy(test->job)) {
        job_request(test->job, (void *)snapshot_ref(snapshot));
        test->kept = kept;
        test->asked = TRUE;
    }
    const TestScore *result = job_result(test->job);
    return result && result->generation == snapshot->generation ? result : NULL;
}

char *test_error_mark(TestError *test, const Scene *scene, Chart *curves)
{
    const Run *run = scene->snapshot->run;
    if (run->problem->sets[SET_TEST].count == 0)
        return NULL;
    if (!scene->options.test_revealed)
        return scene->in_lesson ? NULL : g_strdup("test sealed (t)");
    const TestScore *result = follow(test, scene->snapshot);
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
