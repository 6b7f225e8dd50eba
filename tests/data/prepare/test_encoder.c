/* These tests check clipping, logarithmic targets, and the weights of examples. */
#include "data/prepare/model.h"
#include "data/support.h"
#include "support/check.h"
#include "support/program.h"

typedef double (*Draw)(Random *random, int row);

static Problem *open_drawn(Draw draw, uint64_t seed, DataOptions options)
{
    g_autoptr(GString) text = g_string_new("x,y\n");
    Random random = random_stream(seed, RANDOM_DATA, 0);
    for (int row = 0; row < 300; row++)
        g_string_append_printf(text, "%.7g,%d\n", draw(&random, row), row % 2);
    options.split[SET_TRAIN] = 1;
    return problem_of_text(text->str, options);
}

/* 290 cells are 19 or 21, with mean 20 and variance 1. */
static double with_wild_cells(Random *random G_GNUC_UNUSED, int row)
{
    return row < 6 ? 2e6 : row < 10 ? -999 : 19 + row % 2 * 2;
}

TEST(a_column_with_wild_cells_is_scaled_by_the_others)
{
    g_autoptr(Problem) problem = open_drawn(with_wild_cells, 1, (DataOptions){.file_order = TRUE});
    const float *x = problem->sets[SET_TRAIN].x;
    assert_near(x[0], 1, 1e-6);
    assert_near(x[6], -1, 1e-6);
    assert_near(x[10], -1, 1e-6);
    assert_near(problem->encoder->features[0].fill, 20, 1e-9);

    json_auto_t *file = json_object();
    problem_save_encoding(problem, file);
    g_autoptr(Model) model = model_read(file, NULL);
    assert_near(feature_scale(&model->encoder->features[0], 5000), 1, 1e-6);
    assert_near(json_number_at(file, "columns.0.clip.0"), 19, 0);

    g_autoptr(Problem) unscaled =
        open_drawn(with_wild_cells, 1, (DataOptions){.scale = SCALE_NONE});
    assert_false(unscaled->encoder->features[0].clipped);
}

TEST(a_run_of_the_first_release_keeps_its_rules_when_saved_again)
{
    json_auto_t *file = json_object();
    for (int saves = 0; saves < 2; saves++) {
        DataOptions options = {0};
        problem_options_from_saved(file, &options);
        g_autoptr(Problem) problem = open_drawn(with_wild_cells, 1, options);
        assert_near(problem->input_scaling[0].offset, (6 * 2e6 - 4 * 999 + 290 * 20) / 300, 1e-6);
        problem_save_encoding(problem, file);
    }
}

static double skewed(Random *random, int row G_GNUC_UNUSED)
{
    return exp(2 * random_normal(random));
}

static double sparse(Random *random, int row)
{
    return row % 25 ? 0 : random_between(random, 1, 5000);
}

static double two_clusters(Random *random, int row)
{
    return random_normal(random) + (row % 4 ? 0 : 1000);
}

TEST(skewed_and_sparse_columns_are_left_alone)
{
    static const Draw draws[] = {skewed, sparse, two_clusters};
    for (size_t i = 0; i < G_N_ELEMENTS(draws); i++)
        for (uint64_t seed = 0; seed < 30; seed++) {
            g_autoptr(Problem) problem = open_drawn(draws[i], seed, (DataOptions){0});
            assert_false(problem->encoder->features[0].clipped);
        }
}

TEST(a_logarithmic_target_comes_back_in_the_units_of_the_file)
{
    static const char *const files[] = {"x,y\n1,1\n2,100\n3,10000\n", "x,y\n1,0\n2,99\n3,9999\n"};
    const DataOptions options = {
        .log_target = TRUE, .task = TASK_REGRESSION, .scale = SCALE_SYMMETRIC};
    for (int shift = 0; shift <= 1; shift++) {
        g_autoptr(Problem) problem = problem_of_text(files[shift], options);
        for (int i = 0; i < 3; i++)
            assert_near(problem->sets[SET_TRAIN].r[i], i - 1, 1e-6);
        assert_near(scaling_to_file(problem->output_scaling, 0.5), 1000 - shift, 1e-9);
        json_auto_t *file = json_object();
        problem_save_encoding(problem, file);
        g_autoptr(Model) model = model_read(file, NULL);
        assert_near(feature_unscale(model->encoder->targets, 0.5), 1000 - shift, 1e-9);
    }
    g_autoptr(GError) error = NULL;
    assert_null(problem_open(scratch_file("n.csv", "x,y\n1,-1\n2,5\n"), &options, &error));
    assert_contains(error->message, "negative values");
}

