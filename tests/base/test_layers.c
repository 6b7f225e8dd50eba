/* Includes point one way, and the lower layers leave the terminal alone. */
#include "support/check.h"
#include "support/program.h"

/* Fails, showing them, if any lines in the folders match. */
static void assert_no_lines(const char *folders, const char *pattern)
{
    g_autofree char *source = g_shell_quote(source_path("src"));
    g_autoptr(Outcome) found =
        shell("cd %s && grep -rnE --include='*.[ch]' '%s' %s", source, pattern, folders);
    assert_string_equal(found->out, "");
    assert_int_equal(found->status, 1);
}

TEST(includes_point_one_way)
{
    const char *const forbidden[][2] = {
        {"base", "data|net|train|plot|lesson|term|ui|cli"},
        {"data", "net|train|plot|lesson|term|ui|cli"},
        {"net", "data|train|plot|lesson|term|ui|cli"},
        {"train", "plot|lesson|term|ui|cli"},
        {"plot", "lesson|term|ui|cli"},
        {"lesson", "term|ui|cli"},
        {"term", "data|net|train|plot|lesson|ui|cli"},
        {"ui", "cli"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forbidden); i++) {
        g_autofree char *pattern = g_strdup_printf("#include \"(%s)/", forbidden[i][1]);
        assert_no_lines(forbidden[i][0], pattern);
    }
}

TEST(only_term_includes_curses)
{
    assert_no_lines("base data net train plot lesson ui cli main.c",
                    "#include <.*(curses|term)\\.h>");
}

TEST(lower_layers_never_print_or_exit)
{
    assert_no_lines(
        "base data net train plot lesson",
        "[^_a-z/](printf|puts|putchar|g_print|g_printerr|exit)\\(|[( ]std(out|err)[,)]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(includes_point_one_way),
        cmocka_unit_test(only_term_includes_curses),
        cmocka_unit_test(lower_layers_never_print_or_exit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
