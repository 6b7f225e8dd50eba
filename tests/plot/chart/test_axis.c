/* These tests check the ranges and ticks of axes, the samples of grids, and the places of labels.
 */
#include "base/random.h"
#include "plot/chart/grid.h"
#include "plot/chart/labels.h"
#include "plot/chart/ticks.h"
#include "support/check.h"

static void assert_ticks(Axis axis, int most, const char *right)
{
    const AxisRange range = {axis.low, axis.high, axis.logarithmic, FALSE};
    const Ticks ticks = axis_ticks(&axis, &range, most);
    g_autoptr(GString) found = g_string_new("");
    for (int i = 0; i < ticks.count; i++)
        g_string_append_printf(found, "%s%s", i ? " " : "", tick_text(&ticks.items[i]));
    assert_string_equal(found->str, right);
}

TEST(ticks_are_round_numbers)
{
    assert_ticks((Axis){.high = 0.83}, 6, "0.0 0.2 0.4 0.6 0.8");
    assert_ticks((Axis){.low = -1.2, .high = 1.2}, 5, "-1.0 -0.5 0.0 0.5 1.0");
    assert_ticks((Axis){.high = 3, .whole = TRUE}, 10, "0 1 2 3");
    assert_ticks((Axis){.high = 1200}, 7, "0 200 400 600 800 1000 1200");
    assert_ticks((Axis){.high = 3e6}, 4, "0 1M 2M 3M");
    assert_ticks((Axis){.high = 2.1e-7}, 3, "0 1e-7 2e-7");
    assert_ticks((Axis){.low = 1000.01, .high = 1000.03}, 3, "1000.01 1000.02 1000.03");
}

TEST(logarithmic_ticks_thin_out_by_decades)
{
    assert_ticks((Axis){.low = 0.09, .high = 2.5, .logarithmic = TRUE}, 6, "0.1 0.2 0.5 1 2");
    assert_ticks((Axis){.low = 8e-4, .high = 2, .logarithmic = TRUE}, 6, "0.001 0.01 0.1 1");
    assert_ticks((Axis){.low = 1e-9, .high = 2, .logarithmic = TRUE}, 5, "1e-8 1e-6 1e-4 0.01 1");
    assert_ticks((Axis){.low = 0.58, .high = 0.71, .logarithmic = TRUE}, 3, "0.60 0.65 0.70");
}

static double tick_reads_as(const Tick *tick)
{
    char *unit;
    const double number = g_ascii_strtod(tick_text(tick), &unit);
    return number * (*unit == 'k' ? 1e3 : *unit == 'M' ? 1e6 : 1);
}

static void assert_true_ticks(const Ticks *ticks, const AxisRange *range)
{
    assert_true(ticks->count >= 1);
    for (int i = 0; i < ticks->count; i++) {
        const Tick *tick = &ticks->items[i];
        assert_true(range_holds(range, tick->value));
        assert_near(range_fraction(range, tick_reads_as(tick)), range_fraction(range, tick->value),
                    1e-3);
        assert_true(i == 0 || tick->value > tick[-1].value);
    }
}

TEST(every_tick_says_where_it_is)
{
    Random random = random_stream(1, RANDOM_DATA, 0);
    for (int trial = 0; trial < 5000; trial++) {
        const Axis axis = {.logarithmic = trial % 3 == 0};
        const double size = pow(10, random_between(&random, -12, 12));
        const double low = size * random_between(&random, axis.logarithmic ? 0.1 : -1, 1);
        const double high = low + size * pow(10, random_between(&random, -4, 5));
        const AxisRange range = {low, high, axis.logarithmic, FALSE};
        const int room = 1 + (int)random_below(&random, 70);

        const Ticks across = ticks_across(&axis, &range, 3 * room);
        assert_true_ticks(&across, &range);
        assert_true(across.count == 1 || ticks_widest(&across) <= across.room);

        AxisRange widened = range;
        const Ticks down = ticks_on_rows(&axis, &widened, room);
        assert_true_ticks(&down, &widened);
        assert_true(down.count <= room);
        assert_true(range_holds(&widened, low) && range_holds(&widened, high));
    }
}

