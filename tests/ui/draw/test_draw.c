/* These tests draw charts in cells, on a canvas in memory. */
#include "support/charts.h"
#include "support/check.h"
#include "ui/draw/chart.h"
#include "ui/pictures/picture.h"

static const Look colourful = {TIER_BRAILLE, COLOURS_256}, plain = {TIER_ASCII, COLOURS_NONE};

static char *drawn(const Chart *chart, int width, int height, Look look)
{
    g_autoptr(Canvas) canvas = canvas_new(width, height, look);
    draw_chart(canvas, canvas_bounds(canvas), chart, NULL);
    return canvas_to_text(canvas);
}

static Chart *two_curves(void)
{
    Chart *chart = chart_new(NULL, "epoch", NULL);
    Series *training = chart_add_series(chart, SERIES_LINE, PEN_TRAINING, "training");
    Series *validation = chart_add_series(chart, SERIES_LINE, PEN_VALIDATION, "validation");
    for (int epoch = 0; epoch <= 100; epoch++) {
        series_add(training, epoch, 0.8 / (1 + epoch / 5.0));
        series_add(validation, epoch, 0.8 / (1 + epoch / 5.0) + epoch / 200.0);
    }
    return chart;
}

TEST(a_point_lands_beside_its_ticks)
{
    g_autoptr(Chart) chart = two_curves();
    chart_mark_point(chart, PEN_BEST, 40, 0.4, NULL);
    g_autofree char *text = drawn(chart, 50, 12, plain);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    int found = 0;
    for (char **line = lines; *line; line++) {
        const char *mark = strchr(*line, '@');
        if (!mark)
            continue;
        found++;
        assert_contains(*line, "0.4 +");
        assert_int_equal(lines[10][mark - *line], '+');
        assert_memory_equal(lines[11] + (mark - *line) - 1, "40", 2);
    }
    assert_int_equal(found, 1);
}

TEST(cells_and_values_correspond)
{
    g_autoptr(Chart) chart = two_curves();
    chart->y.logarithmic = TRUE;
    g_autoptr(Canvas) canvas = canvas_new(70, 30, colourful);
    const ChartFrame frame = draw_chart(canvas, (Rect){5, 3, 60, 20}, chart, NULL);
    for (int x = frame.area.x; x < frame.area.x + frame.area.width; x++)
        assert_int_equal(frame_column(&frame, frame_x(&frame, x)), x);
    for (int y = frame.area.y; y < frame.area.y + frame.area.height; y++)
        assert_int_equal(frame_row(&frame, frame_y(&frame, y)), y);
}

TEST(curves_differ_without_colour)
{
    g_autoptr(Chart) chart = two_curves();
    g_autofree char *text = drawn(chart, 60, 16, plain);
    assert_contains(text, "* training  o validation");
    assert_contains(text, "****");
    assert_contains(text, "oooo");
}

TEST(a_curve_under_another_still_shows)
{
    g_autoptr(Chart) chart = chart_new(NULL, NULL, NULL);
    for (Pen pen = PEN_TRAINING; pen <= PEN_VALIDATION; pen++) {
        Series *series = chart_add_series(chart, SERIES_LINE, pen, NULL);
        series_add(series, 0, 1);
        series_add(series, 1, 1);
    }
    g_autofree char *text = drawn(chart, 30, 8, plain);
    assert_contains(text, "o*o*o*");
}

TEST(crowded_labels_stay_whole)
{
    static const char *const labels[] = {"rate 0.05→0.1", "hidden 8→9", "momentum 0.5→0.9",
                                         "diverged"};
    g_autoptr(Chart) chart = two_curves();
    chart_mark_point(chart, PEN_BEST, 23, 0.258, "best 0.258 at 23");
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        chart_mark_rule(chart, PEN_CHANGE, 97.0 + (double)i, labels[i]);
    g_autofree char *text = drawn(chart, 70, 18, colourful);
    assert_contains(text, "best 0.258 at 23");
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        assert_contains(text, labels[i]);
}

