/* Lessons on the screen, followed as they ask and otherwise. */
#include "base/random.h"
#include "support/check.h"
#include "support/program.h"
#include "support/screen.h"
#include "support/terminal.h"
#include "ui/core.h"
#include "ui/lesson/panel.h"

#define LEAST_VIEW_ROWS 12
#define LONGEST_WATCH 10 /* seconds */

static const char steered[] =
    "[lesson]\ndata = iris\nhidden = 2\npace = max\n"
    "[first]\nrate = 0.1\nepochs = 20\ntext = Asking one.\npress = Space\n"
    "claim = epoch = 20\nresult = First ended at {epoch}, seed {seed}.\n"
    "[grow]\nrun = same\nepochs = 30\nmomentum = 0.25\ntext = Asking two.\npress = H Space\n"
    "claim = hidden = 3\nresult = Grew to {hidden}.\notherwise = Stayed at {hidden}.\n"
    "[again]\nrun = new\nepochs = 5\nview = runs\npin = first\ntext = Asking three.\n"
    "press = Space\nclaim = epoch < first.epoch\nresult = Done. The first took {first.epoch}.\n";

static Rig *open_lesson(const char *name, const char *pace, Guide **guide)
{
    Options options = options_initial();
    if (pace)
        options_set(&options, OPTION_PACE, pace, NULL);
    Lesson *lesson = lesson_open(name, &options, NULL, NULL, NULL);
    assert_non_null(lesson);
    Rig *rig = rig_open(80, 24, "xor", "");
    Guide *opened = lesson_panel_open(rig->app, lesson);
    if (guide)
        *guide = opened;
    rig_wait(rig, "▶ Press");
    return rig;
}

static Rig *open_steered(void)
{
    return open_lesson(scratch_file("steered.lesson", steered), NULL, NULL);
}

static void press_and_wait(Rig *rig, const char *keys, const char *text)
{
    rig_keys(rig, keys);
    rig_wait(rig, text);
}

/* The keys that the prompt names, as a reader would take them from the screen. */
static char *named_keys(const char *screen)
{
    const char *prompt = strstr(screen, "▶ Press ");
    assert_non_null(prompt);
    prompt += strlen("▶ Press ");
    GString *keys = g_string_new_len(prompt, strstr(prompt, " to ") - prompt);
    g_string_replace(keys, ", then", "", 0);
    return g_string_free(keys, FALSE);
}

/* The page must be whole, and leave the view its rows. ASCII needs more room for symbols. */
static void assert_page_fits(Rig *rig)
{
    for (int ascii = 1; ascii >= 0; ascii--) {
        rig_resize(rig, 80, 24, (Look){ascii ? TIER_ASCII : TIER_BRAILLE, COLOURS_256});
        assert_contains(rig->text, "Press ");
        if (rig->app->layout.view.height < LEAST_VIEW_ROWS - ascii ||
            strstr(rig->text, "enlarge the terminal"))
            fail_msg("the page is too long:\n%s", rig->text);
    }
}

TEST(every_lesson_can_be_followed_with_the_keys_that_it_names)
{
    g_auto(GStrv) names = lesson_names();
    for (char **name = names; *name; name++) {
        Guide *guide;
        g_autoptr(Rig) rig = open_lesson(*name, NULL, &guide);
        const guint pages = guide_card(guide)->lesson->pages->len;
        for (guint page = 0; page < pages; page++) {
            rig_wait(rig, "▶ Press");
            assert_int_equal(guide_card(guide)->page, page);
            assert_page_fits(rig);
            g_autofree char *keys = named_keys(rig->text);
            const double pace = app_scene(rig->app)->snapshot->pace;
            const gint64 first_epoch = rig_run(rig)->epoch;
            app_set_pace(rig->app, PACE_MAX);
            if (!g_str_equal(keys, "Enter"))
                press_and_wait(rig, keys, "▶ Press Enter");
            assert_true((double)(rig_run(rig)->epoch - first_epoch) / pace <= LONGEST_WATCH);
            assert_page_fits(rig);
            if (!guide_card(guide)->as_claimed)
                fail_msg("%s:\n%s", *name, rig->text);
            assert_true(app_scene(rig->app)->snapshot->paused);
            rig_keys(rig, "Enter");
        }
        assert_contains(rig->text, "the end of the lesson");
    }
}

