/* The examples as a hidden layer sees them, checked against the network's own answers. */
#include "plot/chart/grid.h"
#include "plot/figures/hidden_space.h"
#include "support/check.h"
#include "support/runs.h"

static Chart *space_of(const Run *run)
{
    ResponsePlane plane = response_plane_default(run->problem);
    plane.hidden_sets[SET_VALIDATION] = TRUE;
    return hidden_space_chart(run, run->learner->net, &plane, BUDGET_FULL);
}

static float value_under(const Chart *chart, ChartPoint point)
{
    const Grid *grid = chart->grid;
    const int column =
        (int)(grid->columns * (point.x - chart->x.low) / (chart->x.high - chart->x.low));
    const int row = (int)(grid->rows * (point.y - chart->y.low) / (chart->y.high - chart->y.low));
    return grid->values[row * grid->columns + column];
}

/* The input grid is the first two series. Each class's examples follow, in the order of the set. */
static ChartPoint next_point(const Chart *chart, int class_index, guint *taken)
{
    const Series *series = chart->series->pdata[2 + class_index];
    return g_array_index(series->points, ChartPoint, taken[class_index]++);
}

TEST(two_units_are_the_axes)
{
    g_autoptr(Run) run = run_from("xor", "hidden=2 scale=none init=0 no-shuffle=yes");
    run_set_weight(run, 0, 0, 1, 3, NULL);
    run_set_weight(run, 0, 1, 2, -2, NULL);
    g_autoptr(Chart) chart = space_of(run);
    assert_string_equal(chart->x.label, "z1");
    const Rows rows = run_rows(run, SET_TRAIN);
    guint taken[2] = {0};
    for (size_t i = 0; i < rows.count; i++) {
        const ChartPoint point = next_point(chart, rows.r[i] > 0.5, taken);
        assert_near(point.x, 1 / (1 + exp(-3.0 * rows.x[2 * i])), 1e-6);
        assert_near(point.y, 1 / (1 + exp(2.0 * rows.x[2 * i + 1])), 1e-6);
    }
}

TEST(each_example_lies_on_the_colour_of_the_class_that_the_network_gives_it)
{
    static const char *const cases[][2] = {{"xor", "hidden=8 rate=1 init=1"},
                                           {"circles", "hidden=6,5 activation=relu"},
                                           {"moons", "hidden=1"},
                                           {"iris", "hidden=8"}};
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        g_autoptr(Run) run = run_from(cases[c][0], cases[c][1]);
        run_to_epoch(run, c == 0 ? 1000 : 30);
        g_autoptr(Chart) chart = space_of(run);
        const Problem *problem = run->problem;
        const Net *net = run->learner->net;
        const Rows rows = run_rows(run, SET_TRAIN);
        guint taken[3] = {0};
        size_t checked = 0;
        for (size_t i = 0; i < rows.count; i++) {
            const int actual = net_class_of(rows.r + i * problem->outputs, problem->outputs);
            const float cell = value_under(chart, next_point(chart, actual, taken));
            float y[3];
            net_activate(net, net->depth - 1, rows.x + i * problem->inputs, 1, y);
            if (grid_confidence(cell) < 0.2) /* the boundary may cross this cell */
                continue;
            assert_int_equal(grid_class(cell), net_class_of(y, problem->outputs));
            checked++;
        }
        assert_true(checked > rows.count * 3 / 4);
    }
}

TEST(a_network_that_has_not_started_or_has_no_hidden_layer_is_no_trouble)
{
    g_autoptr(Run) flat = run_from("sine", "hidden=5 init=0");
    g_autoptr(Chart) chart = space_of(flat);
    assert_true(chart->x.low < chart->x.high && chart->y.low < chart->y.high);
    g_autoptr(Run) perceptron = run_from("iris", "hidden=0");
    assert_null(space_of(perceptron));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_units_are_the_axes),
        cmocka_unit_test(each_example_lies_on_the_colour_of_the_class_that_the_network_gives_it),
        cmocka_unit_test(a_network_that_has_not_started_or_has_no_hidden_layer_is_no_trouble),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
