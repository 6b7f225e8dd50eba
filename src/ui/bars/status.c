/* The line that says what is happening: a message, the view's own words, or the diagnosis. */
#include "ui/bars/bars.h"

#include "ui/core.h"

#define MOST_MESSAGE_ROWS 5

void bars_draw_message(Canvas *canvas, const Layout *layout, Ink ink, const char *text)
{
    Rect place = layout->status;
    const int rows = canvas_paragraph(canvas, (Rect){0, 0, place.width - 2, 0}, ink, text);
    place.height = CLAMP(rows, 1, MOST_MESSAGE_ROWS);
    place.y -= place.height - 1;
    canvas_fill(canvas, place, ON(INK_PAPER), " ");
    canvas_paragraph(canvas, rect_inset(place, 1, 0), ink == INK_ERROR ? ink | BOLD : ink, text);
}

static Ink ink_of(RunState state)
{
    switch (state) {
    case STATE_STARTING:
        return INK_TRAIN;
    case STATE_LEARNING:
    case STATE_CONVERGED:
        return INK_BEST;
    case STATE_OVERFITTING:
        return INK_VALIDATION;
    case STATE_DIVERGED:
        return INK_ERROR;
    default:
        return INK_CHANGE;
    }
}

static Status status_of(Ink ink, const char *title, const char *text, const char *advice)
{
    Status status;
    status_set(&status, ink, title, "%s. %s", text, advice);
    return status;
}

static gboolean is_at_best(const Snapshot *snapshot)
{
    const Run *run = snapshot->run;
    return run->best && run->epoch == snapshot->end->best_epoch && run->position == 0;
}

static Status run_status(App *app)
{
    const Snapshot *snapshot = app->scene.snapshot;
    const Run *run = snapshot->run;
    if (run->unscored)
        return status_of(INK_TRAIN, "Measuring", "the errors over all the rows are not known yet",
                         "Keys still work.");
    if (snapshot->stop == STOP_EPOCHS)
        return status_of(INK_CHANGE, "Stopped", "the run has reached its limit", "Space goes on.");
    if (snapshot->stop == STOP_ERROR)
        return status_of(INK_BEST, "Stopped", "training error is down to stop-error",
                         "Space goes on.");
    if (run != snapshot->end && app->paused && !run->diverged) {
        return is_at_best(snapshot) ? status_of(INK_BEST, "Best epoch", "lowest validation error",
                                                "Space replays; a change forks the run.")
                                    : status_of(INK_CHANGE, "Rewound", "Space plays it again",
                                                "Change a setting to fork the run here.");
    }
    if (app->diagnosed_serial != snapshot->serial) {
        app->diagnosis = diagnose(run);
        app->diagnosed_serial = snapshot->serial;
    }
    return status_of(ink_of(app->diagnosis.state), app->diagnosis.title, app->diagnosis.cause,
                     app->diagnosis.keys);
}

static gboolean urgent_status(App *app, Status *status)
{
    const Snapshot *snapshot = app->scene.snapshot;
    if (snapshot->stop == STOP_DIVERGED)
        *status = run_status(app);
    else if (snapshot->drifted && !is_at_best(snapshot))
        status_set(status, INK_ERROR, "Not the saved run",
                   "this replay has drifted from the saved curve. b is exact.");
    return *status->title != 0;
}

static gboolean view_status(const App *app, OpenView open, Status *status)
{
    return open.view && open.view->status && open.view->status(open.state, &app->scene, status);
}

void bars_draw_status(App *app, Canvas *canvas)
{
    if (app->message.text) {
        bars_draw_message(canvas, &app->layout, app->message.ink, app->message.text);
        return;
    }
    if (app->editor.focused && app->scene.snapshot->stop != STOP_DIVERGED) {
        g_autofree char *explanation = editor_explanation(&app->editor);
        bars_draw_message(canvas, &app->layout, INK_TEXT, explanation);
        return;
    }
    Status status = {0};
    if (!urgent_status(app, &status) && !view_status(app, app->panel, &status) &&
        !view_status(app, app->views[app->view], &status))
        status = run_status(app);
    const Rect line = app->layout.status;
    int x = line.x + 1;
    if (*status.title)
        x = canvas_printf(canvas, x, line.y, status.ink | BOLD, "%s%s ", status.title,
                          g_str_has_suffix(status.title, ":") || !*status.text ? "" : ":");
    canvas_text_in(canvas, x, line.y, line.width - x, ALIGN_LEFT, INK_TEXT, status.text);
}
