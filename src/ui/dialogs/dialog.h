/* A dialog takes all the keys for a while. It is a prompt, a menu or a page of text. */
#pragma once

#include "ui/app.h"
#include "ui/layout.h"

typedef struct Dialog Dialog;

/* Each kind is a struct that begins with this. */
struct Dialog {
    void (*draw)(Dialog *dialog, Canvas *canvas, const Layout *layout);
    void (*key)(Dialog *dialog, App *app, Key key);
    void (*mouse)(Dialog *dialog, App *app, Mouse mouse); /* may be NULL */
    void (*destroy)(Dialog *dialog);
    const char *const *hints; /* for the key bar: a key, its label, and so on, ending in NULL */
    gboolean replaces_view;   /* so neither the view nor its status line is drawn */
};

/* Replaces the open dialog; NULL only closes it. The old one is destroyed after the event. */
void app_open_dialog(App *app, Dialog *dialog);

/* A prompt with a line of explanation above it. */
void prompt_open(App *app, const char *hint, const char *label, const char *initial,
                 PromptDone done, void *context);

/* A menu in which Space ticks any number of items. `ticks` holds one for each, and is copied. */
typedef void (*ChecklistDone)(App *app, const gboolean *ticks, void *context);
void checklist_open(App *app, const char *title, const char *const *items, const gboolean *ticks,
                    ChecklistDone done, void *context);

/* Writes on the status line, and over the bottom of the view if the text is too long for that.
 * Returns how many rows it took. */
int dialog_message(Canvas *canvas, const Layout *layout, Ink ink, const char *text);

/* Blanks a place for a dialog and frames it; returns the inside, less a margin. */
Rect dialog_frame(Canvas *canvas, Rect rect, const char *title);

/* How far an arrow, paging, Home or End key moves in a list that shows `page` rows; or 0. */
int dialog_scroll(Key key, int page);
