/* Reads a lesson, and words its pages for a small run. Whatever was accepted must then work. */
#include "fuzz.h"

#include "lesson/wording.h"
#include "ui/lesson/lesson.h"
#include "ui/lesson/prose.h"

static Run *small_run(void)
{
    Settings settings = settings_initial();
    settings_set(&settings, SETTING_HIDDEN, "3,2", NULL);
    g_autoptr(Problem) problem = run_open_problem("xor", &settings, NULL, NULL, NULL);
    return run_new(problem, &settings, NULL);
}

static void word_page(const LessonPage *page, const Scope *scope)
{
    const char *const texts[] = {page->text, page->predict, page->purpose, page->result,
                                 page->otherwise};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *prose = wording_expand(texts[i] ? texts[i] : "", scope, NULL);
        g_assert(prose);
        g_free(prose_plain(prose, LESSON_COLUMNS, i % 2 ? TIER_ASCII : TIER_BRAILLE));
    }
    gboolean holds;
    const gboolean judged = !page->claim || wording_judge(page->claim, scope, &holds, NULL);
    g_assert(judged);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autoptr(Lesson) lesson = lesson_parse("fuzz.lesson", (const char *)bytes, size, NULL);
    if (!lesson)
        return 0;
    g_autoptr(Run) run = small_run();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autofree Moment *moments = g_new0(Moment, lesson->pages->len);
    for (guint i = 0; i < lesson->pages->len; i++) {
        moments[i] = moment_of(run, 5, NULL);
        word_page(lesson_page(lesson, i), &(Scope){names, moments, &moments[i], i % 3 == 2});
        g_ptr_array_add(names, (char *)lesson_page(lesson, i)->name);
    }
    return 0;
}
