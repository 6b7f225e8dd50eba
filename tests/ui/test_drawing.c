/* These tests draw points on the plane of "Draw your own". */
#include "support/check.h"
#include "support/program.h"
#include "support/runs.h"
#include "support/screen.h"

static Rig *begin(const char *name)
{
    Rig *rig = rig_open(80, 24, "xor", "");
    rig_keys(rig, "o Down Down Down Enter");
    rig_type(rig, scratch_path(name));
    rig_keys(rig, "Enter");
    return rig;
}

TEST(the_network_fits_the_points_and_the_file_repeats_the_run)
{
    g_autoptr(Rig) rig = begin("corners.csv");
    assert_contains(rig->text, "Training starts once");
    rig_keys(rig, "Space Right Right Up Space Tab Left Left Space Down Right Right Space");
    rig_wait(rig, "Epoch 1,000");
    assert_contains(rig->text, "gets 100%");
    g_autofree char *file = scratch_read("corners.csv");
    assert_string_equal(file, "x1,x2,class\n0,0,A\n1,1,A\n0,1,B\n1,0,B\n");

    g_autoptr(Run) again =
        run_from(scratch_path("corners.csv"), "hidden=8 activation=tanh split=100,0,0");
    run_to_epoch(again, 1000);
    assert_same_net(rig_run(rig)->learner->net, again->learner->net);
}

TEST(a_click_adds_a_point_and_a_second_click_removes_it)
{
    g_autoptr(Rig) rig = begin("clicks.csv");
    rig_mouse(rig, (Mouse){15, 8, 0});
    assert_int_equal(canvas_cell(rig->canvas, 15, 8)->character, g_utf8_get_char("●"));
    rig_keys(rig, "3");
    rig_mouse(rig, (Mouse){40, 15, 0});
    rig_mouse(rig, (Mouse){41, 15, 0});
    assert_int_equal(rig_run(rig)->problem->sets[SET_TRAIN].count, 3);
    assert_string_equal(rig_run(rig)->problem->classes[1], "C");
    rig_keys(rig, "H");
    rig_mouse(rig, (Mouse){40, 15, 0});
    assert_int_equal(rig_run(rig)->problem->sets[SET_TRAIN].count, 2);
    assert_int_equal(rig_run(rig)->settings.hidden.items[0], 9);
    rig_keys(rig, "Delete Esc");
    assert_contains(rig->text, "needs points of two classes");
}

TEST(an_earlier_drawing_opens_for_more_points)
{
    scratch_file("earlier.csv", "x1,x2,class\n-2.5,1,A\n3,-0.25,B\n");
    g_autoptr(Rig) rig = begin("earlier.csv");
    rig_wait(rig, "2 points right");
    rig_keys(rig, "Space Esc o Down Down Down Enter Enter Right 2 Space");
    rig_wait(rig, "4 points right");
    g_autofree char *file = scratch_read("earlier.csv");
    assert_string_equal(file, "x1,x2,class\n-2.5,1,A\n3,-0.25,B\n0,0,A\n0.5,0,B\n");
}

TEST(a_drawing_never_replaces_another_kind_of_file)
{
    static const char *const others[] = {
        "precious",
        "",
        "x1,x2,class\n1,1,Ant\n",
        "x1,x2,class\n1,70,A\n",
        "a,b,class\n1,1,A\n",
        "x1,x2,class\n1,1,A\n# a note\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        scratch_file("mine.csv", others[i]);
        g_autoptr(Rig) rig = begin("mine.csv");
        assert_contains(rig->text, "would be lost");
        rig_keys(rig, "Space Esc");
        g_autofree char *kept = scratch_read("mine.csv");
        assert_string_equal(kept, others[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_network_fits_the_points_and_the_file_repeats_the_run),
        cmocka_unit_test(a_click_adds_a_point_and_a_second_click_removes_it),
        cmocka_unit_test(an_earlier_drawing_opens_for_more_points),
        cmocka_unit_test(a_drawing_never_replaces_another_kind_of_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
