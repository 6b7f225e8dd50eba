/* These tests check splitting, scaling and encoding. */
#include "data/support.h"
#include "support/check.h"
#include "support/program.h"

static const char *sorted_by_class(const char *const *names)
{
    static const int sizes[] = {100, 50, 10, 1};
    g_autoptr(GString) text = g_string_new("x,kind\n");
    for (int k = 0, row = 0; k < 4; k++)
        for (int i = 0; i < sizes[k]; i++)
            g_string_append_printf(text, "%d.5,%s\n", row++, names[k]);
    return scratch_file("sorted.csv", text->str);
}

static const char *const trees[] = {"ash", "elm", "fir", "oak"};

static int count_class(const Problem *problem, SetKind set, int class)
{
    int count = 0;
    for (size_t i = 0; i < problem->sets[set].count; i++)
        count += problem->sets[set].r[i * (size_t)problem->outputs + class] == 1;
    return count;
}

TEST(a_file_sorted_by_class_splits_evenly)
{
    static const double sizes[] = {100, 50, 10, 1}, shares[] = {0.6, 0.2, 0.2};
    g_autoptr(Problem) problem = problem_from(sorted_by_class(trees), "");
    int uses[161] = {0};
    for (int set = 0; set < SET_COUNT; set++) {
        for (int k = 0; k < 4; k++)
            assert_near(count_class(problem, set, k), sizes[k] * shares[set], 1);
        for (size_t i = 0; i < problem->sets[set].count; i++)
            uses[problem->sets[set].source_rows[i]]++;
    }
    for (size_t row = 0; row < G_N_ELEMENTS(uses); row++)
        assert_int_equal(uses[row], 1);
    assert_int_equal(count_class(problem, SET_TRAIN, 3), 1);
}

TEST(a_split_follows_the_seed_and_not_the_spelling)
{
    static const char *const renamed[] = {"z", "y", "x", "w"};
    g_autoptr(Problem) first = problem_from(sorted_by_class(trees), "");
    g_autoptr(Problem) reseeded = problem_from(sorted_by_class(trees), "seed=2");
    g_autoptr(Problem) respelled = problem_from(sorted_by_class(renamed), "");
    const size_t size = first->sets[SET_TEST].count * sizeof(uint32_t);
    assert_memory_equal(first->sets[SET_TEST].source_rows, respelled->sets[SET_TEST].source_rows,
                        size);
    assert_memory_not_equal(first->sets[SET_TEST].source_rows, reseeded->sets[SET_TEST].source_rows,
                            size);
    g_autofree char *one = problem_fingerprint(first), *other = problem_fingerprint(reseeded);
    assert_string_not_equal(one, other);
}

static void check_counts(const char *source, const char *options, size_t train, size_t validation,
                         size_t test)
{
    g_autoptr(Problem) problem = problem_from(source, options);
    assert_int_equal(problem->sets[SET_TRAIN].count, train);
    assert_int_equal(problem->sets[SET_VALIDATION].count, validation);
    assert_int_equal(problem->sets[SET_TEST].count, test);
}

TEST(shares_give_exact_counts)
{
    check_counts("moons", "rows=300 split=40,200,60", 40, 200, 60);
    check_counts("diabetes", "split=100,342,0", 100, 342, 0);
    check_counts("iris", "rows=50", 30, 10, 10);
    check_counts("iris", "split=1000,1,0", 149, 1, 0);
    check_counts("xor", "", 4, 0, 0);
    check_counts("xor", "split=3,1,0", 3, 1, 0);
    check_counts("mazur", "split=60,20,20", 1, 0, 0);
    check_counts("iris", "test=iris", 120, 30, 150);
    check_counts("iris", "validation=iris test=iris", 150, 150, 150);
}

TEST(no_scale_and_no_shuffle_leave_the_rows_as_they_are)
{
    const char *path = patterned_file("a,b,y\n", "@x,1000.0@w,@x\n", 40, "");
    g_autoptr(Problem) problem = problem_from(path, "scale=none split=100,0,0 no-shuffle=yes");
    g_autofree char *text = scratch_read("patterned.csv");
    char *at = strchr(text, '\n');
    const Examples *rows = &problem->sets[SET_TRAIN];
    for (size_t i = 0; i < 40; i++) {
        assert_true(rows->x[2 * i] == (float)g_ascii_strtod(at + 1, &at));
        assert_true(rows->x[2 * i + 1] == (float)g_ascii_strtod(at + 1, &at));
        assert_true(rows->r[i] == (float)g_ascii_strtod(at + 1, &at));
    }
}

TEST(one_row_is_taken_as_it_stands)
{
    g_autoptr(Problem) problem = problem_from(scratch_file("one.csv", "x,r\n1,0\n"), "");
    assert_int_equal(problem->task, TASK_REGRESSION);
    assert_true(problem->sets[SET_TRAIN].x[0] == 1 && problem->sets[SET_TRAIN].r[0] == 0);
}

