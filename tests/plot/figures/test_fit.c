/* The pictures of the fit, for networks whose answers are known. */
#include "plot/chart/grid.h"
#include "plot/figures/fit_charts.h"
#include "plot/figures/threshold.h"
#include "support/check.h"
#include "support/program.h"
#include "support/runs.h"

static Fit *whole_fit(const Run *run, ResponsePlane plane, SetKind set)
{
    FitChoice choice = {.plane = plane, .set = set};
    for (FitPart part = 0; part < FIT_PART_COUNT; part++)
        choice.wanted[part] = TRUE;
    return fit_new(run, &choice, BUDGET_FULL);
}

/* A perceptron whose sum, in the file's units, is weights[0] + weights[1]·x1 + ... */
static void set_sum(Run *run, const double weights[4])
{
    const Problem *problem = run->problem;
    const Scaling *out = &problem->output_scaling[0];
    double bias = weights[0] - out->offset;
    for (int i = 0; i < MIN(problem->inputs, 3); i++) {
        bias += weights[i + 1] * problem->input_scaling[i].offset;
        run_set_weight(run, 0, 0, i + 1,
                       weights[i + 1] * problem->input_scaling[i].factor / out->factor, NULL);
    }
    run_set_weight(run, 0, 0, 0, bias / out->factor, NULL);
}

static double along(const Axis *axis, int step, int count)
{
    return axis->low + (axis->high - axis->low) * (step + 0.5) / count;
}

static const GArray *points_of(const Chart *chart, guint series)
{
    return ((const Series *)chart->series->pdata[series])->points;
}

TEST(the_boundary_lies_where_the_sum_is_zero_in_the_files_units)
{
    g_autoptr(Run) run = run_from("moons", "hidden=0");
    set_sum(run, (const double[4]){-0.25, 1, -2});
    g_autoptr(Fit) fit = whole_fit(run, response_plane_default(run->problem), SET_TRAIN);
    const Chart *chart = fit_chart(fit, FIT_PLANE, 0);
    const Grid *grid = chart->grid;
    for (int i = 0; i < grid->rows * grid->columns; i++) {
        const double sum = -0.25 + along(&chart->x, i % grid->columns, grid->columns) -
                           2 * along(&chart->y, i / grid->columns, grid->rows);
        if (fabs(sum) > 1e-4)
            assert_int_equal(grid_class(grid->values[i]), sum > 0);
        assert_near(grid_confidence(grid->values[i]), fmin(fabs(tanh(sum / 2)), 0.99), 1e-4);
    }
}

TEST(a_derived_input_bends_the_boundary_over_the_original_columns)
{
    g_autoptr(Run) run = run_from("circles", "hidden=0 derive=x1^2");
    set_sum(run, (const double[4]){0, 0, -1, 1}); /* class 1 under the parabola x2 = x1² */
    assert_true(response_plane_shows_all(run->problem));
    g_autoptr(Fit) fit = whole_fit(run, response_plane_default(run->problem), SET_TRAIN);
    const Chart *chart = fit_chart(fit, FIT_PLANE, 0);
    const Grid *grid = chart->grid;
    for (int i = 0; i < grid->rows * grid->columns; i++) {
        const double sum = pow(along(&chart->x, i % grid->columns, grid->columns), 2) -
                           along(&chart->y, i / grid->columns, grid->rows);
        if (fabs(sum) > 1e-4)
            assert_int_equal(grid_class(grid->values[i]), sum > 0);
    }
}

TEST(the_points_are_the_training_and_validation_rows_and_no_others)
{
    g_autoptr(Run) run = run_from("blobs", "rows=100 split=50,30,20");
    ResponsePlane plane = response_plane_default(run->problem);
    for (int hide = 0; hide < 2; hide++) {
        plane.hidden_sets[SET_TRAIN] = hide;
        g_autoptr(Chart) chart = response_plane_chart(run, run->learner->net, &plane, BUDGET_FULL);
        guint counts[2] = {0}, named = 0;
        for (guint i = 0; i < chart->series->len; i++) {
            const Series *series = chart->series->pdata[i];
            counts[series->hollow] += series->points->len;
            named += series->name != NULL;
        }
        assert_int_equal(counts[FALSE], hide ? 0 : 50);
        assert_int_equal(counts[TRUE], 30);
        assert_int_equal(named, 3 + 1); /* the classes, and what hollow means */
    }
}

TEST(a_slice_takes_the_telling_inputs_and_holds_the_others_at_their_mean)
{
    g_autoptr(Run) iris = run_from("iris", "");
    const ResponsePlane petals = response_plane_default(iris->problem);
    assert_int_equal(petals.across, 2);
    assert_int_equal(petals.up, 3);

    g_autoptr(Run) flagged = run_from(
        scratch_file("flag.csv", "flag,a,b,y\n0,1,9,no\n0,5,7,no\n1,4,8,yes\n1,8,2,yes\n"), "");
    assert_int_equal(response_plane_default(flagged->problem).across, 1);

    const char *path = scratch_file("three.csv", "a,b,c,y\n0,10,1,0.5\n1,20,5,1.5\n2,60,3,2.5\n");
    g_autoptr(Run) run = run_from(path, "hidden=0 scale=unit task=regression");
    set_sum(run, (const double[4]){1, 2, 3, 4});
    g_autoptr(Chart) chart =
        response_plane_chart(run, run->learner->net, &(ResponsePlane){.across = 2}, BUDGET_FULL);
    assert_string_equal(chart->x.label, "c");
    assert_contains(chart->note, "at their mean");
    assert_near(chart->grid->values[5 * SLICE_SIDE + 9],
                1 + 2 * along(&chart->y, 5, SLICE_SIDE) + 3 * 30 +
                    4 * along(&chart->x, 9, SLICE_SIDE),
                1e-3);
}

