/* These tests try every way in which the screen could lose a saved run. */
#include "support/check.h"
#include "support/program.h"
#include "support/runs.h"
#include "support/screen.h"
#include "support/terminal.h"
#include "train/saved/saved.h"

#include <signal.h>

static const char iris[] = "hidden=4 rate=0.1 momentum=0.5 batch=1";

static void save_as(Rig *rig, const char *path)
{
    rig_keys(rig, "w");
    rig_type(rig, path);
    rig_keys(rig, "Enter");
}

TEST(saving_over_another_file_asks_first)
{
    const char *path = scratch_file("other.json", "precious");
    g_autoptr(Rig) rig = rig_open(120, 24, "iris", iris);
    save_as(rig, path);
    assert_contains(rig->text, "other.json exists");
    rig_keys(rig, "Enter");
    g_autofree char *kept = scratch_read("other.json");
    assert_string_equal(kept, "precious");

    rig_keys(rig, "e");
    save_as(rig, path);
    rig_keys(rig, "y Enter");
    rig_wait(rig, "Saved the run at epoch 1");
    rig_keys(rig, "e w Enter");
    rig_wait(rig, "Saved the run at epoch 2");
}

TEST(a_save_that_cannot_be_made_says_why)
{
    const char *data = scratch_file("data.csv", "a,b\n1,x\n2,y\n3,x\n4,y\n");
    g_autoptr(Rig) rig = rig_open(200, 24, data, "");
    save_as(rig, scratch_path("missing/run.json"));
    assert_contains(rig->text, "No such file");
    rig_keys(rig, "Esc");
    save_as(rig, data);
    assert_contains(rig->text, "will not write over the data");
}

static Run *load(const char *name)
{
    const char *source = NULL;
    const Settings none = settings_initial();
    Run *run = saved_resume(scratch_path(name), &source, &none, NULL, NULL, NULL);
    assert_non_null(run);
    return run;
}

static void assert_saved_epoch(const char *name, gint64 epoch)
{
    g_autoptr(Run) run = load(name);
    assert_int_equal(run->epoch, epoch);
}

static void assert_unchanged(void)
{
    g_autofree char *now = scratch_read("S.json"), *before = scratch_read("before.json");
    assert_true(g_str_equal(now, before));
}

/* S.json and before.json get the same run. */
static void train(const char *options)
{
    g_autoptr(Outcome) outcome = shell("rm -f S*.json *.csv; mlpscope train %s --patience 0 "
                                       "--save S.json && cp S.json before.json",
                                       options);
    assert_int_equal(outcome->status, 0);
}

static Tty *reopen(const char *options)
{
    Tty *tty = tty_start(100, 30, "exec mlpscope --load S.json --save S.json %s", options);
    tty_wait(tty, "paused");
    return tty;
}

static void finish(Tty *tty, const char *keys)
{
    tty_keys(tty, keys);
    assert_int_equal(tty_finish(tty), 0);
}

TEST(quitting_with_another_run_asks_first)
{
    static const char *const ways[][2] = {
        {"L Enter", "Epoch 0"}, {"o w Enter", "wine"},       {"n", "Epoch 0"},
        {"N", "Epoch 0"},       {"[ R e e e e", "Epoch 42"}, {"[ p 5 Down Enter", "live run again"},
    };
    train("iris --epochs 40");
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autoptr(Tty) tty = reopen("");
        tty_keys(tty, ways[i][0]);
        tty_wait(tty, ways[i][1]);
        tty_keys(tty, "q");
        tty_wait(tty, "S.json holds another run. Replace it?");
        finish(tty, "Down Enter");
        assert_contains(tty_output(tty), "nothing was saved");
        assert_unchanged();
    }
}

TEST(each_answer_is_obeyed)
{
    train("iris --epochs 40");
    g_autoptr(Tty) beside = reopen("");
    tty_keys(beside, "n e q");
    tty_wait(beside, "No, save this run as S-2.json");
    tty_keys(beside, "Esc");
    tty_wait_gone(beside, "Replace it?");
    tty_keys(beside, "e");
    tty_wait(beside, "Epoch 2 ");
    finish(beside, "q Enter");
    assert_unchanged();
    assert_saved_epoch("S-2.json", 2);

    g_autoptr(Tty) replace = reopen("");
    tty_keys(replace, "n e");
    tty_wait(replace, "Epoch 1 ");
    finish(replace, "q y Enter");
    assert_saved_epoch("S.json", 1);
}