static Chart *falling_line(void)
{
    Chart *chart = chart_new(NULL, NULL, NULL);
    Series *series = chart_add_series(chart, SERIES_LINE, PEN_TRAINING, NULL);
    for (int epoch = 0; epoch < 100; epoch++)
        series_add(series, epoch, 1.0 / (1 + epoch));
    return chart;
}

TEST(a_spike_does_not_flatten_the_rest)
{
    const double spikes[] = {1e6, 1e300, INFINITY, NAN};
    for (size_t i = 0; i < G_N_ELEMENTS(spikes); i++) {
        g_autoptr(Chart) chart = falling_line();
        series_add(chart->series->pdata[0], 100, spikes[i]);
        const AxisRange range = chart_y_range(chart);
        assert_true(range.high >= 1 && range.high < 2);
    }
}

TEST(a_lasting_rise_is_no_spike)
{
    g_autoptr(Chart) chart = falling_line();
    for (int epoch = 100; epoch < 130; epoch++)
        series_add(chart->series->pdata[0], epoch, 50);
    assert_true(chart_y_range(chart).high >= 50);
}

TEST(no_data_still_gives_a_range)
{
    const double values[] = {NAN, 0, -3, 7};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(values); i++) {
        g_autoptr(Chart) chart = chart_new(NULL, NULL, NULL);
        chart->y.logarithmic = i % 2;
        series_add(chart_add_series(chart, SERIES_LINE, PEN_TEXT, NULL), 0, values[i / 2]);
        const AxisRange range = chart_y_range(chart);
        assert_true(range.low < range.high && isfinite(range.high - range.low));
        assert_true(isnan(values[i / 2]) || range_holds(&range, values[i / 2]));
    }
}

TEST(pooling_keeps_the_largest_value_with_its_sign)
{
    g_autoptr(Chart) chart = chart_new(NULL, NULL, NULL);
    Grid *grid = chart_add_grid(chart, GRID_DIVERGING, 784, 128);
    for (int i = 0; i < 784 * 128; i++)
        grid->values[i] = 0.25F;
    grid->values[127 * 784 + 783] = -9;
    assert_near(grid_sample(grid, 59, 9, 60, 10), -9, 0);
    assert_near(grid_sample(grid, 58, 9, 60, 10), 0.25, 0);
    assert_near(grid_range(grid).high, 9, 0);
}

TEST(a_class_boundary_falls_between_samples)
{
    g_autoptr(Chart) chart = chart_new(NULL, NULL, NULL);
    Grid *grid = chart_add_grid(chart, GRID_CLASSES, 2, 1);
    grid->smooth = TRUE;
    grid->values[0] = grid_class_value(0, 0.2);
    grid->values[1] = grid_class_value(2, 0.8);
    /* The samples are at 25 and 75, so the confidences cancel at 35. No class lies between. */
    for (int column = 0; column < 100; column++)
        assert_int_equal(grid_class(grid_sample(grid, column, 0, 100, 1)), column < 35 ? 0 : 2);
}

static int count_letters(const char *text, const void *context G_GNUC_UNUSED)
{
    return (int)strlen(text);
}

TEST(a_label_avoids_a_curve_that_comes_in_from_above)
{
    g_autoptr(Chart) chart = chart_new(NULL, NULL, NULL);
    Series *curve = chart_add_series(chart, SERIES_LINE, PEN_TRAINING, NULL);
    series_add(curve, 0, 10);
    series_add(curve, 8, 1); /* It crosses the top, which is 2, at 7.1. */
    const LabelArea area = {100, 20, {.high = 100}, {.high = 2}, count_letters, NULL};
    g_autoptr(GArray) labels = labels_place(chart, &area);
    assert_int_equal(labels->len, 1);
    assert_true(g_array_index(labels, Label, 0).column > 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_are_round_numbers),
        cmocka_unit_test(logarithmic_ticks_thin_out_by_decades),
        cmocka_unit_test(every_tick_says_where_it_is),
        cmocka_unit_test(a_spike_does_not_flatten_the_rest),
        cmocka_unit_test(a_lasting_rise_is_no_spike),
        cmocka_unit_test(no_data_still_gives_a_range),
        cmocka_unit_test(pooling_keeps_the_largest_value_with_its_sign),
        cmocka_unit_test(a_class_boundary_falls_between_samples),
        cmocka_unit_test(a_label_avoids_a_curve_that_comes_in_from_above),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
