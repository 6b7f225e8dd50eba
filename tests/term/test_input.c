/* Tests of the parser of keys and replies. The sequences are those of xterm's "Control Sequences"
 * and of the terminfo entries for rxvt, PuTTY and the Linux console. */
#include "support/check.h"
#include "term/input.h"

static void append_event(GString *text, Event event)
{
    static const char *const keys[] = {"Up",   "Down", "Left", "Right",  "PgUp",
                                       "PgDn", "Home", "End",  "Delete", "Shift-Tab"};
    static const char *const replies[] = {"attributes", "background", "cell", "kitty", "colours"};
    if (event.kind == EVENT_MOUSE)
        g_string_append_printf(text, "<mouse %d %d %d>", event.mouse.x, event.mouse.y,
                               event.mouse.wheel);
    else if (event.kind == EVENT_REPLY)
        g_string_append_printf(text, "<%s %x %x>", replies[event.reply.kind], event.reply.value,
                               event.reply.height);
    else if (event.key >= KEYS_UP)
        g_string_append_printf(text, "<%s>", keys[event.key - KEYS_UP]);
    else if (event.key == KEYS_ESCAPE)
        g_string_append(text, "<Esc>");
    else if (event.key)
        g_string_append_unichar(text, event.key);
}

static void feed(InputParser *parser, const char *bytes, int piece, GString *events)
{
    for (int left = (int)strlen(bytes); left > 0; left -= piece) {
        piece = MIN(piece, left);
        input_add(parser, bytes, piece);
        bytes += piece;
        for (Event event; input_take(parser, &event);)
            append_event(events, event);
    }
}

/* The bytes must give the same events in pieces of every size. */
static void assert_parses(const char *bytes, const char *right)
{
    for (int piece = 1; piece <= MIN((int)strlen(bytes), INPUT_READ_SIZE); piece++) {
        InputParser parser = {0};
        g_autoptr(GString) events = g_string_new("");
        feed(&parser, bytes, piece, events);
        assert_string_equal(events->str, right);
        assert_int_equal(input_patience(&parser, FALSE), -1);
    }
}

TEST(keys_of_all_common_terminals)
{
    assert_parses("aé日\r\b", "aé日\n\177");
    assert_parses("\033[A\033OB\033[1;5C\033O2D\033[Z", "<Up><Down><Right><Left><Shift-Tab>");
    assert_parses("\033[H\033OH\033[1~\033[7~\033[4~", "<Home><Home><Home><Home><End>");
    assert_parses("\033[3~\033[5~\033[6;2~", "<Delete><PgUp><PgDn>");
    assert_parses("\033q\033]]\033\033[A", "<Esc>q<Esc>]]<Esc><Up>");
}

TEST(the_keypad_works_in_application_mode)
{
    assert_parses("\033Op\033On\033Oq\033Oy\033Om\033Ok\033OM", "0.19-+\n");
}

TEST(mouse_reports_in_both_forms)
{
    assert_parses("\033[<0;17;2M\033[<0;17;2m\033[<65;300;1M", "<mouse 16 1 0><mouse 299 0 -1>");
    assert_parses("\033[M q#\033[M#q#", "<mouse 80 2 0>");
    assert_parses("\033[M`\xe8!\033[M\"qq", "<mouse 199 0 1>");
}

TEST(replies_are_understood)
{
    assert_parses("\033]11;rgb:ffff/8080/0101\033\\\033]11;rgb:f/0/a\a",
                  "<background ff8001 0><background ff00aa 0>");
    assert_parses("\033[?63;1;2;4;6c\033[?4;6c", "<attributes 1 0><attributes 0 0>");
    assert_parses("\033[6;18;9t\033[?1;0;256S\033[?1;3;0S", "<cell 9 12><colours 100 0>");
    assert_parses("\033_Gi=1;OK\033\\\033_Gi=1;ENOTSUPPORTED:no\033\\", "<kitty 1 0>");
}

TEST(unknown_sequences_press_no_key)
{
    assert_parses("\033OP\033[[A\033[15~\033[2$\033[?2026;2$y\033[I\xff\xc3q", "q");
    assert_parses("\033P>|XTerm(379)\033\\\033]10;rgb:0/0/0\033\\q", "q");
    assert_parses("\033]11;rgb:cut off\033[A\033[12\r", "<Up>\n");
    g_autofree char *filling = g_strnfill(2000, 'r');
    g_autofree char *long_reply = g_strconcat("\033]52;c;", filling, "\033\\q", NULL);
    assert_parses(long_reply, "q");
}

TEST(a_reply_is_recognised_even_after_its_escape_has_timed_out)
{
    InputParser parser = {0};
    g_autoptr(GString) events = g_string_new("");
    feed(&parser, "\033", 1, events);
    assert_true(input_patience(&parser, FALSE) < input_patience(&parser, TRUE));
    assert_int_equal(input_give_up(&parser).key, KEYS_ESCAPE);
    feed(&parser, "]11;rgb:00/00/00\a]", 100, events);
    assert_string_equal(events->str, "<background 0 0>]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_of_all_common_terminals),
        cmocka_unit_test(the_keypad_works_in_application_mode),
        cmocka_unit_test(mouse_reports_in_both_forms),
        cmocka_unit_test(replies_are_understood),
        cmocka_unit_test(unknown_sequences_press_no_key),
        cmocka_unit_test(a_reply_is_recognised_even_after_its_escape_has_timed_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
