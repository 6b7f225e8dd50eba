/* These tests compare the metrics with figures that can be worked out by hand. */
#include "support/check.h"
#include "support/program.h"
#include "support/runs.h"
#include "train/analysis/metrics.h"

/* y = x, so that the figures can be worked by hand. */
static Metrics *measure_identity(const char *table, const char *words)
{
    g_autoptr(Run) run = run_from(scratch_file("table.csv", table), words);
    return metrics_new(run->problem, SET_TRAIN, run->learner->net, run->settings.loss);
}

#define IDENTITY "hidden=0 init=0 scale=none at=0:w.1.1.1=1 "

TEST(regression_figures_match_hand_work)
{
    g_autoptr(Metrics) metrics =
        measure_identity("x,y\n1,2\n2,2\n5,4\n7,8\n", IDENTITY "task=regression");
    assert_near(metrics->score.squared_error, 1.5, 1e-9);
    assert_near(metrics->outputs[0].error, 1.5, 1e-9);
    assert_near(metrics->score.loss, 1.5 / 4, 1e-9);
    assert_near(metrics->rmse, sqrt(3.0 / 4), 1e-9);
    assert_near(metrics->r2, 1 - 3.0 / 24, 1e-9);
    assert_near(metrics->baseline_rmse, sqrt(24.0 / 4), 1e-9);
}

TEST(class_figures_match_hand_work)
{
    g_autoptr(Metrics) metrics = measure_identity(
        "x,y\n-1,no\n-2,no\n3,no\n-4,yes\n-3,yes\n2,yes\n4,yes\n", IDENTITY "seed=1");
    const size_t confusion[] = {2, 1, 2, 2};
    assert_memory_equal(metrics->confusion, confusion, sizeof confusion);
    assert_near(metrics->classes[1].tpr, 2.0 / 4, 1e-12);
    assert_near(metrics->classes[1].ppv, 2.0 / 3, 1e-12);
    assert_near(metrics->classes[1].tnr, 2.0 / 3, 1e-12);
    assert_near(metrics->classes[1].f1, 4.0 / 7, 1e-12);
    assert_near(metrics->score.accuracy, 4.0 / 7, 1e-12);
    assert_near(metrics->baseline_accuracy, 4.0 / 7, 1e-12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regression_figures_match_hand_work),
        cmocka_unit_test(class_figures_match_hand_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