TEST(where_nobody_can_answer_the_files_go_beside)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        train("iris --epochs 40");
        scratch_file("log.csv", "the log of S.json");
        g_autoptr(Tty) tty = reopen("--log log.csv");
        tty_keys(tty, "N e");
        tty_wait(tty, "Epoch 1 ");
        tty_signal(tty, signals[i]);
        tty_finish(tty);
        assert_contains(tty_output(tty), "saved as S-2.json. Its log is log-2.csv.");
        assert_unchanged();
        assert_saved_epoch("S-2.json", 1);
        g_autofree char *log = scratch_read("log.csv");
        assert_string_equal(log, "the log of S.json");
    }
}

TEST(rewinding_never_shortens_the_file)
{
    static const char *const ways[] = {"[ q", "b q", "[ w Enter q", "[ [ e s q"};
    train("iris --epochs 2000");
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autoptr(Tty) tty = reopen("");
        finish(tty, ways[i]);
        assert_unchanged();
    }
}

TEST(a_continuation_replaces_the_file_without_a_question)
{
    train("iris --epochs 40");
    g_autoptr(Tty) tty = reopen("");
    tty_keys(tty, "R e e e e [");
    tty_wait(tty, "of 44");
    finish(tty, "q");
    assert_saved_epoch("S.json", 44);

    g_autoptr(Tty) slower = reopen("--rate 0.001");
    finish(slower, "q");
    g_autoptr(Run) run = load("S.json");
    assert_near(run->settings.rate, 0.001, 0);

    train("circles --epochs 4 --at 1000:derive=x1^2");
    g_autoptr(Tty) derived = reopen("");
    tty_keys(derived, "e");
    tty_wait(derived, "3-8-1");
    finish(derived, "q");
    assert_saved_epoch("S.json", 5);
}

TEST(a_fresh_save_is_protected_once_it_has_been_written)
{
    train("iris --epochs 40");
    g_autoptr(Tty) fresh = tty_start(80, 24, "exec mlpscope wine --paused --save S.json");
    tty_wait(fresh, "paused");
    tty_keys(fresh, "N e e w Enter");
    tty_wait(fresh, "Saved the run");
    tty_keys(fresh, "n w Enter");
    tty_wait(fresh, "holds another run");
    tty_keys(fresh, "Enter q");
    tty_wait(fresh, "quit without saving");
    finish(fresh, "Down Enter");
    g_autoptr(Run) run = load("S.json");
    assert_string_equal(run->problem->name, "wine");
}

TEST(a_file_that_another_program_has_replaced_is_another_run)
{
    train("iris --epochs 40");
    g_autoptr(Tty) tty = reopen("");
    train("wine --epochs 3");
    tty_keys(tty, "e q");
    tty_wait(tty, "holds another run");
    finish(tty, "Enter");
    assert_unchanged();
}

TEST(w_refuses_the_files_of_log_and_plot)
{
    g_autofree char *options = g_strconcat("log=", scratch_path("both"), NULL);
    g_autoptr(Rig) rig = rig_open(200, 24, "iris", options);
    save_as(rig, scratch_path("both"));
    assert_contains(rig->text, "when you quit. Type another name.");
}

TEST(a_new_file_gets_the_moment_shown)
{
    g_autoptr(Rig) rig = rig_open(200, 24, "iris", iris);
    rig_keys(rig, "e e e e e e [ [");
    save_as(rig, scratch_path("moment.json"));
    rig_wait(rig, "Saved the run at epoch 4");
    assert_saved_epoch("moment.json", 4);
}

