/* The Step view, on the screen. */
#include "support/check.h"
#include "support/runs.h"
#include "support/screen.h"
#include "support/terminal.h"

static void press(Rig *rig, const char *key, int times)
{
    for (int i = 0; i < times; i++)
        rig_keys(rig, key);
}

TEST(a_real_terminal_shows_mazurs_numbers)
{
    g_autoptr(Tty) tty = tty_start(80, 24,
                                   "mlpscope mazur --weights mazur --rate 0.5 --momentum 0 "
                                   "--freeze-bias --scale none --paused");
    static const char *const by_phase[] = {"x1 = 0.05",   "= 0.59327",   "= 0.751365", "= 0.298371",
                                           "= -0.138499", "= -0.008771", "= 0.149781"};
    tty_wait(tty, "paused");
    for (size_t i = 0; i < G_N_ELEMENTS(by_phase); i++) {
        tty_keys(tty, i == 0 ? "2" : "s");
        tty_wait(tty, by_phase[i]);
    }
    static const char *const updated[] = {"w12=0.199561", "w21=0.249751", "w22=0.299502",
                                          "v11=0.358916", "v12=0.408666", "v21=0.511301",
                                          "v22=0.56137",  "0.291028",     "they agree"};
    for (size_t i = 0; i < G_N_ELEMENTS(updated); i++)
        tty_wait(tty, updated[i]);
    tty_mouse_on(tty, "v21", 1);
    tty_wait(tty, "The update of v21");
    tty_keys(tty, "q");
    assert_int_equal(tty_finish(tty), 0);
}

TEST(stepping_forward_and_back_gives_the_same_run_as_not_looking)
{
    const char *settings = "hidden=3,2 batch=40 momentum=0.9 l2=0.01";
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", settings);
    g_autoptr(Run) unwatched = run_copy(rig_run(rig));
    rig_keys(rig, "2 . Down Right g");
    press(rig, "s", 9 * 4);
    assert_int_equal(rig_run(rig)->update, 4);
    press(rig, "[", 10);
    assert_int_equal(rig_run(rig)->update, 2);
    assert_contains(rig->text, "Phase 9 of 9");
    press(rig, "s", 1 + 9 * 2);
    assert_int_equal(rig_run(rig)->update, 5);
    assert_contains(rig->text, "Phase 1 of 9");

    while (unwatched->update < 5)
        run_advance(unwatched, 1);
    assert_same_run(rig_run(rig), unwatched);
}

TEST(the_equations_follow_the_cursor)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "hidden=12");
    rig_keys(rig, "2 s Right End");
    assert_contains(rig->text, "forward to z12");
    rig_keys(rig, "Right Right Down");
    assert_contains(rig->text, "forward to y2");
    rig_keys(rig, "s s s s Left");
    assert_contains(rig->text, "The update of v2,12");
    assert_contains(rig->text, "last Δv2,12");
}

TEST(clicks_choose_a_phase_a_unit_and_a_row_of_the_table)
{
    g_autoptr(Rig) rig = rig_open(160, 48, "xor", "hidden=3");
    rig_keys(rig, "2");
    rig_click_on(rig, "hidden δ");
    rig_click_on(rig, "z3=");
    assert_contains(rig->text, "The error flows back to z3");
    rig_click_on(rig, "v10");
    assert_contains(rig->text, "∂E/∂v10 by backpropagation");
}

TEST(in_cells_a_dense_layer_shows_the_chosen_units_weights_beside_their_sources)
{
    g_autoptr(Rig) rig =
        rig_open(120, 36, "iris", "hidden=12 init=0 at=0:w.1.1.2=0.25 at=0:w.1.1.4=-2");
    rig_keys(rig, "2 Right Home s");
    rig_wait(rig, "▶  z1="); /* the arrowheads have arrived */
    assert_true(g_regex_match_simple("x2=.*│ w12=0.25[─━]+[┤┼]", rig->text, 0, 0));
    assert_true(g_regex_match_simple("x4=.*│ w14=-2[─━]+┘", rig->text, 0, 0));
    assert_contains(rig->text, "some lines are left out");
}

TEST(weights_that_are_not_finite_can_be_looked_at)
{
    g_autoptr(Rig) rig = rig_open(160, 48, "sine", "hidden=0 rate=1000");
    press(rig, "s", 40);
    assert_false(net_is_finite(rig_run(rig)->learner->net));
    rig_keys(rig, "2 s s s s");
    assert_contains(rig->text, "the numbers blew up");
    rig_keys(rig, "6");
    rig_wait(rig, "Error surface over");
}

