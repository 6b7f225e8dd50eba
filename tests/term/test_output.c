/* These tests send frames to a curses screen that nobody sees, and read that screen back. */
#include "support/check.h"
#include "term/output.h"

#include <curses.h>

#define WIDTH 80
#define HEIGHT 24

static Canvas *filled_with(const char *letter)
{
    Canvas *canvas = canvas_new(WIDTH, HEIGHT, (Look){TIER_ASCII, COLOURS_NONE});
    canvas_fill(canvas, canvas_bounds(canvas), INK_TEXT, letter);
    return canvas;
}

static int count_in_line(int y, char letter)
{
    int count = 0;
    for (int x = 0; x < WIDTH; x++)
        count += (char)mvwinch(curscr, y, x) == letter;
    return count;
}

static void send_all(TerminalOutput *output, size_t limit)
{
    while (output->is_behind)
        assert_true(terminal_output_send(output, limit) < limit + 50);
}

TEST(the_bars_go_before_the_middle)
{
    TerminalOutput output = {0};
    terminal_output_take(&output, filled_with("a"));
    terminal_output_send(&output, 500);
    assert_true(output.is_behind);
    assert_int_equal(count_in_line(0, 'a'), WIDTH);
    assert_int_equal(count_in_line(HEIGHT - 2, 'a'), WIDTH);
    assert_int_equal(count_in_line(HEIGHT / 2, 'a'), 0);
    terminal_output_forget(&output);
}

TEST(a_frame_may_replace_one_that_is_half_sent)
{
    for (size_t limit = 1; limit < 3000; limit *= 3) {
        TerminalOutput output = {0};
        terminal_output_take(&output, filled_with("b"));
        send_all(&output, limit);
        terminal_output_take(&output, filled_with("c"));
        terminal_output_send(&output, limit);
        terminal_output_take(&output, filled_with("b"));
        send_all(&output, limit);
        for (int y = 0; y < HEIGHT; y++)
            assert_int_equal(count_in_line(y, 'b'), WIDTH);

        terminal_output_take(&output, filled_with("b"));
        assert_false(output.is_behind);
        terminal_output_forget(&output);
    }
}

int main(void)
{
    FILE *nowhere = fopen("/dev/null", "r+");
    SCREEN *screen = newterm("xterm", nowhere, nowhere);
    resize_term(HEIGHT, WIDTH);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bars_go_before_the_middle),
        cmocka_unit_test(a_frame_may_replace_one_that_is_half_sent),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    endwin();
    delscreen(screen);
    fclose(nowhere);
    return failures;
}
