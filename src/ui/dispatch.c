/* From a key or a click to whoever takes it, and what the general actions do. */
#include "ui/core.h"
#include "ui/dialogs/help.h"
#include "ui/lesson/panel.h"
#include "ui/pace.h"

static void change_pace(App *app, int direction)
{
    app_set_pace(app, pace_nudged(app->scene.snapshot->run, app->pace, app_speed(app), direction));
}

static void shift(App *app, int direction)
{
    const Snapshot *snapshot = app->scene.snapshot;
    if (app_settled(app) && direction > 0 && snapshot->run == snapshot->end)
        app_message(app, "The run has got no further. Space goes on, and [ rewinds.");
    app_order(app, (Order){.kind = ORDER_SHIFT, .amount = direction});
}

static void go_to_best(App *app)
{
    if (app->scene.snapshot->end->best)
        app_order(app, (Order){.kind = ORDER_SEEK_BEST});
    else
        app_message(app, "There is no best epoch without validation rows: Tab to split.");
}

static void next_quantity(App *app)
{
    const gboolean has_classes = app->scene.snapshot->run->problem->task == TASK_CLASSIFICATION;
    Quantity *quantity = &app->scene.options.quantity;
    *quantity = (*quantity + 1) % (has_classes ? QUANTITY_COUNT : QUANTITY_ACCURACY);
}

static void toggle_test(App *app)
{
    ViewOptions *options = &app->scene.options;
    if (app->scene.snapshot->run->problem->sets[SET_TEST].count == 0) {
        app_message(app, "There are no test rows: Tab to split to set some aside.");
        return;
    }
    options->test_revealed = !options->test_revealed;
    if (options->test_revealed)
        app_message(app,
                    "Peek %d at the test error. Choose nothing by it, or it is no longer a test.",
                    ++options->peeks);
    else
        app_message(app, "The test error is sealed again.");
}

static gboolean steer(App *app, Action action)
{
    switch (action) {
    case ACTION_PAUSE:
        app_pause(app, !app->paused);
        return TRUE;
    case ACTION_UPDATE:
        app_advance(app, 1);
        return TRUE;
    case ACTION_EPOCH:
        app_order(app, (Order){.kind = ORDER_EPOCH});
        return TRUE;
    case ACTION_REWIND:
    case ACTION_FORWARD:
        shift(app, action == ACTION_FORWARD ? 1 : -1);
        return TRUE;
    case ACTION_BEST:
        go_to_best(app);
        return TRUE;
    case ACTION_SLOWER:
    case ACTION_FASTER:
        change_pace(app, action == ACTION_FASTER ? 1 : -1);
        return TRUE;
    case ACTION_RESTART:
    case ACTION_RESEED:
        app_order(app, (Order){.kind = ORDER_AGAIN, .amount = action == ACTION_RESEED});
        return TRUE;
    case ACTION_CANCEL:
        trainer_abandon(app->trainer);
        opening_cancel(app->opening);
        return TRUE;
    default:
        return FALSE;
    }
}

static gboolean offer(App *app, Pane pane, Action action)
{
    return pane.view && pane.view->act && pane.view->act(pane.state, app, &app->scene, action);
}

static gboolean act_generally(App *app, Action action)
{
    if (view_shown_by(action) < VIEW_COUNT)
        app_show_view(app, view_shown_by(action));
    else if (action == ACTION_LOG_AXIS)
        app->scene.options.log_axis ^= TRUE;
    else if (action == ACTION_QUANTITY)
        next_quantity(app);
    else if (action == ACTION_TEST)
        toggle_test(app);
    else if (action == ACTION_OPEN)
        opening_begin(app->opening);
    else if (action == ACTION_ACCOUNT)
        help_show_description(app);
    else if (action == ACTION_LESSONS)
        lesson_menu_open(app, app->panel.view != NULL);
    else if (action == ACTION_PIN)
        offer(app, app_pane(app, VIEW_RUNS), action);
    else if (action == ACTION_SAVE)
        files_ask_to_save(app);
    else if (action == ACTION_EXPORT)
        files_ask_to_export(app);
    else if (action == ACTION_HELP)
        help_show_keys(app);
    else if (action == ACTION_QUIT)
        app->quitting = TRUE;
    else
        return steer(app, action) || editor_act(app, action);
    return TRUE;
}

static gboolean perform(App *app, Action action)
{
    return offer(app, app->panel, action) || offer(app, app_pane(app, app->view), action) ||
           act_generally(app, action);
}

void app_act(App *app, Action action)
{
    const unsigned places = action_table[action].views & ~IN_LESSON;
    if (places && !(places & IN(app->view)))
        app_show_view(app, (ViewId)g_bit_nth_lsf(places, -1));
    perform(app, action);
}

static gboolean press_in(App *app, unsigned place, Key key)
{
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (action_applies(action, place) && action_has_key(action, key) && perform(app, action))
            return TRUE;
    return FALSE;
}

static void press(App *app, Key key)
{
    if (editor_takes_key(app, key) || (app->panel.view && press_in(app, IN_LESSON, key)))
        return;
    if (!press_in(app, IN(app->view), key))
        press_in(app, EVERYWHERE, key);
}

void screen_key(App *app, Key key)
{
    app_tell(app, INK_TEXT, NULL);
    if (app->dialog)
        app->dialog->key(app->dialog, app, key);
    else
        press(app, key);
    app_sweep_up(app);
}

static void point_at(App *app, Pane pane, Mouse mouse)
{
    if (pane.view && pane.view->mouse)
        pane.view->mouse(pane.state, app, &app->scene, mouse);
}

static void point(App *app, Mouse mouse)
{
    if (editor_takes_mouse(app, mouse))
        return;
    if (rect_contains(app->layout.view, mouse.x, mouse.y))
        point_at(app, app_pane(app, app->view), mouse);
    else if (rect_contains(app->layout.panel, mouse.x, mouse.y))
        point_at(app, app->panel, mouse);
    for (guint i = 0; i < app->buttons->len && !mouse.wheel; i++) {
        const Button *button = &g_array_index(app->buttons, Button, i);
        if (rect_contains(button->rect, mouse.x, mouse.y))
            perform(app, button->action);
    }
}

void screen_mouse(App *app, Mouse mouse)
{
    app_tell(app, INK_TEXT, NULL);
    if (!app->dialog)
        point(app, mouse);
    else if (app->dialog->mouse)
        app->dialog->mouse(app->dialog, app, mouse);
    app_sweep_up(app);
}
