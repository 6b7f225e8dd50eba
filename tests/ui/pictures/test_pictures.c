/* These tests run the real program, decode the pictures that it sends, and check their pixels. Most
 * run twice: with sixel and with the kitty protocol. */
#include "support/check.h"
#include "support/program.h"
#include "ui/pictures/decoder.h"

#include <signal.h>

#define PIXELS (DECODER_WIDTH * DECODER_HEIGHT)
#define QUIET_US 150000
#define ATTEMPTS 40 /* On a busy machine the program can seem to have finished before it has. */

/* Class a lies on the left and class b on the right. */
static Tty *start(const char *before, const char *options)
{
    g_autoptr(GString) rows = g_string_new("x1,x2,class\n");
    for (int i = 0; i < 40; i++)
        g_string_append_printf(rows, "%d,%d,%c\n", i % 2 ? 5 + i % 3 : -5 - i % 5, i % 11,
                               "ab"[i % 2]);
    scratch_file("sides.csv", rows->str);
    return tty_start(140, 30, "%s mlpscope sides.csv --pace max --epochs 30 %s", before, options);
}

/* Returns how many bytes have come, once no more do. */
static size_t settle(Tty *tty)
{
    size_t length = 0;
    for (gint64 changed_at = 0; g_get_monotonic_time() < changed_at + QUIET_US || !changed_at;) {
        tty_text(tty);
        if (strlen(tty_output(tty)) != length)
            changed_at = g_get_monotonic_time();
        length = strlen(tty_output(tty));
    }
    return length;
}

/* The count of the pixels that are near a colour, and their mean column. */
static int count_near(const Decoder *decoder, guint32 rgb, double *column)
{
    g_autofree guint32 *pixels = decoder_pixels(decoder);
    int count = 0;
    *column = 0;
    for (int i = 0; i < PIXELS; i++) {
        gboolean near = pixels[i] != NO_PIXEL;
        for (int shift = 0; shift <= 16 && near; shift += 8)
            near = ABS((int)(pixels[i] >> shift & 0xff) - (int)(rgb >> shift & 0xff)) <= 8;
        if (near)
            *column += (i % DECODER_WIDTH - *column) / ++count;
    }
    return count;
}

static double wait_for_colour(Tty *tty, const Decoder *decoder, guint32 rgb, int least)
{
    double column;
    for (int attempt = 0; count_near(decoder, rgb, &column) < least; attempt++) {
        if (attempt == 5 * ATTEMPTS)
            fail_msg("only %d pixels are near %06x", count_near(decoder, rgb, &column), rgb);
        settle(tty);
    }
    return column;
}

/* The cells that show pixels; with `text_only`, those of them that hold a character too. */
static int covered_cells(Tty *tty, const Decoder *decoder, gboolean text_only)
{
    const char *at = tty_text(tty);
    g_autofree guint32 *pixels = decoder_pixels(decoder);
    int count = 0;
    for (int x = 0, y = 0; *at; at = g_utf8_next_char(at)) {
        count += *at != '\n' && (*at != ' ' || !text_only) &&
                 pixels[y * TTY_CELL_HEIGHT * DECODER_WIDTH + x * TTY_CELL_WIDTH] != NO_PIXEL;
        y += *at == '\n';
        x = *at == '\n' ? 0 : x + 1;
    }
    return count;
}

static void open_overview(Tty *tty, const Decoder *decoder)
{
    tty_wait(tty, "Epoch 30");
    tty_keys(tty, "1");
    wait_for_colour(tty, decoder, 0xf868cc, 100); /* the validation curve */
}

TEST(the_pixels_show_the_curves_and_the_boundary)
{
    for (gboolean kitty = FALSE; kitty <= TRUE; kitty++) {
        g_autoptr(Tty) tty = start("exec", "--rate 1");
        g_autoptr(Decoder) decoder = decoder_new(tty, kitty);
        open_overview(tty, decoder);
        wait_for_colour(tty, decoder, 0x121212, 50000); /* the terminal's own background */
        assert_false(g_regex_match_simple("[\\x{2800}-\\x{28ff}]", tty_text(tty), 0, 0));

        /* Where the network is sure, each class's colour is mixed 41% into the background. */
        tty_keys(tty, "4");
        tty_wait(tty, "Hidden units");
        const double blue = wait_for_colour(tty, decoder, 0x244a73, 30000);
        const double orange = wait_for_colour(tty, decoder, 0x734c1c, 30000);
        assert_true(orange > blue + 100);
    }
}

/* Whether these keys leave the same pixels as drawing the whole screen anew. */
static gboolean ends_as_a_repaint(Tty *tty, const Decoder *decoder, const char *keys)
{
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);
    for (char **name = names; *name; name++) {
        tty_keys(tty, *name);
        settle(tty);
    }
    g_autofree guint32 *updated = decoder_pixels(decoder);
    const int hidden = covered_cells(tty, decoder, TRUE);
    tty_keys(tty, "Ctrl-L");
    settle(tty);
    g_autofree guint32 *repainted = decoder_pixels(decoder);
    return hidden == 0 && covered_cells(tty, decoder, FALSE) > 300 &&
           memcmp(updated, repainted, sizeof(guint32) * PIXELS) == 0;
}

