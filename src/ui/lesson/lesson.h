/* A lesson, as its file describes it. Each page sets up a run, asks the reader to press some keys,
 * and explains what happened. */
#pragma once

#include "lesson/keyfile.h"
#include "plot/comparisons/pins.h"
#include "train/run/run.h"
#include "train/settings/options.h"
#include "ui/lesson/keystrokes.h"

/* The room for a page's text on an 80x24 terminal: below the view, and beside it. */
#define LESSON_COLUMNS 78
#define LESSON_ROWS 6
#define LESSON_COLUMNS_BESIDE 32
#define LESSON_ROWS_BESIDE 12

/* Its strings belong to the lesson's file. */
typedef struct {
    const char *name, *title;
    const char *label; /* what the Runs view calls its run */
    const char *text, *predict, *purpose, *claim, *result, *otherwise; /* NULL if absent */

    gboolean fresh;         /* it starts a run; otherwise it goes on with the one before */
    const char *source;     /* interned */
    Settings settings;      /* all that the file has set by this page */
    Settings changes;       /* what the page itself sets */
    const Setting *subject; /* the one of those that the settings bar marks, or NULL */
    double pace;            /* 0 to choose one that suits the run */
    int folds;

    ViewId view, last_view; /* before and after its keys */
    gboolean resets_view;
    const char *pane; /* the one picture of that view to show, or NULL for all */
    gboolean beside;  /* the text stands beside that picture even on a narrow screen */
    guint pins[PINS_LIMIT], pin_count; /* earlier pages, for the Runs view */
    Keystrokes before;                 /* that the page itself presses */
    Keystrokes press;                  /* that it asks the reader for */
} LessonPage;

typedef struct {
    KeyFile *file;
    const char *title, *summary;
    GArray *pages;    /* of LessonPage; there is at least one */
    GPtrArray *names; /* of the pages */
    gboolean blank;   /* it is being printed without its answers */
} Lesson;

/* The built-in lessons, in the order in which to take them. */
GStrv lesson_names(void);

/* Opens a file, or else a built-in lesson. It tries every page's run on its data, so that mistakes
 * show before a class does. The first page's run is returned in *first, unless that is NULL.
 * `options` override the file's, and may be NULL. */
Lesson *lesson_open(const char *name, const Options *options, LoadProgress progress, Run **first,
                    GError **error);

/* These two only read the text, and look at no data. */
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
    return page->press.count ? page->press.actions[page->press.count - 1] : ACTION_COUNT;
}
