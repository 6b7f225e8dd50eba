/* These tests draw on a canvas in memory, and check the colours of the palette. */
#include "support/check.h"
#include "term/canvas/canvas.h"
#include "term/key.h"
#include "term/palette.h"

static const Look full = {TIER_BRAILLE, COLOURS_256};
static const Look plain = {TIER_ASCII, COLOURS_NONE};

static void assert_shows(const Canvas *canvas, const char *right)
{
    g_autofree char *text = canvas_to_text(canvas);
    assert_string_equal(text, right);
}

TEST(cutting_never_gives_a_negative_size)
{
    Rect rect = {2, 3, 10, 4};
    assert_int_equal(rect_cut_top(&rect, -1).height, 0);
    assert_int_equal(rect_cut_right(&rect, 3).x, 9);
    assert_int_equal(rect_cut_bottom(&rect, 9).height, 4);
    assert_int_equal(rect.height, 0);
    assert_int_equal(rect_inset(rect, 9, 9).width, 0);
    assert_int_equal(rect_intersect((Rect){0, 0, 2, 2}, (Rect){5, 5, 2, 2}).width, 0);
}

TEST(text_stays_inside_the_clip)
{
    g_autoptr(Canvas) canvas = canvas_new(6, 2, full);
    canvas_clip(canvas, (Rect){1, 0, 3, 1});
    assert_int_equal(canvas_text(canvas, -1, 0, INK_TEXT, "abcdefgh"), 7);
    canvas_text(canvas, 0, 1, INK_TEXT, "below");
    assert_shows(canvas, " cde  \n      \n");
}

TEST(hostile_text_is_harmless)
{
    g_autoptr(Canvas) canvas = canvas_new(8, 1, full);
    canvas_text(canvas, 0, 0, INK_TEXT, "\033[2J\n\xff");
    assert_shows(canvas, "?[2J?\xef\xbf\xbd  \n");
}

TEST(wide_characters_are_never_left_in_halves)
{
    g_autoptr(Canvas) canvas = canvas_new(5, 1, full);
    assert_int_equal(canvas_text(canvas, 0, 0, INK_TEXT, "日本語"), 6);
    assert_shows(canvas, "日本 \n");
    canvas_text(canvas, 1, 0, INK_TEXT, "ab");
    assert_shows(canvas, " ab  \n");
}

TEST(combining_marks_stay_with_their_letter)
{
    g_autoptr(Canvas) canvas = canvas_new(5, 1, full);
    assert_int_equal(canvas_text(canvas, 0, 0, INK_TEXT, "ปู่ ป่า"), 4);
    assert_shows(canvas, "ปู่ ป่า \n");
    canvas_text(canvas, 0, 0, INK_TEXT, "a");
    assert_shows(canvas, "a ป่า \n");
}

TEST(ascii_spells_symbols_and_measures_them)
{
    g_autoptr(Canvas) canvas = canvas_new(16, 1, plain);
    const char *text = "η·δ → é日";
    assert_int_equal(canvas_text(canvas, 0, 0, INK_TEXT, text), 15);
    assert_int_equal(canvas_text_width(canvas, text), 15);
    assert_shows(canvas, "eta*delta -> e? \n");
}

TEST(long_text_is_cut_and_short_text_aligned)
{
    g_autoptr(Canvas) canvas = canvas_new(6, 3, full);
    canvas_text_in(canvas, 0, 0, 6, ALIGN_LEFT, INK_TEXT, "validation");
    canvas_text_in(canvas, 0, 1, 6, ALIGN_RIGHT, INK_TEXT, "0.5");
    canvas_text_in(canvas, 0, 2, 6, ALIGN_CENTRE, INK_TEXT, "ab");
    assert_shows(canvas, "vali..\n   0.5\n  ab  \n");
}

TEST(paragraphs_wrap_at_words)
{
    g_autoptr(Canvas) canvas = canvas_new(7, 5, full);
    const char *text = "the net learns\n\nbackpropagation";
    assert_int_equal(canvas_paragraph(canvas, canvas_bounds(canvas), INK_TEXT, text), 6);
    assert_shows(canvas, "the net\nlearns \n       \nbackpro\npagatio\n");
    assert_int_equal(canvas_paragraph(canvas, (Rect){0}, INK_TEXT, "abc"), 3);
}

TEST(a_box_has_its_title)
{
    g_autoptr(Canvas) canvas = canvas_new(10, 3, plain);
    const Rect inside = canvas_box(canvas, canvas_bounds(canvas), INK_FAINT, "Fit");
    assert_shows(canvas, "+- Fit --+\n|        |\n+--------+\n");
    assert_memory_equal(&inside, &((Rect){1, 1, 8, 1}), sizeof inside);
}

static void assert_diagonal(Look look, Ink ink, const char *right)
{
    g_autoptr(Canvas) canvas = canvas_new(2, 1, look);
    canvas_line(canvas, 0, 0, 3, 3, ink);
    assert_shows(canvas, right);
}

