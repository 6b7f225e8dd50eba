/* The general keys, pressed on the whole screen inside this process. */
#include "support/check.h"
#include "support/program.h"
#include "support/runs.h"
#include "support/screen.h"
#include "support/terminal.h"
#include "ui/player/pace.h"
#include "ui/threads/job.h"

static const char iris[] = "hidden=4 rate=0.1 momentum=0.5 batch=1";

static const Snapshot *snapshot_of(const Rig *rig)
{
    return app_scene(rig->app)->snapshot;
}

static void train_epochs(Rig *rig, int count)
{
    for (int i = 0; i < count; i++)
        rig_keys(rig, "e");
}

/* Tabs to a setting and types its value. */
static void edit(Rig *rig, const char *name, const char *value)
{
    g_autofree char *explanation = g_strdup_printf("\n %s: ", name);
    for (int i = 0; i < 100 && (i == 0 || !strstr(rig->text, explanation)); i++)
        rig_keys(rig, "Tab");
    assert_contains(rig->text, explanation);
    rig_keys(rig, "Enter Ctrl-U");
    rig_type(rig, value);
    rig_keys(rig, "Enter");
}

TEST(steps_and_epochs_are_exact)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", iris);
    rig_keys(rig, "s s s");
    assert_contains(rig->text, "Epoch 0 · update 3");
    rig_keys(rig, "e e");
    assert_int_equal(rig_run(rig)->update, 180);
    assert_contains(rig->text, "paused");
}

TEST(live_changes_keep_the_run)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", iris);
    rig_keys(rig, "e R R r M H H h");
    assert_contains(rig->text, "rate 0.2  momentum 0.6  hidden 5  batch 1");
    assert_contains(rig->text, "4-5-3");
    assert_int_equal(rig_run(rig)->epoch, 1);
}

TEST(hidden_keys_stop_at_one_unit_and_leave_the_perceptron)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "hidden=0");
    rig_keys(rig, "h H");
    assert_contains(rig->text, "4-1-3");
    rig_keys(rig, "h");
    assert_contains(rig->text, "4-1-3");
    assert_contains(rig->text, "0 is the perceptron");
}

TEST(hidden_keys_act_on_the_chosen_layer)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", iris);
    edit(rig, "hidden", "6,2");
    rig_keys(rig, "H Tab H H");
    assert_contains(rig->text, "4-7-4-3");
}

TEST(a_bad_value_is_explained_and_changes_nothing)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", iris);
    rig_keys(rig, "e");
    edit(rig, "momentum", "fast");
    assert_contains(rig->text, "'fast'");
    rig_keys(rig, "Esc");
    edit(rig, "target", "nonesuch");
    assert_contains(rig->text, "nonesuch");
    assert_near(rig_run(rig)->settings.momentum, 0.5, 0);
    assert_int_equal(rig_run(rig)->epoch, 1);
}

TEST(a_data_setting_starts_over_with_the_live_ones)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", iris);
    rig_keys(rig, "e R");
    edit(rig, "split", "80,20,0");
    assert_int_equal(rig_run(rig)->problem->sets[SET_TRAIN].count, 120);
    assert_int_equal(rig_run(rig)->epoch, 0);
    assert_near(rig_run(rig)->settings.rate, 0.2, 0);
    edit(rig, "split", "");
    assert_int_equal(rig_run(rig)->problem->sets[SET_TRAIN].count, 90);
}

TEST(tab_reaches_every_setting_of_a_run)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", iris);
    g_autoptr(GString) seen = g_string_new("");
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        rig_keys(rig, "Shift-Tab");
        g_string_append(seen, rig->text);
    }
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        g_autofree char *explanation = g_strdup_printf("\n %s: ", settings_table[id].name);
        assert_int_equal(strstr(seen->str, explanation) != NULL,
                         settings_table[id].change != CHANGE_NEVER);
    }
}

TEST(starting_over_keeps_the_settings_and_the_first_weights)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "");
    g_autoptr(Run) first = run_copy(rig_run(rig));
    edit(rig, "batch", "50");
    rig_keys(rig, "e n");
    assert_same_net(rig_run(rig)->learner->net, first->learner->net);
    assert_int_equal(rig_run(rig)->settings.batch, 50);
    assert_near(rig_run(rig)->settings.rate, first->settings.rate, 0);
    assert_int_equal(snapshot_of(rig)->ghosts->len, 1);
    rig_keys(rig, "N");
    assert_int_equal(rig_run(rig)->settings.seed, 2);
    assert_true(rig_run(rig)->scores[SET_TRAIN].loss != first->scores[SET_TRAIN].loss);
}

