/* The whole screen is an object that takes events and draws frames. It needs no terminal, so tests
 * can drive it. */
#pragma once

#include "ui/app.h"
#include "ui/files/files.h"

/* Takes the run and starts the training thread. It reads the pace and the files in `options`.
 * Other threads call `wake`, if any, when there is something new to draw. */
App *screen_new(Run *run, const char *source, const Options *options, void (*wake)(void));

/* How the session ended. */
typedef struct {
    const Snapshot *snapshot; /* the caller's to unref */
    OutputPlan plan;
    char *complaint; /* a failure that came too late to be shown, or NULL; to free */
} Ending;

/* Finishes writing any files, and frees the app. */
Ending screen_close(App *app);

void screen_key(App *app, Key key);
void screen_mouse(App *app, Mouse mouse);
gboolean screen_quitting(const App *app);

/* Waits up to so many microseconds for the orders given so far to be carried out, and takes in
 * whatever the other threads have sent. */
void screen_catch_up(App *app, gint64 patience);

/* Whether other threads have sent anything since the last time of asking. */
gboolean screen_has_news(App *app);

void screen_draw(App *app, Canvas *canvas);
