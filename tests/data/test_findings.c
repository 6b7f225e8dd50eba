/* These tests check the findings about data, and that their remedies make them go away. */
#include "data/findings.h"
#include "data/support.h"
#include "support/check.h"
#include "support/program.h"

typedef void (*RowWriter)(GString *text, const double *normal, int row);

/* Each finding as its kind and its remedy, and then a semicolon. */
static void check_findings(RowWriter write, DataOptions options, const char *right,
                           const char *words)
{
    g_autoptr(GString) text = g_string_new("a,b,c,y\n");
    Random random = random_stream(1, RANDOM_DATA, 0);
    for (int row = 0; row < 200; row++) {
        double normal[4];
        for (int i = 0; i < 4; i++)
            normal[i] = random_normal(&random);
        write(text, normal, row);
    }
    g_autoptr(Problem) problem = problem_of_text(text->str, options);
    g_autoptr(GPtrArray) findings = problem_findings(problem);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        g_autofree char *remedy =
            finding->remedy ? g_strjoinv(" ", finding->remedy) : g_strdup("-");
        g_string_append_printf(found, "%s %s;", finding->kind, remedy);
        assert_contains(finding->message, words);
    }
    assert_string_equal(found->str, right);
}

static void noisy_sum(GString *text, const double *n, int row G_GNUC_UNUSED)
{
    g_string_append_printf(text, "%.2f,%.2f,%.2f,%.2f\n", n[0], n[1], n[2],
                           n[0] + n[1] + 0.1 * n[3]);
}

static void difference(GString *text, const double *n, int row G_GNUC_UNUSED)
{
    g_string_append_printf(text, "%.2f,%.2f,%.2f,%.2f\n", n[0], n[1], n[2], n[0] - n[2]);
}

TEST(a_target_that_is_a_sum_of_inputs_names_them)
{
    check_findings(noisy_sum, (DataOptions){0}, "", "");
    check_findings(difference, (DataOptions){0}, "target-sum --ignore a,c;", "y = a - c.");
    check_findings(difference, (DataOptions){.target = "a"}, "target-sum --ignore c,y;",
                   "a = c + y.");
    check_findings(difference, (DataOptions){.ignore = "b"}, "target-sum -;", "y = a - c.");
    check_findings(difference, (DataOptions){.ignore = "a,c"}, "", "");
}

static void sentinel(GString *text, const double *n, int row)
{
    g_string_append_printf(text, "%.2f,%d,%.2f,%d\n", row % 50 ? n[0] : -999, row % 100, n[2],
                           row % 2);
}

static void sentinel_and_na(GString *text, const double *n, int row)
{
    g_string_append_printf(text, "%.2f,%s,%.2f,%d\n", row % 50 ? n[0] : 9999,
                           row % 9 ? row % 5 ? "3" : "4" : "NA", n[2], row % 2);
}

TEST(a_code_for_a_missing_value_is_noticed)
{
    check_findings(sentinel, (DataOptions){0}, "sentinel --missing -999;", "In column a, -999");
    check_findings(sentinel, (DataOptions){.missing = "-999"}, "", "");
    check_findings(sentinel_and_na, (DataOptions){0}, "sentinel --missing 9999," USUAL_MISSING ";",
                   "9999");
}

static void skewed(GString *text, const double *n, int row G_GNUC_UNUSED)
{
    g_string_append_printf(text, "%.2f,%.2f,%.2f,%.3f\n", n[0], n[1], n[2], exp(5 + 2 * n[3]));
}

static void rare(GString *text, const double *n, int row)
{
    g_string_append_printf(text, "%.2f,%.2f,%.2f,%s\n", n[0], n[1], n[2],
                           row % 25 ? "fine" : "fault");
}

TEST(a_skewed_target_and_a_rare_class_are_noticed)
{
    check_findings(skewed, (DataOptions){0}, "skewed-target --log-target;", "--log-target");
    check_findings(skewed, (DataOptions){.log_target = TRUE}, "", "");
    check_findings(rare, (DataOptions){0}, "rare-class --class-weight balanced;", "--threshold");
    check_findings(rare, (DataOptions){.class_weight = "balanced"}, "", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_target_that_is_a_sum_of_inputs_names_them),
        cmocka_unit_test(a_code_for_a_missing_value_is_noticed),
        cmocka_unit_test(a_skewed_target_and_a_rare_class_are_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
