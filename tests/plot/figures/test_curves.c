/* The error curves of real runs. */
#include "plot/figures/curves.h"
#include "support/check.h"
#include "support/runs.h"

static const CurveOptions loss = {QUANTITY_LOSS, FALSE};

static const Mark *mark_starting(const Chart *chart, const char *text)
{
    for (guint i = 0; i < chart->marks->len; i++)
        if (g_str_has_prefix(g_array_index(chart->marks, Mark, i).label, text))
            return &g_array_index(chart->marks, Mark, i);
    return NULL;
}

static const Series *from_the_end(const Chart *chart, guint index)
{
    return chart->series->pdata[chart->series->len - 1 - index];
}

static ChartPoint last_point(const Series *series)
{
    return g_array_index(series->points, ChartPoint, series->points->len - 1);
}

TEST(the_curves_end_at_the_present_scores)
{
    g_autoptr(Run) run = run_from("iris", "");
    run_to_epoch(run, 20);
    const Rows rows = run_rows(run, SET_VALIDATION);
    const Score score = net_score(run->learner->net, run->settings.loss, &rows);
    const double right[] = {score.loss, score.squared_error, 100 * score.accuracy};
    for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
        g_autoptr(Chart) chart = curves_chart(run, run, NULL, (CurveOptions){quantity, FALSE});
        const Series *validation = from_the_end(chart, 0);
        assert_string_equal(validation->name, "validation");
        assert_near(last_point(validation).x, 20, 0);
        assert_near(last_point(validation).y / right[quantity], 1, 1e-5);
        assert_near(g_ascii_strtod(validation->value, NULL) / right[quantity], 1, 5e-3);
    }
}

TEST(overfitting_is_shaded_from_the_lowest_point)
{
    g_autoptr(Run) run = run_from("diabetes", "split=100,342,0 hidden=16 rate=0.01 patience=100");
    run_to_epoch(run, 600);
    g_autoptr(Chart) chart = curves_chart(run, run, NULL, loss);
    const GArray *points = from_the_end(chart, 0)->points;
    ChartPoint lowest = {.y = INFINITY};
    for (guint i = 0; i < points->len; i++)
        if (g_array_index(points, ChartPoint, i).y < lowest.y)
            lowest = g_array_index(points, ChartPoint, i);
    assert_near(mark_starting(chart, "best")->x, lowest.x, 0);
    assert_near(mark_starting(chart, "best")->y, lowest.y, 0);
    assert_near(mark_starting(chart, "overfitting")->x, lowest.x, 0);
    assert_near(mark_starting(chart, "overfitting")->x_end, 600, 0);
    assert_near(mark_starting(chart, "early stopping")->x, lowest.x + 100, 0);
}

TEST(a_burst_of_changes_is_one_mark)
{
    g_autoptr(Run) run = run_from("xor", "rate=0.05 hidden=2");
    run_to_epoch(run, 20);
    assert_true(run_change(run, SETTING_RATE, "0.1", NULL));
    run_to_epoch(run, 21);
    assert_true(run_change(run, SETTING_RATE, "0.2", NULL));
    run_to_epoch(run, 60);
    assert_true(run_change(run, SETTING_RATE, "0.5", NULL));
    assert_true(run_set_weight(run, 0, 1, 2, 3, NULL));
    run_to_epoch(run, 100);
    g_autoptr(Chart) chart = curves_chart(run, run, NULL, loss);
    assert_int_equal(chart->series->len, 1); /* no validation rows */
    assert_int_equal(chart->marks->len, 3);
    assert_near(mark_starting(chart, "rate 0.05→0.2")->x, 21, 0);
    assert_near(mark_starting(chart, "rate 0.2→0.5")->x, 60, 0);
    assert_true(g_str_has_suffix(mark_starting(chart, "w22 ")->label, "→3"));
}

TEST(the_future_of_a_rewound_run_is_dimmed)
{
    g_autoptr(Run) end = run_from("iris", "");
    run_to_epoch(end, 10);
    g_autoptr(Run) run = run_copy(end);
    run_to_epoch(end, 15);
    assert_true(run_change(end, SETTING_MOMENTUM, "0.9", NULL));
    run_to_epoch(end, 30);
    g_autoptr(Chart) chart = curves_chart(run, end, NULL, loss);
    assert_near(last_point(from_the_end(chart, 0)).x, 10, 0);
    assert_true(from_the_end(chart, 2)->dimmed);
    assert_near(last_point(from_the_end(chart, 2)).x, 30, 0);
    assert_near(mark_starting(chart, "rewound to 10")->x, 10, 0);
    assert_int_equal(mark_starting(chart, "momentum")->pen, PEN_FAINT);
}

TEST(divergence_is_marked)
{
    g_autoptr(Run) run = run_from("diabetes", "activation=relu rate=50");
    assert_int_equal(run_train(run, NULL, NULL), STOP_DIVERGED);
    g_autoptr(Chart) chart = curves_chart(run, run, NULL, (CurveOptions){QUANTITY_ACCURACY, FALSE});
    assert_non_null(mark_starting(chart, "diverged"));
    assert_contains(chart->title, "squared error"); /* regression has no accuracy */
}

TEST(one_mistake_in_many_is_not_a_perfect_score)
{
    assert_string_equal(curves_number(99.99, QUANTITY_ACCURACY).text, "99.9%");
    assert_string_equal(curves_number(100, QUANTITY_ACCURACY).text, "100.0%");
    assert_string_equal(number_percent(99.6, 0).text, "99%");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_mistake_in_many_is_not_a_perfect_score),
        cmocka_unit_test(the_curves_end_at_the_present_scores),
        cmocka_unit_test(overfitting_is_shaded_from_the_lowest_point),
        cmocka_unit_test(a_burst_of_changes_is_one_mark),
        cmocka_unit_test(the_future_of_a_rewound_run_is_dimmed),
        cmocka_unit_test(divergence_is_marked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