TEST(a_what_if_is_labelled_and_never_applied)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "");
    ViewOptions *options = app_options(rig->app);
    options->has_example = TRUE;
    options->example_set = SET_VALIDATION;
    rig_keys(rig, "2");
    assert_contains(rig->text, "What if it learned from data row");
    assert_contains(rig->text, "(validation)");
    press(rig, "s", 7);
    assert_contains(rig->text, "Update 1: data row");
    assert_int_equal(rig_run(rig)->update, 0);
}

TEST(a_second_what_if_starts_from_its_first_phase)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "");
    rig_keys(rig, "4 v");
    rig_wait(rig, "Worst examples");
    rig_keys(rig, "Enter s s");
    assert_contains(rig->text, "What-if 3 of 7");
    rig_keys(rig, "4");
    rig_wait(rig, "Worst examples");
    rig_keys(rig, "Down Enter");
    assert_contains(rig->text, "What-if 1 of 7");
}

TEST(a_slow_trace_arrives_from_the_background)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "digits", "hidden=32 batch=all");
    rig_keys(rig, "2 s");
    rig_wait(rig, "more");
    rig_keys(rig, "e");
    rig_wait(rig, "Update 2: #1 of");
}

TEST(adams_equations_leave_room_for_the_network)
{
    static const char *const cases[] = {"optimizer=adam",
                                        "optimizer=adam batch=8 l2=0.01 decay=0.1"};
    static const char *const shown[] = {
        "x0 = 1", "z1=", "y3", "g(w11) = ", "m(w11) = ", "s(w11) = ", "Δw11 = ", "new w11 = "};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = rig_open(80, 24, "iris", cases[i]);
        rig_keys(rig, "e 2 s s s s s s");
        for (size_t k = 0; k < G_N_ELEMENTS(shown); k++)
            assert_contains(rig->text, shown[k]);
    }
}

TEST(an_example_of_a_weighted_class_shows_its_weight)
{
    /* The classes are equally common, so the weights are scaled by 1/2 to a mean of 1. */
    g_autoptr(Rig) rig = rig_open(120, 36, "xor", "class-weight=0=3,1=1 no-shuffle=yes");
    rig_keys(rig, "2");
    const gboolean first_class = *run_rows(rig_run(rig), SET_TRAIN).r == 0;
    assert_contains(rig->text, first_class ? "the weight c = 1.5," : "the weight c = 0.5,");
}

TEST(the_weight_of_an_example_in_a_batch_fits_a_narrow_title)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "penguins", "class-weight=Adelie=1 batch=all");
    rig_keys(rig, "2 s");
    assert_contains(rig->text, "; c = 1 ");
}

TEST(every_phase_draws_at_any_size)
{
    static const int sizes[][2] = {{50, 14}, {80, 18}, {80, 24}, {160, 48}, {400, 120}};
    g_autoptr(Rig) rig =
        rig_open(80, 24, "penguins", "hidden=2,60,1,5 optimizer=adam batch=3 decay=1");
    rig_keys(rig, "2");
    for (int phase = 0; phase < 13; phase++) {
        for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
            rig_resize(rig, sizes[i][0], sizes[i][1], (Look){(GlyphTier)(phase % 3), COLOURS_256});
            assert_contains(rig->text, phase == 12 ? "new w[1]" : " = ");
        }
        rig_keys(rig, "s");
    }
    assert_int_equal(rig_run(rig)->update, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_real_terminal_shows_mazurs_numbers),
        cmocka_unit_test(stepping_forward_and_back_gives_the_same_run_as_not_looking),
        cmocka_unit_test(the_equations_follow_the_cursor),
        cmocka_unit_test(clicks_choose_a_phase_a_unit_and_a_row_of_the_table),
        cmocka_unit_test(
            in_cells_a_dense_layer_shows_the_chosen_units_weights_beside_their_sources),
        cmocka_unit_test(weights_that_are_not_finite_can_be_looked_at),
        cmocka_unit_test(a_what_if_is_labelled_and_never_applied),
        cmocka_unit_test(a_second_what_if_starts_from_its_first_phase),
        cmocka_unit_test(a_slow_trace_arrives_from_the_background),
        cmocka_unit_test(adams_equations_leave_room_for_the_network),
        cmocka_unit_test(an_example_of_a_weighted_class_shows_its_weight),
        cmocka_unit_test(the_weight_of_an_example_in_a_batch_fits_a_narrow_title),
        cmocka_unit_test(every_phase_draws_at_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