TEST(lines_take_the_glyphs_that_there_are)
{
    assert_diagonal(full, INK_TRAIN, "⠑⢄\n");
    assert_diagonal((Look){TIER_BLOCK, COLOURS_256}, INK_TRAIN, "▀▄\n");
    assert_diagonal(plain, INK_TRAIN, "**\n");
    assert_diagonal(plain, INK_VALIDATION, "oo\n");
    assert_diagonal((Look){TIER_BRAILLE, COLOURS_NONE}, INK_VALIDATION, "oo\n");
}

TEST(lines_may_end_anywhere)
{
    g_autoptr(Canvas) canvas = canvas_new(3, 1, full);
    canvas_line(canvas, 0, 0, NAN, 1, INK_TRAIN);
    canvas_line(canvas, 0, 0, 1, INFINITY, INK_TRAIN);
    canvas_line(canvas, -5, -1e30, 1e30, -9, INK_TRAIN);
    assert_shows(canvas, "   \n");
    canvas_line(canvas, -1e9, 0, 1e9, 0, INK_TRAIN);
    assert_shows(canvas, "⠉⠉⠉\n");
}

TEST(pixels_without_colour_show_sign_and_size)
{
    g_autoptr(Canvas) canvas = canvas_new(5, 1, plain);
    for (int x = 0; x < 5; x++)
        canvas_pixels(canvas, x, 0, ink_diverging(0), ink_diverging((x - 2) / 2.0));
    assert_shows(canvas, "=- +#\n");
}

static double contrast_of(int colour, int rgb)
{
    return palette_contrast(palette_rgb(colour), rgb);
}

TEST(contrast_is_as_published)
{
    assert_near(palette_contrast(0x000000, 0xffffff), 21, 1e-9);
    assert_near(palette_contrast(0x767676, 0xffffff), 4.54, 0.005);
    assert_int_equal(palette_rgb(208), 0xff8700);
    assert_int_equal(palette_rgb(244), 0x808080);
}

TEST(every_ink_is_readable_on_its_backdrop)
{
    for (Ink ink = INK_DIM; ink < INK_SERIES_SHADE; ink++) {
        if (ink == INK_FAINT || (ink >= INK_PAPER && ink < INK_SERIES))
            continue;
        for (Backdrop backdrop = 0; backdrop <= BACKDROP_UNKNOWN; backdrop++) {
            const int colour = palette_paint(COLOURS_256, backdrop, ink, INK_PAPER).foreground;
            if (colour == COLOUR_DEFAULT) /* The user chose it to suit the background. */
                continue;
            assert_true(backdrop == BACKDROP_LIGHT || contrast_of(colour, 0x121212) >= 2.9);
            assert_true(backdrop == BACKDROP_DARK || contrast_of(colour, 0xffffff) >= 2.9);
        }
    }
}

TEST(plain_text_is_readable_on_every_background)
{
    for (Backdrop backdrop = 0; backdrop <= BACKDROP_UNKNOWN; backdrop++) {
        for (Ink background = INK_SHADE; background < INK_COUNT; background++) {
            const Paint paint = palette_paint(COLOURS_256, backdrop, INK_TEXT, background);
            assert_true(contrast_of(paint.foreground, palette_rgb(paint.background)) >= 4.5);
        }
    }
}

TEST(the_diverging_scale_grows_stronger_away_from_zero)
{
    const int middle = DIVERGING_LEVELS / 2;
    for (Backdrop backdrop = BACKDROP_DARK; backdrop <= BACKDROP_LIGHT; backdrop++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            double weaker = 0;
            for (int level = 1; level <= middle; level++) {
                const Ink ink = ink_diverging((double)sign * level / middle);
                const int colour = palette_paint(COLOURS_256, backdrop, INK_TEXT, ink).background;
                const double strength =
                    contrast_of(colour, backdrop == BACKDROP_DARK ? 0 : 0xffffff);
                assert_true(strength > weaker);
                weaker = strength;
            }
        }
    }
}

TEST(keys_have_names)
{
    assert_int_equal(key_from_name("R"), 'R');
    assert_int_equal(key_from_name("Shift-Tab"), KEYS_BACK_TAB);
    assert_int_equal(key_from_name("Ctrl-C"), 3);
    assert_int_equal(key_from_name("Meta"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cutting_never_gives_a_negative_size),
        cmocka_unit_test(text_stays_inside_the_clip),
        cmocka_unit_test(hostile_text_is_harmless),
        cmocka_unit_test(wide_characters_are_never_left_in_halves),
        cmocka_unit_test(combining_marks_stay_with_their_letter),
        cmocka_unit_test(ascii_spells_symbols_and_measures_them),
        cmocka_unit_test(long_text_is_cut_and_short_text_aligned),
        cmocka_unit_test(paragraphs_wrap_at_words),
        cmocka_unit_test(a_box_has_its_title),
        cmocka_unit_test(lines_take_the_glyphs_that_there_are),
        cmocka_unit_test(lines_may_end_anywhere),
        cmocka_unit_test(pixels_without_colour_show_sign_and_size),
        cmocka_unit_test(contrast_is_as_published),
        cmocka_unit_test(every_ink_is_readable_on_its_backdrop),
        cmocka_unit_test(plain_text_is_readable_on_every_background),
        cmocka_unit_test(the_diverging_scale_grows_stronger_away_from_zero),
        cmocka_unit_test(keys_have_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
