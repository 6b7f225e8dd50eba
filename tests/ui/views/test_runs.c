#include "support/check.h"
#include "support/program.h"
#include "support/screen.h"
#include "support/terminal.h"
#include "train/study/study.h"
#include "ui/app.h"

static void answer(Rig *rig, const char *key, const char *text)
{
    rig_keys(rig, key);
    rig_keys(rig, "Ctrl-U");
    rig_type(rig, text);
    rig_keys(rig, "Enter");
}

static void assert_shows_loss(const Rig *rig, double loss)
{
    assert_contains(rig->text, measure_text(MEASURE_LOSS, loss).text);
}

TEST(the_empty_view_says_what_to_press)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "");
    rig_keys(rig, "5");
    assert_contains(rig->text, "p  pins this run");
    rig_keys(rig, "c");
    assert_contains(rig->text, "k  starts it");
    rig_click_on(rig, "Sweep");
    assert_contains(rig->text, "v  starts one");
}

TEST(a_pin_from_any_view_is_compared_adopted_and_unpinned)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "rate=0.02 hidden=5");
    rig_keys(rig, "e e e p");
    const double pinned_loss = rig_run(rig)->best_loss;
    rig_keys(rig, "R n e 5");
    assert_contains(rig->text, "run    rate  best loss");
    assert_contains(rig->text, "pin 1  0.02");
    assert_shows_loss(rig, pinned_loss);
    assert_shows_loss(rig, rig_run(rig)->best_loss);

    rig_keys(rig, "Down Enter");
    assert_near(rig_run(rig)->settings.rate, 0.02, 0);
    assert_near(rig_run(rig)->best_loss, pinned_loss, 0);
    rig_keys(rig, "u");
    assert_contains(rig->text, "pins this run");
}

TEST(pins_stop_at_their_limit_and_numbers_are_used_again)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "xor", "");
    rig_keys(rig, "p p p p p p p p p p");
    assert_contains(rig->text, "9 runs are pinned");
    rig_keys(rig, "5 Down Down Down u p");
    assert_contains(rig->text, "Pinned as pin 3");
    rig_keys(rig, "End");
    assert_contains(rig->text, "of 10");
    assert_contains(rig->text, "Pin 9");
}

TEST(kfold_on_the_screen_has_the_numbers_of_the_command)
{
    json_auto_t *result = shell_json("mlpscope kfold iris --folds 3 --epochs 60 --json");
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "epochs=60");
    answer(rig, "5 k", "1");
    assert_contains(rig->text, "folds");
    answer(rig, "Esc k", "3");
    rig_wait(rig, "the mean best epoch is");
    assert_shows_loss(rig, json_number_at(result, "folds.0.loss"));
    assert_shows_loss(rig, json_number_at(result, "folds.2.loss"));
    rig_keys(rig, "Enter");
    assert_near(rig_run(rig)->settings.epochs, json_number_at(result, "epochs"), 0);
}

TEST(enter_adopts_the_winner_of_a_sweep_or_the_cell_under_the_cursor)
{
    json_auto_t *result = shell_json(
        "mlpscope sweep iris --vary hidden=2,6 --vary rate=0.001,0.1 --epochs 20 --json");
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "epochs=20");
    answer(rig, "5 v", "hidden=2,6 rate=0.001,0.1");
    rig_wait(rig, "Best:");
    assert_shows_loss(rig, json_number_at(result, "runs.0.validation.loss"));
    rig_keys(rig, "Enter");
    assert_near(rig_run(rig)->settings.hidden.items[0],
                json_number_at(result, "runs.0.settings.hidden.0"), 0);
    assert_near(rig_run(rig)->settings.rate, json_number_at(result, "runs.0.settings.rate"), 0);

    rig_keys(rig, "Left Down Right Enter");
    assert_int_equal(rig_run(rig)->settings.hidden.items[0], 6);
    assert_near(rig_run(rig)->settings.rate, 0.001, 0);
}

TEST(s_searches_and_enter_goes_to_the_best_epoch_of_the_winner)
{
    json_auto_t *result = shell_json("mlpscope sweep iris --rows 30 --json");
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "rows=30 hidden=2 rate=0.001");
    rig_keys(rig, "5 S");
    rig_wait(rig, "Best:");
    rig_keys(rig, "Right");
    assert_contains(rig->text, "Rank 2:");
    rig_keys(rig, "Left Enter");
    const Run *run = rig_run(rig);
    assert_near(run->scores[SET_VALIDATION].loss, json_number_at(result, "runs.0.validation.loss"),
                1e-6);
    assert_int_equal(run->epoch, run->best_epoch);
    assert_true(app_scene(rig->app)->snapshot->paused);
}

TEST(the_suggested_sweep_works_as_it_is_and_can_be_exported)
{
    g_autoptr(Rig) rig = rig_open(160, 48, "sine", "epochs=5");
    rig_keys(rig, "5 v Enter");
    rig_wait(rig, "Best:");
    answer(rig, "x", scratch_path("sweep.svg"));
    rig_wait(rig, "sweep.svg");
}

TEST(a_sweep_that_cannot_be_done_says_why)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "xor", "");
    answer(rig, "5 v", "speed=1,2");
    assert_contains(rig->text, "'speed' is not a setting");
    answer(rig, "Esc v", "rate=1,2");
    rig_wait(rig, "no validation rows");
}

