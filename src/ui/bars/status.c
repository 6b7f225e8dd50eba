/* The status line says what is happening. It shows a message, the view's own words, or the
 * diagnosis of the run. */
#include "ui/bars/bars.h"

#include "ui/core.h"

static Ink ink_of(RunState state)
{
    switch (state) {
    case STATE_STARTING:
        return INK_TEXT;
    case STATE_LEARNING:
    case STATE_CONVERGED:
        return INK_BEST;
    case STATE_DIVERGED:
        return INK_ERROR;
    default:
        return INK_CHANGE;
    }
}

static gboolean is_at_best(const Snapshot *snapshot)
{
    const Run *run = snapshot->run;
    return run->best && run->epoch == snapshot->end->best_epoch && run->position == 0;
}

static void describe_run(App *app, Status *status)
{
    const Snapshot *snapshot = app->scene.snapshot;
    const Run *run = snapshot->run;
    const gboolean rewound = run != snapshot->end && app->paused && !run->diverged;
    if (run->unscored) {
        status_set(status, INK_CHANGE, "Measuring", "there are many rows, so this takes a while.");
    } else if (snapshot->stop == STOP_EPOCHS) {
        status_set(status, INK_CHANGE, "Stopped", "the run has reached its limit. Space goes on.");
    } else if (snapshot->stop == STOP_ERROR) {
        status_set(status, INK_BEST, "Stopped",
                   "the training loss has fallen to stop-error. Space goes on.");
    } else if (rewound && is_at_best(snapshot)) {
        status_set(status, INK_BEST, "Best epoch",
                   "the validation error was lowest here. Space plays on from here.");
    } else if (rewound) {
        status_set(status, INK_CHANGE, "Rewound",
                   "Space plays the run again. Change a setting to try another way.");
    } else {
        const Diagnosis *diagnosis = advisor_diagnosis(app->advisor);
        status_set(status, ink_of(diagnosis->state), diagnosis->title, "%s. %s", diagnosis->cause,
                   diagnosis->keys);
    }
}

static gboolean view_status(const App *app, OpenView open, Status *status)
{
    return open.view && open.view->status && open.view->status(open.state, &app->scene, status);
}

/* Bad news about the run comes before whatever the lesson or the view has to say. Returns whether
 * the status only describes the run, in which case advice is worth more. */
static gboolean choose_status(App *app, Status *status)
{
    const Snapshot *snapshot = app->scene.snapshot;
    if (snapshot->drifted) {
        status_set(status, INK_ERROR, "Not exact",
                   "this replay has drifted from the saved curve. b shows the saved best.");
        return FALSE;
    }
    if (snapshot->stop != STOP_DIVERGED &&
        (view_status(app, app->panel, status) || view_status(app, app->views[app->view], status)))
        return FALSE;
    describe_run(app, status);
    return TRUE;
}

void bars_draw_status(App *app, Canvas *canvas)
{
    if (app->message.text) {
        dialog_message(canvas, &app->layout, app->message.ink, app->message.text);
        return;
    }
    if (app_view_is_covered(app))
        return;
    if (app->editor.focused && app->scene.snapshot->stop != STOP_DIVERGED) {
        g_autofree char *explanation = editor_explanation(&app->editor);
        dialog_message(canvas, &app->layout, INK_TEXT, explanation);
        return;
    }
    Status status = {0};
    const gboolean may_advise = choose_status(app, &status) && !app->dialog;
    g_autofree char *advice = may_advise ? advisor_text(app->advisor, status.title) : NULL;
    /* Advice stays for a while, so the view makes room for it from the next frame on. */
    const int rows = advice ? dialog_message(canvas, &app->layout, INK_CHANGE, advice) - 1 : 0;
    if (rows != app->advice_rows && !app->dialog) {
        app->advice_rows = rows;
        app_redraw_soon(app);
    }
    if (advice)
        return;
    const Rect line = app->layout.status;
    int x = line.x + 1;
    if (*status.title)
        x = canvas_printf(canvas, x, line.y, status.ink | BOLD, "%s%s ", status.title,
                          g_str_has_suffix(status.title, ":") || !*status.text ? "" : ":");
    canvas_text_in(canvas, x, line.y, line.width - x, ALIGN_LEFT, INK_TEXT, status.text);
}
