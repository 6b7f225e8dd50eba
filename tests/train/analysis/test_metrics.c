/* These tests compare the metrics with figures that can be worked out by hand. */
#include "support/check.h"
#include "support/program.h"
#include "support/runs.h"
#include "train/analysis/metrics.h"

/* y = x, so that the figures can be worked by hand. */
static Metrics *measure_identity(const char *table, const char *words)
{
    g_autoptr(Run) run = run_from(scratch_file("table.csv", table), words);
    return metrics_measure(run->problem, SET_TRAIN, run->learner->net, run->settings.loss,
                           DEFAULT_THRESHOLD, (GiveUp){0});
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
    assert_near(metrics->mae, 3.0 / 4, 1e-9);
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
    assert_near(metrics->balanced_accuracy, (2.0 / 3 + 2.0 / 4) / 2, 1e-12);
    /* By falling x the classes are: yes no yes no no yes yes. */
    assert_near(metrics->roc->auc, (3.0 + 2) / 12, 1e-12);
    assert_near(metrics->roc->average_precision, (1 + 2.0 / 3 + 3.0 / 6 + 4.0 / 7) / 4, 1e-12);

    metrics_set_threshold(metrics, 0.97); /* between the sigmoids of 3 and 4 */
    const size_t stricter[] = {3, 0, 3, 1};
    assert_memory_equal(metrics->confusion, stricter, sizeof stricter);
    assert_near(metrics->balanced_accuracy, (1 + 1.0 / 4) / 2, 1e-12);
}

/* The AUC is the share of pairs in which the positive row scores higher, with a tie counting half.
 */
TEST(the_curve_agrees_with_counting_pairs)
{
    enum { ROWS = 300 };
    float y[ROWS], r[ROWS];
    Random random = random_stream(1, RANDOM_DATA, 0);
    for (int i = 0; i < ROWS; i++) {
        r[i] = (float)random_below(&random, 2);
        y[i] = ((float)random_below(&random, 40) + 9 * r[i] - 10) / 37;
    }
    g_autoptr(Roc) roc = roc_new(&(Examples){.count = ROWS, .r = r}, y, 1);
    double won = 0;
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < ROWS; j++)
            won += r[i] > r[j] ? (y[i] > y[j]) + 0.5 * (y[i] == y[j]) : 0;
    assert_near(roc->auc, won / (double)(roc->positives * roc->negatives), 1e-12);

    for (int tenths = -4; tenths <= 12; tenths++) {
        unsigned predicted[2] = {0};
        for (int i = 0; i < ROWS; i++)
            predicted[(int)r[i]] += predicted_class(&y[i], 1, tenths / 10.0);
        assert_int_equal(roc_at(roc, tenths / 10.0)->false_positives, predicted[0]);
        assert_int_equal(roc_at(roc, tenths / 10.0)->true_positives, predicted[1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regression_figures_match_hand_work),
        cmocka_unit_test(class_figures_match_hand_work),
        cmocka_unit_test(the_curve_agrees_with_counting_pairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
