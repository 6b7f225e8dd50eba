#include "support/check.h"
#include "support/program.h"
#include "support/runs.h"
#include "train/run/command_line.h"
#include "train/saved/saved.h"

#include <sys/stat.h>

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
        {"circles", "derive=x1^2 at=50:derive=x2^2,x1^2 at=5e:derive= dropout=0.2 init=he"},
        {"iris", "optimizer=rmsprop activation=leaky-relu class-weight=setosa=3 "
                 "at=2e:optimizer=rprop at=6e:optimizer=sgd"},
        {"diabetes", "log-target=yes split-by=order batch=16 dropout=0.5"},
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
        {"sed 's/\"version\": 2/\"version\": 3/'", "version 3"},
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

/* The release that saved this run took the 1.500 of held.csv for 1.5, and it is now read as 1500.
 */
TEST(a_run_from_a_misread_file_opens_but_cannot_go_on)
{
    const char *path = source_path("tests/train/version1/commas.json");
    g_autoptr(Run) run = resume(path, NULL, "", NULL);
    assert_contains(run->sealed, "other rows");
    g_autoptr(Net) weights = saved_read_weights(path, NULL);
    assert_same_net(run_kept(run), weights);
    assert_near(history_at(run->history, run->best_epoch)->values[SET_VALIDATION][QUANTITY_LOSS],
                1.2798507, 1e-6);
    assert_false(saved_write(scratch_path("sealed.json"), run, "commas.csv", NULL));
}

TEST(a_rate_given_as_it_was_saved_outlasts_a_later_optimizer)
{
    g_autoptr(Run) run = resume(save_iris(), NULL, "rate=0.05 at=500:optimizer=adam", NULL);
    run_to_epoch(run, 7);
    assert_int_equal(run->settings.optimizer, OPTIMIZER_ADAM);
    assert_near(run->settings.rate, 0.05, 0);
}

TEST(data_is_found_again_whatever_the_bytes_of_its_name)
{
    g_autofree char *first = g_strdup(scratch_path("caf\xe9.csv"));
    g_autofree char *second = g_strdup(scratch_path("caf\xe8.csv"));
    if (!g_file_set_contents(first, "x,y\n1,a\n2,b\n3,a\n", -1, NULL) ||
        !g_file_set_contents(second, "x,y\n4,a\n", -1, NULL))
        skip(); /* some file systems take only UTF-8 */
    g_autofree char *words = g_strconcat("test=", second, NULL);
    g_autoptr(Run) run = run_from(first, words);
    assert_true(saved_write(scratch_path("latin.json"), run, first, NULL));
    g_autoptr(Run) loaded = resume(scratch_path("latin.json"), NULL, "", NULL);
    assert_non_null(loaded);
    assert_string_equal(loaded->settings.data.test, second);
}

TEST(saving_keeps_the_mode_and_refuses_other_formats)
{
    g_autoptr(Run) run = run_from("xor", "");
    const char *path = scratch_file("shared.json", "");
    const mode_t modes[] = {0664, 0666, 0600};
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        assert_int_equal(chmod(path, modes[i]), 0);
        assert_true(saved_write(path, run, "xor", NULL));
        struct stat status;
        assert_int_equal(stat(path, &status), 0);
        assert_int_equal(status.st_mode & 0777, modes[i]);
    }
    assert_false(saved_write(scratch_path("m.ONNX"), run, "xor", NULL));
    assert_false(g_file_test(scratch_path("m.ONNX"), G_FILE_TEST_EXISTS));
    assert_true(saved_check_name("plots.png/model", NULL));
}

static void note_share(double share, void *context)
{
    double *last = context;
    assert_true(share >= *last && share <= 1);
    *last = share;
}

TEST(a_large_save_shows_progress_and_takes_25_bytes_a_weight)
{
    g_autoptr(Run) run = run_from("iris", "hidden=300,300 batch=all");
    run_to_epoch(run, 2);
    double share = 0;
    const char *path = scratch_path("large.json");
    assert_true(saved_write_showing(path, run, "iris", note_share, &share, NULL));
    assert_true(share > 0.7);
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_true((size_t)status.st_size <= 25 * net_weight_count(run->learner->net));
}

static gboolean always(void *context G_GNUC_UNUSED)
{
    return TRUE;
}

