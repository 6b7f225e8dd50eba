/* These tests hand out homework, let student.py solve it with and without mistakes, and mark it. */
#include "support/check.h"
#include "support/program.h"

#include <stdlib.h>

static void succeed(Outcome *outcome)
{
    if (outcome->status != 0)
        fail_msg("%s", outcome->err);
    outcome_free(outcome);
}

/* The system's own Python is the one that has NumPy. */
static void solve(const char *folder, const char *mistakes)
{
    g_autofree char *script = g_shell_quote(source_path("tests/train/homework/student.py"));
    succeed(shell("PATH=/usr/bin:$PATH python3 %s %s %s", script, folder, mistakes));
}

/* Each case is what student.py is told to do, and what `check` must call that. */
static void assert_marks(const char *options, const char *const (*cases)[2], size_t count)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(names, " %s", cases[i][0]);
    succeed(shell("rm -rf task; mlpscope homework %s task", options));
    solve("task", names->str);
    g_autoptr(Outcome) outcome =
        shell("mlpscope check task $(printf 'task/%%s.json ' %s) --json", names->str);
    json_auto_t *result = json_loads(outcome->out, 0, NULL);
    for (size_t i = 0; i < count; i++) {
        json_t *answer = json_array_get(json_at(result, "answers"), i);
        const char *mistake = json_string_value(json_at(answer, "mistake"));
        const char *found = json_is_true(json_at(answer, "right")) ? "right"
                            : mistake                              ? mistake
                                                                   : "unknown";
        if (!g_str_equal(found, cases[i][1]))
            fail_msg("%s: %s was taken for %s", options, cases[i][0], found);
    }
}

TEST(each_mistake_is_named_in_each_of_the_four_cases)
{
    const char *const tasks[] = {
        "sine --rows 40", "iris --rows 40 --target petal_length,petal_width --ignore species",
        "moons --rows 40", "iris --rows 40"};
    const char *const cases[][2] = {
        {"right", "right"},
        {"single", "right"},
        {"six", "right"},
        {"sign", "sign"},
        {"no-slope", "no-slope"},
        {"slope-twice", "slope-twice"},
        {"output-slope", "output-slope"},
        {"early-update", "early-update"},
        {"no-bias", "no-bias"},
        {"no-momentum", "no-momentum"},
        {"factor", "factor"},
        {"count", "count"},
        {"few", "count"},
        {"epoch", "count"},
        {"transposed", "transposed"},
        {"unknown", "unknown"},
        {"batch-sum", "batch-sum"}, /* This comes last, since online learning has no batches. */
    };
    for (size_t task = 0; task < G_N_ELEMENTS(tasks); task++)
        for (int batch = 1; batch <= 5; batch += 4)
            for (int depth = 1; depth <= 2; depth++) {
                g_autofree char *options =
                    g_strdup_printf("%s --batch %d --hidden %s --rate 0.01 --updates 7",
                                    tasks[task], batch, depth == 1 ? "4" : "3,3");
                assert_marks(options, cases, G_N_ELEMENTS(cases) - (batch == 1));
            }
}

TEST(longer_tasks_with_other_rules_are_marked_too)
{
    const char *const cases[][2] = {
        {"right", "right"},         {"single", "right"},        {"output-slope", "output-slope"},
        {"factor", "factor"},       {"small-factor", "factor"}, {"count", "count"},
        {"batch-sum", "batch-sum"}, {"rounded", "rounded"}};
    assert_marks("moons --loss squared --activation tanh --batch 7 --sum-batch --l2 0.01 --decay "
                 "0.1 --updates 150",
                 cases, G_N_ELEMENTS(cases));
    assert_marks("wine --activation relu --batch all --updates 30", cases, G_N_ELEMENTS(cases));
}

TEST(mistakes_that_only_some_networks_allow_are_named)
{
    const char *const cases[][2] = {{"wrong-slope", "wrong-slope"},
                                    {"no-softmax", "no-softmax"},
                                    {"back-transposed", "transposed"}};
    assert_marks("iris --hidden 3 --activation tanh --updates 20", cases, G_N_ELEMENTS(cases));
}

TEST(the_files_give_the_numbers_of_the_program)
{
    succeed(shell("mlpscope homework iris same --batch 8 --updates 30"));
    succeed(shell("mlpscope train same/train.csv --target 5-7 --task regression --split 1,0,0 "
                  "--scale none --no-shuffle "
                  "--weights same/start.json --loss cross-entropy --rate 0.05 --batch 8 --updates "
                  "30 --save again.json"));
    succeed(shell("mlpscope check same again.json"));
    g_autoptr(Outcome) lines = shell(
        "cd same; cat train.csv validation.csv test.csv | wc -l; grep -c '30 updates' README.md");
    assert_string_equal(lines->out, "153\n2\n");
}

