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

TEST(a_blank_sheet_asks_for_a_name_and_hides_its_seed)
{
    static const char *const formats[] = {"text", "markdown", "latex"};
    for (size_t f = 0; f < G_N_ELEMENTS(formats); f++) {
        g_autofree char *arguments = g_strconcat("xor --seed 918273 --format ", formats[f], NULL);
        g_autofree char *as_exercise = g_strconcat(arguments, " --blank", NULL);
        g_autofree char *key = sheet(arguments), *blank = sheet(as_exercise);
        assert_contains(blank, "\nName: ");
        assert_null(strstr(blank, "918273"));
        assert_contains(key, "seed 918273");
        g_autofree char *code = g_strndup(strstr(blank, "Worksheet ") + strlen("Worksheet "), 6);
        assert_contains(key, code);
    }
}

static double number_named(json_t *numbers, const char *symbol)
{
    if (!json_is_number(json_object_get(numbers, symbol)))
        fail_msg("there is no number for %s", symbol);
    return json_number_value(json_object_get(numbers, symbol));
}

TEST(json_has_mazurs_values_by_name)
{
    json_auto_t *numbers = shell_json("mlpscope step " MAZUR " --json");
    assert_near(number_named(numbers, "a1"), 0.3775, 1e-7);
    assert_near(number_named(numbers, "y2"), 0.772928465, 1e-7);
    assert_near(number_named(numbers, "E"), 0.298371109, 1e-7);
    assert_near(number_named(numbers, "δ(y1)"), -0.138498562, 1e-7);
    assert_near(number_named(numbers, "g(v11)"), 0.082167041, 1e-7);
    assert_near(number_named(numbers, "new w11"), 0.149780716, 1e-7);
    assert_near(number_named(numbers, "new w10"), 0.35, 1e-7);
    assert_near(number_named(numbers, "new E"), 0.291027924, 1e-6);
}

TEST(json_has_every_answer_that_a_blank_sheet_asks_for)
{
    static const char *const cases[] = {
        "iris --hidden 2,2 --optimizer adam --dropout 0.5 --decay 1",
        "iris --hidden 2 --loss squared --class-weight setosa=2"};
    g_autoptr(GRegex) exercise = g_regex_new("^  (\\S[^=]*) = ", G_REGEX_MULTILINE, 0, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        json_auto_t *numbers = shell_json("mlpscope step %s --json", cases[i]);
        g_autofree char *arguments = g_strconcat(cases[i], " --blank", NULL);
        g_autofree char *blank = sheet(arguments);
        g_autoptr(GMatchInfo) match = NULL;
        int found = 0;
        for (g_regex_match(exercise, strstr(blank, "2. Forward"), 0, &match);
             g_match_info_matches(match); g_match_info_next(match, NULL), found++) {
            g_autofree char *symbol = g_match_info_fetch(match, 1);
            number_named(numbers, symbol);
        }
        assert_true(found > 50);
    }
}

TEST(json_covers_every_example_of_a_batch)
{
    json_auto_t *numbers = shell_json("mlpscope step iris --hidden 2 --batch 7 --json");
    double gradient = 0;
    for (int t = 1; t <= 7; t++) {
        g_autofree char *delta = g_strdup_printf("δ(z2)#%d", t), *x = g_strdup_printf("x3#%d", t);
        gradient -= number_named(numbers, delta) * number_named(numbers, x) / 7;
    }
    assert_near(number_named(numbers, "g(w23)"), gradient, 1e-7);
}

TEST(ctrl_c_stops_a_huge_batch)
{
    /* A second thread shows that the computing has begun. */
    g_autoptr(Outcome) outcome =
        shell("(until [ $(ls /proc/$$/task | wc -l) -gt 1 ]; do sleep 0.02; done; kill -INT $$) & "
              "exec mlpscope step moons --rows 200000 --hidden 600,600 --batch all --threads 2");
    assert_contains(outcome->err, "interrupted");
    assert_string_equal(outcome->out, "");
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
        cmocka_unit_test(a_blank_sheet_asks_for_a_name_and_hides_its_seed),
        cmocka_unit_test(json_has_mazurs_values_by_name),
        cmocka_unit_test(json_has_every_answer_that_a_blank_sheet_asks_for),
        cmocka_unit_test(json_covers_every_example_of_a_batch),
        cmocka_unit_test(ctrl_c_stops_a_huge_batch),
        cmocka_unit_test(a_saved_run_gives_its_next_update),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
