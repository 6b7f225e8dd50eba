/* The Fit view and the Overview's picture of the fit, on the screen. */
#include "support/check.h"
#include "support/program.h"
#include "support/screen.h"
#include "support/terminal.h"
#include "ui/app.h"
#include "ui/pictures/picture.h"

/* The output is sigmoid(size − 5), and 2 more in the sum for a red one. */
static Rig *open_pets(void)
{
    const char *path = scratch_file(
        "pets.csv", "size,colour,kind\n1,blue,cat\n2,blue,cat\n3,blue,cat\n6,blue,cat\n"
                    "8,blue,cat\n4,blue,dog\n7,red,dog\n9,blue,dog\n");
    const char *weights = scratch_file("start.json", "{\"layers\": [{\"activation\": \"sigmoid\","
                                                     "\"bias\": [-5], \"weights\": [[1, 0, 2]]}]}");
    g_autofree char *words = g_strconcat("scale=none weights=", weights, NULL);
    return rig_open(80, 24, path, words);
}

/* These words stand in a line, however far apart. */
static void assert_line(const Rig *rig, const char *words)
{
    g_auto(GStrv) parts = g_strsplit(words, " ", -1);
    g_autofree char *pattern = g_strjoinv(" +", parts);
    if (!g_regex_match_simple(pattern, rig->text, 0, 0))
        assert_contains(rig->text, words);
}

TEST(the_overview_shows_the_most_telling_picture)
{
    static const char *const cases[][2] = {{"blobs", "Decision boundary"},
                                           {"sine", "Fitted curve"},
                                           {"digits", "Confusion"},
                                           {"linnerud", "Predicted against actual"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = rig_open(80, 24, cases[i][0], "");
        rig_wait(rig, cases[i][1]);
        rig_keys(rig, "4");
        rig_wait(rig, cases[i][1]);
    }
}

TEST(a_confusion_matrix_too_large_for_a_table_still_names_its_classes)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "digits", "");
    rig_wait(rig, "%; baseline");
    assert_line(rig, "0 1 2 3 4 5 6 7 8 9");
    assert_contains(rig->text, "↓ actual  → predicted");
    assert_contains(rig->text, "│ 8 ┤");
}

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

TEST(markers_do_not_bury_a_small_boundary)
{
    g_autoptr(Rig) many = rig_open(80, 24, "moons", "rows=1000");
    rig_wait(many, "some rows");
    assert_between(count_of(many->text, "●") + count_of(many->text, "▲"), 25, 70);
    g_autoptr(Rig) few = rig_open(80, 24, "xor", "");
    rig_wait(few, "Decision boundary");
    assert_int_equal(count_of(few->text, "▲"), 2 + 1); /* and one in the legend */
}

TEST(the_hidden_units_have_a_legend_even_in_a_narrow_pane)
{
    static const char *const cases[][2] = {{"hidden=40", "─ 0 +1 ─"},
                                           {"activation=tanh", "─ -1 +1 ─"},
                                           {"activation=relu", "─ low +high ─"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = rig_open(80, 24, "moons", cases[i][0]);
        rig_keys(rig, "4");
        rig_wait(rig, "Hidden units");
        if (!g_regex_match_simple(cases[i][1], rig->text, 0, 0))
            fail_msg("no legend with %s:\n%s", cases[i][0], rig->text);
    }
}

TEST(the_confusion_matrix_has_its_rates_and_its_baseline)
{
    g_autoptr(Rig) rig = open_pets();
    rig_keys(rig, "4");
    rig_wait(rig, "accuracy 62.5%; baseline 62.5%");
    assert_line(rig, "recall precision specificity");
    assert_line(rig, "actual cat dog TPR PPV TNR F1");
    assert_line(rig, "cat 3 2 0.60 0.75 0.67 0.67");
    assert_line(rig, "dog 1 2 0.67 0.50 0.60 0.57");
    assert_line(rig, "always \"cat\" 1.00 0.62 0.00 0.77");
}

/* The colour of the picture in the middle of a cell of the screen. */
static guint32 colour_at(const Rig *rig, int x, int y)
{
    const guint32 number = canvas_cell(rig->canvas, x, y)->picture;
    assert_int_not_equal(number, 0);
    const Picture *picture = rig->canvas->pictures->pdata[number - 1];
    const PictureTheme theme = theme_for_background(0);
    const PixelSize cell = rig->cell_size;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1024, 512);
    picture_draw(picture, surface, &theme, cell);
    cairo_surface_flush(surface);
    const guint32 *pixels = (const void *)cairo_image_surface_get_data(surface);
    const guint32 colour = pixels[((y - picture->rect.y) * cell.height + cell.height / 2) * 1024 +
                                  (x - picture->rect.x) * cell.width + cell.width / 2];
    cairo_surface_destroy(surface);
    return colour & 0xffffff;
}

