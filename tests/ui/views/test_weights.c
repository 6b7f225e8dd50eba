/* The Weights view and the Overview's heatmaps, on the screen. */
#include "base/text.h"
#include "net/evaluate.h"
#include "plot/figures/subset.h"
#include "support/check.h"
#include "support/program.h"
#include "support/screen.h"
#include "support/terminal.h"

/* Matt Mazur's worked example. */
static Rig *open_mazur(void)
{
    return rig_open(80, 24, "mazur",
                    "weights=mazur scale=none rate=0.5 momentum=0 freeze-bias=yes");
}

static void wait_for_value(Rig *rig, int layer, int unit, int source)
{
    const double value = *layer_weight(&rig_run(rig)->learner->net->layers[layer], unit, source);
    g_autofree char *text = g_strconcat("value         ", number_short(value, 6).text, NULL);
    rig_wait(rig, text);
}

TEST(the_readout_gives_the_published_numbers_and_follows_a_rewind)
{
    g_autoptr(Rig) rig = open_mazur();
    rig_wait(rig, "z1  0.35  0.15  0.20");
    rig_keys(rig, "3");
    rig_wait(rig, "frozen");
    rig_keys(rig, "Right");
    rig_wait(rig, "w11  x1 → z1");
    rig_wait(rig, "gradient      0.0004386");
    rig_wait(rig, "training loss 0.29837");
    rig_keys(rig, "s");
    rig_wait(rig, "value         0.149781");
    rig_wait(rig, "last change   -0.0002193");
    rig_wait(rig, "training loss 0.29103");
    rig_keys(rig, "[");
    rig_wait(rig, "value         0.150000");
    rig_keys(rig, "v");
    rig_wait(rig, "0.0822");
    rig_keys(rig, "v v");
    rig_wait(rig, "output        0.5933");
}

TEST(a_typed_weight_moves_the_error)
{
    g_autoptr(Rig) rig = open_mazur();
    rig_keys(rig, "3");
    rig_wait(rig, "w10");
    rig_keys(rig, ". Right Enter");
    rig_wait(rig, "New value of v11");
    rig_type(rig, "1e99");
    rig_keys(rig, "Enter");
    rig_wait(rig, "Type a number");
    rig_keys(rig, "Ctrl-U");
    rig_type(rig, "-2");
    rig_keys(rig, "Enter");
    /* y1 = sigmoid(−2 × 0.59327 + 0.45 × 0.59688 + 0.6) = 0.42118; y2 stays 0.77293. */
    rig_wait(rig, "0.400 → -2.00 moved the training loss 0.29837 → 0.10809");
    assert_near(*layer_weight(&rig_run(rig)->learner->net->layers[1], 0, 1), -2, 0);
}

TEST(the_cursor_scrolls_through_a_large_layer_and_crosses_to_the_next)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "digits", "hidden=40");
    rig_keys(rig, "3");
    rig_wait(rig, "across: bias to x64; down: z1 to z40");
    rig_keys(rig, "z End PgDn PgDn PgDn PgDn");
    rig_wait(rig, "w40,64  x64: r8c8 → z40");
    rig_wait(rig, "11 of 40 rows, 9 of 65 columns");
    wait_for_value(rig, 0, 39, 64);
    rig_keys(rig, "Down Home");
    rig_wait(rig, "v10  bias → y1: class 0");
    rig_mouse(rig, (Mouse){40, 8, -1});
    rig_wait(rig, "v40  bias → y4: class 3");
    rig_keys(rig, "V");
    rig_wait(rig, "1 to 24 of 40");
    rig_keys(rig, "End");
    rig_wait(rig, "z40: weights within");
}

TEST(a_click_on_a_pooled_map_finds_its_one_large_weight)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "digits", "hidden=60 at=0:w.1.37.50=9");
    rig_keys(rig, "3");
    rig_wait(rig, "±9.0");
    int found = 0;
    for (int i = 0; i < 80 * 24 && !found; i++) {
        const CanvasCell *cell = canvas_cell(rig->canvas, i % 80, i / 80);
        if (i / 80 > 3 && (cell->ink == ink_diverging(1) || cell->background == ink_diverging(1)) &&
            i % 80 < 40)
            found = i;
    }
    rig_mouse(rig, (Mouse){found % 80, found / 80, 0});
    rig_wait(rig, "w37,50");
    rig_wait(rig, "value         9.00000");
}

TEST(the_gradient_vanishes_layer_by_layer)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "hidden=8,8,8,8,8,8 init=0.5");
    rig_wait(rig, "w[6]");
    rig_keys(rig, "3 g");
    rig_wait(rig, "times smaller than the output's");
    rig_wait(rig, "hidden 6"); /* the status line may have the picture a frame before the view */
}

