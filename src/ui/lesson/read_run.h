/* This reads the keys of a lesson file that set up a run: its data and its settings. Mistakes
 * become the key file's faults. */
#pragma once

#include "ui/lesson/lesson.h"

/* What [lesson] gives to every new run, in the form of a page. */
LessonPage read_shared_run(const KeySection *section);

/* `previous` is NULL for the first page. */
void read_page_run(const KeySection *section, LessonPage *page, const LessonPage *previous,
                   const LessonPage *shared);

/* Makes sure that a page which asks for Space has something to train, and stops by itself.
 * `lesson` holds the pages before it. */
void check_run_limit(const KeySection *section, LessonPage *page, const Lesson *lesson);
