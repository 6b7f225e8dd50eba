/* The guide's insides, shared by guide.c, stray.c and card.c. */
#pragma once

#include "ui/lesson/fact.h"
#include "ui/lesson/guide.h"

/* What is kept of a page, to quote it and to go back to it. */
typedef struct {
    Moment start, end;
    const char *inherited; /* what had strayed before it began */
    const char *stray;     /* and by its end */
} Visit;

struct Guide {
    App *app;
    Lesson *lesson;
    Visit *visits;
    guint page, pressed;
    gboolean arriving, hurrying;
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

/* Keeps the run if the page's goal is met. A later run replaces it only if it too followed the
 * page. */
void guide_take_outcome(Guide *guide);

void card_clear(Card *card);
