/* These tests check that no split lets the network see the rows that it is tested on. */
#include "data/prepare/split.h"
#include "data/support.h"
#include "support/check.h"
#include "support/program.h"

/* Row n belongs to patient n % 40. The visits of a patient differ by `drift`. */
static char *visits(double drift)
{
    GString *text = g_string_new("patient,a,b,class\n");
    for (int n = 0; n < 200; n++) {
        Random random = random_stream((uint64_t)n % 40, RANDOM_DATA, 0);
        g_string_append_printf(text, "%d,%.3f,", 1700000000 + n % 40,
                               random_normal(&random) + n * drift);
        g_string_append_printf(text, "%.3f,%s\n", random_normal(&random), n % 2 ? "ill" : "well");
    }
    return g_string_free(text, FALSE);
}

static int count_parted_patients(const Problem *problem)
{
    unsigned sets[40] = {0};
    for (int set = 0; set < SET_COUNT; set++)
        for (size_t i = 0; i < problem->sets[set].count; i++)
            sets[problem->sets[set].source_rows[i] % 40] |= 1U << set;
    int parted = 0;
    for (int p = 0; p < 40; p++)
        parted += (sets[p] & (sets[p] - 1)) != 0;
    return parted;
}

static void assert_patients_stay_together(const Problem *whole)
{
    assert_int_equal(count_parted_patients(whole), 0);
    assert_int_equal(whole->sets[SET_TRAIN].count, 120);
    assert_int_equal(whole->sets[SET_TEST].count, 40);
    int held_out[200] = {0};
    for (int fold = 0; fold < 4; fold++) {
        g_autoptr(Problem) part = problem_fold(whole, 4, fold, NULL);
        const Examples *rows = &part->sets[SET_VALIDATION];
        assert_int_equal(count_parted_patients(part), 0);
        assert_int_equal(rows->count, 40);
        float well = 0;
        for (size_t i = 0; i < rows->count; well += rows->r[i++])
            assert_int_equal(held_out[rows->source_rows[i]]++, 0);
        assert_near(well, 20, 0);
    }
    assert_null(problem_fold(whole, 33, 0, NULL));
}

TEST(copies_of_a_row_stay_in_one_set)
{
    g_autofree char *text = visits(0);
    g_autoptr(Problem) guarded = problem_of_text(text, (DataOptions){0});
    assert_patients_stay_together(guarded);
    g_autoptr(Problem) random = problem_of_text(text, (DataOptions){.split_by = "random"});
    g_autoptr(Problem) old = problem_of_text(text, (DataOptions){.first_rules = TRUE});
    assert_between(count_parted_patients(random), 30, 40);
    assert_memory_equal(random->sets[SET_TEST].source_rows, old->sets[SET_TEST].source_rows,
                        40 * sizeof(uint32_t));
}

TEST(a_column_keeps_its_rows_together_and_is_no_input)
{
    g_autofree char *text = visits(0.01);
    g_autoptr(Problem) plain = problem_of_text(text, (DataOptions){0});
    assert_int_equal(plain->split->rule, SPLIT_RANDOM);
    g_autoptr(Problem) grouped = problem_of_text(text, (DataOptions){.split_by = "patient"});
    assert_patients_stay_together(grouped);
    assert_int_equal(grouped->inputs, 2);

    g_autoptr(GError) error = NULL;
    assert_null(problem_open(scratch_path("text.csv"),
                             &(DataOptions){.split_by = "class", .target = "class"}, &error));
    assert_contains(error->message, "has 2 different values");
}

TEST(repeats_that_chance_explains_are_no_copies)
{
    for (int bits = 2; bits <= 7; bits++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (unsigned n = 0; n < 512; n++) {
            for (int b = 0; b < bits; b++)
                g_string_append_printf(text, "%u,", n >> b & 1);
            g_string_append_printf(text, "%d\n", __builtin_parity(n % (1U << bits)));
        }
        g_autoptr(Problem) problem = problem_of_text(text->str, (DataOptions){0});
        assert_int_equal(problem->split->rule, SPLIT_RANDOM);
    }
}

/* 100 rows, `step` hours apart. The class `late` is only in the last rows. */
static Problem *open_dated(const char *format, int step, gboolean has_late_class)
{
    g_autoptr(GString) text = g_string_new("date;x;class\n");
    g_autoptr(GDateTime) start = g_date_time_new_utc(1999, 12, 30, 5, 0, 0);
    for (int n = 0; n < 100; n++) {
        g_autoptr(GDateTime) time =
            g_date_time_add_hours(start, step ? n * step : n * 37 % 100 * 24);
        g_autofree char *date = g_date_time_format(time, format);
        g_string_append_printf(text, "%s;%d.5;%s\n", date, n,
                               has_late_class && n > 90 ? "late"
                               : n % 2                  ? "a"
                                                        : "b");
    }
    return problem_of_text(text->str, (DataOptions){.file_order = TRUE});
}

static void assert_rows(const Problem *problem, SetKind set, uint32_t first, size_t count)
{
    assert_int_equal(problem->sets[set].count, count);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(problem->sets[set].source_rows[i], first + i);
}

