/* A view is a small struct of functions with a state of its own. They all run on the screen's
 * thread and must be quick, so slow work goes to a Job. Only `name` and `draw` are required. */
#pragma once

#include "plot/chart/chart.h"
#include "term/canvas/canvas.h"
#include "ui/enlarge.h"
#include "ui/keys/action.h"
#include "ui/player/snapshot.h"

typedef struct App App;

/* Choices that all views share. */
typedef struct {
    gboolean log_axis;
    Quantity quantity;
    gboolean test_revealed;
    int folds; /* how many k-fold suggests */
    int peeks; /* how often it has been revealed */

    /* An example that the Step view should work through instead of the next in training. */
    gboolean has_example;
    SetKind example_set;
    size_t example_row;
} ViewOptions;

/* What there is to draw. Between two calls anything may change: the data, the network's shape, the
 * size of the area (down to nothing). So clamp cursors before each use. */
typedef struct {
    const Snapshot *snapshot;
    ViewOptions options;
    PaneChoice *pane_choice; /* for enlarge_pane */
    gboolean in_lesson;      /* a lesson is giving the instructions */
} Scene;

/* The line above the settings: a title in colour, then plain words. */
typedef struct {
    Ink ink;
    char title[48];
    char text[240];
} Status;

void status_set(Status *status, Ink ink, const char *title, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

typedef struct {
    const char *name;

    /* Lower-case names for the panes that Z or a lesson can enlarge (enlarge.h), ending in NULL. Z
     * starts with the first. */
    const char *const *panes;

    void *(*create)(App *app); /* the state; made at the start, so keep it cheap */
    void (*destroy)(void *state);

    /* Called when another view is shown instead. It frees whatever is large and can be made again
     * (see job_clear and live_picture_clear), and keeps the cursors. Only `draw`, `act` and
     * `observe` are called before the next draw. */
    void (*hide)(void *state);

    /* The area is blank, and the canvas is clipped to it. At 80x24 it is 80x19. */
    void (*draw)(void *state, const Scene *scene, Canvas *canvas, Rect area);

    /* These return whether they took the event. The mouse is inside the area last drawn. */
    gboolean (*act)(void *state, App *app, const Scene *scene, Action action);
    gboolean (*mouse)(void *state, App *app, const Scene *scene, Mouse mouse);

    /* Whether one of the view's own actions belongs on the key bar now. */
    gboolean (*offers)(void *state, const Scene *scene, Action action);

    /* Called after draw. TRUE replaces the diagnosis. */
    gboolean (*status)(void *state, const Scene *scene, Status *status);

    /* What `x` exports; NULL if there is nothing yet. */
    Figure *(*figure)(void *state, const Scene *scene);

    /* Called with each new snapshot, even while another view is shown. */
    void (*observe)(void *state, App *app, const Scene *scene);

    /* For a lesson's panel: the rows that it wants below the view, or PANEL_BESIDE. */
    int (*rows)(void *state, const Scene *scene, Canvas *canvas, int width);
} View;

#define DECLARE_VIEW(name, view, key) extern const View view;
VIEWS(DECLARE_VIEW)

/* The index in view->panes, or −1. */
int view_find_pane(const View *view, const char *name);

extern const View *const views[VIEW_COUNT];
