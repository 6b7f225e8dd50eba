#include "base/error.h"
#include "base/parallel.h"
#include "plot/comparisons/ranking.h"
#include "support/check.h"
#include "support/runs.h"

static Sweep *open_sweep(const char *source, const char *options, GError **error)
{
    const Settings settings = settings_from(options);
    g_autoptr(Problem) problem = run_open_problem(source, &settings, NULL, NULL, NULL);
    const Options all = options_from(options);
    return sweep_new(problem, source, &all, error);
}

static SweepResults *swept(const char *source, const char *options)
{
    g_autoptr(Sweep) sweep = open_sweep(source, options, NULL);
    assert_non_null(sweep);
    assert_true(sweep_run(sweep, NULL, NULL, NULL));
    return sweep_results(sweep);
}

/* The best validation loss of a plain run on the split of one seed with the weights of another. */
static double plain_loss(const char *source, const char *options, int later_seed)
{
    Settings settings = settings_from(options);
    g_autoptr(Problem) problem = run_open_problem(source, &settings, NULL, NULL, NULL);
    settings.seed += later_seed;
    g_autoptr(Run) run = run_new(problem, &settings, NULL);
    run_train(run, NULL, NULL);
    return run->best_loss;
}

static double mean_of(const SweepResults *results, int combination, Measure measure)
{
    return spread_mean(&results->trials[combination].spreads[measure]);
}

TEST(spread_is_the_sample_standard_deviation)
{
    Spread spread = {0};
    assert_true(isnan(spread_mean(&spread)));
    const double values[] = {2, 4, 4, 4, 5, 5, 7, 9};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        spread_add(&spread, 1e9 + values[i]);
    assert_near(spread_mean(&spread), 1e9 + 5, 1e-6);
    assert_near(spread_deviation(&spread), sqrt(32.0 / 7), 1e-6);
}

TEST(combinations_count_with_the_last_setting_fastest)
{
    g_autoptr(Variation) variation =
        variation_new("hidden=2,16x8\nactivation=relu,tanh+relu\nrate=1e+0, 0.10", NULL);
    assert_int_equal(variation->combinations, 8);
    g_autofree char *text = variation_text(variation, 6);
    assert_string_equal(text, "hidden 16x8, activation tanh+relu, rate 1");
    const Settings base = settings_from("rate=7 l2=0.5");
    const Settings settings = variation_apply(variation, 7, &base);
    assert_int_equal(settings.hidden.items[1], 8);
    assert_int_equal(settings.activation.items[1], ACTIVATION_RELU);
    assert_near(settings.rate, 0.1, 0);
    assert_near(settings.l2, 0.5, 0);
}

TEST(each_combination_is_the_plain_run_and_they_are_ranked_by_loss)
{
    g_autoptr(SweepResults) results =
        swept("wine", "epochs=15 vary=hidden=2,5x3 vary=scale=unit,standard");
    assert_near(mean_of(results, 0, MEASURE_LOSS),
                plain_loss("wine", "epochs=15 hidden=2 scale=unit", 0), 0);
    assert_near(mean_of(results, 3, MEASURE_LOSS), plain_loss("wine", "epochs=15 hidden=5,3", 0),
                0);
    assert_int_equal(results->ranked_by, MEASURE_LOSS);
    for (int rank = 1; rank < 4; rank++)
        assert_true(mean_of(results, results->ranking[rank - 1], MEASURE_LOSS) <
                    mean_of(results, results->ranking[rank], MEASURE_LOSS));
}

TEST(repeats_draw_new_weights_on_the_same_split)
{
    g_autoptr(SweepResults) results = swept("iris", "epochs=10 vary=rate=0.1 repeats=2");
    const double first = plain_loss("iris", "epochs=10 rate=0.1", 0);
    const double second = plain_loss("iris", "epochs=10 rate=0.1", 1);
    assert_true(first != second);
    assert_near(mean_of(results, 0, MEASURE_LOSS), (first + second) / 2, 1e-12);
    assert_near(spread_deviation(&results->trials[0].spreads[MEASURE_LOSS]),
                fabs(first - second) / G_SQRT2, 1e-12);
}

TEST(a_diverged_combination_comes_last_however_low_its_loss_was)
{
    g_autoptr(SweepResults) results =
        swept("diabetes", "epochs=20 vary=at=2000:rate=1000,0:rate=0");
    assert_true(mean_of(results, 0, MEASURE_LOSS) < mean_of(results, 1, MEASURE_LOSS));
    assert_int_equal(results->trials[0].diverged, 1);
    assert_int_equal(sweep_winner(results), 1);
    g_autoptr(TextTable) sheet = ranking_table(results);
    assert_string_equal(text_table_cell(sheet, 1, (int)sheet->columns->len - 1), "diverged");
}

