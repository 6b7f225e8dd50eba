/* The guide leads the reader through a lesson. It sets up each page's run and view, waits for the
 * page's keys, and keeps the result. */
#pragma once

#include "ui/app.h"
#include "ui/lesson/lesson.h"

typedef struct Guide Guide;

typedef enum {
    STAGE_ARRIVING, /* the page's run is being set up */
    STAGE_ASKING,   /* it waits for its keys */
    STAGE_WORKING,  /* its last key has been pressed */
    STAGE_READING,  /* it asks for no key */
    STAGE_DONE,     /* it has its result */
} PageStage;

/* What there is to show. The texts are prose (prose.h), and may be empty. */
typedef struct {
    const App *app;
    const Lesson *lesson;
    guint page;
    PageStage stage;
    guint pressed;          /* how many of the page's keys */
    const char *off_script; /* what the reader has changed that the page did not ask for, or NULL */
    gboolean as_claimed;    /* whether the claim holds, in the last two stages */
    gboolean outdated;      /* the run has moved on since the page spoke of it */
    char *text, *predict, *purpose, *result;
} Card;

/* Takes the lesson, and begins to set up its first page. */
Guide *guide_new(App *app, Lesson *lesson);
void guide_free(Guide *guide);

/* Catches up with the app's scene, and may act on the app: not for use while drawing. */
void guide_follow(Guide *guide);

/* Tells it of an action that the app is about to perform. */
void guide_notice(Guide *guide, Action action);

/* Valid until the next call. */
const Card *guide_card(Guide *guide);

/* Does what the page asks for, at full speed, or turns the page. FALSE at the lesson's end. */
gboolean guide_forward(Guide *guide);

/* Goes to the start of the page. From there it goes to the page before, as that was left. */
void guide_back(Guide *guide);