TEST(cursors_dialogs_and_views_leave_nothing_behind)
{
    static const char *const tours[] = {"Esc e Left Left", "Esc L", "Esc L Esc", "1 3", "3 4"};
    for (gboolean kitty = FALSE; kitty <= TRUE; kitty++) {
        g_autoptr(Tty) tty = start("exec", "");
        g_autoptr(Decoder) decoder = decoder_new(tty, kitty);
        open_overview(tty, decoder);
        for (size_t i = 0; i < G_N_ELEMENTS(tours); i++)
            for (int attempt = 0; !ends_as_a_repaint(tty, decoder, tours[i]); attempt++)
                if (attempt == ATTEMPTS)
                    fail_msg("pixels are wrong after %s", tours[i]);
        assert_between(decoder_stored_images(decoder), 0, 8);

        tty_resize(tty, 90, 26);
        tty_keys(tty, "1");
        tty_wait(tty, "training");
        wait_for_colour(tty, decoder, 0xf868cc, 100);
        assert_int_equal(covered_cells(tty, decoder, TRUE), 0);
    }
}

TEST(suspending_quitting_and_crashing_delete_the_images)
{
    for (gboolean crash = FALSE; crash <= TRUE; crash++) {
        g_autoptr(Tty) tty =
            crash ? start("ulimit -c 0; exec", "") : start("set -m;", "; echo away; read -r _; fg");
        g_autoptr(Decoder) decoder = decoder_new(tty, TRUE);
        open_overview(tty, decoder);
        if (crash) {
            tty_signal(tty, SIGABRT);
        } else {
            tty_keys(tty, "Ctrl-Z");
            tty_wait(tty, "away");
            assert_int_equal(decoder_stored_images(decoder), 0);
            tty_keys(tty, "Enter");
            open_overview(tty, decoder);
            tty_keys(tty, "q");
        }
        tty_finish(tty);
        assert_int_equal(decoder_stored_images(decoder), 0);
        assert_true(tty_is_sane(tty));
    }
}

TEST(pictures_wait_for_the_terminal_and_keys_do_not)
{
    for (gboolean kitty = FALSE; kitty <= TRUE; kitty++) {
        g_autoptr(Tty) tty = start("exec", "--rate 0.1");
        g_autoptr(Decoder) decoder = decoder_new(tty, kitty);
        open_overview(tty, decoder);
        size_t before = settle(tty);
        for (int attempt = 0; settle(tty) != before; attempt++) { /* Paused, it sends nothing. */
            assert_true(attempt < ATTEMPTS);
            before = settle(tty);
        }

        const gint64 began = g_get_monotonic_time();
        tty_answer_nothing(tty);
        tty_keys(tty, "R Space");
        tty_wait(tty, "rate 0.2");
        tty_wait_gone(tty, "Epoch 30 ");
        for (int frame = 0; frame < 30; frame++)
            tty_text(tty);
        /* Each burst has two queries. Each key sends one, and so does each 5 s of silence. */
        g_auto(GStrv) bursts = g_strsplit(tty_output(tty) + before, "\033[c", -1);
        assert_true(g_strv_length(bursts) <= 5 + 2 * (g_get_monotonic_time() - began) / 5000000);
    }
}

static gboolean sends_pictures(const char *environment, const char *options, gboolean answers)
{
    g_autoptr(Tty) tty = start(environment, options);
    g_autoptr(Decoder) decoder = decoder_new(tty, FALSE);
    if (!answers)
        tty_answer_nothing(tty);
    tty_wait(tty, "Epoch 30");
    tty_keys(tty, "1");
    tty_wait(tty, "training");
    if (strstr(options, "sixel"))
        wait_for_colour(tty, decoder, 0xf868cc, 100);
    settle(tty);
    return strstr(tty_output(tty), "\033P") || strstr(tty_output(tty), "a=T");
}

TEST(pictures_need_a_reply_or_an_option)
{
    assert_false(sends_pictures("", "", FALSE));
    assert_false(sends_pictures("", "--graphics none", TRUE));
    assert_false(sends_pictures("", "--glyphs braille", TRUE));
    assert_false(sends_pictures("", "--theme mono", TRUE));
    assert_false(sends_pictures("NO_COLOR=1", "", TRUE));
    assert_true(sends_pictures("", "--graphics sixel", FALSE));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pixels_show_the_curves_and_the_boundary),
        cmocka_unit_test(cursors_dialogs_and_views_leave_nothing_behind),
        cmocka_unit_test(suspending_quitting_and_crashing_delete_the_images),
        cmocka_unit_test(pictures_wait_for_the_terminal_and_keys_do_not),
        cmocka_unit_test(pictures_need_a_reply_or_an_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
