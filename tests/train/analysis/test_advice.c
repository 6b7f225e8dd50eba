/* These tests break a run, append the advised remedy to its command, and check that it then works.
 */
#include "support/check.h"
#include "support/program.h"
#include "support/runs.h"
#include "train/analysis/advice.h"
#include "train/analysis/remedy.h"

/* A run that diverged reports too, although it fails. */
static json_t *train(const char *arguments, const char *remedy)
{
    g_autoptr(Outcome) outcome = shell("mlpscope train %s %s --json", arguments, remedy);
    json_t *report = json_loads(outcome->out, 0, NULL);
    if (!report)
        fail_msg("%s %s: %s", arguments, remedy, outcome->err);
    return report;
}

static const char *string_at(json_t *root, const char *path)
{
    return json_string_value(json_at(root, path));
}

static char *first_remedy(json_t *report)
{
    GString *words = g_string_new(NULL);
    const json_t *remedy = json_at(report, "findings.0.remedy");
    for (size_t i = 0; i < json_array_size(remedy); i++)
        g_string_append_printf(words, "%s%s", i ? " " : "",
                               json_string_value(json_array_get(remedy, i)));
    return g_string_free(words, FALSE);
}

#define CIRCLES "circles --rows 200 --epochs 150 "

TEST(the_remedy_works_and_gives_the_figure_that_is_quoted)
{
    const char *const cases[][3] = {
        {CIRCLES "--l2 1 --rate 0.1", "penalty", "--l2 0"},
        {CIRCLES "--init 0", "symmetry", "--init glorot"},
        {CIRCLES "--activation linear", "linear", "--activation sigmoid"},
        {CIRCLES "--hidden 0", "too-small", "--hidden 8"},
        {CIRCLES "--freeze-bias --activation tanh", "frozen-bias", "--freeze-bias=no"},
        {CIRCLES "--init 0 --l1 1 --hidden 6", "symmetry", "--init glorot --l1 0"},
        {"iris --hidden 8,8,8,8,8,8 --rate 0.01 --momentum 0 --epochs 200", "vanishing-gradient",
         "--activation tanh"},
        {"iris --rate 0.00001 --epochs 50", "rate-too-low", "--rate 0.05"},
        {"iris --updates 3", "stopped-early", "--updates 0"},
        {"iris --rate 0.1 --at 1:l2=5 --epochs 50", "penalty", "--at 1:l2=0"},
        {"iris --epochs 30 --at 0:rate=1000 --at 2690:rate=0.05", "rate-too-high",
         "--at 0:rate=0.05"},
        {CIRCLES "--dropout 0.9", "dropout", "--dropout 0"},
        {"sine --optimizer rmsprop --rate 5", "rate-too-high", "--rate 0.001"},
        {"iris --epochs 50 --class-weight setosa=1000", "class-weight", "--class-weight balanced"},
        {CIRCLES "--hidden 1", "too-small", "--hidden 8"},
        {"wine --scale none --epochs 50", "scale", "--scale standard"},
        {"digits --rows 300 --init 10", "init", "--init glorot"},
        {"sine --rate 50", "diverged", "--rate 0.05"},
        {"sine --rate 0.04 --at 100:rate=50", "diverged", "--at 100:rate=0.04"},
        {"sine --l2 100", "diverged", "--l2 0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        json_auto_t *broken = train(cases[i][0], "");
        g_autofree char *remedy = first_remedy(broken);
        assert_string_equal(string_at(broken, "findings.0.kind"), cases[i][1]);
        assert_string_equal(remedy, cases[i][2]);
        json_auto_t *mended = train(cases[i][0], remedy);
        const gboolean has_classes = json_array_size(json_at(mended, "classes")) > 0;
        const double score =
            json_number_at(mended, has_classes ? "validation.accuracy" : "validation.r2");
        assert_true(score > 0.85);
        g_autofree char *figure = has_classes ? g_strdup_printf("reached %.0f%% (", 100 * score)
                                              : g_strdup_printf("reached %.2f (", score);
        assert_contains(string_at(broken, "findings.0.message"), figure);
    }
}

TEST(a_plateau_that_early_stopping_gave_up_on_is_crossed)
{
    json_auto_t *stuck = train("spiral", "");
    g_autofree char *remedy = first_remedy(stuck);
    json_auto_t *mended = train("spiral", remedy);
    assert_true(json_number_at(mended, "validation.accuracy") >
                json_number_at(stuck, "validation.accuracy") + 0.1);
}

TEST(a_size_that_works_from_another_start_is_not_blamed)
{
    json_auto_t *report = train("circles --hidden 3 --activation relu --seed 3", "");
    assert_string_equal(string_at(report, "findings.0.kind"), "unlucky-start");
}

TEST(a_healthy_run_gets_no_finding)
{
    const char *const healthy[] = {"iris", "wine --hidden 4 --l2 0.001", "diabetes", "xor"};
    for (size_t i = 0; i < G_N_ELEMENTS(healthy); i++) {
        json_auto_t *report = train(healthy[i], "");
        assert_int_equal(json_array_size(json_at(report, "findings")), 0);
    }
}

TEST(noise_has_no_remedy_and_the_finding_says_so)
{
    g_autoptr(GString) table = g_string_new("a,class\n");
    for (int i = 0; i < 60; i++) /* Each input comes with both classes. */
        g_string_append_printf(table, "%d.5,%s\n", i / 2, i % 2 ? "p" : "q");
    scratch_file("noise.csv", table->str);
    json_auto_t *report = train("noise.csv --validation noise.csv --split 1,0,0", "");
    assert_string_equal(string_at(report, "findings.0.kind"), "no-learning");
    assert_true(json_is_null(json_at(report, "findings.0.remedy")));
}

TEST(a_loaded_run_gets_only_a_remedy_that_it_can_go_on_with)
{
    json_decref(train(CIRCLES "--init 0 --save s.json", ""));
    json_auto_t *report = train("--load s.json", "");
    assert_contains(string_at(report, "findings.0.message"), "--init glorot");
    assert_true(json_is_null(json_at(report, "findings.0.remedy")));

    json_decref(train("circles --epochs 2 --save s.json", ""));
    json_auto_t *early = train("--load s.json", "");
    g_autofree char *remedy = first_remedy(early);
    json_auto_t *mended = train("--load s.json", remedy);
    assert_true(json_number_at(mended, "validation.accuracy") > 0.95);
}

TEST(trials_change_nothing_and_never_read_the_test_rows)
{
    g_autoptr(Run) run = run_from("iris", "epochs=60");
    assert_true(run_change(run, SETTING_L2, "5", NULL));
    run_to_epoch(run, 30);
    g_autoptr(Run) before = run_copy(run);
    Examples *test = &run->problem->sets[SET_TEST];
    const Examples kept = *test;
    test->x = test->r = NULL;
    g_autoptr(GPtrArray) findings = advice_for_screen(run, (GiveUp){0});
    *test = kept;
    assert_same_run(run, before);

    assert_int_equal(findings->len, 1);
    const Finding *finding = findings->pdata[0];
    Settings settings = run->settings;
    assert_true(remedy_apply(&settings, finding->remedy, NULL));
    assert_near(settings.l2, 0, 0);
    assert_false(remedy_only_moves_limits(finding->remedy));
}

TEST(damage_from_an_earlier_setting_needs_only_a_new_start)
{
    g_autoptr(Run) run = run_from("iris", "epochs=60 at=0:l2=5 at=2699:l2=0");
    run_to_epoch(run, 30);
    g_autoptr(GPtrArray) findings = advice_for_screen(run, (GiveUp){0});
    assert_int_equal(findings->len, 1);
    assert_string_equal(((Finding *)findings->pdata[0])->kind, "restart");
}

/* Without hidden units the loss has one minimum, so neither a new start nor more time can help. */
TEST(noise_is_not_taken_for_damage_or_slowness)
{
    const char *const cases[] = {"hidden=0 derive=x1^2", "hidden=0 at=2400:derive=x1^2"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_from("circles", cases[i]);
        for (gint64 epoch = 30; epoch < 50; epoch++) {
            run_to_epoch(run, epoch);
            g_autoptr(GPtrArray) findings = advice_for_screen(run, (GiveUp){0});
            assert_int_equal(findings->len, 1);
            assert_contains(((Finding *)findings->pdata[0])->message, "Without hidden units");
        }
    }
}

TEST(only_a_threshold_that_loses_a_class_is_doubted)
{
    json_auto_t *extreme = train("circles --threshold 0", "");
    assert_contains(string_at(extreme, "findings.0.message"), "is 100% (now 50%)");
    g_autofree char *remedy = first_remedy(extreme);
    assert_string_equal(remedy, "--threshold 0.5");
    json_auto_t *chosen = train("moons --threshold 0.1", "");
    assert_int_equal(json_array_size(json_at(chosen, "findings")), 0);
}

TEST(a_run_that_overfits_is_not_told_to_go_on)
{
    g_autoptr(Run) run = run_from("moons", "rows=200 noise=0.8 split=1,3,0 hidden=64 seed=2 "
                                           "activation=relu optimizer=adam rate=0.01");
    for (gint64 epoch = 200; epoch <= 800; epoch *= 2) {
        run_to_epoch(run, epoch);
        g_autoptr(GPtrArray) findings = advice_for_screen(run, (GiveUp){0});
        assert_true(diagnosis_overfits(run));
        assert_true(findings->len == 0 ||
                    !g_str_equal(((Finding *)findings->pdata[0])->kind, "plateau"));
    }
}

TEST(a_remedy_may_hold_many_changes)
{
    Settings settings = settings_from("at=1:l2=5");
    g_auto(GStrv) remedy = g_strsplit("--at 1:l2=0 --rate 0.5 --at=2:l1=0", " ", -1);
    assert_true(remedy_apply(&settings, remedy, NULL));
    assert_string_equal(settings.at, "1:l2=5\n1:l2=0\n2:l1=0");
}

TEST(a_trial_is_the_command_with_its_remedy_appended)
{
    const char *const commands[] = {
        "quadrants --rows 100 --no-shuffle --l1 0.3 --split 1,0,1 --epochs 40",
        "circles --rows 100 --batch all --at 7e:l2=2 --split 1,0,1 --epochs 40",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        json_auto_t *broken = train(commands[i], "");
        g_autofree char *remedy = first_remedy(broken);
        json_auto_t *mended = train(commands[i], remedy);
        g_autofree char *figure =
            g_strdup_printf("reached %.0f%% (", 100 * json_number_at(mended, "train.accuracy"));
        assert_contains(string_at(broken, "findings.0.message"), figure);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_remedy_works_and_gives_the_figure_that_is_quoted),
        cmocka_unit_test(a_plateau_that_early_stopping_gave_up_on_is_crossed),
        cmocka_unit_test(a_size_that_works_from_another_start_is_not_blamed),
        cmocka_unit_test(a_healthy_run_gets_no_finding),
        cmocka_unit_test(noise_has_no_remedy_and_the_finding_says_so),
        cmocka_unit_test(a_loaded_run_gets_only_a_remedy_that_it_can_go_on_with),
        cmocka_unit_test(trials_change_nothing_and_never_read_the_test_rows),
        cmocka_unit_test(damage_from_an_earlier_setting_needs_only_a_new_start),
        cmocka_unit_test(noise_is_not_taken_for_damage_or_slowness),
        cmocka_unit_test(only_a_threshold_that_loses_a_class_is_doubted),
        cmocka_unit_test(a_run_that_overfits_is_not_told_to_go_on),
        cmocka_unit_test(a_remedy_may_hold_many_changes),
        cmocka_unit_test(a_trial_is_the_command_with_its_remedy_appended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