TEST(rows_in_date_order_train_on_the_earliest)
{
    static const struct {
        const char *format;
        int step;
    } cases[] = {{"%F", 24},
                 {"%F", 5},
                 {"%d/%m/%Y", 100},
                 {"%m/%d/%y", 100},
                 {"%d.%m.%Y %H:%M", 1},
                 {"%-d %b %Y", 100},
                 {"%B %-d, %Y", 100},
                 {"%Y-%m", 744},
                 {"%b %Y", 744},
                 {"%m/%d/%Y %I:%M %p", 1},
                 {"%FT%TZ", 1},
                 {"%Y%m%d", 24},
                 {"%a, %d %b %Y %T GMT", 5},
                 {"%A, %B %d, %Y", 100},
                 {"%a %b %d %T %Y", 5},
                 {"%d%b%Y", 100},
                 {"%Y-%b-%d", 100},
                 {"%b-%y", 744},
                 {"%m/%Y", 744},
                 {"%Y年%m月%d日", 100},
                 {"%s", 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Problem) forward = open_dated(cases[i].format, cases[i].step, FALSE);
        g_autoptr(Problem) backward = open_dated(cases[i].format, -cases[i].step, FALSE);
        if (forward->split->rule != SPLIT_ORDER || backward->split->rule != SPLIT_ORDER)
            fail_msg("the order of %s was missed", cases[i].format);
        assert_rows(forward, SET_TRAIN, 0, 60);
        assert_rows(forward, SET_TEST, 80, 20);
        assert_rows(backward, SET_TRAIN, 40, 60);
        assert_rows(backward, SET_TEST, 0, 20);
    }
    g_autoptr(Problem) unordered = open_dated("%F", 0, FALSE);
    g_autoptr(Problem) late = open_dated("%F", 24, TRUE);
    assert_int_equal(unordered->split->rule, SPLIT_RANDOM);
    assert_int_equal(late->split->rule, SPLIT_RANDOM);
}

TEST(a_fold_in_order_never_trains_on_later_rows)
{
    g_autoptr(Problem) whole = open_dated("%F", 24, FALSE);
    for (uint32_t fold = 0; fold < 3; fold++) {
        g_autoptr(Problem) part = problem_fold(whole, 3, (int)fold, NULL);
        assert_rows(part, SET_TRAIN, 0, 20 * (fold + 1));
        assert_rows(part, SET_VALIDATION, 20 * (fold + 1), 20);
        assert_rows(part, SET_TEST, 80, 20);
    }
    g_autoptr(Problem) final = problem_fold(whole, 3, -1, NULL);
    assert_rows(final, SET_TRAIN, 0, 80);
}

TEST(a_split_in_order_says_which_classes_it_never_trains_on)
{
    g_autoptr(Problem) problem =
        problem_open("iris", &(DataOptions){.split_by = "order", .file_order = TRUE}, NULL);
    assert_rows(problem, SET_VALIDATION, 90, 30);
    g_auto(GStrv) lines = problem_describe(problem);
    g_autofree char *all = g_strjoinv("\n", lines);
    assert_contains(all, "cannot be learned: virginica");
}

TEST(copies_are_noticed_in_a_long_table)
{
    for (int copies = 0; copies <= 10000; copies += 10000) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int n = 0; n < 170000; n++)
            g_string_append_printf(text, "%d.5,%d.5,%d\n", n % (170000 - copies),
                                   n % (170000 - copies) % 997, n % 2);
        g_autoptr(Problem) problem = problem_of_text(text->str, (DataOptions){0});
        assert_int_equal(problem->split->copies, copies);
    }
}

TEST(numbers_that_spell_dates_need_no_name)
{
    g_autoptr(GString) text = g_string_new("when,y\n");
    for (int n = 0; n < 60; n++)
        g_string_append_printf(text, "2019%02d%02d,%d.5\n", 1 + n / 20, 1 + n % 20, n);
    g_autoptr(Problem) problem = problem_of_text(text->str, (DataOptions){0});
    assert_int_equal(problem->split->rule, SPLIT_ORDER);
}

TEST(a_column_of_groups_can_also_be_a_numeric_input)
{
    g_autoptr(Problem) problem = problem_from(
        patterned_file("dose,y\n", "@n.50,@x\n@n.25,@x\n", 20, ""), "split-by=dose inputs=dose");
    assert_int_equal(problem->inputs, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_of_a_row_stay_in_one_set),
        cmocka_unit_test(a_column_keeps_its_rows_together_and_is_no_input),
        cmocka_unit_test(repeats_that_chance_explains_are_no_copies),
        cmocka_unit_test(rows_in_date_order_train_on_the_earliest),
        cmocka_unit_test(a_fold_in_order_never_trains_on_later_rows),
        cmocka_unit_test(a_split_in_order_says_which_classes_it_never_trains_on),
        cmocka_unit_test(copies_are_noticed_in_a_long_table),
        cmocka_unit_test(numbers_that_spell_dates_need_no_name),
        cmocka_unit_test(a_column_of_groups_can_also_be_a_numeric_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