TEST(losses_in_different_units_are_not_compared)
{
    g_autoptr(SweepResults) losses = swept("iris", "epochs=5 vary=loss=squared,cross-entropy");
    assert_int_equal(losses->ranked_by, MEASURE_ACCURACY);
    assert_true(mean_of(losses, losses->ranking[0], MEASURE_ACCURACY) >=
                mean_of(losses, losses->ranking[1], MEASURE_ACCURACY));
    g_autoptr(SweepResults) outputs = swept("iris", "epochs=5 vary=output=sigmoid,softmax");
    assert_int_equal(outputs->ranked_by, MEASURE_ACCURACY);
    g_autoptr(SweepResults) scales = swept("diabetes", "epochs=5 vary=scale=none,standard");
    assert_int_equal(scales->ranked_by, MEASURE_RMSE);
}

TEST(derived_inputs_dropout_weights_and_thresholds_can_vary)
{
    g_autoptr(SweepResults) derived =
        swept("circles", "epochs=10 hidden=0 vary=derive=,x1+x2,x1^2;x2^2");
    assert_int_equal(sweep_winner(derived), 2);
    assert_near(mean_of(derived, 2, MEASURE_LOSS),
                plain_loss("circles", "epochs=10 hidden=0 derive=x1^2,x2^2", 0), 0);
    g_autoptr(SweepResults) dropout =
        swept("iris", "epochs=5 vary=dropout=0,0.5 vary=init=he,normal");
    assert_near(mean_of(dropout, 3, MEASURE_LOSS),
                plain_loss("iris", "epochs=5 dropout=0.5 init=normal", 0), 0);
    g_autoptr(SweepResults) weights =
        swept("iris", "epochs=5 vary=class-weight=balanced,setosa=2+virginica=3");
    assert_int_equal(weights->ranked_by, MEASURE_ACCURACY);
    g_autoptr(SweepResults) thresholds = swept("moons", "epochs=5 vary=threshold=0.99,0.5");
    assert_int_equal(sweep_winner(thresholds), 1);
}

TEST(what_cannot_be_ranked_is_refused_before_any_training)
{
    static const char *const cases[][3] = {
        {"iris", "repeats=2", "--repeats needs --vary"},
        {"iris", "vary=rate", "NAME=VALUES"},
        {"iris", "vary=rate=", "no values"},
        {"iris", "vary=rate=0.1,fast", "fast"},
        {"iris", "vary=rate=0.1,0.10", "twice"},
        {"iris", "vary=rate=0.1 vary=rate=0.2", "twice"},
        {"iris", "vary=threads=1,2", "not a setting of a run"},
        {"iris", "vary=seed=1,2", "--repeats"},
        {"iris", "vary=split=60+20+20,40+40+20", "validation rows"},
        {"iris", "vary=target=1,2", "different data"},
        {"moons", "vary=noise=0.1,0.2", "different data"},
        {"xor", "vary=rate=0.1,0.2", "no validation rows"},
        {"iris", "loss=cross-entropy vary=output=softmax,linear", "with output linear"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(open_sweep(cases[i][0], cases[i][1], &error));
        assert_contains(error->message, cases[i][2]);
        assert_int_equal(error->code, MLP_ERROR_USAGE);
    }
}

TEST(the_same_validation_rows_in_another_order_can_be_ranked)
{
    g_autoptr(SweepResults) results = swept("iris", "epochs=2 vary=no-shuffle=no,yes");
    assert_int_equal(results->ranked, 2);
}

TEST(too_many_combinations_are_refused)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (const char *const *name = (const char *[]){"rate", "l1", "l2", "decay", "init", NULL};
         *name; name++)
        g_string_append_printf(lines, "%s=1,2,3,4,5,6,7\n", *name);
    g_autoptr(GError) error = NULL;
    assert_null(variation_new(lines->str, &error));
    assert_contains(error->message, "at most 10000 combinations");
}

static gboolean until_two_are_done(void *sweep)
{
    g_autoptr(SweepResults) results = sweep_results(sweep);
    return results->runs_done < 2;
}

TEST(a_stopped_sweep_ranks_what_is_done)
{
    parallel_set_threads(1);
    g_autoptr(Sweep) sweep = open_sweep("iris", "epochs=3 vary=rate=0.01,0.1,0.2,0.3", NULL);
    assert_true(sweep_run(sweep, until_two_are_done, sweep, NULL));
    parallel_set_threads(0);
    g_autoptr(SweepResults) results = sweep_results(sweep);
    assert_int_equal(results->ranked, 2);
    assert_int_equal(sweep_winner(results), 1);
    assert_int_equal(results->trials[results->ranking[2]].done, 0);
}

static gboolean only_at_first(void *calls)
{
    return ++*(int *)calls == 1;
}

