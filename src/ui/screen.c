#include "data/dataset.h"
#include "ui/core.h"
#include "ui/dialogs/help.h"
#include "ui/keys/general.h"

#define MESSAGE_US (4 * G_USEC_PER_SEC)

static void destroy_view(void *data)
{
    const OpenView *open = data;
    if (open->view && open->view->destroy)
        open->view->destroy(open->state);
}

static void destroy_dialog(void *data)
{
    Dialog *dialog = data;
    dialog->destroy(dialog);
}

static void show_to_views(App *app)
{
    for (ViewId id = 0; id < VIEW_COUNT; id++)
        if (views[id]->observe)
            views[id]->observe(app->views[id].state, app, &app->scene);
    if (app->panel.view && app->panel.view->observe)
        app->panel.view->observe(app->panel.state, app, &app->scene);
}

/* Returns the snapshot that it replaces. */
static const Snapshot *install(App *app, const Snapshot *snapshot)
{
    const Snapshot *old = app->scene.snapshot;
    app->scene.snapshot = snapshot;
    if (app_settled(app)) {
        app->settings = snapshot->run->settings;
        app->paused = snapshot->paused;
        app->pace = snapshot->pace;
    }
    return old;
}

static gboolean is_file(const char *source)
{
    return g_str_equal(source, "-") || g_file_test(source, G_FILE_TEST_EXISTS);
}

static void meet_new_run(App *app, const Snapshot *old)
{
    const Snapshot *snapshot = app->scene.snapshot;
    ViewOptions *options = &app->scene.options;
    options->has_example = FALSE;
    options->test_revealed = FALSE;
    if (snapshot->run->problem->task != TASK_CLASSIFICATION &&
        options->quantity == QUANTITY_ACCURACY)
        options->quantity = QUANTITY_LOSS;
    if (old && old->source != snapshot->source)
        options->peeks = 0;
    if ((!old || old->run->problem != snapshot->run->problem) && is_file(snapshot->source) &&
        !app->dialog && !app->message.text)
        help_mention_description(app);
    if (snapshot->run->sealed)
        app_tell(app, INK_ERROR, g_strdup(snapshot->run->sealed));
}

App *screen_new(Run *run, const char *source, const Options *options, void (*wake)(void))
{
    App *app = g_new0(App, 1);
    app->mailbox = mailbox_new(wake);
    app->closed_panels = g_array_new(FALSE, FALSE, sizeof(OpenView));
    g_array_set_clear_func(app->closed_panels, destroy_view);
    app->closed_dialogs = g_ptr_array_new_with_free_func(destroy_dialog);
    app->buttons = g_array_new(FALSE, FALSE, sizeof(Button));
    app->general.view = &general_actions;
    app->scene.pane_choice = &app->pane_choice;
    app->editor = editor_initial();
    app->scene.options.folds = (int)options->folds;
    app->files = files_new(options, run);
    app->columns = column_chooser_new(app);
    app->opening = opening_new(app);
    app->advisor = advisor_new(app);
    const gboolean asks = run->problem->dataset->other_targets->len > 0 && !options->load;
    app->trainer = trainer_new(run, source, options->paused || asks, options->pace, app->mailbox);
    install(app, trainer_take(app->trainer));
    meet_new_run(app, NULL);
    for (ViewId id = 0; id < VIEW_COUNT; id++)
        app->views[id] = (OpenView){views[id], views[id]->create ? views[id]->create(app) : NULL};
    show_to_views(app);
    advisor_follow(app->advisor);
    if (asks)
        column_chooser_confirm(app->columns, !options->paused);
    return app;
}

Ending screen_close(App *app)
{
    Ending ending = {.snapshot = trainer_finish(app->trainer)};
    ending.plan = files_finish(app, ending.snapshot->end);
    app_open_dialog(app, NULL);
    app_set_panel(app, NULL, NULL);
    g_array_unref(app->closed_panels);
    g_ptr_array_unref(app->closed_dialogs);
    for (ViewId id = 0; id < VIEW_COUNT; id++)
        destroy_view(&app->views[id]);
    files_free(app->files);

    Notice last;
    if (mailbox_take(app->mailbox, &last) && last.ink == INK_ERROR)
        ending.complaint = g_steal_pointer(&last.text);
    g_free(last.text);
    advisor_free(app->advisor);
    opening_free(app->opening);
    column_chooser_free(app->columns);
    pin_list_clear(&app->pins);
    snapshot_unref(app->scene.snapshot);
    g_array_unref(app->buttons);
    mailbox_free(app->mailbox);
    g_free(app->message.text);
    g_free(app);
    return ending;
}

gboolean screen_quitting(const App *app)
{
    return app->quitting;
}

gboolean screen_has_news(App *app)
{
    return mailbox_rung(app->mailbox);
}

/* Whether the diagnosis now matters more than the message. */
static gboolean message_is_stale(const App *app, const Snapshot *old)
{
    const Snapshot *snapshot = app->scene.snapshot;
    if (snapshot->stop == STOP_DIVERGED && old->stop != STOP_DIVERGED)
        return TRUE;
    return app->message.ink != INK_ERROR && snapshot->serial != old->serial &&
           g_get_monotonic_time() - app->message_time > MESSAGE_US;
}

static void take_snapshot(App *app, const Snapshot *fresh)
{
    const Snapshot *old = install(app, fresh);
    /* A dim message only reports progress towards this snapshot. */
    if (message_is_stale(app, old) || (app->message.ink == INK_DIM && fresh->orders > old->orders))
        app_tell(app, INK_TEXT, NULL);
    if (fresh->generation != old->generation)
        meet_new_run(app, old);
    snapshot_unref(old);
    show_to_views(app);
}

void screen_catch_up(App *app, gint64 patience)
{
    trainer_settle(app->trainer, patience);
    Notice notice;
    if (mailbox_take(app->mailbox, &notice))
        app_tell(app, notice.ink, notice.text);
    opening_follow_up(app->opening);
    const Snapshot *fresh = trainer_take(app->trainer);
    if (fresh)
        take_snapshot(app, fresh);
    advisor_follow(app->advisor);
    files_follow_up(app);
    app_destroy_closed(app);
}