TEST(rewinding_across_hidden_changes_is_exact)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", iris);
    rig_keys(rig, "e e s H H e e h R s s e e e e");
    g_autoptr(Run) end = run_copy(rig_run(rig));
    rig_keys(rig, "[ [ [ [ [ [ [");
    assert_contains(rig->text, "Epoch 1 of 8");
    assert_contains(rig->text, "4-4-3");
    train_epochs(rig, 6);
    assert_contains(rig->text, "4-5-3");

    /* A change that is undone at once forks the run, so the last epoch is trained, not recalled. */
    rig_keys(rig, "M m e");
    assert_int_equal(snapshot_of(rig)->ghosts->len, 1);
    assert_same_net(rig_run(rig)->learner->net, end->learner->net);
}

TEST(b_goes_to_the_best_weights)
{
    g_autoptr(Rig) rig =
        rig_open(80, 24, "moons", "rows=100 noise=0.4 split=20,80,0 epochs=2000 pace=max");
    rig_keys(rig, "Space");
    rig_wait(rig, "Stopped");
    rig_keys(rig, "b");
    assert_contains(rig->text, "Best epoch");
    assert_same_net(rig_run(rig)->learner->net, snapshot_of(rig)->end->best);
    rig_keys(rig, "r");
    assert_ptr_equal(snapshot_of(rig)->run, snapshot_of(rig)->end);
    assert_int_equal(snapshot_of(rig)->ghosts->len, 1);
}

TEST(a_limit_pauses_once_and_patience_never)
{
    g_autoptr(Rig) rig =
        rig_open(80, 24, "iris", "updates=1000 batch=1 patience=1 rate=5 pace=max");
    rig_keys(rig, "Space");
    rig_wait(rig, "Stopped");
    assert_int_equal(rig_run(rig)->update, 1000);
    edit(rig, "epochs", "40");
    rig_keys(rig, "Space");
    rig_wait(rig, "Epoch 40 ");
    assert_true(snapshot_of(rig)->paused);
}

TEST(the_pace_runs_from_one_update_a_second_to_max)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", iris);
    const Run *run = rig_run(rig);
    double pace = 1.0 / 90;
    assert_near(pace_nudged(run, pace, 0, -1), pace, 1e-12);
    assert_string_equal(pace_text(run, pace, 0).text, "1 update/s");
    int rungs = 0;
    for (; pace != PACE_MAX; rungs++) {
        const double faster = pace_nudged(run, pace, 0, 1);
        assert_near(pace_nudged(run, faster, 0, -1), pace, 1e-9);
        pace = faster;
    }
    assert_int_equal(rungs, 19);
    assert_near(pace_nudged(run, PACE_MAX, 340, -1), 200, 0);
}

TEST(the_starting_pace_reaches_a_late_best_epoch_within_twenty_seconds)
{
    g_autoptr(Run) run = run_from("penguins", "");
    assert_near(pace_watchable(run), 5, 0);
    double seconds = 0;
    while (run->epoch < 1000) {
        seconds += 1 / pace_watchable(run);
        run_to_epoch(run, run->epoch + 1);
    }
    assert_between(run->best_epoch, 500, 1000);
    assert_between(seconds, 10, 20);
}

static const char *doubtful_file(void)
{
    g_autoptr(GString) text = g_string_new("kind,height,weight\n");
    for (int i = 0; i < 40; i++)
        g_string_append_printf(text, "%s,%d.5,%d.25\n", i % 2 ? "cat" : "dog", i * 7 % 23,
                               i * 5 % 19);
    return scratch_file("doubtful.csv", text->str);
}

TEST(a_doubtful_target_is_asked_for_first)
{
    g_autoptr(Rig) accepted = rig_open(80, 24, doubtful_file(), "");
    assert_contains(accepted->text, "Which column is to be predicted?");
    const guint64 generation = snapshot_of(accepted)->generation;
    rig_keys(accepted, "Enter");
    assert_null(strstr(accepted->text, "Which column"));
    assert_int_equal(snapshot_of(accepted)->generation, generation);

    g_autoptr(Rig) changed = rig_open(80, 24, doubtful_file(), "hidden=3");
    rig_keys(changed, "Down Enter");
    assert_int_not_equal(rig_run(changed)->problem->task, rig_run(accepted)->problem->task);
    assert_int_equal(rig_run(changed)->settings.hidden.items[0], 3);

    g_autoptr(Rig) told = rig_open(80, 24, doubtful_file(), "target=height");
    assert_null(strstr(told->text, "Which column"));
}