TEST(activations_stay_a_table_in_the_room_that_a_lesson_leaves)
{
    g_autoptr(Rig) rig = rig_open(80, 17, "encoder", "hidden=3 init=0");
    rig_keys(rig, "3 v v v");
    rig_wait(rig, "row 8  .50  .50  .50");
}

TEST(the_cursor_survives_the_loss_of_its_unit)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "moons", "hidden=16");
    rig_keys(rig, "3");
    rig_wait(rig, "z16");
    rig_keys(rig, "PgDn PgDn h");
    rig_wait(rig, "bias → z15");
    wait_for_value(rig, 0, 14, 0);
}

TEST(a_real_terminal_clicks_a_page_and_exports_it)
{
    g_autoptr(Tty) tty = tty_start(80, 24, "mlpscope iris --paused");
    tty_wait(tty, "paused");
    tty_keys(tty, "3");
    tty_wait(tty, "last change");
    tty_mouse_on(tty, "activations", 1);
    tty_wait(tty, "a sample of 32 of 90");
    tty_keys(tty, "x Enter");
    tty_wait(tty, "Exported");
    tty_keys(tty, "q");
    assert_int_equal(tty_finish(tty), 0);
    g_autoptr(Outcome) file = shell("head -c 4 iris-weights.png");
    assert_string_equal(file->out, "\x89PNG");
}

TEST(a_network_a_little_too_large_keeps_its_numbers)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "penguins", "hidden=11");
    rig_keys(rig, "3");
    rig_wait(rig, "layer 1 of 2");
    assert_contains(rig->text, "z11  0.00");
    rig_keys(rig, ".");
    assert_contains(rig->text, "y2: Chinstrap");
    assert_contains(rig->text, "layer 2 of 2");
    rig_keys(rig, "z z z");
    assert_contains(rig->text, "─ Weights ─");
    rig_keys(rig, "z");
    assert_contains(rig->text, "y2: Chinstrap");
}

TEST(activations_a_little_too_tall_keep_their_names)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "penguins", "hidden=30");
    rig_keys(rig, "3 v v v");
    rig_wait(rig, "layer 1 of 2");
    assert_contains(rig->text, "│ z9 ");
    assert_contains(rig->text, "Chinstrap");
    rig_keys(rig, ".");
    assert_contains(rig->text, "y2: Chinstrap");
}

TEST(the_examples_for_activations_have_each_class_in_its_share)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "penguins", "");
    g_autoptr(Subset) subset = subset_in_proportion(rig_run(rig)->problem, SET_TRAIN, 32);
    int counts[3] = {0};
    for (size_t i = 0; i < 32; i++)
        counts[net_class_of(subset_r(subset, i), 3)]++;
    static const double published[] = {152, 68, 124}; /* Adelie, Chinstrap, Gentoo */
    for (int c = 0; c < 3; c++)
        assert_near(counts[c], 32 * published[c] / 344, 1);
}

TEST(tall_and_wide_layers_are_cut_into_pieces_that_keep_their_numbers)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "moons", "hidden=16 at=0:w.2.1.14=-0.77");
    rig_keys(rig, "3");
    rig_wait(rig, "z16");
    rig_click_on(rig, "-.77");
    rig_wait(rig, "v1,14  z14 → y1");
}

TEST(neither_names_nor_numbers_run_together)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "sine", "init=3");
    rig_wait(rig, "Weights ─");
    for (int trial = 0; trial < 60; trial++) {
        rig_resize(rig, 60 + trial, 20 + trial % 7 * 3, rig->canvas->look);
        if (g_regex_match_simple("bias[a-z]|\\d[xz]\\d|\\d-\\d*\\.\\d|\\.\\d+\\.\\d", rig->text, 0,
                                 0))
            fail_msg("%s", rig->text);
        if (trial == 30)
            rig_keys(rig, "3");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_readout_gives_the_published_numbers_and_follows_a_rewind),
        cmocka_unit_test(tall_and_wide_layers_are_cut_into_pieces_that_keep_their_numbers),
        cmocka_unit_test(neither_names_nor_numbers_run_together),
        cmocka_unit_test(a_typed_weight_moves_the_error),
        cmocka_unit_test(the_cursor_scrolls_through_a_large_layer_and_crosses_to_the_next),
        cmocka_unit_test(a_click_on_a_pooled_map_finds_its_one_large_weight),
        cmocka_unit_test(the_gradient_vanishes_layer_by_layer),
        cmocka_unit_test(activations_stay_a_table_in_the_room_that_a_lesson_leaves),
        cmocka_unit_test(the_cursor_survives_the_loss_of_its_unit),
        cmocka_unit_test(a_real_terminal_clicks_a_page_and_exports_it),
        cmocka_unit_test(a_network_a_little_too_large_keeps_its_numbers),
        cmocka_unit_test(activations_a_little_too_tall_keep_their_names),
        cmocka_unit_test(the_examples_for_activations_have_each_class_in_its_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
