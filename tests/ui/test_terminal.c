/* These tests run the real program on a pseudo-terminal. */
#include "support/check.h"
#include "support/program.h"
#include "support/terminal.h"

#include <signal.h>

static void quit(Tty *tty)
{
    tty_keys(tty, "q");
    assert_int_equal(tty_finish(tty), 0);
    assert_true(tty_is_sane(tty));
}

static void assert_same_layers(const char *name, const char *other_name)
{
    json_auto_t *file = json_load_file(scratch_path(name), 0, NULL);
    json_auto_t *other = json_load_file(scratch_path(other_name), 0, NULL);
    assert_true(json_equal(json_at(file, "layers"), json_at(other, "layers")));
}

static void succeed(const char *command)
{
    g_autoptr(Outcome) outcome = shell("%s", command);
    if (outcome->status != 0)
        fail_msg("%s: %s", command, outcome->err);
}

/* The command line that was left on the terminal. */
static char *repeat_line(const Tty *tty)
{
    const char *line = strstr(tty_output(tty), "mlpscope train");
    assert_non_null(line);
    return g_strndup(line, strcspn(line, "\r\n"));
}

TEST(the_demonstration_overfits)
{
    g_autoptr(Tty) tty = tty_start(120, 36, "exec mlpscope --pace max --epochs 750");
    tty_wait(tty, "moons · 40 training, 200 validation, 60 test");
    tty_wait(tty, "Stopped");
    tty_keys(tty, "e");
    tty_wait(tty, "Overfitting");
    quit(tty);
}

TEST(the_screen_and_train_give_the_same_numbers)
{
    g_autoptr(Tty) tty =
        tty_start(80, 24, "exec mlpscope wine --epochs 30 --pace 200 --save a.json --log a.csv");
    tty_wait(tty, "Stopped");
    quit(tty);
    succeed("mlpscope train wine --epochs 30 --patience 0 --save b.json --log b.csv && cmp a.csv "
            "b.csv");
    assert_same_layers("a.json", "b.json");
}

TEST(quitting_leaves_a_command_that_repeats_the_run)
{
    g_autoptr(Tty) tty = tty_start(80, 24, "exec mlpscope iris --split 100,0,0 --save live.json");
    tty_wait(tty, "running");
    tty_keys(tty, "N R H");
    tty_wait(tty, "Learning");
    tty_keys(tty, "m e e e e e e [ [ h e s s");
    quit(tty);
    g_autofree char *line = repeat_line(tty);
    assert_contains(line, "--at");
    g_autofree char *command = g_strconcat(line, " --save again.json", NULL);
    succeed(command);
    assert_same_layers("live.json", "again.json");
}

TEST(a_diverged_run_goes_on_at_a_lower_rate)
{
    g_autoptr(Tty) tty = tty_start(100, 30, "exec mlpscope diabetes --activation linear --rate 50");
    tty_wait(tty, "Diverged");
    tty_wait(tty, "paused");
    tty_keys(tty, "r Enter 0 . 0 0 0 1 Enter Space");
    tty_wait(tty, "Learning");
    quit(tty);
}

TEST(a_saved_run_reopens_with_its_history)
{
    succeed("mlpscope train iris --epochs 12 --patience 0 --hidden 3 --batch 1 --at 950:hidden=5 "
            "--save run.json");
    g_autoptr(Tty) tty = tty_start(80, 24, "exec mlpscope --load run.json");
    tty_wait(tty, "Epoch 12 ");
    tty_wait(tty, "4-5-3");
    tty_keys(tty, "[ [");
    tty_wait(tty, "Epoch 10 of 12");
    tty_wait(tty, "4-3-3");
    quit(tty);
}

TEST(a_full_disk_is_reported_and_spares_the_file_and_the_run)
{
    scratch_file("full.json", "earlier");
    g_autoptr(Tty) tty = tty_start(120, 24, "ulimit -f 1; exec mlpscope iris --paused");
    tty_wait(tty, "Epoch 0");
    tty_keys(tty, "e w");
    tty_type(tty, "full.json");
    tty_keys(tty, "Enter y Enter");
    tty_wait(tty, "the earlier file is unchanged. The run is still here.");
    tty_keys(tty, "e");
    tty_wait(tty, "Epoch 2");
    quit(tty);
    g_autofree char *kept = scratch_read("full.json");
    assert_string_equal(kept, "earlier");
}

