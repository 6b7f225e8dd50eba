/* These tests write figures to files, and look at their pixels. */
#include "base/error.h"
#include "plot/render/export.h"
#include "plot/render/render.h"
#include "support/charts.h"
#include "support/check.h"
#include "support/program.h"
#include "train/settings/options.h"

#include <cairo.h>

/* The colour at a place given in shares of the picture's width and height. */
static guint32 pixel(cairo_surface_t *image, double across, double down)
{
    const guint32 *pixels = (void *)cairo_image_surface_get_data(image);
    const size_t row = (size_t)(down * cairo_image_surface_get_height(image));
    return pixels[row * cairo_image_surface_get_stride(image) / sizeof *pixels +
                  (size_t)(across * cairo_image_surface_get_width(image))];
}

static gboolean is_blue(guint32 rgb)
{
    return (rgb & 0xff) > (rgb >> 16 & 0xff);
}

TEST(a_heatmap_is_the_right_way_up)
{
    for (int trial = 0; trial < 4; trial++) {
        const gboolean reversed = trial % 2;
        const int side = trial < 2 ? 4 : 200; /* rectangles, and then an image */
        Chart *chart = chart_new(NULL, NULL, NULL);
        chart->x.high = chart->y.high = 1;
        chart->y.reversed = reversed;
        Grid *grid = chart_add_grid(chart, GRID_DIVERGING, side, side);
        for (int i = 0; i < side * side; i++)
            grid->values[i] = i % side < side / 2 && i / side < side / 2 ? -1 : 1;
        g_autoptr(Figure) figure = figure_new(NULL);
        figure_add(figure, chart);
        assert_true(figure_write(figure, scratch_path("map.png"), NULL));

        cairo_surface_t *image = cairo_image_surface_create_from_png(scratch_path("map.png"));
        assert_int_equal(cairo_surface_status(image), CAIRO_STATUS_SUCCESS);
        assert_int_equal(is_blue(pixel(image, 0.3, 0.3)), reversed);
        assert_int_equal(is_blue(pixel(image, 0.3, 0.7)), !reversed);
        assert_false(is_blue(pixel(image, 0.7, 0.3)) || is_blue(pixel(image, 0.7, 0.7)));
        cairo_surface_destroy(image);
    }
}

TEST(a_diagram_fills_the_page_with_its_shapes)
{
    Chart *diagram = diagram_new(NULL, 600, 300);
    diagram_add(diagram, (DiagramShape){SHAPE_BOX, {0, 0, 300, 150}, .pen = PEN_NEGATIVE});
    diagram_add(diagram,
                (DiagramShape){SHAPE_BOX, {300, 0, 300, 300}, PEN_POSITIVE, .radius = 150});
    diagram_add(diagram, (DiagramShape){SHAPE_WIRE, {0, 200, 300, 80}, PEN_TEXT, .line_width = 9});
    g_autoptr(Figure) figure = figure_new(NULL);
    figure_add(figure, diagram);
    assert_true(figure_write(figure, scratch_path("shapes.png"), NULL));

    /* The page has a margin of 14 points all round, and a wire passes through its box's middle. */
    cairo_surface_t *image = cairo_image_surface_create_from_png(scratch_path("shapes.png"));
    assert_int_equal(pixel(image, 0.25, 0.25) & 0xffffff, 0x1468cc);
    assert_int_equal(pixel(image, 0.75, 0.5) & 0xffffff, 0xe06c00);
    assert_int_equal(pixel(image, 0.95, 0.07) & 0xffffff, 0xffffff);
    assert_int_equal(pixel(image, 164.0 / 628, 254.0 / 328) & 0xffffff, 0x222222);
    cairo_surface_destroy(image);
}

/* The confidences 0.2 and 0.6 of the middle two samples, at 37.5 and 62.5, cancel at 43.75. */
TEST(the_boundary_is_drawn_where_the_classes_tie)
{
    g_autoptr(Chart) chart = chart_new(NULL, NULL, NULL);
    Grid *grid = chart_add_grid(chart, GRID_CLASSES, 4, 2);
    grid->smooth = TRUE;
    grid->class_count = 2;
    for (int i = 0; i < 8; i++)
        grid->values[i] = i % 4 < 2 ? grid_class_value(0, 0.2) : grid_class_value(1, 0.6);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 400, 400);
    const PictureTheme theme = theme_for_background(THEME_WHITE);
    const Renderer renderer = render_begin(image, &theme, 4);
    render_plot(&renderer, &(Plot){{0, 0, 100, 100}, {.high = 1}, {.high = 1}}, chart, NULL);
    cairo_destroy(renderer.cairo);
    for (int x = 0; x < 100; x++) {
        const guint32 rgb = pixel(image, (x + 0.75) / 100, 0.5);
        assert_int_equal((rgb >> 8 & 0xff) < 0x60, x == 43);
        assert_true(ABS(x - 43) < 10 || is_blue(rgb) == (x < 43));
    }
    cairo_surface_destroy(image);
}