TEST(a_run_that_was_saved_during_an_evaluation_goes_on_as_an_unbroken_one)
{
    const char *words = "at=90:hidden=5 at=90:rate=0.1 at=3e:batch=7";
    g_autoptr(Run) run = run_from("iris", words);
    run_set_give_up(run, (GiveUp){always, NULL});
    run_advance(run, G_MAXINT64);
    assert_true(run->unscored);
    assert_true(saved_write(scratch_path("cut.json"), run, "iris", NULL));
    g_autoptr(Run) loaded = resume(scratch_path("cut.json"), NULL, "", NULL);
    g_autoptr(Run) unbroken = run_from("iris", words);
    run_to_epoch(loaded, 5);
    run_to_epoch(unbroken, 5);
    assert_same_run(loaded, unbroken);
}

TEST(a_run_says_when_a_replay_here_may_differ)
{
    g_autoptr(Run) own = resume(save_iris(), NULL, "", NULL);
    assert_null(own->inexact);
    outcome_free(shell("sed 's/checksum/unused/; s/\"fused/\"UNfused/; s/\"unfused/\"fused/; "
                       "s/UNfused/unfused/' <iris.json >other.json"));
    g_autoptr(Run) other = resume(scratch_path("other.json"), NULL, "", NULL);
    assert_contains(other->inexact, "fused multiply-add");
    assert_true(saved_write(scratch_path("other.json"), other, "iris", NULL));
    g_autoptr(Run) again = resume(scratch_path("other.json"), NULL, "", NULL);
    assert_non_null(again->inexact);
}

/* 1.1.0 split these rows at random despite their dates, clipped no wild cell and left shop_id out.
 * Its report had these losses at epoch 6. */
TEST(a_run_from_1_1_0_keeps_its_split_and_scaling_in_the_new_format)
{
    g_autoptr(Run) run = resume(source_path("tests/train/version1/sales.json"), NULL, "", NULL);
    assert_null(run->sealed);
    assert_true(saved_write(scratch_path("sales.json"), run,
                            source_path("tests/train/version1/sales.csv"), NULL));
    g_autoptr(Run) migrated = resume(scratch_path("sales.json"), NULL, "", NULL);
    assert_same_run(run, migrated);
    assert_contains(migrated->inexact, "1.1.0");
    run_to_epoch(migrated, 6);
    assert_near(migrated->scores[SET_TRAIN].loss, 0.227724716, 1e-5);
    assert_near(migrated->scores[SET_VALIDATION].loss, 0.278338403, 1e-5);
}

TEST(the_command_that_repeats_a_run_from_1_1_0_has_its_split_and_scaling)
{
    g_autoptr(Run) run = resume(source_path("tests/train/version1/sales.json"), NULL, "", NULL);
    run_to_epoch(run, 6);
    g_autofree char *command = repeat_command(run, source_path("tests/train/version1/sales.csv"));
    outcome_free(shell("%s --save repeated.json", command));
    g_autoptr(Run) repeated = resume(scratch_path("repeated.json"), NULL, "", NULL);
    assert_near(repeated->scores[SET_VALIDATION].loss, 0.278338403, 1e-5);
    assert_null(repeated->inexact);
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
        cmocka_unit_test(a_given_rate_outlasts_a_new_optimizer),
        cmocka_unit_test(an_option_keeps_the_changes_still_to_come),
        cmocka_unit_test(a_run_from_a_misread_file_opens_but_cannot_go_on),
        cmocka_unit_test(a_rate_given_as_it_was_saved_outlasts_a_later_optimizer),
        cmocka_unit_test(data_is_found_again_whatever_the_bytes_of_its_name),
        cmocka_unit_test(saving_keeps_the_mode_and_refuses_other_formats),
        cmocka_unit_test(a_large_save_shows_progress_and_takes_25_bytes_a_weight),
        cmocka_unit_test(a_run_that_was_saved_during_an_evaluation_goes_on_as_an_unbroken_one),
        cmocka_unit_test(a_run_says_when_a_replay_here_may_differ),
        cmocka_unit_test(a_run_from_1_1_0_keeps_its_split_and_scaling_in_the_new_format),
        cmocka_unit_test(the_command_that_repeats_a_run_from_1_1_0_has_its_split_and_scaling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