/* The only update of this run takes far longer than the watch waits between two calls. */
TEST(a_sweep_stops_inside_a_long_update)
{
    g_autoptr(Sweep) sweep =
        open_sweep("moons", "rows=200000 hidden=500,500 batch=all epochs=1 vary=rate=0.1", NULL);
    int calls = 0;
    assert_true(sweep_run(sweep, only_at_first, &calls, NULL));
    g_autoptr(SweepResults) results = sweep_results(sweep);
    assert_int_equal(results->runs_done, 0);
}

TEST(the_heatmap_has_the_first_setting_across_and_the_best_of_the_third)
{
    g_autoptr(SweepResults) results =
        swept("iris", "epochs=5 vary=hidden=2,3,4 vary=rate=0.01,0.1 vary=momentum=0,0.5");
    g_autoptr(Chart) chart = ranking_chart(results);
    assert_string_equal(chart->x.names[2], "4");
    assert_string_equal(chart->y.names[1], "0.1");
    const double best = MIN(plain_loss("iris", "epochs=5 hidden=4 rate=0.01 momentum=0", 0),
                            plain_loss("iris", "epochs=5 hidden=4 rate=0.01 momentum=0.5", 0));
    assert_near(chart->grid->values[2], best, 1e-6);
    assert_near(mean_of(results, ranking_at(results, 9, -0.4), MEASURE_LOSS), best, 0);
}

TEST(the_search_drops_the_worse_half_and_its_results_can_be_repeated)
{
    g_autoptr(Sweep) sweep = open_sweep("moons", "rows=100 patience=0 epochs=40", NULL);
    assert_true(sweep_run(sweep, NULL, NULL, NULL));
    g_autoptr(SweepResults) results = sweep_results(sweep);
    assert_int_equal(results->runs_done, results->runs);
    const int count = results->variation->combinations;
    for (int rank = 0; rank < count; rank++) {
        const int candidate = results->ranking[rank];
        const Trial *trial = &results->trials[candidate];
        assert_int_equal(trial->dropped, rank >= count / 2);
        assert_int_equal(trial->epochs, trial->dropped ? 30 : 40);
        if (rank > 0 && rank < count - 1)
            continue;
        const Run *kept = sweep_kept_run(sweep, candidate);
        const Settings settings = sweep_settings(results, candidate);
        g_autoptr(Run) plain = run_new(kept->problem, &settings, NULL);
        run_train(plain, NULL, NULL);
        assert_same_run(plain, kept);
        assert_int_equal(plain->best_epoch, trial->best_epoch);
        assert_near(plain->best_loss, mean_of(results, candidate, MEASURE_LOSS), 0);
    }
}

TEST(the_search_keeps_what_the_user_gave)
{
    g_autoptr(SweepResults) results =
        swept("iris", "hidden=5,4 activation=tanh,relu optimizer=sgd epochs=2");
    assert_true(results->variation->combinations > 5);
    for (int i = 0; i < results->variation->combinations; i++) {
        const Settings settings = sweep_settings(results, i);
        assert_int_equal(settings.hidden.items[1], 4);
        assert_int_equal(settings.activation.items[1], ACTIVATION_RELU);
        assert_int_equal(settings.optimizer, OPTIMIZER_SGD);
    }
}

TEST(only_the_winners_run_is_kept)
{
    g_autoptr(Sweep) sweep =
        open_sweep("iris", "epochs=5 repeats=2 vary=rate=0.001,0.1,0.01", NULL);
    assert_true(sweep_run(sweep, NULL, NULL, NULL));
    assert_null(sweep_kept_run(sweep, 0));
    assert_null(sweep_kept_run(sweep, 2));
    assert_near(sweep_kept_run(sweep, 1)->best_loss, plain_loss("iris", "epochs=5 rate=0.1", 0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spread_is_the_sample_standard_deviation),
        cmocka_unit_test(combinations_count_with_the_last_setting_fastest),
        cmocka_unit_test(each_combination_is_the_plain_run_and_they_are_ranked_by_loss),
        cmocka_unit_test(repeats_draw_new_weights_on_the_same_split),
        cmocka_unit_test(a_diverged_combination_comes_last_however_low_its_loss_was),
        cmocka_unit_test(losses_in_different_units_are_not_compared),
        cmocka_unit_test(derived_inputs_dropout_weights_and_thresholds_can_vary),
        cmocka_unit_test(what_cannot_be_ranked_is_refused_before_any_training),
        cmocka_unit_test(the_same_validation_rows_in_another_order_can_be_ranked),
        cmocka_unit_test(too_many_combinations_are_refused),
        cmocka_unit_test(a_sweep_stops_inside_a_long_update),
        cmocka_unit_test(the_search_drops_the_worse_half_and_its_results_can_be_repeated),
        cmocka_unit_test(the_search_keeps_what_the_user_gave),
        cmocka_unit_test(only_the_winners_run_is_kept),
        cmocka_unit_test(a_stopped_sweep_ranks_what_is_done),
        cmocka_unit_test(the_heatmap_has_the_first_setting_across_and_the_best_of_the_third),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