TEST(enter_too_early_finishes_the_run_first)
{
    g_autoptr(Rig) rig = open_lesson(scratch_file("steered.lesson", steered), "0.001", NULL);
    press_and_wait(rig, "Space", "skip to the end");
    press_and_wait(rig, "Enter", "First ended at 20");
    press_and_wait(rig, "Enter Enter", "Grew to 3");
    assert_int_equal(rig_run(rig)->epoch, 30);
    assert_near(rig_run(rig)->settings.momentum, 0.25, 0);
    rig_resize(rig, 80, 24, rig->canvas->look);
    assert_near(app_scene(rig->app)->snapshot->pace, 0.001, 0);
}

TEST(a_second_enter_skips_a_long_run_and_nothing_is_said_of_it)
{
    const char *path = scratch_file(
        "long.lesson", "[lesson]\ndata = xor\n[long]\nepochs = 1000000000000\ntext = Asking.\n"
                       "press = Space\nresult = Over.\n"
                       "[after]\nrun = new\ntext = Skipped. It reached {long.train-loss}.\n");
    g_autoptr(Rig) rig = open_lesson(path, NULL, NULL);
    press_and_wait(rig, "Enter Enter", "Skipped.");
    assert_null(strstr(rig->text, "It reached"));
}

TEST(backspace_brings_back_each_page_with_its_run)
{
    g_autoptr(Rig) rig = open_steered();
    press_and_wait(rig, "Space", "First ended");
    const double first_loss = rig_run(rig)->scores[SET_TRAIN].loss;
    press_and_wait(rig, "Enter H Space", "Grew to 3");
    press_and_wait(rig, "Enter Space", "The first took 20");
    press_and_wait(rig, "Backspace", "Asking three");
    assert_int_equal(rig_run(rig)->epoch, 0);
    press_and_wait(rig, "Backspace", "Grew to 3");
    assert_int_equal(rig_run(rig)->epoch, 30);
    press_and_wait(rig, "Backspace", "Asking two");
    assert_contains(rig->text, "4-2-3");
    press_and_wait(rig, "Backspace", "First ended");
    assert_near(rig_run(rig)->scores[SET_TRAIN].loss, first_loss, 0);
    press_and_wait(rig, "Backspace Backspace", "Asking one");
}

TEST(a_run_that_was_changed_is_not_explained_as_if_it_were_not)
{
    g_autoptr(Rig) rig = open_steered();
    press_and_wait(rig, "R", "You changed rate");
    press_and_wait(rig, "r Space", "your own experiment");
    press_and_wait(rig, "Enter", "You changed rate");
    press_and_wait(rig, "Enter", "your own experiment");
    press_and_wait(rig, "Enter Space", "Done.");
    assert_null(strstr(rig->text, "first took"));
}

TEST(a_page_goes_on_from_the_result_and_not_from_later_play)
{
    g_autoptr(Rig) rig = open_steered();
    press_and_wait(rig, "Space", "First ended");
    press_and_wait(rig, "R e e", "has moved on");
    press_and_wait(rig, "Enter", "Asking two");
    assert_int_equal(rig_run(rig)->epoch, 20);
    assert_near(rig_run(rig)->settings.rate, 0.1, 0);
    press_and_wait(rig, "Space", "Stayed at 2");
}

TEST(a_new_seed_holds_for_the_rest_of_the_lesson)
{
    g_autoptr(Rig) rig = open_steered();
    press_and_wait(rig, "Space", "seed 1.");
    press_and_wait(rig, "N", "seed 2.");
    press_and_wait(rig, "Enter Enter", "Grew to 3");
    press_and_wait(rig, "Enter", "Asking three");
    assert_int_equal(rig_run(rig)->settings.seed, 2);
    assert_contains(rig->text, " first ");
}

TEST(a_wide_screen_keeps_the_question_above_the_answer)
{
    g_autoptr(Rig) rig = open_steered();
    rig_resize(rig, 160, 48, rig->canvas->look);
    press_and_wait(rig, "Space", "First ended");
    assert_contains(rig->text, "Asking one.");
    assert_contains(rig->text, "3  again");
}