#define INCOMES "x,y\n1,<=50K\n2,<=50K\n3,<=50K\n4,\"more, much\"\n"
#define WEIGHED \
    "@relation r\n@attribute x real\n@attribute y {p,q}\n@data\n1,p\n2,p,{4}\n3,q,{2}\n4,q\n"

static void check_weights(const char *text, const char *option, const float *right)
{
    g_autoptr(Problem) problem = problem_of_text(text, (DataOptions){.class_weight = option});
    for (int i = 0; i < 4; i++)
        assert_near(problem->sets[SET_TRAIN].weights[i], right[i], 1e-6);
}

TEST(weights_of_classes_and_rows_multiply_and_average_one)
{
    check_weights(INCOMES, "balanced", (float[]){4 / 6.0F, 4 / 6.0F, 4 / 6.0F, 2});
    check_weights(INCOMES, "more, much=5", (float[]){0.5F, 0.5F, 0.5F, 2.5F});
    check_weights(INCOMES, "<=50k=2,more, much=10", (float[]){0.5F, 0.5F, 0.5F, 2.5F});
    check_weights(WEIGHED, NULL, (float[]){0.5F, 2, 1, 0.5F});
    check_weights(WEIGHED, "balanced", (float[]){0.4F, 1.6F, 4 / 3.0F, 2 / 3.0F});
    g_autoptr(Problem) old = problem_of_text(WEIGHED, (DataOptions){.first_rules = TRUE});
    assert_null(old->sets[SET_TRAIN].weights);
}

TEST(a_faulty_class_weight_is_refused)
{
    static const char *const cases[][3] = {{"iris", "rose=2", "no class 'rose'"},
                                           {"iris", "setosa", "a list such as"},
                                           {"iris", "setosa=-1", "negative"},
                                           {"xor", "0=0,1=0", "weight 0"},
                                           {"diabetes", "balanced", "is for classification"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(problem_open(cases[i][0], &(DataOptions){.class_weight = cases[i][1]}, &error));
        assert_contains(error->message, cases[i][2]);
    }
}

TEST(wild_cells_outside_the_training_rows_are_clipped_too)
{
    g_autoptr(GString) text = g_string_new("x,y\n");
    for (int row = 0; row < 100; row++)
        g_string_append_printf(text, "%d,%d.5\n",
                               row == 70   ? 22
                               : row == 90 ? 5000
                                           : 19 + row % 2 * 2,
                               row);
    const DataOptions options = {.split_by = "order", .file_order = TRUE};
    g_autoptr(Problem) problem = problem_of_text(text->str, options);
    assert_near(problem->sets[SET_TRAIN].x[1], 1, 1e-6);
    assert_near(problem->sets[SET_VALIDATION].x[10], 2, 1e-6);
    assert_near(problem->sets[SET_TEST].x[10], 2, 1e-6);

    g_string_replace(text, "5000", "21", 0);
    const char *test = scratch_file("test.csv", "x,y\n-9000,1\n20,2\n");
    g_autoptr(Problem) tested = problem_of_text(
        text->str,
        (DataOptions){.test = test, .split = {1}, .scale = SCALE_UNIT, .file_order = TRUE});
    assert_near(tested->sets[SET_TEST].x[0], 0, 1e-6);
    assert_near(tested->sets[SET_TEST].x[1], 1.0 / 3, 1e-6);
}

TEST(a_quantile_is_the_value_of_that_rank)
{
    for (int rank = 0; rank <= 100; rank++) {
        double values[101];
        for (int i = 0; i <= 100; i++)
            values[i] = floor(i * 37 % 101 / 3.0);
        assert_near(quantile(values, 101, rank / 100.0), floor(rank / 3.0), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_with_wild_cells_is_scaled_by_the_others),
        cmocka_unit_test(a_run_of_the_first_release_keeps_its_rules_when_saved_again),
        cmocka_unit_test(skewed_and_sparse_columns_are_left_alone),
        cmocka_unit_test(a_logarithmic_target_comes_back_in_the_units_of_the_file),
        cmocka_unit_test(weights_of_classes_and_rows_multiply_and_average_one),
        cmocka_unit_test(a_faulty_class_weight_is_refused),
        cmocka_unit_test(wild_cells_outside_the_training_rows_are_clipped_too),
        cmocka_unit_test(a_quantile_is_the_value_of_that_rank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
