/* This is the state of the whole screen. Its bars and dialogs use it directly, while views and
 * lessons go through app.h. */
#pragma once

#include "ui/advisor.h"
#include "ui/bars/editor.h"
#include "ui/dialogs/columns.h"
#include "ui/dialogs/dialog.h"
#include "ui/dialogs/open.h"
#include "ui/player/trainer.h"
#include "ui/screen.h"

/* A view together with its state. */
typedef struct {
    const View *view;
    void *state;
} OpenView;

/* A place on a bar that a click presses. */
typedef struct {
    Rect rect;
    Action action;
} Button;

struct App {
    Mailbox *mailbox;
    Trainer *trainer;
    guint64 orders_sent;
    Scene scene;

    /* These already include the orders that are still on their way, so keys answer at once. */
    Settings settings;
    gboolean paused;
    double pace;

    ViewId view;
    OpenView views[VIEW_COUNT];
    OpenView panel;   /* a lesson, if one is open */
    OpenView general; /* takes the actions that the panel and the view leave */
    PaneChoice pane_choice;
    Dialog *dialog;
    GArray *closed_panels; /* these two are destroyed after the event that closed them */
    GPtrArray *closed_dialogs;

    PinList pins;
    Editor editor;
    Files *files;
    Opening *opening;
    ColumnChooser *columns;
    Advisor *advisor;

    Notice message;
    gint64 message_time;

    int advice_rows; /* that advice took from the view in the last frame */
    Layout layout;   /* these two as last drawn */
    GArray *buttons;
    gboolean quitting;
};

double app_speed(const App *app); /* epochs a second at the present pace; 0 until that is known */
gboolean app_view_is_covered(const App *app); /* by a dialog that replaces it */
void app_order(App *app, Order order);
void app_tell(App *app, Ink ink, char *text); /* takes the text; NULL takes the message away */
void app_destroy_closed(App *app);            /* the closed panels and dialogs */
