/* The Overview: its layout, and the view at work. */
#include "base/text.h"
#include "support/check.h"
#include "support/program.h"
#include "support/screen.h"
#include "support/terminal.h"
#include "ui/app.h"

static int cells(Rect rect)
{
    return rect.width * rect.height;
}

/* The curves, the fit and the weights, as they are drawn at this size. */
static const Rect *panels_at(Rig *rig, int width, int height)
{
    rig_resize(rig, width, height, rig->canvas->look);
    return app_scene(rig->app)->pane_choice->rects;
}

TEST(the_panels_tile_any_area)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "moons", "");
    for (int width = 50; width < 260; width += 23) {
        for (int height = 14; height < 70; height += 5) {
            const Rect *panels = panels_at(rig, width, height);
            for (int i = 0; i < 3; i++)
                assert_int_equal(cells(rect_intersect(panels[i], panels[(i + 1) % 3])), 0);
            assert_int_equal(cells(panels[0]) + cells(panels[1]) + cells(panels[2]),
                             width * (height - 5));
            assert_true(panels[0].width >= 42 && panels[0].height >= MIN(height - 5, 10));
        }
    }
}

TEST(the_curves_are_the_last_to_go)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "moons", "");
    assert_int_equal(panels_at(rig, 80, 24)[1].height, 19);
    assert_int_equal(panels_at(rig, 120, 36)[2].width, 120);
    assert_int_equal(cells(panels_at(rig, 50, 17)[0]), 50 * 12);
}

static void assert_shows(Rig *rig, const char *before, double number)
{
    g_autofree char *text = g_strconcat(before, number_short(number, 3).text, NULL);
    rig_wait(rig, text);
}

TEST(the_cursor_reads_off_the_past_and_rewinds_to_it)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "");
    rig_keys(rig, "e e");
    const Score then = rig_run(rig)->scores[SET_VALIDATION];
    rig_keys(rig, "e e Left");
    assert_contains(rig->text, "At epoch 4");
    rig_keys(rig, "Left Left");
    assert_contains(rig->text, "At epoch 2");
    assert_shows(rig, "validation ", then.loss);
    rig_keys(rig, "Enter");
    rig_wait(rig, "rewound to 2");
    assert_int_equal(rig_run(rig)->epoch, 2);
    rig_keys(rig, "Home Left");
    assert_contains(rig->text, "At epoch 0");
    rig_keys(rig, "Esc");
    assert_null(strstr(rig->text, "At epoch"));
}

TEST(the_test_error_is_sealed_until_asked_for)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "");
    rig_keys(rig, "e e e");
    const Run *run = rig_run(rig);
    const Rows rows = run_rows(run, SET_TEST);
    const double loss = net_score(run_kept(run), run->settings.loss, &rows).loss;
    assert_contains(rig->text, "test sealed (t)");
    assert_null(strstr(rig->text, "test 0"));
    rig_keys(rig, "t");
    assert_shows(rig, "test ", loss);
    rig_keys(rig, "t");
    assert_contains(rig->text, "test sealed (t)");
    assert_null(strstr(rig->text, "test 0"));
}

TEST(keys_change_what_is_plotted)
{
    g_autoptr(Rig) rig = rig_open(120, 36, "iris", "rate=0.05");
    rig_keys(rig, "e R e y");
    assert_contains(rig->text, "rate 0.05→0.1");
    assert_contains(rig->text, "log axis");
    rig_keys(rig, "l");
    assert_contains(rig->text, "summed squared error");
    rig_keys(rig, "l");
    assert_contains(rig->text, "Accuracy");
}

TEST(a_real_terminal_takes_a_click_and_exports_the_view)
{
    g_autoptr(Tty) tty = tty_start(120, 36, "exec mlpscope moons --paused");
    tty_wait(tty, "mean cross-entropy");
    tty_keys(tty, "e e e e e e");
    tty_wait(tty, "Epoch 6");
    tty_mouse(tty, 8, 8, 1);
    tty_wait(tty, "At epoch 0");
    tty_keys(tty, "x Enter");
    tty_wait(tty, "Exported");
    tty_keys(tty, "q");
    assert_int_equal(tty_finish(tty), 0);
    g_autoptr(Outcome) file = shell("head -c 4 moons*.png");
    assert_string_equal(file->out, "\x89PNG");
}

TEST(a_logarithmic_axis_is_named_in_full_at_80_columns)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "moons", "");
    rig_keys(rig, "e y");
    assert_contains(rig->text, "(mean cross-entropy), log axis");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_panels_tile_any_area),
        cmocka_unit_test(the_curves_are_the_last_to_go),
        cmocka_unit_test(the_cursor_reads_off_the_past_and_rewinds_to_it),
        cmocka_unit_test(the_test_error_is_sealed_until_asked_for),
        cmocka_unit_test(keys_change_what_is_plotted),
        cmocka_unit_test(a_real_terminal_takes_a_click_and_exports_the_view),
        cmocka_unit_test(a_logarithmic_axis_is_named_in_full_at_80_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