TEST(piped_data_leaves_the_keyboard_working)
{
    scratch_file("piped.csv", "size,kind\n1,a\n2,a\n8,b\n9,b\n");
    g_autoptr(Tty) tty = tty_start(80, 24, "cat piped.csv | mlpscope - --paused");
    tty_wait(tty, "Epoch 0");
    tty_keys(tty, "N e");
    tty_wait(tty, "Epoch 1");
    quit(tty);
}

TEST(without_a_terminal_it_trains)
{
    json_auto_t *piped = shell_json("mlpscope iris --epochs 3 --json");
    json_auto_t *trained = shell_json("mlpscope train iris --epochs 3 --json");
    assert_true(json_equal(json_at(piped, "validation"), json_at(trained, "validation")));
}

TEST(signals_save_the_run_and_restore_the_terminal)
{
    static const int endings[] = {SIGTERM, SIGINT, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autoptr(Tty) tty = tty_start(80, 24, "exec mlpscope iris --save signal%zu.json", i);
        tty_wait(tty, "running");
        tty_signal(tty, endings[i]);
        assert_int_equal(tty_finish(tty), 0);
        assert_true(tty_is_sane(tty));
    }
    succeed("for i in 0 1 2; do grep -q mlpscope-model signal$i.json || exit 1; done");
}

TEST(even_a_crash_restores_the_terminal)
{
    /* A sanitizer would report these and end with a status of its own. */
    static const char unhandled[] = "handle_segv=0:handle_sigbus=0:handle_sigfpe=0";
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++) {
        g_autoptr(Tty) tty =
            tty_start(80, 24, "ulimit -c 0; ASAN_OPTIONS=%s UBSAN_OPTIONS=%s exec mlpscope iris",
                      unhandled, unhandled);
        tty_wait(tty, "q quit");
        tty_signal(tty, crashes[i]);
        assert_int_equal(tty_finish(tty), 128 + crashes[i]);
        assert_true(tty_is_sane(tty));
        assert_contains(tty_output(tty), "\033[?1000l"); /* no more reports of the mouse */
    }
}

TEST(a_closed_terminal_ends_it_and_saves)
{
    /* Under a shell that ignores the hang-up no signal comes: only the end of input tells. */
    static const char *const launchers[] = {"exec", "trap '' HUP;"};
    for (size_t i = 0; i < G_N_ELEMENTS(launchers); i++) {
        g_autoptr(Tty) tty =
            tty_start(80, 24, "%s mlpscope iris --save closed%zu.json; true", launchers[i], i);
        tty_wait(tty, "running");
        tty_hang_up(tty);
        tty_finish(tty);
    }
    succeed("grep -q mlpscope-model closed0.json && grep -q mlpscope-model closed1.json");
}

TEST(suspending_gives_the_terminal_back)
{
    g_autoptr(Tty) tty =
        tty_start(80, 24, "set -m; mlpscope iris --paused; echo suspended; read -r _; fg");
    tty_wait(tty, "Epoch 0");
    tty_keys(tty, "Ctrl-Z");
    tty_wait(tty, "suspended");
    assert_true(tty_is_sane(tty));
    tty_keys(tty, "Enter");
    tty_wait(tty, "Epoch 0");
    tty_keys(tty, "e");
    tty_wait(tty, "Epoch 1");
    quit(tty);
}

TEST(a_stale_size_in_the_environment_is_not_taken_up_after_suspending)
{
    g_autoptr(Tty) tty = tty_start(
        80, 24, "set -m; LINES=40 COLUMNS=150 mlpscope iris --paused; echo away; read -r _; fg");
    tty_wait(tty, "Epoch 0");
    tty_keys(tty, "Ctrl-Z");
    tty_wait(tty, "away");
    tty_keys(tty, "Enter");
    tty_wait(tty, "Epoch 0");
    tty_keys(tty, "e");
    tty_wait(tty, "Epoch 1");
    assert_true(g_str_has_prefix(tty_text(tty), " mlpscope  iris"));
    quit(tty);
}

TEST(a_terminal_that_cannot_draw_points_to_train)
{
    static const char *const ways[] = {"TERM=dumb", "TERM=nonesuch", "TERM="};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autoptr(Tty) tty = tty_start(200, 24, "%s mlpscope iris", ways[i]);
        assert_int_equal(tty_finish(tty), 1);
        assert_contains(tty_text(tty), "mlpscope train");
        assert_true(tty_is_sane(tty));
    }
}

