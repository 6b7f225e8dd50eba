#include "support/check.h"
#include "support/program.h"
#include "support/runs.h"
#include "train/saved/saved.h"

static Run *resume(const char *path, const char *source, const char *words, GError **error)
{
    const Settings overrides = settings_from(words);
    return saved_resume(path, &source, &overrides, NULL, NULL, error);
}

TEST(a_loaded_run_goes_on_as_an_unbroken_one)
{
    const char *const kinds[][2] = {
        {"iris", "seed=3 decay=0.1 eval-every=2 at=100:hidden=5 at=500:rate=0.2"},
        {"wine", "optimizer=adam batch=8 hidden=6,5 activation=relu,tanh l2=0.01"},
        {"linnerud", "optimizer=nesterov split=100,0,0 scale=symmetric"},
        {"moons", "output=softmax noise=0.2 rows=90"},
        {"mazur", "weights=mazur scale=none freeze-bias=yes"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(Run) run = run_from(kinds[i][0], kinds[i][1]);
        run_to_epoch(run, 3);
        run_advance(run, (gint64)i);
        assert_true(saved_write(scratch_path("run.json"), run, kinds[i][0], NULL));
        g_autoptr(GError) error = NULL;
        g_autoptr(Run) loaded = resume(scratch_path("run.json"), NULL, "", &error);
        if (!loaded)
            fail_msg("%s", error->message);
        g_autoptr(Run) replayed = run_restarted(loaded);
        run_to_epoch(run, 10);
        run_to_epoch(loaded, 10);
        run_to_epoch(replayed, 10);
        assert_same_run(run, loaded);
        assert_same_run(run, replayed);
    }
}

static const char *save_iris(void)
{
    g_autoptr(Run) run = run_from("iris", "epochs=5");
    run_train(run, NULL, NULL);
    assert_true(saved_write(scratch_path("iris.json"), run, "iris", NULL));
    g_autoptr(Net) kept = saved_read_weights(scratch_path("iris.json"), NULL);
    assert_same_net(kept, run_kept(run));
    return scratch_path("iris.json");
}

static void assert_refused(const char *path, const char *source, const char *words,
                           const char *cause)
{
    g_autoptr(GError) error = NULL;
    assert_null(resume(path, source, words, &error));
    assert_contains(error->message, cause);
}

TEST(options_override_what_can_change)
{
    g_autoptr(Run) run = resume(save_iris(), "iris", "rate=0.01 epochs=9 seed=1", NULL);
    assert_near(run->settings.rate, 0.01, 0);
    assert_int_equal(run->applied, 1);
    run_train(run, NULL, NULL);
    assert_int_equal(run->epoch, 9);
}

TEST(other_data_is_refused)
{
    const char *path = save_iris();
    assert_refused(path, "wine", "", "different data");
    assert_refused(path, NULL, "split=50,25,25", "different data");
    assert_refused(path, NULL, "ignore=1", "different data");
    assert_refused(path, NULL, "seed=2", "--seed");
    assert_refused(path, NULL, "scale=none", "--scale");
}

TEST(damage_is_refused_with_its_cause)
{
    save_iris();
    const char *const cases[][2] = {
        {"head -c 900", "truncated"},
        {"head -c 0", "truncated"},
        {"sed 's/\"version\": 1/\"version\": 2/'", "version 2"},
        {"sed 's/\"rate\": 0.05/\"rate\": 0.06/'", "edited"},
        {"sed s/mlpscope-model/other/", "not a saved run"},
        {"sed 's/checksum/unused/; s/\"position\": 0/\"position\": 90/'", "position"},
        {"sed 's/checksum/unused/; s/\"hidden\": \\[8/\"hidden\": [9/'", "do not fit"},
        {"sed 's/checksum/unused/; s/\"base64\": \"..../\"base64\": \"/'", "wrong length"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        outcome_free(shell("%s <iris.json >damaged.json", cases[i][0]));
        assert_refused(scratch_path("damaged.json"), NULL, "", cases[i][1]);
    }
}

TEST(spacing_and_line_ends_are_no_damage)
{
    json_auto_t *file = json_load_file(save_iris(), 0, NULL);
    g_autofree char *dumped = json_dumps(file, JSON_INDENT(2) | JSON_SORT_KEYS);
    g_autoptr(GString) text = g_string_new(dumped);
    g_string_replace(g_string_prepend(text, "\xef\xbb\xbf"), "\n", "\r\n", 0);
    g_autoptr(Run) run = resume(scratch_file("resaved.json", text->str), NULL, "", NULL);
    assert_non_null(run);
}

/* The file was saved by release 1.0.0 and is never made again: every release must open it. */
TEST(a_version_1_file_opens_whole)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Run) run = resume(source_path("tests/train/version1/run.json"), NULL, "", &error);
    g_assert_no_error(error);
    assert_int_equal(run->epoch, 12);
    assert_int_equal(run->applied, 2);
    assert_int_equal(run->history->count, 13);
    const Rows rows = run_rows(run, SET_VALIDATION);
    assert_near(net_score(run->best, run->settings.loss, &rows).loss, run->best_loss, 1e-6);

    g_autoptr(Run) replayed = run_restarted(run);
    run_to_epoch(replayed, 12);
    assert_near(replayed->scores[SET_TRAIN].loss, run->scores[SET_TRAIN].loss, 1e-4);

    g_autoptr(Outcome) predicted = shell("cd '%s' && mlpscope predict run.json trees.csv",
                                         source_path("tests/train/version1"));
    assert_int_equal(predicted->status, 0);
    assert_contains(predicted->out, "predicted,p_ash,p_elm,p_oak\n");
}