TEST(each_hidden_unit_has_its_own_map)
{
    g_autoptr(Run) run = run_from("xor", "hidden=2,3 scale=none init=0");
    run_set_weight(run, 0, 1, 2, 4, NULL);
    g_autoptr(Fit) fit = whole_fit(run, response_plane_default(run->problem), SET_TRAIN);
    assert_int_equal(fit->parts[FIT_UNITS]->charts->len, 5);
    const Chart *map = fit_chart(fit, FIT_UNITS, 1);
    const int side = map->grid->rows;
    assert_string_equal(map->title, "z[1]2");
    assert_near(map->grid->values[7 * side + 3] + 0.5, 1 / (1 + exp(-4 * along(&map->y, 7, side))),
                1e-6);
    assert_near(fit_chart(fit, FIT_UNITS, 0)->grid->values[7 * side + 3], 0, 1e-6);
}

TEST(regression_is_shown_in_the_files_units)
{
    const char *path = scratch_file("line.csv", "x,y\n100,1010\n200,2000\n300,2970\n400,4000\n");
    g_autoptr(Run) run = run_from(path, "hidden=0 task=regression");
    set_sum(run, (const double[4]){0, 10});
    g_autoptr(Fit) fit = whole_fit(run, (ResponsePlane){0}, SET_TRAIN);
    const GArray *curve = points_of(fit_chart(fit, FIT_PLANE, 0), 1);
    for (guint i = 0; i < curve->len; i++)
        assert_near(g_array_index(curve, ChartPoint, i).y,
                    10 * g_array_index(curve, ChartPoint, i).x, 0.01);
    assert_near(fit->scores[SET_TRAIN], sqrt((100 + 900) / 4.0), 0.01);
    assert_true(isnan(fit->scores[SET_VALIDATION]));

    const Chart *against = fit_chart(fit, FIT_SCORES, 0);
    assert_near(g_array_index(points_of(against, 1), ChartPoint, 2).x, 2970, 0.01);
    assert_near(g_array_index(points_of(against, 1), ChartPoint, 2).y, 3000, 0.01);
    assert_contains(against->note, "RMSE 15.8 (baseline 1111)");
    const ExampleError *worst = &g_array_index(fit->worst, ExampleError, 0);
    assert_int_equal(worst->row, 2);
    assert_near(worst->wanted, 2970, 0.01);
    assert_near(worst->error, 30, 0.01);
    assert_int_equal(g_array_index(fit->worst, ExampleError, 1).row, 0);
}

TEST(the_confusion_matrix_and_its_rates_match_a_count_by_hand)
{
    const char *path = scratch_file(
        "pets.csv", "x,kind\n1,cat\n2,cat\n3,cat\n6,cat\n8,cat\n4,dog\n7,dog\n9,dog\n");
    g_autoptr(Run) run = run_from(path, "hidden=0");
    set_sum(run, (const double[4]){-5, 1}); /* a dog above 5 */
    g_autoptr(Fit) fit = whole_fit(run, (ResponsePlane){0}, SET_TRAIN);
    const Chart *confusion = fit_chart(fit, FIT_SCORES, 0);
    assert_memory_equal(confusion->grid->values, ((float[]){3, -2, -1, 2}), 4 * sizeof(float));
    assert_string_equal(confusion->note, "accuracy 62.5%; baseline 62.5%");
    const double rates[][4] = {{3 / 5.0, 3 / 4.0, 2 / 3.0, 6 / 9.0},
                               {2 / 3.0, 2 / 4.0, 3 / 5.0, 4 / 7.0},
                               {1, 5 / 8.0, 0, 10 / 13.0}};
    for (int i = 0; i < 12; i++)
        assert_near(fit_chart(fit, FIT_SCORES, 1)->grid->values[i], rates[i / 4][i % 4], 1e-6);

    const ExampleError *worst = &g_array_index(fit->worst, ExampleError, 0);
    const double output = 1 / (1 + exp(-3));
    assert_int_equal(worst->row, 4);
    assert_int_equal(worst->predicted, 1);
    assert_near(worst->error, output * output / 2, 1e-6);
    double total = 0;
    for (guint i = 0; i < fit->worst->len; i++)
        total += g_array_index(fit->worst, ExampleError, i).error;
    assert_near(bar_list_value(fit_chart(fit, FIT_OUTPUTS, 0), 0), total, 1e-6);
}