static Rect picture_rect(const Rig *rig)
{
    assert_int_equal(rig->canvas->pictures->len, 1);
    return ((const Picture *)rig->canvas->pictures->pdata[0])->rect;
}

TEST(with_pictures_right_answers_are_green_and_bars_have_their_lengths)
{
    g_autoptr(Rig) rig = open_pets();
    rig->cell_size = (PixelSize){10, 20};
    rig_keys(rig, "4");
    rig_wait(rig, "accuracy 62.5%");
    const Rect matrix = picture_rect(rig);
    const guint32 right = colour_at(rig, matrix.x, matrix.y);
    const guint32 wrong = colour_at(rig, matrix.x + matrix.width - 1, matrix.y);
    assert_true((right >> 8 & 0xff) > right >> 16 && wrong >> 16 > (wrong >> 8 & 0xff));
    assert_line(rig, "cat 0.60 0.75 0.67 0.67");

    rig_keys(rig, "V Enter");
    rig_type(rig, "4");
    rig_keys(rig, "Enter");
    const Rect bars = picture_rect(rig);
    const int dog = bars.y + bars.height * 3 / 4;
    assert_int_equal(colour_at(rig, bars.x + (int)(0.269 * bars.width) - 1, dog), 0xff9f2a);
    assert_int_not_equal(colour_at(rig, bars.x + (int)(0.269 * bars.width) + 1, dog), 0xff9f2a);
}

TEST(an_enlarged_boundary_has_the_loss_of_the_curves)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "moons", "l2=0.01 class-weight=0=3");
    rig_keys(rig, "e e");
    app_enlarge(rig->app, "fit");
    for (int set = SET_TRAIN; set <= SET_VALIDATION; set++) {
        const NumberText loss = number_short(rig_run(rig)->scores[set].loss, 3);
        g_autofree char *text = g_strconcat(set_names[set], " ", loss.text, NULL);
        rig_wait(rig, "error:");
        rig_wait(rig, text);
    }
}

TEST(a_narrow_pane_never_cuts_a_score)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "sine", "");
    rig_wait(rig, "RMSE:");
    for (int width = 64; width < 110; width++) {
        rig_resize(rig, width, 24, rig->canvas->look);
        if (!g_regex_match_simple("RMSE: [a-z ]*\\d\\.\\d{2,3} [a-z./]+ \\d\\.\\d{2,3} ", rig->text,
                                  0, 0))
            assert_null(strstr(rig->text, "RMSE"));
    }
}

TEST(a_typed_example_stands_on_the_fitted_curve)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "sine", "");
    rig->cell_size = (PixelSize){10, 20};
    rig_keys(rig, "4 V Enter");
    rig_type(rig, "0.25");
    rig_keys(rig, "Enter");
    rig_wait(rig, "Fitted curve");
    assert_near(((const Picture *)rig->canvas->pictures->pdata[0])->cursor.x, 0.25, 1e-6);
}

TEST(the_arrows_move_the_threshold_and_the_confusion_matrix_follows)
{
    g_autoptr(Rig) rig = open_pets();
    rig_keys(rig, "4 v v");
    rig_wait(rig, "Threshold 0.5: finds 2 of 3 \"dog\" rows, with 2 false alarms");
    assert_line(rig, "cat 3 2");
    rig_keys(rig, "Up Up Up Left");
    assert_contains(rig->text, "Threshold 0.79: finds 2 of 3 \"dog\" rows, with 1 false alarm.");
    assert_line(rig, "cat 4 1");
    assert_near(rig_run(rig)->settings.threshold, 0.5, 0);
    rig_keys(rig, "Enter V V");
    assert_near(rig_run(rig)->settings.threshold, 0.79, 0);
    rig_wait(rig, "accuracy 75.0%");
}

TEST(a_lesson_can_enlarge_a_pane_of_another_page)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "xor", "hidden=2");
    rig_keys(rig, "4");
    app_enlarge(rig->app, "space");
    rig_wait(rig, "input grid");
    assert_null(strstr(rig->text, "Decision boundary"));
    rig_keys(rig, "Z");
    rig_wait(rig, "Decision boundary");
    assert_contains(rig->text, "input grid");
}

TEST(enter_opens_a_worst_example_in_the_step_view)
{
    g_autoptr(Rig) rig = open_pets();
    rig_keys(rig, "4 v");
    rig_wait(rig, "Worst examples");
    assert_line(rig, "5 cat dog 0.953 0.454");
    rig_keys(rig, "Enter");
    assert_int_equal(app_view(rig->app), VIEW_STEP);
    const ViewOptions *options = app_options(rig->app);
    assert_true(options->has_example);
    assert_int_equal(options->example_set, SET_TRAIN);
    assert_int_equal(options->example_row, 4);
}