TEST(keys_answer_during_an_endless_study_and_escape_stops_it)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "epochs=1000000000 patience=0");
    rig_keys(rig, "5 K");
    rig_wait(rig, "0 of 5 folds are done. Esc");
    rig_keys(rig, "V");
    rig_wait(rig, "Sweeping");
    rig_keys(rig, "Esc");
    rig_wait(rig, "Stopped");
}

TEST(every_page_survives_any_size)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "diabetes", "epochs=3");
    rig_keys(rig, "p e H p 5 K");
    rig_wait(rig, "mean best epoch is");
    answer(rig, "v", "rate=0.01,1e6 hidden=0,2 l2=0,1");
    rig_wait(rig, "Best:");
    for (int size = 1; size < 130; size += 7) {
        rig_resize(rig, 2 * size, size, (Look){size % 3, size % 3});
        rig_keys(rig, "c End Right c End Left Esc c Up Right Home");
    }
    assert_contains(rig->text, "diverged");
}

static int cells_drawn_in(const Rig *rig, Ink ink)
{
    int count = 0;
    for (int i = 0; i < rig->canvas->width * rig->canvas->height; i++)
        count += rig->canvas->cells[i].dots && rig->canvas->cells[i].ink == ink;
    return count;
}

TEST(a_pin_shows_where_the_chosen_run_lies_over_it)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "");
    rig_keys(rig, "e e e e e e e e p 5");
    assert_between(cells_drawn_in(rig, ink_series(0)), 20, 80);
    assert_between(cells_drawn_in(rig, ink_series(1)), 20, 80);
}

TEST(z_enlarges_the_chart_and_a_the_table)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "");
    rig_keys(rig, "e e e p 5 Z");
    assert_null(strstr(rig->text, "What differs"));
    assert_contains(rig->text, "Z all panes");
    rig_keys(rig, "a");
    assert_contains(rig->text, "What differs");
    assert_int_equal(cells_drawn_in(rig, ink_series(1)), 0);
    rig_keys(rig, "Esc");
    assert_contains(rig->text, "What differs");
    assert_int_not_equal(cells_drawn_in(rig, ink_series(1)), 0);
}

TEST(an_exported_comparison_says_what_differs)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "rate=0.02");
    rig_keys(rig, "e p R n e 5");
    const Scene *scene = app_scene(rig->app);
    g_autoptr(Figure) figure = runs_view.figure(app_view_state(rig->app, VIEW_RUNS), scene);
    const Chart *chart = figure->charts->pdata[0];
    assert_string_equal(((const Series *)chart->series->pdata[0])->name, "live: rate 0.05");
    assert_string_equal(((const Series *)chart->series->pdata[1])->name, "pin 1: rate 0.02");
}

TEST(every_page_works_on_a_terminal)
{
    g_autoptr(Tty) tty = tty_start(80, 24, "mlpscope penguins --paused --epochs 20");
    tty_wait(tty, "paused");
    tty_keys(tty, "e p R 5");
    tty_wait(tty, "0.05 to 0.1");
    tty_keys(tty, "K");
    tty_wait(tty, "mean best epoch is");
    assert_null(strstr(tty_text(tty), ".."));
    tty_keys(tty, "v Ctrl-U");
    tty_type(tty, "hidden=3,5 rate=0.00001,0.25");
    tty_keys(tty, "Enter");
    tty_wait(tty, "Best:");
    tty_keys(tty, "Enter");
    tty_wait(tty, "rate 0.25  momentum");
    tty_mouse_on(tty, "Pinned", 1);
    tty_wait(tty, "pin 1");
    tty_keys(tty, "q");
    assert_int_equal(tty_finish(tty), 0);
}

/* A lesson turns its page when a run ends, which can be while a prompt is open. */
TEST(resetting_the_view_closes_its_prompt)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "epochs=2");
    rig_keys(rig, "5 k");
    assert_contains(rig->text, "ctrl-u");
    app_reset_view(rig->app, VIEW_RUNS);
    rig_keys(rig, "3");
    assert_null(strstr(rig->text, "ctrl-u"));
    rig_wait(rig, "last change");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_empty_view_says_what_to_press),
        cmocka_unit_test(a_pin_from_any_view_is_compared_adopted_and_unpinned),
        cmocka_unit_test(pins_stop_at_their_limit_and_numbers_are_used_again),
        cmocka_unit_test(kfold_on_the_screen_has_the_numbers_of_the_command),
        cmocka_unit_test(enter_adopts_the_winner_of_a_sweep_or_the_cell_under_the_cursor),
        cmocka_unit_test(s_searches_and_enter_goes_to_the_best_epoch_of_the_winner),
        cmocka_unit_test(the_suggested_sweep_works_as_it_is_and_can_be_exported),
        cmocka_unit_test(a_sweep_that_cannot_be_done_says_why),
        cmocka_unit_test(keys_answer_during_an_endless_study_and_escape_stops_it),
        cmocka_unit_test(resetting_the_view_closes_its_prompt),
        cmocka_unit_test(every_page_survives_any_size),
        cmocka_unit_test(a_pin_shows_where_the_chosen_run_lies_over_it),
        cmocka_unit_test(z_enlarges_the_chart_and_a_the_table),
        cmocka_unit_test(an_exported_comparison_says_what_differs),
        cmocka_unit_test(every_page_works_on_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