TEST(spikes_and_nan_are_flagged)
{
    g_autoptr(Chart) chart = two_curves();
    Series *training = chart->series->pdata[0];
    g_array_index(training->points, ChartPoint, 40).y = 52000;
    g_array_index(training->points, ChartPoint, 100).y = NAN;
    g_autofree char *text = drawn(chart, 70, 18, colourful);
    assert_contains(text, "↑");
    assert_contains(text, "up to 52000");
    assert_contains(text, "!");
    assert_contains(text, "0.4 ┤");
}

TEST(a_table_has_its_numbers_beside_their_names)
{
    static const char *const names[] = {"cat", "dog"};
    static const float counts[] = {41, 3, 7, 29};
    g_autoptr(Chart) chart = chart_new(NULL, "predicted", "actual");
    axis_set_names(&chart->x, names, 2);
    axis_set_names(&chart->y, names, 2);
    Grid *grid = chart_add_grid(chart, GRID_SEQUENTIAL, 2, 2);
    memcpy(grid->values, counts, sizeof counts);
    grid->numbered = TRUE;
    for (int trial = 0; trial < 16; trial++) {
        chart->y.reversed = trial % 2;
        g_autofree char *text = drawn(chart, 40, 8 + trial / 2, plain);
        assert_true(g_regex_match_simple("cat \\+ +41 +3 ", text, 0, 0));
        assert_true(g_regex_match_simple("dog \\+ +7 +29 ", text, 0, 0));
        assert_int_equal(strstr(text, "cat +") < strstr(text, "dog +"), chart->y.reversed);
    }
}

TEST(a_full_legend_counts_what_it_leaves_out)
{
    g_autoptr(Chart) chart = chart_new(NULL, NULL, NULL);
    for (int i = 0; i < 12; i++)
        chart_add_series(chart, SERIES_POINTS, series_pen(i), "name");
    g_autofree char *text = drawn(chart, 30, 8, plain);
    assert_contains(text, "o name  x name  # name +9");
}

/* Each row holds four dots, and its tick stands between the second and the third. */
TEST(a_value_is_on_its_own_side_of_each_tick)
{
    Random random = random_stream(4, RANDOM_DATA, 0);
    for (int trial = 0; trial < 400; trial++) {
        const double value = random_between(&random, 0.01, 1);
        g_autoptr(Chart) chart = chart_new(NULL, NULL, NULL);
        chart->y = (Axis){.low = 0.01 * (trial % 2), .high = 1, .logarithmic = trial % 2};
        Series *line = chart_add_series(chart, SERIES_LINE, PEN_TRAINING, NULL);
        series_add(line, 0, value);
        series_add(line, 1, value);
        g_autoptr(Canvas) canvas = canvas_new(30, 6 + trial % 9, colourful);
        const ChartFrame frame = draw_chart(canvas, canvas_bounds(canvas), chart, NULL);
        const int row = frame_row(&frame, value);
        const guint8 dots = canvas_cell(canvas, 20, row)->dots;
        assert_int_not_equal(dots, 0);
        const double drawn_at = row + (dots & 0x1b ? -0.25 : 0.25);
        for (int i = 0; i < frame.y_ticks.count; i++) {
            const double tick = frame.y_ticks.items[i].value;
            assert_int_equal(drawn_at<frame_row(&frame, tick), value> tick);
        }
    }
}

TEST(a_mark_sits_on_its_curve_and_its_label_hides_none)
{
    Random random = random_stream(5, RANDOM_DATA, 0);
    for (int trial = 0; trial < 200; trial++) {
        g_autoptr(Chart) chart = chart_new(NULL, NULL, NULL);
        Series *line = chart_add_series(chart, SERIES_LINE, PEN_VALIDATION, NULL);
        for (int epoch = 0; epoch < 40; epoch++)
            series_add(line, epoch, 1 + sin(0.1 * trial * epoch) * random_between(&random, 0, 0.4));
        chart->y.from_zero = TRUE;
        g_autoptr(Canvas) bare = canvas_new(50, 7 + trial % 10, colourful);
        g_autoptr(Canvas) marked = canvas_new(50, bare->height, colourful);
        draw_chart(bare, canvas_bounds(bare), chart, NULL);
        const ChartPoint best = g_array_index(line->points, ChartPoint, trial % 40);
        chart_mark_point(chart, PEN_BEST, best.x, best.y, "best so far");
        draw_chart(marked, canvas_bounds(marked), chart, NULL);
        int covered = 0;
        for (int i = 0; i < bare->width * bare->height; i++) {
            if (bare->cells[i].dots && !marked->cells[i].dots) {
                assert_int_equal(marked->cells[i].character, g_utf8_get_char("◆"));
                covered++;
            }
        }
        assert_int_equal(covered, 1);
    }
}

