/* Typed values become the same inputs as the file's, and read back as they were written. */
#include "data/prepare/entry.h"
#include "support/check.h"
#include "support/program.h"

static const char *const cells[][4] = {{"5.1", "red", "0", "7"},
                                       {"0.1", "blue", "1234.5", "7"},
                                       {"-30", "?", "16", "7"},
                                       {"0.003", "red", "0", "7"}};

static Problem *open_cells(Scale scale)
{
    g_autoptr(GString) text = g_string_new("size,colour,count,same,kind\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
        g_string_append_printf(text, "%s,%s,%s,%s,%s\n", cells[i][0], cells[i][1], cells[i][2],
                               cells[i][3], i % 2 ? "odd" : "even");
    const DataOptions options = {.inputs = "1-4", .scale = scale};
    return problem_open(scratch_file("cells.csv", text->str), &options, NULL);
}

static void assert_reads(const Entry *entry, const float *x, const char *right)
{
    g_autofree char *text = entry_text(entry, x);
    assert_string_equal(text, right);
}

TEST(every_cell_makes_the_round_trip_under_every_scaling)
{
    for (Scale scale = SCALE_STANDARD; scale <= SCALE_NONE; scale++) {
        g_autoptr(Problem) problem = open_cells(scale);
        g_autoptr(GArray) entries = entries_new(problem);
        assert_int_equal(entries->len, 4);
        for (size_t row = 0; row < G_N_ELEMENTS(cells); row++) {
            const float *read = problem->sets[SET_TRAIN].x + row * problem->inputs;
            g_autofree float *typed = g_new0(float, problem->inputs);
            for (guint i = 0; i < entries->len; i++) {
                assert_reads(&g_array_index(entries, Entry, i), read, cells[row][i]);
                assert_true(
                    entry_set(&g_array_index(entries, Entry, i), cells[row][i], typed, NULL));
            }
            for (int i = 0; i < problem->inputs; i++)
                assert_near(typed[i], read[i], 1e-6);
        }
    }
}

static void assert_refuses(const Entry *entry, const char *text, const char *message)
{
    float x[8] = {0};
    g_autoptr(GError) error = NULL;
    assert_false(entry_set(entry, text, x, &error));
    assert_contains(error->message, message);
    assert_memory_equal(x, (float[8]){0}, sizeof x);
}

TEST(what_is_no_value_is_refused_and_changes_nothing)
{
    g_autoptr(Problem) problem = open_cells(SCALE_STANDARD);
    g_autoptr(GArray) entries = entries_new(problem);
    const Entry *entry = (const Entry *)entries->data;
    assert_refuses(&entry[0], "big", "Type a number");
    assert_refuses(&entry[0], "1e999", "Type a number");
    assert_refuses(&entry[1], "green", "blue, red");
    assert_refuses(&entry[3], "8", "never varies");
}

TEST(nudges_are_round_and_a_missing_number_is_the_mean)
{
    g_autoptr(Problem) problem = open_cells(SCALE_STANDARD);
    g_autoptr(GArray) entries = entries_new(problem);
    const Entry *entry = (const Entry *)entries->data;
    float x[8] = {0};
    assert_true(entry_set(&entry[0], " 5.1 ", x, NULL));
    entry_nudge(&entry[0], 1, x);
    assert_reads(&entry[0], x, "6");
    assert_true(entry_set(&entry[1], "RED", x, NULL));
    entry_nudge(&entry[1], -1, x);
    assert_reads(&entry[1], x, "blue");
    assert_true(entry_set(&entry[2], "?", x, NULL));
    assert_reads(&entry[2], x, "312.625");
}

static void assert_example_reads(const Problem *problem, size_t example, const char *typed,
                                 const char *right)
{
    g_autoptr(GArray) entries = entries_new(problem);
    const Entry *entry = (const Entry *)entries->data;
    float x = problem->sets[SET_VALIDATION].x[example];
    assert_true(!typed || entry_set(entry, typed, &x, NULL));
    g_autofree char *text = entry_text_of_example(entry, &x, SET_VALIDATION, example);
    assert_contains(text, right);
}

TEST(an_example_shows_what_the_file_holds)
{
    g_autoptr(GString) text = g_string_new("size,kind\n");
    for (int i = 0; i < 200; i++)
        g_string_append_printf(text, "%d.5,%s\n", i % 20, i % 3 ? "a" : "b");
    g_string_append(text, "99999,a\n");
    const DataOptions options = {.validation =
                                     scratch_file("more.csv", "size,kind\n?,a\n-99999,b\n3.25,a\n"),
                                 .file_order = TRUE};
    g_autoptr(Problem) problem = problem_open(scratch_file("wild.csv", text->str), &options, NULL);
    assert_example_reads(problem, 0, NULL, "? (filled with ");
    assert_example_reads(problem, 0, "7.125", "7.125");
    assert_example_reads(problem, 1, NULL, "-99999 (clipped to ");
    assert_example_reads(problem, 2, NULL, "3.25");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cell_makes_the_round_trip_under_every_scaling),
        cmocka_unit_test(what_is_no_value_is_refused_and_changes_nothing),
        cmocka_unit_test(nudges_are_round_and_a_missing_number_is_the_mean),
        cmocka_unit_test(an_example_shows_what_the_file_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