TEST(a_typed_example_gets_its_prediction)
{
    g_autoptr(Rig) rig = open_pets();
    rig_keys(rig, "4 V Enter");
    rig_type(rig, "4");
    rig_keys(rig, "Enter");
    assert_line(rig, "dog 0.269");
    rig_keys(rig, "Enter");
    rig_type(rig, "green");
    rig_keys(rig, "Enter");
    rig_wait(rig, "Type one of: blue, red");
    rig_keys(rig, "Ctrl-U");
    rig_type(rig, "red");
    rig_keys(rig, "Enter");
    assert_line(rig, "dog 0.731");
    rig_keys(rig, "Up Right");
    assert_line(rig, "size 5");
    assert_line(rig, "dog 0.881");
}

TEST(the_slice_and_the_rows_can_be_chosen)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "iris", "split=80,40,30");
    rig_keys(rig, "4");
    rig_wait(rig, "40 validation rows");
    rig_keys(rig, "d");
    rig_wait(rig, "80 training rows");
    rig_keys(rig, "v v");
    rig_wait(rig, "↑ petal_width");
    rig_keys(rig, "Up");
    rig_wait(rig, "↑ sepal_length");
    rig_keys(rig, "Enter End Enter Down Enter");
    rig_wait(rig, "↑ sepal_width");
    assert_contains(rig->text, "petal_width");
}

TEST(the_picture_follows_the_run_and_its_rewinding)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "xor", "hidden=4 init=1 rate=1 epochs=500");
    rig_keys(rig, "4");
    rig_wait(rig, "accuracy: training");
    g_autofree char *first = g_strndup(strstr(rig->text, "accuracy: training"), 24);
    app_set_pace(rig->app, PACE_MAX);
    rig_keys(rig, "Space");
    rig_wait(rig, "Epoch 500");
    rig_wait(rig, "accuracy: training 100%");
    assert_null(strstr(rig->text, first));
    app_seek_update(rig->app, 0);
    rig_wait(rig, first);
}

TEST(a_list_too_long_for_its_pane_keeps_its_largest_bars)
{
    g_autoptr(Rig) rig = rig_open(80, 16, "digits", "hidden=0 init=0 at=0:w.1.10.0=9");
    rig_keys(rig, "4 V");
    rig_wait(rig, "smaller");
    assert_line(rig, "9 0.999");
}

TEST(a_paused_run_is_scored_on_all_its_rows)
{
    g_autoptr(Rig) rig = rig_open(80, 24, "moons", "rows=100000");
    rig_keys(rig, "4 v v v");
    rig_wait(rig, "Confusion, 20,000 validation rows");
}

TEST(a_real_terminal_turns_the_pages_and_exports_one)
{
    g_autoptr(Tty) tty = tty_start(80, 24, "mlpscope sine --paused");
    tty_wait(tty, "paused");
    tty_keys(tty, "4");
    tty_wait(tty, "try one");
    tty_mouse_on(tty, "hidden units", 1);
    tty_wait(tty, "Each unit's output");
    tty_wait(tty, "z8");
    tty_keys(tty, "x Enter");
    tty_wait(tty, "Exported");
    tty_keys(tty, "q");
    assert_int_equal(tty_finish(tty), 0);
    g_autoptr(Outcome) file = shell("head -c 4 sine-fit.png");
    assert_string_equal(file->out, "\x89PNG");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_overview_shows_the_most_telling_picture),
        cmocka_unit_test(a_confusion_matrix_too_large_for_a_table_still_names_its_classes),
        cmocka_unit_test(markers_do_not_bury_a_small_boundary),
        cmocka_unit_test(the_hidden_units_have_a_legend_even_in_a_narrow_pane),
        cmocka_unit_test(the_confusion_matrix_has_its_rates_and_its_baseline),
        cmocka_unit_test(with_pictures_right_answers_are_green_and_bars_have_their_lengths),
        cmocka_unit_test(an_enlarged_boundary_has_the_loss_of_the_curves),
        cmocka_unit_test(a_narrow_pane_never_cuts_a_score),
        cmocka_unit_test(a_typed_example_stands_on_the_fitted_curve),
        cmocka_unit_test(the_arrows_move_the_threshold_and_the_confusion_matrix_follows),
        cmocka_unit_test(a_lesson_can_enlarge_a_pane_of_another_page),
        cmocka_unit_test(enter_opens_a_worst_example_in_the_step_view),
        cmocka_unit_test(a_typed_example_gets_its_prediction),
        cmocka_unit_test(the_slice_and_the_rows_can_be_chosen),
        cmocka_unit_test(the_picture_follows_the_run_and_its_rewinding),
        cmocka_unit_test(a_list_too_long_for_its_pane_keeps_its_largest_bars),
        cmocka_unit_test(a_paused_run_is_scored_on_all_its_rows),
        cmocka_unit_test(a_real_terminal_turns_the_pages_and_exports_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
