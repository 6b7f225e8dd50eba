#include "ui/core.h"

#include "base/text.h"

const Scene *app_scene(const App *app)
{
    return &app->scene;
}

ViewOptions *app_options(App *app)
{
    return &app->scene.options;
}

PinList *app_pins(App *app)
{
    return &app->pins;
}

double app_speed(const App *app)
{
    const Snapshot *snapshot = app->scene.snapshot;
    return snapshot->pace == app->pace ? snapshot->speed : 0;
}

gboolean app_view_is_covered(const App *app)
{
    return app->dialog && app->dialog->replaces_view;
}

void app_order(App *app, Order order)
{
    app->orders_sent = trainer_send(app->trainer, &order);
    if (order_kinds[order.kind].pauses)
        app->paused = TRUE;
}

void app_pause(App *app, gboolean paused)
{
    app->paused = paused;
    app_order(app, (Order){.kind = ORDER_PAUSE, .amount = paused});
}

void app_set_pace(App *app, double pace)
{
    if (pace != 0)
        app->pace = pace;
    app_order(app, (Order){.kind = ORDER_PACE, .value = pace});
}

void app_advance(App *app, gint64 updates)
{
    app_order(app, (Order){.kind = ORDER_UPDATES, .amount = updates});
}

void app_train_epochs(App *app, gint64 epochs)
{
    if (epochs > 0)
        app_order(app, (Order){.kind = ORDER_EPOCH, .amount = epochs});
    else
        app_pause(app, TRUE);
}

void app_seek_update(App *app, gint64 update)
{
    app_order(app, (Order){.kind = ORDER_SEEK_UPDATE, .amount = update});
}

void app_seek_epoch(App *app, gint64 epoch)
{
    app_order(app, (Order){.kind = ORDER_SEEK_EPOCH, .amount = epoch});
}

void app_change(App *app, SettingId id, const char *value)
{
    if (value)
        settings_set(&app->settings, id, value, NULL);
    app_order(app, (Order){.kind = ORDER_CHANGE, .setting = id, .text = text_intern(value)});
}

void app_set_weight(App *app, int layer, int unit, int source, double value)
{
    app_order(
        app,
        (Order){
            .kind = ORDER_WEIGHT, .value = value, .layer = layer, .unit = unit, .source = source});
}

void app_start_over(App *app, const char *source, const Settings *settings)
{
    app_order(app,
              (Order){.kind = ORDER_START, .text = text_intern(source), .settings = *settings});
}

void app_reread(App *app, const char *source, const Settings *settings)
{
    app_order(app, (Order){.kind = ORDER_START,
                           .amount = TRUE,
                           .text = text_intern(source),
                           .settings = *settings});
}

void app_resume(App *app, const Snapshot *snapshot)
{
    app_order(app, (Order){.kind = ORDER_RESUME, .snapshot = snapshot_ref(snapshot)});
}

gboolean app_settled(const App *app)
{
    return app->scene.snapshot->orders == app->orders_sent;
}

void app_reset_view(App *app, ViewId view)
{
    OpenView *open = &app->views[view];
    if (!open->view->create)
        return;
    app_open_dialog(app, NULL); /* its answer may be meant for the state that is about to go */
    open->view->destroy(open->state);
    open->state = open->view->create(app);
    if (open->view->observe)
        open->view->observe(open->state, app, &app->scene);
}

void *app_view_state(const App *app, ViewId view)
{
    return app->views[view].state;
}

void app_show_view(App *app, ViewId view)
{
    if (view == app->view)
        return;
    const OpenView *old = &app->views[app->view];
    if (old->view->hide)
        old->view->hide(old->state);
    app->view = view;
    app->advice_rows = 0;
    app->pane_choice = (PaneChoice){0};
}

void app_enlarge(App *app, const char *pane)
{
    const int index = view_find_pane(app->views[app->view].view, pane);
    app->pane_choice.enlarged = index >= 0;
    app->pane_choice.chosen = MAX(index, 0);
}

void app_redraw_soon(App *app)
{
    mailbox_ring(app->mailbox);
}

ViewId app_view(const App *app)
{
    return app->view;
}

void app_tell(App *app, Ink ink, char *text)
{
    g_free(app->message.text);
    app->message = (Notice){ink, text};
    app->message_time = g_get_monotonic_time();
}

void app_message(App *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    app_tell(app, INK_TEXT, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void app_complain(App *app, const GError *error)
{
    app_tell(app, INK_ERROR, g_strdup(error->message));
}

void app_open_dialog(App *app, Dialog *dialog)
{
    if (app->dialog)
        g_ptr_array_add(app->closed_dialogs, app->dialog);
    app->dialog = dialog;
    /* One that has just been closed may open again. */
    guint index;
    if (g_ptr_array_find(app->closed_dialogs, dialog, &index))
        g_ptr_array_steal_index(app->closed_dialogs, index);
}

void app_set_panel(App *app, const View *panel, void *state)
{
    if (panel)
        app_open_dialog(app, NULL); /* a lesson chooses its own target */
    g_array_append_val(app->closed_panels, app->panel);
    app->panel = (OpenView){panel, state};
    app->scene.in_lesson = panel != NULL;
    app->advice_rows = 0;
}

void app_destroy_closed(App *app)
{
    g_array_set_size(app->closed_panels, 0);
    g_ptr_array_set_size(app->closed_dialogs, 0);
}