TEST(a_class_gets_a_table_and_a_bad_file_is_one_line_of_it)
{
    succeed(shell("mkdir in; mlpscope homework xor class/ann --seed 1 && mlpscope homework xor "
                  "class/bob --seed 2 && mlpscope homework xor class/cy"));
    solve("class/ann", "right");
    g_autoptr(Outcome) outcome =
        shell("cp class/ann/right.json in/ann.json; cp in/ann.json in/bob.json; echo '{\"layers\": "
              "[NaN' >in/cy.json; cp in/ann.json in/=x.json; cd in; mlpscope check ../class "
              "=x.json ann.json bob.json cy.json");
    assert_true(g_regex_match_simple("^file,right,mistake,explanation\n'=x.json,no,,No "
                                     "homework.*\nann.json,yes,,.*\nbob.json,no,,.*Layer "
                                     "2.*--updates 1.*\ncy.json,no,,.*NaN.*\n$",
                                     outcome->out, 0, 0));
    assert_int_equal(outcome->status, 1);

    scratch_file("short.json", "{\"layers\": [{\"weights\": [[1]], \"bias\": [1]}, {}]}");
    g_autoptr(Outcome) shape = shell("mlpscope check class/ann short.json");
    assert_contains(shape->out, "should be 8 lists of 2");
}

TEST(one_update_can_be_checked_by_itself)
{
    succeed(
        shell("mlpscope homework xor one --updates 1 && mlpscope homework xor many --updates 9"));
    solve("one", "right");
    succeed(shell("mlpscope check many one/right.json --updates 1"));
    g_autoptr(Outcome) whole = shell("mlpscope check many one/right.json");
    assert_contains(whole->out, "wrong, count");
}

TEST(a_task_that_rounding_decides_is_refused_with_a_safe_length)
{
    const char *const tasks[] = {
        "spiral --activation tanh --rate 1 --updates 100000",                         /* chaos */
        "xor --seed 8 --hidden 5,4 --rate 0.5 --batch all --init 0.01 --updates 300", /* a plateau
                                                                                       */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tasks); i++) {
        g_autoptr(Outcome) refused = shell("rm -rf long; mlpscope homework %s long", tasks[i]);
        assert_int_equal(refused->status, 1);
        assert_false(g_file_test(scratch_path("long"), G_FILE_TEST_EXISTS));
        assert_contains(refused->err, "--updates ");
        succeed(shell("mlpscope homework %s long --updates %ld", tasks[i],
                      strtol(strstr(refused->err, "--updates ") + 10, NULL, 10)));
        solve("long", "right single");
        succeed(shell("mlpscope check long long/right.json long/single.json"));
    }
}

TEST(a_task_that_would_hide_a_mistake_is_refused)
{
    const char *const cases[][2] = {{"iris --rate 0", "'no-update'"},
                                    {"iris --init 0 --activation relu", "'no-hidden-update'"},
                                    {"sine --hidden 0 --rate 3 --updates 12", "explode"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) outcome = shell("mlpscope homework %s blind", cases[i][0]);
        assert_contains(outcome->err, cases[i][1]);
        assert_int_equal(outcome->status, 1);
    }
    succeed(shell("mlpscope homework iris notes --init 0.01 --momentum 0"));
    succeed(shell("mlpscope homework moons perceptron --hidden 0 --output step --momentum 0"));
}

TEST(no_file_with_other_contents_is_replaced)
{
    g_autoptr(Outcome) outcome =
        shell("mkdir own; echo mine >own/test.csv; mlpscope homework xor own; ls own; cat own/*");
    assert_contains(outcome->err, "own/test.csv exists already");
    assert_string_equal(outcome->out, "test.csv\nmine\n");
    succeed(shell("mlpscope homework xor twice && mlpscope homework xor twice"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_is_named_in_each_of_the_four_cases),
        cmocka_unit_test(longer_tasks_with_other_rules_are_marked_too),
        cmocka_unit_test(mistakes_that_only_some_networks_allow_are_named),
        cmocka_unit_test(the_files_give_the_numbers_of_the_program),
        cmocka_unit_test(a_class_gets_a_table_and_a_bad_file_is_one_line_of_it),
        cmocka_unit_test(one_update_can_be_checked_by_itself),
        cmocka_unit_test(a_task_that_rounding_decides_is_refused_with_a_safe_length),
        cmocka_unit_test(a_task_that_would_hide_a_mistake_is_refused),
        cmocka_unit_test(no_file_with_other_contents_is_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