TEST(one_key_applies_a_remedy_that_was_tried)
{
    g_autoptr(Rig) rig = rig_open(200, 24, "circles", "l2=1 epochs=400 pace=max");
    rig_keys(rig, "A");
    assert_int_equal(snapshot_of(rig)->generation, 1);
    rig_keys(rig, "Space");
    rig_wait(rig, "Epoch 400 ");
    rig_keys(rig, "y");
    rig_wait(rig, "Press A to apply");
    assert_contains(rig->text, "L2 penalty");
    g_autoptr(Run) plain = run_from("circles", "l2=1 epochs=400");
    run_to_epoch(plain, 400);
    assert_same_run(rig_run(rig), plain);

    rig_keys(rig, "e"); /* Its figure is no longer the present one. */
    assert_contains(rig->text, "(at epoch ");

    rig_keys(rig, "Esc");
    assert_null(strstr(rig->text, "L2 penalty"));
    rig_keys(rig, "A");
    rig_wait(rig, "Epoch 400 ");
    assert_true(rig_run(rig)->settings.l2 < 1);
    assert_true(rig_run(rig)->scores[SET_VALIDATION].accuracy > 0.9);
}

TEST(derived_inputs_and_dropout_change_while_the_run_goes_on)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "circles", "");
    rig_keys(rig, "e");
    edit(rig, "dropout", "0.25");
    edit(rig, "derive", "x1^2,x2^2");
    assert_contains(rig->text, "4-8-1");
    assert_int_equal(rig_run(rig)->epoch, 1);
    rig_keys(rig, "e n");
    assert_contains(rig->text, "4-8-1");
    assert_near(rig_run(rig)->settings.dropout, 0.25, 0);
    edit(rig, "derive", "");
    assert_contains(rig->text, "2-8-1");
}

TEST(peeks_at_the_test_error_are_counted)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", iris);
    assert_false(app_scene(rig->app)->options.test_revealed);
    rig_keys(rig, "t t t");
    assert_contains(rig->text, "2 test peeks");
    rig_keys(rig, "n");
    assert_false(app_scene(rig->app)->options.test_revealed);
}

TEST(momentum_keys_say_that_adam_has_no_use_for_them)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "optimizer=adam");
    rig_keys(rig, "M");
    assert_contains(rig->text, "Momentum does nothing under adam");
    assert_contains(rig->text, "momentum unused");
    assert_int_equal(rig_run(rig)->changes->len, 0);
}

TEST(o_opens_a_built_in_set_with_its_own_defaults)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "moons", "rows=50 split=1,1,0");
    rig_keys(rig, "o w Enter");
    assert_string_equal(snapshot_of(rig)->source, "wine");
    g_autoptr(Run) plain = run_from("wine", "");
    assert_same_run(rig_run(rig), plain);
}

TEST(o_browses_to_a_file_and_chooses_its_columns)
{
    scratch_file("pets.csv",
                 "height,weight,age,kind\n1,5,2,cat\n2,7,9,cat\n8,30,4,dog\n9,22,1,dog\n");
    g_autoptr(Rig) rig = rig_open(80, 24, "xor", "");
    rig_keys(rig, "o Down Enter");
    rig_type(rig, scratch_path("."));
    rig_keys(rig, "Enter p Enter");
    rig_wait(rig, "Which column is to be predicted?");
    rig_keys(rig, "w Enter");
    assert_contains(rig->text, "[x] kind");
    rig_keys(rig, "a Space Enter");
    assert_string_equal(rig_run(rig)->settings.data.target, "weight");
    assert_string_equal(rig_run(rig)->settings.data.inputs, "height,kind");
    assert_contains(rig->text, "Target: weight");
    rig_keys(rig, "i");
    assert_contains(rig->text, "Left out: age");
}

TEST(o_asks_for_the_option_that_a_file_needs)
{
    g_autoptr(Rig) rig = rig_open(120, 24, "xor", "");
    rig_keys(rig, "o Down Enter");
    rig_type(rig, scratch_file("rents.csv", "Gr\xf6\xdf"
                                            "e;Lage\n1,500;s\xfc"
                                            "d\n2,250;ost\n3,125;ost\n4,125;\n"));
    rig_keys(rig, "Enter");
    rig_wait(rig, " encoding: ");
    rig_keys(rig, "w w Enter");
    rig_wait(rig, "'ww' is not known");
    rig_type(rig, "windows-1252");
    rig_keys(rig, "Enter");
    rig_wait(rig, " decimal: ");
    rig_keys(rig, ", Enter");
    rig_wait(rig, "Which column is to be predicted?");
    assert_contains(rig->text, "numbers from 1.5 to 3.125");
    rig_keys(rig, "Enter Enter");
    assert_string_equal(rig_run(rig)->problem->input_names[0], "Größe");
    assert_contains(rig->text, "1 row dropped");
}

static void make_archive(void)
{
    scratch_file("pets.csv", "height,class\n1,cat\n2,cat\n8,dog\n9,dog\n");
    scratch_file("trees.csv", "girth,age,class\n1,5,elm\n2,3,elm\n8,1,oak\n9,7,oak\n");
    g_autoptr(Outcome) packed = shell("tar cf both.tar pets.csv trees.csv");
    assert_int_equal(packed->status, 0);
}