static Summary summary_of(const float *values, size_t count, int stride)
{
    Summary summary = {.min = INFINITY, .max = -INFINITY};
    for (size_t i = 0; i < count; i++) {
        summary.mean += values[i * stride] / (double)count;
        summary.min = MIN(summary.min, values[i * stride]);
        summary.max = MAX(summary.max, values[i * stride]);
    }
    for (size_t i = 0; i < count; i++)
        summary.variance += pow(values[i * stride] - summary.mean, 2) / (double)count;
    return summary;
}

static void assert_standard_on_training_rows(const Problem *problem)
{
    const Examples *rows = &problem->sets[SET_TRAIN];
    for (int i = 0; i <= problem->inputs; i++) {
        const Summary summary = i < problem->inputs
                                    ? summary_of(rows->x + i, rows->count, problem->inputs)
                                    : summary_of(rows->r, rows->count, 1);
        assert_near(summary.mean, 0, 1e-6);
        assert_near(summary.variance, 1, 1e-6);
    }
}

TEST(scalers_see_only_training_rows_in_folds_too)
{
    g_autoptr(Problem) whole = problem_from("diabetes", "");
    assert_standard_on_training_rows(whole);
    int held_out[442] = {0};
    for (int fold = -1; fold < 5; fold++) {
        g_autoptr(Problem) part = problem_fold(whole, 5, fold, NULL);
        assert_standard_on_training_rows(part);
        assert_memory_equal(part->sets[SET_TEST].source_rows, whole->sets[SET_TEST].source_rows,
                            88 * sizeof(uint32_t));
        assert_int_equal(part->sets[SET_TRAIN].count + part->sets[SET_VALIDATION].count, 354);
        assert_near((double)part->sets[SET_VALIDATION].count, fold < 0 ? 0 : 70.5, 0.5);
        for (size_t i = 0; i < part->sets[SET_VALIDATION].count; i++)
            assert_int_equal(held_out[part->sets[SET_VALIDATION].source_rows[i]]++, 0);
    }
    assert_null(problem_fold(whole, 355, 0, NULL));
}

TEST(folds_are_stratified)
{
    g_autoptr(Problem) whole = problem_from("iris", "");
    for (int fold = 0; fold < 5; fold++) {
        g_autoptr(Problem) part = problem_fold(whole, 5, fold, NULL);
        for (int k = 0; k < 3; k++)
            assert_int_equal(count_class(part, SET_VALIDATION, k), 8);
    }
}

TEST(the_other_scales_reach_their_ends)
{
    for (int low = -1; low <= 0; low++) {
        g_autoptr(Problem) problem =
            problem_from("diabetes", low ? "scale=symmetric" : "scale=unit");
        const Examples *rows = &problem->sets[SET_TRAIN];
        const Summary input = summary_of(rows->x + 2, rows->count, 10),
                      target = summary_of(rows->r, rows->count, 1);
        assert_true(input.min == low && input.max == 1 && target.min == low && target.max == 1);
    }
}

TEST(a_constant_column_becomes_exactly_zero)
{
    static const char *const scales[] = {"inputs=1-2", "inputs=1-2 scale=unit",
                                         "inputs=1-2 scale=symmetric"};
    const char *path = patterned_file("c,x,kind\n", "14.62,@x,@k\n", 10000, "");
    for (size_t s = 0; s < G_N_ELEMENTS(scales); s++) {
        g_autoptr(Problem) problem = problem_from(path, scales[s]);
        for (int set = 0; set < SET_COUNT; set++) {
            const Summary summary = summary_of(problem->sets[set].x, problem->sets[set].count, 2);
            assert_true(summary.min == 0 && summary.max == 0);
        }
    }
}

TEST(a_large_offset_loses_no_signal)
{
    const char *options = "split=1,0,0 no-shuffle=yes";
    g_autoptr(Problem) near = problem_from(patterned_file("t,y\n", "@x,@x\n", 100000, ""), options);
    g_autoptr(Problem) far =
        problem_from(patterned_file("t,y\n", "170000000@x,90000000@x\n", 100000, ""), options);
    for (size_t i = 0; i < 100000; i++) {
        assert_near(far->sets[SET_TRAIN].x[i], near->sets[SET_TRAIN].x[i], 1e-5);
        assert_near(far->sets[SET_TRAIN].r[i], near->sets[SET_TRAIN].r[i], 1e-5);
    }
}

TEST(pixels_share_one_scale)
{
    g_autoptr(Problem) problem = problem_from("digits", "scale=unit");
    for (int i = 0; i < 64; i++)
        assert_true(problem->input_scaling[i].offset == 0 &&
                    problem->input_scaling[i].factor == 16);
    g_autoptr(Problem) standard = problem_from("digits", "");
    const Summary all =
        summary_of(standard->sets[SET_TRAIN].x, standard->sets[SET_TRAIN].count * 64, 1);
    assert_near(all.variance, 1, 1e-6);
}

