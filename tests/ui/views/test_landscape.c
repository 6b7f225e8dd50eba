/* The Landscape view, on the screen. */
#include "support/check.h"
#include "support/program.h"
#include "support/screen.h"
#include "support/terminal.h"

TEST(looking_ahead_warns_of_a_blow_up)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "sine", "hidden=0 batch=all momentum=0 rate=5");
    rig_keys(rig, "6");
    rig_wait(rig, "the weights blow up");
    rig_keys(rig, "r r");
    rig_wait(rig, "the next 100 updates");
    assert_int_equal(rig_run(rig)->update, 0);
}

TEST(the_landscape_follows_the_run)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "sine", "hidden=4 batch=all");
    rig_keys(rig, "6");
    rig_wait(rig, "Looking ahead");
    rig_keys(rig, "e e e R e e e");
    rig_wait(rig, "start");
    rig_wait(rig, "of the path)");
    rig_keys(rig, "[ [");
    rig_wait(rig, "later");
    rig_keys(rig, "H e e");
    rig_wait(rig, "network resized");

    rig_keys(rig, "c Ctrl-U");
    rig_type(rig, "w91 v11");
    rig_keys(rig, "Enter");
    assert_contains(rig->text, "no weight w91");
    rig_keys(rig, "Ctrl-U");
    rig_type(rig, "w51 v10");
    rig_keys(rig, "Enter");
    rig_wait(rig, "over w51 and v10");
    rig_keys(rig, "Left");
    assert_contains(rig->text, "Loss here");
}

TEST(a_real_terminal_exports_the_landscape)
{
    g_autoptr(Tty) tty = tty_start(80, 24, "mlpscope sine --hidden 0 --batch all --paused");
    tty_wait(tty, "paused");
    tty_keys(tty, "6");
    tty_wait(tty, "training loss");
    tty_keys(tty, "x Ctrl-U");
    tty_type(tty, "surface.svg");
    tty_keys(tty, "Enter");
    tty_wait(tty, "Exported");
    g_autofree char *picture = scratch_read("surface.svg");
    assert_contains(picture, "<svg");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(looking_ahead_warns_of_a_blow_up),
        cmocka_unit_test(the_landscape_follows_the_run),
        cmocka_unit_test(a_real_terminal_exports_the_landscape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