TEST(o_asks_which_file_of_an_archive_is_the_table)
{
    make_archive();
    g_autoptr(Rig) rig = rig_open(80, 24, "xor", "");
    rig_keys(rig, "o Down Enter");
    rig_type(rig, scratch_path("both.tar"));
    rig_keys(rig, "Enter");
    rig_wait(rig, "Which of these holds the table?");
    rig_keys(rig, "t Enter");
    rig_wait(rig, "Which column is to be predicted?");
    rig_keys(rig, "Enter Enter");
    assert_string_equal(rig_run(rig)->problem->classes[1], "oak");
}

TEST(so_does_the_screen_when_it_is_started_on_one)
{
    make_archive();
    g_autoptr(Tty) tty = tty_start(80, 24, "mlpscope both.tar --hidden 3");
    tty_wait(tty, "Which of these holds the table?");
    tty_keys(tty, "t Enter");
    tty_wait(tty, "Which column is to be predicted?");
    tty_keys(tty, "Enter Enter");
    tty_wait(tty, "2-3-1");
    tty_keys(tty, "q");
    assert_int_equal(tty_finish(tty), 0);
    assert_contains(tty_output(tty), "--sheet trees.csv");
}

TEST(a_file_that_cannot_be_read_loses_nothing)
{
    g_autoptr(Rig) rig = rig_open(200, 24, "iris", "");
    rig_keys(rig, "e o Down Enter");
    rig_type(rig, scratch_file("nothing.csv", ""));
    rig_keys(rig, "Enter");
    rig_wait(rig, "has no rows");
    assert_int_equal(rig_run(rig)->epoch, 1);
}

TEST(help_explains_every_general_key)
{
    g_autoptr(Rig) rig = rig_open(160, 60, "xor", "");
    rig_keys(rig, "?");
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (action_table[action].help && action_table[action].views == EVERYWHERE)
            assert_contains(rig->text, action_table[action].help);
    rig_keys(rig, "q");
    assert_false(screen_quitting(rig->app));
}

/* Publishes its number; 1 first waits to be cancelled. */
static void count(Job *job, void *request)
{
    job_publish(job, request);
    while (GPOINTER_TO_INT(request) == 1 && !job_cancelled(job))
        g_usleep(100);
}

TEST(the_newest_request_wins)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "xor", "");
    Job *job = job_new(rig->app, count, NULL, NULL);
    job_request(job, GINT_TO_POINTER(1));
    while (!job_result(job))
        g_usleep(100);
    assert_true(job_busy(job));
    job_request(job, GINT_TO_POINTER(2));
    job_request(job, GINT_TO_POINTER(3));
    while (job_busy(job))
        g_usleep(100);
    assert_int_equal(GPOINTER_TO_INT(job_result(job)), 3);
    job_request(job, GINT_TO_POINTER(1));
    job_free(job);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_and_epochs_are_exact),
        cmocka_unit_test(live_changes_keep_the_run),
        cmocka_unit_test(hidden_keys_stop_at_one_unit_and_leave_the_perceptron),
        cmocka_unit_test(hidden_keys_act_on_the_chosen_layer),
        cmocka_unit_test(a_bad_value_is_explained_and_changes_nothing),
        cmocka_unit_test(a_data_setting_starts_over_with_the_live_ones),
        cmocka_unit_test(tab_reaches_every_setting_of_a_run),
        cmocka_unit_test(starting_over_keeps_the_settings_and_the_first_weights),
        cmocka_unit_test(rewinding_across_hidden_changes_is_exact),
        cmocka_unit_test(b_goes_to_the_best_weights),
        cmocka_unit_test(a_limit_pauses_once_and_patience_never),
        cmocka_unit_test(the_pace_runs_from_one_update_a_second_to_max),
        cmocka_unit_test(the_starting_pace_reaches_a_late_best_epoch_within_twenty_seconds),
        cmocka_unit_test(a_doubtful_target_is_asked_for_first),
        cmocka_unit_test(one_key_applies_a_remedy_that_was_tried),
        cmocka_unit_test(derived_inputs_and_dropout_change_while_the_run_goes_on),
        cmocka_unit_test(peeks_at_the_test_error_are_counted),
        cmocka_unit_test(momentum_keys_say_that_adam_has_no_use_for_them),
        cmocka_unit_test(o_opens_a_built_in_set_with_its_own_defaults),
        cmocka_unit_test(o_browses_to_a_file_and_chooses_its_columns),
        cmocka_unit_test(o_asks_for_the_option_that_a_file_needs),
        cmocka_unit_test(o_asks_which_file_of_an_archive_is_the_table),
        cmocka_unit_test(so_does_the_screen_when_it_is_started_on_one),
        cmocka_unit_test(a_file_that_cannot_be_read_loses_nothing),
        cmocka_unit_test(help_explains_every_general_key),
        cmocka_unit_test(the_newest_request_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