TEST(the_curves_and_the_boundary_follow_the_threshold)
{
    const char *path = scratch_file(
        "pets.csv", "x,kind\n1,cat\n2,cat\n3,cat\n6,cat\n8,cat\n4,dog\n7,dog\n9,dog\n");
    g_autoptr(Run) run = run_from(path, "hidden=0 threshold=0.8");
    set_sum(run, (const double[4]){-5, 1}); /* 7, 8 and 9 are above 0.8 */
    g_autoptr(Fit) fit = whole_fit(run, (ResponsePlane){0}, SET_TRAIN);
    assert_memory_equal(fit_chart(fit, FIT_SCORES, 0)->grid->values, ((float[]){4, -1, -1, 2}),
                        4 * sizeof(float));
    g_autoptr(Chart) roc = roc_chart(fit->scored, fit->metrics, 0.8);
    assert_near(g_array_index(roc->marks, Mark, 0).x, 1 / 5.0, 1e-9);
    assert_near(g_array_index(roc->marks, Mark, 0).y, 2 / 3.0, 1e-9);
    /* A dog is above a cat in 12 of the 15 pairs. */
    assert_string_equal(((const Series *)roc->series->pdata[1])->value, "0.800");
    g_autoptr(Chart) precision = precision_recall_chart(fit->scored, fit->metrics, 0.5);
    assert_near(g_array_index(precision->marks, Mark, 0).x, 2 / 3.0, 1e-9);
    assert_near(g_array_index(precision->marks, Mark, 0).y, 2 / 4.0, 1e-9);

    g_autoptr(Run) moons = run_from("moons", "hidden=0 threshold=0.8");
    set_sum(moons, (const double[4]){0, 2, 0});
    g_autoptr(Chart) chart =
        response_plane_chart(moons, moons->learner->net, &(ResponsePlane){.up = 1}, BUDGET_FULL);
    for (int i = 0; i < chart->grid->columns; i++)
        assert_int_equal(grid_class(chart->grid->values[i]),
                         2 * along(&chart->x, i, chart->grid->columns) > log(0.8 / 0.2));
}

TEST(a_sample_says_so_and_its_worst_rows_are_rows_of_the_whole_set)
{
    g_autoptr(Run) run = run_from("moons", "rows=20000");
    const FitChoice choice = {
        {[FIT_PLANE] = TRUE, [FIT_SCORES] = TRUE, [FIT_WORST] = TRUE, [FIT_OUTPUTS] = TRUE},
        {.up = 1},
        SET_VALIDATION};
    g_autoptr(Fit) fit = fit_new(run, &choice, 4e6);
    assert_true(fit->scores_sampled);
    assert_contains(fit_chart(fit, FIT_PLANE, 0)->note, "some rows");
    for (FitPart part = FIT_SCORES; part <= FIT_OUTPUTS; part += part == FIT_SCORES ? 2 : 1)
        assert_contains(fit_chart(fit, part, 0)->title, "a sample of");
    const Examples *rows = &run->problem->sets[SET_VALIDATION];
    assert_int_equal(fit->worst->len, MOST_WORST);
    for (guint i = 0; i < fit->worst->len; i++) {
        const ExampleError *example = &g_array_index(fit->worst, ExampleError, i);
        float y;
        net_activate(run->learner->net, 1, rows->x + 2 * example->row, 1, &y);
        assert_near(example->error, pow(rows->r[example->row] - y, 2) / 2, 1e-6);
        assert_true(i == 0 || example->error <= example[-1].error);
    }
}

TEST(the_worst_examples_of_image_data_are_their_images)
{
    g_autoptr(Run) run = run_from("digits", "hidden=0");
    run_to_epoch(run, 1);
    g_autoptr(Fit) fit = whole_fit(run, (ResponsePlane){.up = 1}, SET_VALIDATION);
    const ExampleError *worst = &g_array_index(fit->worst, ExampleError, 0);
    const Chart *image = fit->images->charts->pdata[0];
    g_autofree char *title = g_strdup_printf("%d as %d", worst->actual, worst->predicted);
    assert_string_equal(image->title, title);
    assert_memory_equal(image->grid->values, run_rows(run, SET_VALIDATION).x + 64 * worst->row,
                        64 * sizeof(float));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_boundary_lies_where_the_sum_is_zero_in_the_files_units),
        cmocka_unit_test(a_derived_input_bends_the_boundary_over_the_original_columns),
        cmocka_unit_test(the_points_are_the_training_and_validation_rows_and_no_others),
        cmocka_unit_test(a_slice_takes_the_telling_inputs_and_holds_the_others_at_their_mean),
        cmocka_unit_test(each_hidden_unit_has_its_own_map),
        cmocka_unit_test(regression_is_shown_in_the_files_units),
        cmocka_unit_test(the_confusion_matrix_and_its_rates_match_a_count_by_hand),
        cmocka_unit_test(the_worst_examples_of_image_data_are_their_images),
        cmocka_unit_test(the_curves_and_the_boundary_follow_the_threshold),
        cmocka_unit_test(a_sample_says_so_and_its_worst_rows_are_rows_of_the_whole_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
