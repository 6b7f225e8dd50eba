/* These tests check derived inputs against values worked out by hand. */
#include "data/prepare/entry.h"
#include "data/prepare/model.h"
#include "data/support.h"
#include "support/check.h"
#include "support/program.h"

#define ROWS "4,red,3,p\n1,tan,-2,q\n,red,5,p\n"
#define NAMED "a,colour,a-b (cm),y\n" ROWS

static double first_value(const char *text, const char *formula)
{
    g_autoptr(Problem) problem =
        problem_of_text(text, (DataOptions){.derive = formula, .scale = SCALE_NONE});
    assert_int_equal(problem->inputs, 5);
    return problem->sets[SET_TRAIN].x[4];
}

TEST(formulas_follow_the_rules_of_algebra)
{
    static const struct {
        const char *formula;
        double right;
    } cases[] = {
        {"a^2", 16},
        {"a²+a³", 80},
        {" A * a-b (cm) ", 12},
        {"sin(a)", -0.7568025},
        {"cos(a/4)", 0.5403023},
        {"log(a)", 1.3862944},
        {"sqrt(a)", 2},
        {"a-1-2", 1},
        {"1+a*2", 9},
        {"(1+a)*2", 10},
        {"-a^2", -16},
        {"a^-1", 0.25},
        {"a**0.5^2", 1.4142136},
        {"24/a/2", 3},
        {"1*3^2", 36},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_near(first_value(NAMED, cases[i].formula), cases[i].right, 1e-6);
    assert_near(first_value(ROWS, "x1*x3*2"), 24, 0);
    assert_near(first_value(ROWS, "1*3"), 12, 0);
}

TEST(a_faulty_formula_is_refused_with_the_cause)
{
    static const char *const cases[][2] = {
        {"tan(a)", "should come at 'tan(a)'"},
        {"a^", "at the end"},
        {"sin(a", "a ) should come"},
        {"a a", "or a comma"},
        {"colour^2", "not one of the numeric inputs"},
        {"a*y", "column y"},
        {"a^2, a^2", "twice"},
        {"log(a-b (cm))", "no value for row 2"},
        {"0.5", "needs a column"},
    };
    const char *path = scratch_file("a.csv", NAMED);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(problem_open(path, &(DataOptions){.derive = cases[i][0]}, &error));
        assert_contains(error->message, cases[i][1]);
        assert_between(strlen(error->message), 1, 2 * 76); /* two lines of a small screen */
    }
    g_autofree char *deep = g_strnfill(100000, '(');
    assert_null(problem_open(path, &(DataOptions){.derive = deep}, NULL));
    assert_null(problem_open("digits", &(DataOptions){.derive = "1^2"}, NULL));
}

/* a is 4, 1 and, filled in, 2.5. Its square runs from 1 to 16. */
TEST(a_derived_input_is_scaled_saved_and_recomputed)
{
    g_autoptr(Problem) problem =
        problem_of_text(NAMED, (DataOptions){.derive = "a^2", .scale = SCALE_UNIT});
    const float *x = problem->sets[SET_TRAIN].x;
    assert_string_equal(problem->input_names[4], "a^2");
    assert_true(x[4] == 1 && x[9] == 0);
    assert_near(x[14], 0.35, 1e-6);

    json_auto_t *file = json_object();
    problem_save_encoding(problem, file);
    g_autoptr(Problem) saved =
        problem_as_saved(file, scratch_path("text.csv"), &(DataOptions){.file_order = TRUE}, NULL);
    assert_near(saved->sets[SET_TRAIN].x[4] + saved->sets[SET_TRAIN].x[9] +
                    saved->sets[SET_TRAIN].x[14],
                1.35, 1e-6);

    g_autoptr(GArray) entries = entries_new(problem);
    assert_int_equal(entries->len, 3);
    float typed[5] = {0};
    assert_true(entry_set(&g_array_index(entries, Entry, 0), "2", typed, NULL));
    assert_near(typed[4], 0.2, 1e-6);
}

TEST(other_derived_inputs_leave_the_rest_of_a_problem_alone)
{
    g_autoptr(Problem) before =
        problem_open("circles", &(DataOptions){.derive = "x1^2,x2^2"}, NULL);
    g_autoptr(Problem) after = problem_with_derived(before, "x2^2", NULL);
    for (int set = 0; set < SET_COUNT; set++)
        for (size_t i = 0; i < before->sets[set].count; i++) {
            const float *old = before->sets[set].x + 4 * i;
            const float right[] = {old[0], old[1], old[3]};
            assert_memory_equal(after->sets[set].x + 3 * i, right, sizeof right);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_follow_the_rules_of_algebra),
        cmocka_unit_test(a_faulty_formula_is_refused_with_the_cause),
        cmocka_unit_test(a_derived_input_is_scaled_saved_and_recomputed),
        cmocka_unit_test(other_derived_inputs_leave_the_rest_of_a_problem_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
