#include "base/parallel.h"
#include "support/check.h"
#include "support/runs.h"
#include "train/study/kfold.h"

static Kfold *open_kfold(const char *source, const char *options)
{
    const Settings settings = settings_from(options);
    g_autoptr(Problem) problem = run_open_problem(source, &settings, NULL, NULL, NULL);
    Kfold *kfold = kfold_new(problem, &settings, (int)options_from(options).folds, NULL);
    assert_non_null(kfold);
    return kfold;
}

static Run *plain_run(const char *source, const Settings *settings, int folds, int fold)
{
    g_autoptr(Problem) whole = run_open_problem(source, settings, NULL, NULL, NULL);
    g_autoptr(Problem) problem = problem_fold(whole, folds, fold, NULL);
    g_autoptr(Run) run = run_new(problem, settings, NULL);
    run_train(run, NULL, NULL);
    return run_concluded(run);
}

/* The method written out plainly: one fold after another, and then the final run. */
static void check_against_plain_runs(const char *source, const char *options, int threads)
{
    g_autoptr(Kfold) kfold = open_kfold(source, options);
    parallel_set_threads(threads);
    assert_true(kfold_run(kfold, NULL, NULL, NULL));
    g_autoptr(KfoldResults) results = kfold_results(kfold);

    Settings settings = settings_from(options);
    const int folds = (int)options_from(options).folds;
    double epochs = 0, losses = 0;
    for (int i = 0; i < folds; i++) {
        g_autoptr(Run) run = plain_run(source, &settings, folds, i);
        assert_near(results->folds[i].measures[MEASURE_BEST_EPOCH], run->best_epoch, 0);
        assert_near(results->folds[i].measures[MEASURE_LOSS], run->best_loss, 0);
        epochs += (double)run->best_epoch;
        losses += run->best_loss;
    }
    assert_near(spread_mean(&results->spreads[MEASURE_LOSS]), losses / folds, 1e-12);
    assert_int_equal(results->final_epochs, llround(epochs / folds));

    settings_set(&settings, SETTING_EPOCHS, number_exact(results->final_epochs).text, NULL);
    settings_unset(&settings, SETTING_STOP_ERROR);
    g_autoptr(Run) plain = plain_run(source, &settings, folds, -1);
    const Run *final = kfold_final(kfold);
    assert_int_equal(kfold_final_stop(kfold), STOP_EPOCHS);
    assert_int_equal(final->epoch, results->final_epochs);
    assert_int_equal(final->history->count, plain->history->count);
    assert_memory_equal(run_kept(final)->block, run_kept(plain)->block,
                        run_kept(plain)->block_size * sizeof(float));
}

TEST(the_results_are_those_of_plain_runs_on_any_number_of_threads)
{
    for (int threads = 1; threads <= 7; threads += 3) {
        check_against_plain_runs("digits", "hidden=12 epochs=14 patience=4 rate=0.2", threads);
        check_against_plain_runs("diabetes", "folds=3 epochs=40 eval-every=7", threads);
        check_against_plain_runs("iris", "folds=4 stop-error=0.1 at=50:hidden=3", threads);
        check_against_plain_runs("iris", "folds=2 rate=0 epochs=3", threads);
    }
}

TEST(the_test_rows_are_set_aside_and_every_other_row_is_held_out_once)
{
    g_autoptr(Kfold) kfold = open_kfold("iris", "folds=7 epochs=2");
    assert_true(kfold_run(kfold, NULL, NULL, NULL));
    g_autoptr(KfoldResults) results = kfold_results(kfold);
    size_t held_out = 0;
    for (int i = 0; i < results->count; i++)
        held_out += results->folds[i].rows;
    assert_int_equal(held_out, 120);
    assert_int_equal(run_rows(kfold_final(kfold), SET_TRAIN).count, 120);
    assert_int_equal(run_rows(kfold_final(kfold), SET_VALIDATION).count, 0);
    assert_int_equal(run_rows(kfold_final(kfold), SET_TEST).count, 30);
}

TEST(the_final_network_has_the_defaults_of_the_whole_problem)
{
    const Settings settings = settings_from("rows=14000 epochs=1");
    g_autoptr(Problem) problem = run_open_problem("moons", &settings, NULL, NULL, NULL);
    g_autoptr(Run) plain = run_new(problem, &settings, NULL);
    g_autoptr(Kfold) kfold = kfold_new(problem, &settings, 5, NULL);
    const Run *final = kfold_final(kfold);
    g_autoptr(Run) unshared = run_new(final->problem, &settings, NULL);
    assert_int_not_equal(unshared->settings.batch, plain->settings.batch);
    assert_int_equal(final->settings.batch, plain->settings.batch);
}

static gboolean never(void *context G_GNUC_UNUSED)
{
    return FALSE;
}

TEST(a_stopped_kfold_has_partial_results_and_no_final_network)
{
    g_autoptr(Kfold) kfold = open_kfold("iris", "epochs=1000000000 patience=0");
    assert_true(kfold_run(kfold, never, NULL, NULL));
    g_autoptr(KfoldResults) results = kfold_results(kfold);
    assert_int_equal(results->done, 0);
    assert_int_equal(results->folds[0].rows, 24);
    assert_int_equal(results->final_epochs, -1);
    assert_null(results->final_history);
    assert_int_equal(kfold_final_stop(kfold), STOP_INTERRUPTED);
}

/* One update of all the rows takes far longer than the watch waits between two calls. */
TEST(a_kfold_stops_inside_a_long_update)
{
    g_autoptr(Kfold) kfold = open_kfold("moons", "rows=200000 hidden=500,500 batch=all folds=2");
    assert_true(kfold_run(kfold, never, NULL, NULL));
    g_autoptr(KfoldResults) results = kfold_results(kfold);
    assert_int_equal(results->folds[0].epochs + results->folds[1].epochs, 0);
    assert_int_equal(kfold_final_stop(kfold), STOP_INTERRUPTED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_results_are_those_of_plain_runs_on_any_number_of_threads),
        cmocka_unit_test(the_test_rows_are_set_aside_and_every_other_row_is_held_out_once),
        cmocka_unit_test(the_final_network_has_the_defaults_of_the_whole_problem),
        cmocka_unit_test(a_kfold_stops_inside_a_long_update),
        cmocka_unit_test(a_stopped_kfold_has_partial_results_and_no_final_network),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