TEST(a_tiny_terminal_says_so_and_keeps_training)
{
    g_autoptr(Tty) tty = tty_start(1, 1, "exec mlpscope xor --epochs 50");
    tty_wait(tty, "T");
    tty_resize(tty, 40, 5);
    tty_wait(tty, "Too small");
    tty_wait(tty, "Epoch 50");
    tty_resize(tty, 400, 120);
    tty_wait(tty, "q quit");
    quit(tty);
}

static char *output_with(const char *environment)
{
    g_autoptr(Tty) tty = tty_start(80, 24, "%s mlpscope iris --epochs 5 --pace max", environment);
    tty_wait(tty, "Stopped");
    tty_wait(tty, "q quit");
    quit(tty);
    return g_strdup(tty_output(tty));
}

TEST(plainer_terminals_get_what_they_can_show)
{
    static const char braille[] = "[\\x{2800}-\\x{28ff}]",
                      colour[] = "\033\\[[0-9;]*[34][0-8][;:m]";
    g_autofree char *ascii = output_with("LC_ALL=C");
    assert_true(g_str_is_ascii(ascii));
    g_autofree char *vt100 = output_with("TERM=vt100");
    assert_true(g_str_is_ascii(vt100));
    /* This is no real console, so curses is not to look for the console's mouse server. */
    g_autofree char *console = output_with("TERM=linux NCURSES_GPM_TERMS=none");
    assert_false(g_regex_match_simple(braille, console, 0, 0));
    g_autofree char *screen = output_with("TERM=screen");
    assert_true(g_regex_match_simple(braille, screen, 0, 0));
    assert_true(g_regex_match_simple(colour, screen, 0, 0));
    /* There a palette's number would be read as a shade of blue, with no red or green. */
    g_autofree char *direct = output_with("TERM=xterm-direct");
    assert_true(g_regex_match_simple("38:2::[1-9]", direct, 0, 0));
    g_autofree char *mono = output_with("NO_COLOR=1");
    assert_false(g_regex_match_simple(colour, mono, 0, 0));
}

TEST(a_light_background_is_noticed)
{
    static const char light_bar[] = "48;5;253m";
    g_autoptr(Tty) tty = tty_start(80, 24, "COLORFGBG='0;15' exec mlpscope iris --paused");
    tty_answer_nothing(tty);
    tty_wait(tty, "Epoch 0");
    assert_contains(tty_output(tty), light_bar);
    quit(tty);
}

TEST(a_reply_in_pieces_presses_no_key)
{
    static const char *const pieces[] = {"\033", "]11;", "rgb:ffff/fe", "fe/eeee\033", "\\"};
    g_autoptr(Tty) tty = tty_start(80, 24, "exec mlpscope iris --paused --rate 0.1");
    tty_answer_nothing(tty);
    tty_wait(tty, "Epoch 0");
    for (size_t i = 0; i < G_N_ELEMENTS(pieces); i++) {
        tty_type(tty, pieces[i]);
        g_usleep(i == 1 ? 300000 : 50000);
    }
    tty_keys(tty, "e");
    tty_wait(tty, "Epoch 1 ");
    tty_wait(tty, "rate 0.1 ");
    assert_contains(tty_output(tty), "48;5;253m"); /* the bars of the light theme */
    quit(tty);
}

TEST(a_reply_after_quitting_stays_out_of_the_shell)
{
    g_autoptr(Tty) tty =
        tty_start(80, 24, "mlpscope iris --paused; echo ready; read -r line; echo \"<$line>\"");
    tty_answer_nothing(tty);
    tty_wait(tty, "Epoch 0");
    tty_keys(tty, "q");
    g_usleep(100000);
    tty_type(tty, "\033]11;rgb:0000/0000/0000\033\\\033[?62;c");
    tty_wait(tty, "ready");
    tty_type(tty, "ls\r");
    tty_wait(tty, "<ls>");
}

TEST(classes_that_differ_in_a_combining_mark_look_different)
{
    scratch_file("thai.csv", "x,y,class\n1,1,ปู\n2,1,ปู\n8,5,ปู่\n9,6,ปู่\n");
    g_autoptr(Tty) tty = tty_start(120, 36, "exec mlpscope thai.csv --paused");
    tty_wait(tty, "ปู่");
    tty_wait(tty, "ปู ");
    quit(tty);
}