/* The extent of what is not white in a figure that has only a title. */
static cairo_rectangle_int_t ink_of_title(const char *title)
{
    g_autoptr(Figure) figure = figure_new(title);
    assert_true(figure_write(figure, scratch_path("title.png"), NULL));
    cairo_surface_t *image = cairo_image_surface_create_from_png(scratch_path("title.png"));
    const int width = cairo_image_surface_get_width(image);
    const int height = cairo_image_surface_get_height(image);
    cairo_region_t *ink = cairo_region_create();
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if ((pixel(image, (x + 0.5) / width, (y + 0.5) / height) & 0xff) < 0x80)
                cairo_region_union_rectangle(ink, &(cairo_rectangle_int_t){x, y, 1, 1});
    cairo_rectangle_int_t extent;
    cairo_region_get_extents(ink, &extent);
    cairo_region_destroy(ink);
    cairo_surface_destroy(image);
    return extent;
}

/* bootstrap installs one for the tests. */
static gboolean has_chinese_font(void)
{
    g_autoptr(Outcome) fonts = shell("fc-list :lang=zh-cn");
    return *fonts->out != '\0';
}

/* The Chinese for "one" is a single flat stroke, unlike any box that stands for a missing one. */
TEST(a_character_that_the_usual_font_lacks_comes_from_another)
{
    if (!has_chinese_font())
        skip();
    const cairo_rectangle_int_t ink = ink_of_title("一");
    assert_between(ink.height, 1, ink.width / 4.0);
}

TEST(any_chart_can_be_written_in_any_format)
{
    static const char *const files[][2] = {
        {"figure.png", "\x89PNG"}, {"figure.SVG", "<?xml"}, {"figure.pdf", "%PDF-"}};
    Random random = random_stream(3, RANDOM_DATA, 0);
    for (int trial = 0; trial < 18; trial++) {
        g_autoptr(Figure) figure = figure_new("</text><script>");
        for (int i = 0; i < trial % 4; i++)
            figure_add(figure, random_chart(&random));
        g_autoptr(GError) error = NULL;
        if (!figure_write(figure, scratch_path(files[trial % 3][0]), &error))
            fail_msg("trial %d: %s", trial, error->message);
        g_autofree char *text = scratch_read(files[trial % 3][0]);
        assert_true(g_str_has_prefix(text, files[trial % 3][1]));
        assert_null(strstr(text, "<script"));
    }
}

TEST(an_unknown_format_is_refused_and_harms_nothing)
{
    g_autoptr(Figure) figure = figure_new(NULL);
    g_autoptr(GError) error = NULL;
    assert_false(figure_write(figure, scratch_file("data.csv", "1,2\n"), &error));
    assert_true(g_error_matches(error, MLP_ERROR, MLP_ERROR_USAGE));
    assert_contains(error->message, ".png, .svg or .pdf");
    g_autofree char *text = scratch_read("data.csv");
    assert_string_equal(text, "1,2\n");
    assert_false(figure_check_path(scratch_path("missing/figure.png"), NULL));
}

/* Text and axes are grey, so colour shows that the data was drawn. */
static double coloured_share(const char *path)
{
    enum { SIDE = 300 };
    cairo_surface_t *image = cairo_image_surface_create_from_png(path);
    double coloured = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const guint32 rgb = pixel(image, (double)x / SIDE, (double)y / SIDE) & 0xffffff;
            coloured += rgb != (rgb & 0xff) * 0x010101;
        }
    }
    cairo_surface_destroy(image);
    return coloured / (SIDE * SIDE);
}

TEST(train_draws_each_kind_of_figure)
{
    static const char *const problems[] = {"sine", "xor", "iris", "linnerud"};
    for (const char *const *kind = options_table[OPTION_FIGURE].choices; *kind; kind++) {
        for (size_t i = 0; i < G_N_ELEMENTS(problems); i++) {
            g_autoptr(Outcome) outcome = shell("mlpscope train %s --epochs 3 --plot %s --figure %s",
                                               problems[i], i == 0 ? "a.png" : "a.pdf", *kind);
            assert_int_equal(outcome->status, 0);
        }
        assert_true(coloured_share(scratch_path("a.png")) > 0);
    }
    g_autoptr(Outcome) refused = shell("mlpscope train iris --plot a.jpg");
    assert_int_equal(refused->status, 2);
    assert_string_equal(refused->out, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heatmap_is_the_right_way_up),
        cmocka_unit_test(a_diagram_fills_the_page_with_its_shapes),
        cmocka_unit_test(the_boundary_is_drawn_where_the_classes_tie),
        cmocka_unit_test(train_draws_each_kind_of_figure),
        cmocka_unit_test(a_character_that_the_usual_font_lacks_comes_from_another),
        cmocka_unit_test(any_chart_can_be_written_in_any_format),
        cmocka_unit_test(an_unknown_format_is_refused_and_harms_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