TEST(x_exports_the_model_of_the_saved_run)
{
    g_autoptr(Rig) rig = rig_open(200, 24, "iris", iris);
    rig_keys(rig, "e e e");
    save_as(rig, scratch_path("run.json"));
    rig_wait(rig, "Saved the run");
    rig_keys(rig, "5 x");
    rig_type(rig, scratch_path("model.c"));
    rig_keys(rig, "Enter");
    rig_wait(rig, "Exported the model");
    g_autofree char *from_screen = scratch_read("model.c");
    outcome_free(shell("rm model.c && mlpscope export run.json model.c"));
    g_autofree char *from_file = scratch_read("model.c");
    assert_string_equal(from_screen, from_file);
}

TEST(a_pin_is_saved_and_brought_back_whole)
{
    g_autoptr(Rig) rig = rig_open(200, 24, "iris", iris);
    rig_keys(rig, "e R e H e s p");
    g_autoptr(Run) pinned = run_copy(rig_run(rig));
    rig_keys(rig, "o w Enter e 5 Down");
    save_as(rig, scratch_path("pin.json"));
    rig_wait(rig, "Saved pin 1 at epoch 3");
    g_autoptr(Run) saved = load("pin.json");
    assert_same_run(saved, pinned);

    rig_keys(rig, "Enter");
    assert_same_run(rig_run(rig), pinned);
    assert_int_equal(rig_run(rig)->changes->len, 2);
}

TEST(a_run_that_cannot_go_on_says_why_and_is_left_alone)
{
    g_autoptr(Outcome) copied =
        shell("cp '%s'/commas* . && cp commas.json S.json && cp S.json before.json",
              source_path("tests/train/version1"));
    assert_int_equal(copied->status, 0);
    g_autoptr(Tty) tty = reopen("");
    tty_keys(tty, "e Space R");
    tty_wait(tty, "cannot go on");
    finish(tty, "q");
    assert_null(strstr(tty_output(tty), "To repeat"));
    assert_unchanged();
}

TEST(a_replay_that_drifts_says_so_and_b_shows_the_saved_weights)
{
    /* Another rate than the recorded one stands for a processor that rounds differently. */
    Run *run = run_from("moons", "rows=100 noise=0.4 split=20,80,0 rate=0.5");
    run_to_epoch(run, 400);
    run->start.rate = run->settings.rate = 0.4;
    g_autoptr(Rig) rig = rig_open_run(80, 24, run, "moons", "");
    rig_keys(rig, "[");
    assert_contains(rig->text, "drifted from the saved curve");
    rig_keys(rig, "b");
    assert_contains(rig->text, "Best epoch");
    assert_same_net(rig_run(rig)->learner->net, app_scene(rig->app)->snapshot->end->best);
}

TEST(a_huge_problem_opens_and_closes_without_being_measured)
{
    g_autoptr(Tty) tty = tty_start(
        80, 24, "exec mlpscope moons --rows 300000 --hidden 1500,1500 --json --threads 1");
    tty_wait(tty, "Measuring");
    finish(tty, "q");
    assert_contains(tty_output(tty), "interrupted");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_over_another_file_asks_first),
        cmocka_unit_test(a_save_that_cannot_be_made_says_why),
        cmocka_unit_test(quitting_with_another_run_asks_first),
        cmocka_unit_test(each_answer_is_obeyed),
        cmocka_unit_test(where_nobody_can_answer_the_files_go_beside),
        cmocka_unit_test(rewinding_never_shortens_the_file),
        cmocka_unit_test(a_continuation_replaces_the_file_without_a_question),
        cmocka_unit_test(a_fresh_save_is_protected_once_it_has_been_written),
        cmocka_unit_test(a_file_that_another_program_has_replaced_is_another_run),
        cmocka_unit_test(w_refuses_the_files_of_log_and_plot),
        cmocka_unit_test(a_new_file_gets_the_moment_shown),
        cmocka_unit_test(x_exports_the_model_of_the_saved_run),
        cmocka_unit_test(a_pin_is_saved_and_brought_back_whole),
        cmocka_unit_test(a_run_that_cannot_go_on_says_why_and_is_left_alone),
        cmocka_unit_test(a_replay_that_drifts_says_so_and_b_shows_the_saved_weights),
        cmocka_unit_test(a_huge_problem_opens_and_closes_without_being_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
