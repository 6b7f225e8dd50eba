/* mlpscope step, as a teacher runs it. */
#include "support/check.h"
#include "support/program.h"

#define MAZUR "mazur --weights mazur --rate 0.5 --momentum 0 --freeze-bias --scale none"

static char *sheet(const char *arguments)
{
    g_autoptr(Outcome) outcome = shell("mlpscope step %s", arguments);
    assert_string_equal(outcome->err, "");
    assert_int_equal(outcome->status, 0);
    return g_strdup(outcome->out);
}

static const char *const published[] = {
    "0.3775",   "0.59327",  "0.596884", "1.105906", "0.751365", "0.772928", "0.274811", "0.298371",
    "0.149781", "0.199561", "0.249751", "0.299502", "0.358916", "0.408666", "0.511301", "0.56137"};

TEST(each_format_has_mazurs_values_and_no_blank_one_does)
{
    static const char *const formats[] = {"text", "markdown", "latex"};
    for (size_t f = 0; f < G_N_ELEMENTS(formats); f++) {
        g_autofree char *arguments = g_strconcat(MAZUR " --format ", formats[f], NULL);
        g_autofree char *as_exercise = g_strconcat(arguments, " --blank", NULL);
        g_autofree char *worked = sheet(arguments), *blank = sheet(as_exercise);
        for (size_t i = 0; i < G_N_ELEMENTS(published); i++) {
            assert_contains(worked, published[i]);
            assert_null(strstr(blank, published[i]));
        }
        assert_contains(worked, "0.291028");
        assert_contains(blank, "0.55");
        assert_null(strstr(blank, "Given"));
    }
}

TEST(seeds_give_different_numbers_that_can_be_worked_by_hand)
{
    g_autofree char *one = sheet("iris --hidden 2 --blank --seed 1");
    g_autofree char *again = sheet("iris --hidden 2 --blank --seed 1");
    g_autofree char *other = sheet("iris --hidden 2 --blank --seed 2");
    assert_string_equal(one, again);
    assert_string_not_equal(strstr(one, "The weights"), strstr(other, "The weights"));
    assert_false(g_regex_match_simple("\\.[0-9]{3}", one, 0, 0));
}

TEST(given_weights_and_their_inputs_are_never_rounded)
{
    scratch_file("w.json", "{\"layers\": [{\"activation\": \"linear\", \"weights\": [[0.123456]],"
                           " \"bias\": [0]}]}");
    scratch_file("line.csv", "x,y\n1.23456,0.5\n2.5,1.5\n");
    g_autofree char *text = sheet("line.csv --weights w.json --scale none --no-shuffle");
    assert_contains(text, "0.123456 · 1.234560 = 0.152414");
}

TEST(a_large_network_gives_a_short_excerpt_with_its_givens)
{
    g_autofree char *text = sheet("digits --hidden 128 --batch 32 --blank");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    assert_between(g_strv_length(lines), 100, 900);
    for (char **line = lines; *line; line++)
        assert_between(g_utf8_strlen(*line, -1), 0, 79);
    assert_contains(text, "60 more = ");
    assert_contains(text, "28 more = ");
}

TEST(users_text_stays_text)
{
    scratch_file("odd.csv", "\\input{x}&$5_%,<b>|*\u6f22,y\n1,2,0.5\n2,1,1.5\n3,5,2.5\n");
    g_autofree char *latex = sheet("odd.csv --format latex");
    assert_contains(latex, "\\texttt{\\char92}input\\{x\\}\\&\\$5\\_\\%");
    assert_contains(latex, "[U+6F22]");
    assert_true(g_str_is_ascii(latex) && g_str_has_suffix(latex, "\\end{document}\n"));
    g_autofree char *markdown = sheet("odd.csv --format markdown");
    assert_contains(markdown, "\\<b\\>\\|\\*\u6f22");
    g_autofree char *ascii = sheet("odd.csv --glyphs ascii");
    assert_true(g_str_is_ascii(ascii));
}

TEST(markdown_mathematics_holds_nothing_that_github_would_unescape)
{
    for (int blank = 0; blank < 2; blank++) {
        g_autofree char *arguments = g_strconcat("iris --hidden 2,2 --batch 6 --format markdown",
                                                 blank ? " --blank" : "", NULL);
        g_autofree char *text = sheet(arguments);
        assert_contains(text, "x_{1}{}^{\\sharp 2}");
        g_auto(GStrv) parts = g_regex_split_simple("\\$+", text, 0, 0);
        for (guint i = 1; i < g_strv_length(parts); i += 2)
            assert_false(g_regex_match_simple("\\\\(?!\\\\\n)[[:punct:]]|}_", parts[i], 0, 0));
    }
}

TEST(a_saved_run_gives_its_next_update)
{
    g_autoptr(Outcome) trained = shell("mlpscope train xor --epochs 3 --save xor.json");
    assert_int_equal(trained->status, 0);
    g_autofree char *text = sheet("--load xor.json");
    assert_contains(text, "update 13 on xor");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_has_mazurs_values_and_no_blank_one_does),
        cmocka_unit_test(seeds_give_different_numbers_that_can_be_worked_by_hand),
        cmocka_unit_test(given_weights_and_their_inputs_are_never_rounded),
        cmocka_unit_test(a_large_network_gives_a_short_excerpt_with_its_givens),
        cmocka_unit_test(users_text_stays_text),
        cmocka_unit_test(markdown_mathematics_holds_nothing_that_github_would_unescape),
        cmocka_unit_test(a_saved_run_gives_its_next_update),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