TEST(a_histogram_is_drawn_in_blocks)
{
    g_autoptr(Chart) chart = chart_new(NULL, NULL, NULL);
    chart->y.high = 16;
    Series *bars = chart_add_series(chart, SERIES_BARS, PEN_TEXT, NULL);
    bars->bar_width = 1;
    for (int bin = 0; bin < 4; bin++)
        series_add(bars, bin, bin * 3.9);
    g_autoptr(Canvas) canvas = canvas_new(8, 2, colourful);
    draw_chart_bare(canvas, canvas_bounds(canvas), chart);
    g_autofree char *text = canvas_to_text(canvas);
    assert_string_equal(text, "      ▄▄\n  ▄▄████\n");
}

TEST(any_chart_becomes_a_picture_inside_its_rect)
{
    Random random = random_stream(6, RANDOM_DATA, 0);
    for (int trial = 0; trial < 150; trial++) {
        g_autoptr(Chart) chart = random_chart(&random);
        g_autoptr(Canvas) canvas = canvas_new(64, 24, colourful);
        canvas->cell_size = (PixelSize){5 + trial % 4, 11 + trial % 5};
        chart->square = trial % 7 == 0;
        const Rect rect = {2, 2, (int)random_below(&random, 60), trial % 21};
        draw_chart(canvas, rect, chart, &(ChartCursor){1, trial % 2 ? NAN : 1});
        for (int i = 0; i < canvas->width * canvas->height; i++)
            assert_true(!canvas->cells[i].picture ||
                        rect_contains(rect, i % canvas->width, i / canvas->width));

        const PictureTheme theme = theme_for_background(trial % 2 ? THEME_WHITE : 0);
        cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 480, 320);
        for (guint i = 0; i < canvas->pictures->len; i++)
            picture_draw(canvas->pictures->pdata[i], surface, &theme, canvas->cell_size);
        assert_int_equal(cairo_surface_status(surface), CAIRO_STATUS_SUCCESS);
        cairo_surface_destroy(surface);
    }
}

TEST(any_chart_stays_inside_any_rect)
{
    Random random = random_stream(2, RANDOM_DATA, 0);
    for (int trial = 0; trial < 1500; trial++) {
        g_autoptr(Chart) chart = random_chart(&random);
        g_autoptr(Canvas) canvas = canvas_new(84, 34, (Look){trial % 3, trial / 3 % 3});
        const Rect rect = {2, 2, (int)random_below(&random, 80), trial % 31};
        const ChartCursor cursor = {1, trial % 2 ? NAN : 1};
        draw_chart(canvas, rect, chart, &cursor);
        for (int i = 0; i < canvas->width * canvas->height; i++) {
            const CanvasCell *cell = &canvas->cells[i];
            assert_false(cell->character && g_unichar_iscntrl(cell->character));
            if (!rect_contains(rect, i % canvas->width, i / canvas->width))
                assert_true(cell->character == ' ' && cell->background == INK_PAPER);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_lands_beside_its_ticks),
        cmocka_unit_test(cells_and_values_correspond),
        cmocka_unit_test(curves_differ_without_colour),
        cmocka_unit_test(a_curve_under_another_still_shows),
        cmocka_unit_test(crowded_labels_stay_whole),
        cmocka_unit_test(spikes_and_nan_are_flagged),
        cmocka_unit_test(a_table_has_its_numbers_beside_their_names),
        cmocka_unit_test(a_full_legend_counts_what_it_leaves_out),
        cmocka_unit_test(a_value_is_on_its_own_side_of_each_tick),
        cmocka_unit_test(a_mark_sits_on_its_curve_and_its_label_hides_none),
        cmocka_unit_test(a_histogram_is_drawn_in_blocks),
        cmocka_unit_test(any_chart_becomes_a_picture_inside_its_rect),
        cmocka_unit_test(any_chart_stays_inside_any_rect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