static Problem *with_test_file(const char *text, GError **error)
{
    DataOptions options = data_options_from("scale=none no-shuffle=yes");
    options.test = scratch_file("test.csv", text);
    return problem_open(
        scratch_file("train.csv", "w,soil,kind\n1kg,clay,ash\n2kg,,elm\n,sand,oak\n6kg,clay,ash\n"),
        &options, error);
}

TEST(a_test_file_is_matched_by_name_and_encoded_like_the_training_rows)
{
    g_autoptr(Problem) problem =
        with_test_file("KIND;more;soil;w\nOAK;5;peat;?\nash;6;Sand;100,5\nash;7;;1\n", NULL);
    g_autofree char *names = g_strjoinv(" ", problem->input_names);
    assert_string_equal(names, "w soil=clay soil=sand soil=?");
    const float x[] = {3, 0, 0, 0, 100.5F, 0, 1, 0, 1, 0, 0, 1}, r[] = {0, 0, 1, 1, 0, 0, 1, 0, 0};
    assert_memory_equal(problem->sets[SET_TEST].x, x, sizeof x);
    assert_memory_equal(problem->sets[SET_TEST].r, r, sizeof r);
    assert_int_equal(problem->sets[SET_TEST].source_rows[2], 2);
}

TEST(a_test_file_that_does_not_match_is_refused)
{
    static const char *const cases[][2] = {
        {"w,kind\n1,ash\n", "lacks the input column soil"},
        {"w,soil\n1,clay\n", "lacks the target column kind"},
        {"w,soil,kind\n1,clay,ash\n1,clay,fir\n", "row 2: the class 'fir'"},
        {"w,soil,kind\nheavy,clay,ash\n", "line 2, column w: 'heavy'"},
        {"w,soil,kind\n3 lb,clay,ash\n", "is in lb, but in kg"},
        {"1,clay,4,ash\n", "has 4 columns"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(with_test_file(cases[i][0], &error));
        assert_contains(error->message, cases[i][1]);
    }
}

TEST(truth_values_are_the_same_in_every_spelling)
{
    static const char *const files[] = {"flag,y\nFalse,no\nTrue,yes\n", "flag,y\n0,0\n1,1\n",
                                        "flag,y\nno,FALSE\nyes,TRUE\n",
                                        "flag,y\n'no',no.\nyes.,'yes'\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        for (size_t k = 0; k < G_N_ELEMENTS(files); k++) {
            const DataOptions options = {.test = scratch_file("test.csv", files[k])};
            g_autoptr(Problem) problem =
                problem_open(scratch_file("train.csv", files[i]), &options, NULL);
            const Examples *trained = &problem->sets[SET_TRAIN], *tested = &problem->sets[SET_TEST];
            assert_memory_equal(trained->x, tested->x, 2 * (size_t)problem->inputs * sizeof(float));
            assert_memory_equal(trained->r, tested->r, 2 * sizeof(float));
        }
}

TEST(a_saved_encoding_is_applied_to_other_rows)
{
    g_autoptr(Problem) trained = problem_from(scratch_file("a.csv", "x,y\n1,ash\n3,elm\n"), "");
    json_auto_t *file = json_object();
    problem_save_encoding(trained, file);
    g_autoptr(Problem) seen = problem_as_saved(
        file, scratch_file("b.csv", "y,x\nelm,7\noak,1\n,2\n"), &(DataOptions){0}, NULL);
    assert_int_equal(seen->sets[SET_TRAIN].count, 1);
    assert_true(seen->sets[SET_TRAIN].x[0] == 5 && seen->sets[SET_TRAIN].r[0] == 1);
    g_auto(GStrv) lines = problem_describe(seen);
    assert_contains(lines[0], "b.csv: 1 row");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_sorted_by_class_splits_evenly),
        cmocka_unit_test(a_split_follows_the_seed_and_not_the_spelling),
        cmocka_unit_test(shares_give_exact_counts),
        cmocka_unit_test(no_scale_and_no_shuffle_leave_the_rows_as_they_are),
        cmocka_unit_test(one_row_is_taken_as_it_stands),
        cmocka_unit_test(scalers_see_only_training_rows_in_folds_too),
        cmocka_unit_test(folds_are_stratified),
        cmocka_unit_test(the_other_scales_reach_their_ends),
        cmocka_unit_test(a_constant_column_becomes_exactly_zero),
        cmocka_unit_test(a_large_offset_loses_no_signal),
        cmocka_unit_test(pixels_share_one_scale),
        cmocka_unit_test(a_test_file_is_matched_by_name_and_encoded_like_the_training_rows),
        cmocka_unit_test(a_test_file_that_does_not_match_is_refused),
        cmocka_unit_test(truth_values_are_the_same_in_every_spelling),
        cmocka_unit_test(a_saved_encoding_is_applied_to_other_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