TEST(the_mouse_reaches_settings_tabs_and_keys)
{
    g_autoptr(Tty) tty = tty_start(80, 24, "exec mlpscope iris --paused --rate 0.1");
    tty_mouse_on(tty, "rate 0.1", 4);
    tty_wait(tty, "rate 0.2");
    tty_mouse_on(tty, "momentum 0", 1);
    tty_wait(tty, "momentum: share");
    tty_mouse_on(tty, "2 Step", 1);
    tty_wait(tty, "next phase");
    tty_mouse_on(tty, "space run", 1);
    tty_wait(tty, "running");
    quit(tty);
}

TEST(text_stops_waiting_for_a_terminal_that_has_fallen_silent)
{
    g_autoptr(Tty) tty = tty_start(80, 24, "exec mlpscope iris --paused --pace 20 --epochs 40");
    tty_wait(tty, "Epoch 0");
    tty_answer_nothing(tty);
    tty_keys(tty, "Space");
    tty_wait(tty, "Stopped");
    const size_t before = strlen(tty_output(tty));
    tty_keys(tty, "e");
    tty_wait(tty, "Epoch 41");
    assert_null(strstr(tty_output(tty) + before, "\033[c"));
    quit(tty);
}

TEST(a_click_far_to_the_right_counts_under_tmux_too)
{
    g_autoptr(Tty) tty =
        tty_start(300, 24, "TERM=tmux-256color exec mlpscope iris --paused --graphics none");
    tty_wait(tty, "Confusion");
    tty_mouse(tty, 290, 6, 1);
    tty_keys(tty, "Z");
    tty_wait_gone(tty, "Error (");
    quit(tty);
}

TEST(no_click_is_lost_however_its_release_arrives)
{
    g_autoptr(Tty) tty = tty_start(80, 24, "exec mlpscope iris --paused");
    tty_wait(tty, "2 Step");
    for (int click = 0; click < 20; click++) {
        const gboolean on_step = click % 2 == 0;
        tty_type(tty, on_step ? "\033[<0;17;2M" : "\033[<0;5;2M");
        g_usleep(click % 5 * 50UL);
        tty_type(tty, on_step ? "\033[<0;17;2m" : "\033[<0;5;2m");
        tty_wait(tty, on_step ? "next phase" : "test sealed");
    }
    quit(tty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demonstration_overfits),
        cmocka_unit_test(the_screen_and_train_give_the_same_numbers),
        cmocka_unit_test(quitting_leaves_a_command_that_repeats_the_run),
        cmocka_unit_test(a_diverged_run_goes_on_at_a_lower_rate),
        cmocka_unit_test(a_saved_run_reopens_with_its_history),
        cmocka_unit_test(a_full_disk_is_reported_and_spares_the_file_and_the_run),
        cmocka_unit_test(piped_data_leaves_the_keyboard_working),
        cmocka_unit_test(without_a_terminal_it_trains),
        cmocka_unit_test(signals_save_the_run_and_restore_the_terminal),
        cmocka_unit_test(even_a_crash_restores_the_terminal),
        cmocka_unit_test(a_closed_terminal_ends_it_and_saves),
        cmocka_unit_test(suspending_gives_the_terminal_back),
        cmocka_unit_test(a_stale_size_in_the_environment_is_not_taken_up_after_suspending),
        cmocka_unit_test(a_terminal_that_cannot_draw_points_to_train),
        cmocka_unit_test(a_tiny_terminal_says_so_and_keeps_training),
        cmocka_unit_test(plainer_terminals_get_what_they_can_show),
        cmocka_unit_test(a_light_background_is_noticed),
        cmocka_unit_test(a_reply_in_pieces_presses_no_key),
        cmocka_unit_test(a_reply_after_quitting_stays_out_of_the_shell),
        cmocka_unit_test(classes_that_differ_in_a_combining_mark_look_different),
        cmocka_unit_test(text_stops_waiting_for_a_terminal_that_has_fallen_silent),
        cmocka_unit_test(a_click_far_to_the_right_counts_under_tmux_too),
        cmocka_unit_test(no_click_is_lost_however_its_release_arrives),
        cmocka_unit_test(the_mouse_reaches_settings_tabs_and_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
