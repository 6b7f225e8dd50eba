/* A lesson, as its file describes it. Each page sets up a run, asks the reader to press some keys,
 * and explains what happened. */
#pragma once

#include "train/run/run.h"
#include "train/settings/options.h"
#include "ui/action.h"

/* The room for a page's text, below the views of an 80x24 terminal. */
#define LESSON_COLUMNS 78
#define LESSON_ROWS 6

typedef struct {
    const char *key; /* its name; interned */
    Action action;
} Keystroke;

typedef struct {
    char *name, *title;
    char *label; /* what the Runs view calls its run */
    char *text, *predict, *purpose, *claim, *result, *otherwise; /* wording.h; NULL if absent */

    gboolean fresh;     /* it starts a run; otherwise it goes on with the one before */
    const char *source; /* interned */
    Settings settings;  /* all that the file has set by this page */
    double pace;        /* 0 to choose one that suits the run */
    int folds;
    Settings changes; /* what the page itself sets */

    ViewId view;
    const char *pane; /* the one picture of that view to show, or NULL for all; interned */
    gboolean resets_view;
    GArray *pins; /* of guint: earlier pages */
    GArray *before,
        *press; /* of Keystroke: those that the page presses, and those that it asks for */
} LessonPage;

typedef struct {
    char *title, *summary;
    GArray *pages;  /* of LessonPage; there is at least one */
    gboolean blank; /* it is being printed without its answers */
} Lesson;

/* The built-in lessons, in the order in which to take them. */
GStrv lesson_names(void);

/* A file, or else a built-in lesson. Every page's run is tried on its data; the first page's is
 * returned in *first unless that is NULL. `options` override the file's, and may be NULL. */
Lesson *lesson_open(const char *name, const Options *options, LoadProgress progress, Run **first,
                    GError **error);

/* Reads the text, and looks at no data. */
Lesson *lesson_parse(const char *path, const char *text, size_t size, GError **error);
Lesson *lesson_built_in(const char *name);

void lesson_free(Lesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lesson, lesson_free)

static inline LessonPage *lesson_page(const Lesson *lesson, guint index)
{
    return &g_array_index(lesson->pages, LessonPage, index);
}

/* The action of the last key that it asks for, or ACTION_COUNT. */
static inline Action lesson_page_goal(const LessonPage *page)
{
    return page->press->len ? g_array_index(page->press, Keystroke, page->press->len - 1).action
                            : ACTION_COUNT;
}
