/* The Network view, on the screen. */
#include "support/check.h"
#include "support/runs.h"
#include "support/screen.h"

#define MAZUR "weights=mazur scale=none rate=0.5 momentum=0 freeze-bias=yes"

static double weight_of(const Rig *rig, int layer, int unit, int source)
{
    return *layer_weight(&rig_run(rig)->learner->net->layers[layer], unit, source);
}

TEST(the_cursor_reads_out_units_and_weights_and_enter_sets_them)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "mazur", MAZUR);
    rig_keys(rig, "7 Down Down");
    assert_contains(rig->text, "z2 = sigmoid(0.350 + 0.250·x1 + 0.300·x2)");
    rig_keys(rig, "Enter");
    rig_type(rig, "-1");
    rig_keys(rig, "Enter Right Down");
    assert_near(weight_of(rig, 0, 1, 0), -1, 0);
    assert_contains(rig->text, "v21 = 0.5000, from z1 to y2");
    rig_keys(rig, "Enter");
    rig_type(rig, "7");
    rig_keys(rig, "Enter Up");
    assert_near(weight_of(rig, 1, 1, 1), 7, 0);
    assert_contains(rig->text, "v12 = 0.4500");
}

TEST(a_tiny_network_writes_out_its_weights_and_a_click_on_one_chooses_it)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "xor", "hidden=0 at=0:w.1.1.0=-1.5 at=0:w.1.1.2=0.75");
    rig_keys(rig, "7");
    assert_contains(rig->text, "bias -1.50");
    rig_click_on(rig, "0.750");
    assert_contains(rig->text, "= 0.7500, from x2");
}

TEST(units_come_and_go_in_the_layer_under_the_cursor)
{
    g_autoptr(Rig) rig = rig_open(120, 36, "circles", "hidden=5,3 activation=tanh");
    rig_keys(rig, "7 H");
    assert_contains(rig->text, "− 6 tanh +");
    assert_contains(rig->text, "z[1]6 = tanh(");
    rig_click_on(rig, "z[2]2");
    rig_keys(rig, "h");
    assert_contains(rig->text, "− 2 tanh +");
    rig_click_on(rig, "− 2 tanh");
    g_autofree char *shape = run_shape_text(rig_run(rig)->learner->net);
    assert_string_equal(shape, "2-6-1-1");
}

TEST(a_wide_layer_brings_the_chosen_unit_into_sight)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "digits", "hidden=100");
    rig_keys(rig, "7 Down End");
    rig_wait(rig, "5 of 100");
    assert_contains(rig->text, "z100 = sigmoid(");
    assert_contains(rig->text, "only the strongest");
}

TEST(derived_inputs_are_switched_on_and_off_and_the_weights_stay)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "circles", "hidden=0");
    rig_keys(rig, "7 e");
    const double learned = weight_of(rig, 0, 0, 2);
    rig_click_on(rig, "+ x2^2");
    rig_keys(rig, "d Enter");
    assert_contains(rig->text, "4 inputs");
    assert_near(weight_of(rig, 0, 0, 2), learned, 0);
    rig_keys(rig, "e e e");
    assert_true(rig_run(rig)->scores[SET_VALIDATION].accuracy > 0.9);

    const double squared = weight_of(rig, 0, 0, 4);
    rig_keys(rig, "Left Left Left Down Down Enter");
    assert_contains(rig->text, "3 inputs");
    assert_string_equal(rig_run(rig)->problem->input_names[2], "x1^2");
    assert_near(weight_of(rig, 0, 0, 3), squared, 0);
}

TEST(it_draws_at_any_size_and_leaves_the_run_alone)
{
    static const int sizes[][2] = {{50, 14}, {80, 24}, {160, 48}, {400, 120}};
    g_autoptr(Rig) rig = rig_open(80, 24, "penguins", "hidden=2,60,1,5");
    g_autoptr(Run) before = run_copy(rig_run(rig));
    rig_keys(rig, "7 Left Left Left");
    for (int place = 0; place < 11; place++) {
        const int *size = sizes[place % G_N_ELEMENTS(sizes)];
        rig_resize(rig, size[0], size[1], (Look){(GlyphTier)(place % 3), COLOURS_256});
        assert_contains(rig->text, place == 0 ? "Input" : place % 2 ? "Weight" : " = s");
        rig_keys(rig, "Right Down");
    }
    assert_same_run(rig_run(rig), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cursor_reads_out_units_and_weights_and_enter_sets_them),
        cmocka_unit_test(a_tiny_network_writes_out_its_weights_and_a_click_on_one_chooses_it),
        cmocka_unit_test(units_come_and_go_in_the_layer_under_the_cursor),
        cmocka_unit_test(a_wide_layer_brings_the_chosen_unit_into_sight),
        cmocka_unit_test(derived_inputs_are_switched_on_and_off_and_the_weights_stay),
        cmocka_unit_test(it_draws_at_any_size_and_leaves_the_run_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
