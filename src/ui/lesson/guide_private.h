/* The guide's state, which guide.c keeps and card.c puts into words. */
#pragma once

#include "lesson/fact.h"
#include "ui/lesson/guide.h"

/* What is kept of a page, so that later pages can quote it and the reader can go back to it. */
typedef struct {
    const Snapshot *start, *end; /* each is NULL until the page reaches that point */
    Moment outcome;              /* the run of `end`, with any k-fold that had finished then */
    const char *inherited;       /* what the reader had changed unasked before the page began */
    const char *off_script;      /* the same, by the end of the page */
} Visit;

struct Guide {
    App *app;
    Lesson *lesson;
    Visit *visits;
    guint page;
    guint pressed;                      /* how many of the page's keys */
    gboolean arriving;                  /* the page's run is being set up */
    gboolean hurrying;                  /* the guide is pressing the keys itself, at full speed */
    guint64 generation, end_generation; /* of the run on arrival, and of the result */
    const char *seed;                   /* that the reader chose for the pages to come, or NULL */

    Card card;
    gboolean card_is_stale;
    guint64 card_serial;
};

static inline const LessonPage *this_page(const Guide *guide)
{
    return lesson_page(guide->lesson, guide->page);
}

static inline Visit *this_visit(const Guide *guide)
{
    return &guide->visits[guide->page];
}

static inline const Snapshot *live(const Guide *guide)
{
    return app_scene(guide->app)->snapshot;
}

/* What the reader has changed that the page did not ask for, as "rate" or "the data"; or NULL. */
const char *guide_find_off_script(const Guide *guide);

/* Keeps the run as the page's result, once the page's keys have done their work. A later run
 * replaces that result only if the reader changed nothing unasked. */
void guide_take_outcome(Guide *guide);

void card_clear(Card *card);