/* Release 1.0.0 took the 1.500 of held.csv for 1.5, and found this validation loss at epoch 5. */
TEST(a_version_1_run_keeps_its_reading_of_the_validation_file)
{
    json_auto_t *report =
        shell_json("cd '%s' && mlpscope train --load commas.json --epochs 5 --json",
                   source_path("tests/train/version1"));
    assert_near(json_number_at(report, "validation.loss"), 0.8549592, 1e-5);
}

TEST(a_given_rate_outlasts_a_new_optimizer)
{
    g_autoptr(Run) given = resume(save_iris(), NULL, "optimizer=adam rate=0.05", NULL);
    assert_near(run_rule(given).rate, 0.05F, 0);
    g_autoptr(Run) usual = resume(save_iris(), NULL, "optimizer=adam", NULL);
    assert_near(run_rule(usual).rate, 0.001F, 0);
}

TEST(an_option_keeps_the_changes_still_to_come)
{
    g_autoptr(Run) run = run_from("iris", "at=500:l2=0.01");
    run_to_epoch(run, 2);
    assert_true(saved_write(scratch_path("early.json"), run, "iris", NULL));
    g_autoptr(Run) loaded = resume(scratch_path("early.json"), NULL, "momentum=0.1", NULL);
    g_autoptr(Run) unbroken = run_from("iris", "at=180:momentum=0.1 at=500:l2=0.01");
    run_to_epoch(loaded, 10);
    run_to_epoch(unbroken, 10);
    assert_same_run(loaded, unbroken);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_run_goes_on_as_an_unbroken_one),
        cmocka_unit_test(options_override_what_can_change),
        cmocka_unit_test(other_data_is_refused),
        cmocka_unit_test(damage_is_refused_with_its_cause),
        cmocka_unit_test(spacing_and_line_ends_are_no_damage),
        cmocka_unit_test(a_version_1_file_opens_whole),
        cmocka_unit_test(a_version_1_run_keeps_its_reading_of_the_validation_file),
        cmocka_unit_test(a_given_rate_outlasts_a_new_optimizer),
        cmocka_unit_test(an_option_keeps_the_changes_still_to_come),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
