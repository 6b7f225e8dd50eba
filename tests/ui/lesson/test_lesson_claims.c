/* What the built-in lessons say is so: for their own seeds, and for most others. */
#include "support/check.h"
#include "support/program.h"
#include "ui/lesson/lesson.h"

#define SEEDS 10
#define MOST_FAILURES 2

static gboolean claims_hold(const char *name, const char *options)
{
    g_autoptr(Outcome) outcome = shell("mlpscope lesson %s %s", name, options);
    assert_string_equal(outcome->err, "");
    assert_int_equal(outcome->status, 0);
    return !strstr(outcome->out, "did not hold");
}

TEST(every_lesson_holds_for_its_own_seed_and_most_others)
{
    g_auto(GStrv) names = lesson_names();
    for (char **name = names; *name; name++) {
        if (!claims_hold(*name, ""))
            fail_msg("%s fails with its own seed", *name);
        int failures = 0;
        for (int seed = 101; seed <= 100 + SEEDS; seed++) {
            g_autofree char *options = g_strdup_printf("--seed %d", seed);
            failures += !claims_hold(*name, options);
        }
        if (failures > MOST_FAILURES)
            fail_msg("%s fails for %d seeds of %d", *name, failures, SEEDS);
    }
}

TEST(every_result_stands_on_a_claim)
{
    g_auto(GStrv) names = lesson_names();
    for (char **name = names; *name; name++) {
        g_autoptr(Lesson) lesson = lesson_built_in(*name);
        assert_non_null(lesson->summary);
        for (guint i = 0; i < lesson->pages->len; i++) {
            const LessonPage *page = lesson_page(lesson, i);
            if (page->result && !(page->claim && page->predict))
                fail_msg("[%s] of %s needs a claim and a question", page->name, *name);
        }
    }
}

TEST(backprop_quotes_the_published_numbers)
{
    static const char *const published[] = {"0.3775",   "0.593270", "0.596884",  "0.751365",
                                            "0.772928", "0.298371", "-0.138499", "0.358916",
                                            "0.149781", "3.51e-05"};
    g_autoptr(Outcome) outcome = shell("mlpscope lesson backprop");
    for (size_t i = 0; i < G_N_ELEMENTS(published); i++)
        assert_contains(outcome->out, published[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lesson_holds_for_its_own_seed_and_most_others),
        cmocka_unit_test(every_result_stands_on_a_claim),
        cmocka_unit_test(backprop_quotes_the_published_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