TEST(text_stands_beside_its_picture_until_the_reader_looks_elsewhere)
{
    const char *path = scratch_file(
        "beside.lesson", "[lesson]\ndata = xor\n[one]\nshow = fit\nlayout = beside\ntext = One.\n"
                         "[two]\ntext = Two.\n[three]\nshow = curves\ntext = Three.\n");
    g_autoptr(Rig) rig = open_lesson(path, NULL, NULL);
    const Layout *layout = &rig->app->layout;
    assert_int_equal(layout->view.height, layout->body.height);
    rig_keys(rig, "Z");
    assert_int_equal(layout->view.width, 80);
    rig_keys(rig, "3 Z");
    assert_int_equal(layout->view.width, 80);
    press_and_wait(rig, "1 Z Enter", "Two.");
    assert_int_equal(layout->view.height, layout->body.height);
    press_and_wait(rig, "Enter", "Three.");
    assert_int_equal(layout->view.width, 80);
}

TEST(plus_and_minus_change_the_setting_that_a_page_is_about)
{
    const char *path = scratch_file(
        "init.lesson", "[lesson]\ndata = xor\n[one]\nepochs = 9\ninit = 1\nrate = 2\ntext = x\n");
    g_autoptr(Rig) rig = open_lesson(path, NULL, NULL);
    assert_contains(rig->text, "init 1");
    press_and_wait(rig, "-", "init 0.5");
}

TEST(no_order_of_keys_loses_the_place)
{
    static const char *const keys[] = {"Enter", "Enter", "Enter", "Backspace", "Backspace", "Space",
                                       "H",     "R",     "n",     "N",         "b",         "[",
                                       "s",     "2",     "5",     "p"};
    g_auto(GStrv) names = lesson_names();
    for (guint i = 0; names[i]; i++) {
        Random random = random_stream(1, RANDOM_DATA, i);
        g_autoptr(Rig) rig = open_lesson(names[i], "max", NULL);
        for (int event = 0; event < 60; event++) {
            screen_key(rig->app, key_from_name(keys[random_below(&random, G_N_ELEMENTS(keys))]));
            screen_catch_up(rig->app, random_below(&random, 4) ? 2000 : 0);
            g_autoptr(Canvas) frame =
                canvas_new(1 + (int)random_below(&random, 160), 1 + (int)random_below(&random, 48),
                           rig->canvas->look);
            screen_draw(rig->app, frame);
        }
        press_and_wait(rig, "Esc L Down Enter", "XOR · 1 of");
        press_and_wait(rig, "Enter", "Three at most");
    }
}

TEST(the_real_program_runs_a_lesson_and_offers_the_rest)
{
    g_autoptr(Tty) tty = tty_start(80, 24, "mlpscope lesson xor --seed 3 --pace max");
    tty_wait(tty, "Press Space to train.");
    tty_keys(tty, "Space");
    tty_wait(tty, "Three at most");
    tty_keys(tty, "Backspace");
    tty_wait(tty, "Press Space");
    tty_keys(tty, "L");
    tty_wait(tty, "close this lesson");
    tty_keys(tty, "Home Enter");
    tty_wait_gone(tty, "Press Space");
    tty_keys(tty, "q");
    assert_int_equal(tty_finish(tty), 0);
    assert_contains(tty_output(tty), "--seed 3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lesson_can_be_followed_with_the_keys_that_it_names),
        cmocka_unit_test(enter_too_early_finishes_the_run_first),
        cmocka_unit_test(a_second_enter_skips_a_long_run_and_nothing_is_said_of_it),
        cmocka_unit_test(backspace_brings_back_each_page_with_its_run),
        cmocka_unit_test(a_run_that_was_changed_is_not_explained_as_if_it_were_not),
        cmocka_unit_test(a_page_goes_on_from_the_result_and_not_from_later_play),
        cmocka_unit_test(a_new_seed_holds_for_the_rest_of_the_lesson),
        cmocka_unit_test(a_wide_screen_keeps_the_question_above_the_answer),
        cmocka_unit_test(text_stands_beside_its_picture_until_the_reader_looks_elsewhere),
        cmocka_unit_test(plus_and_minus_change_the_setting_that_a_page_is_about),
        cmocka_unit_test(no_order_of_keys_loses_the_place),
        cmocka_unit_test(the_real_program_runs_a_lesson_and_offers_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
