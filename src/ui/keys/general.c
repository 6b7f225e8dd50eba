#include "ui/keys/general.h"

#include "ui/core.h"
#include "ui/dialogs/help.h"
#include "ui/lesson/panel.h"
#include "ui/player/pace.h"

static void change_pace(App *app, int direction)
{
    app_set_pace(app, pace_nudged(app->scene.snapshot->run, app->pace, app_speed(app), direction));
}

static void shift(App *app, int direction)
{
    const Snapshot *snapshot = app->scene.snapshot;
    if (app_settled(app) && direction > 0 && snapshot->run == snapshot->end)
        app_message(app, "This is the end of the run so far. Space trains on, and [ rewinds.");
    app_order(app, (Order){.kind = ORDER_SHIFT, .amount = direction});
}

static void go_to_best(App *app)
{
    if (app->scene.snapshot->end->best)
        app_order(app, (Order){.kind = ORDER_SEEK_BEST});
    else
        app_message(app, "There is no best epoch without validation rows. Use Tab to set split.");
}

static void next_quantity(App *app)
{
    const gboolean has_classes = app->scene.snapshot->run->problem->task == TASK_CLASSIFICATION;
    Quantity *quantity = &app->scene.options.quantity;
    do
        *quantity = (*quantity + 1) % QUANTITY_COUNT;
    while (*quantity == QUANTITY_ACCURACY && !has_classes);
}

static void toggle_test(App *app)
{
    ViewOptions *options = &app->scene.options;
    if (app->scene.snapshot->run->problem->sets[SET_TEST].count == 0) {
        app_message(app, "There are no test rows. To set some aside, use Tab to set split.");
        return;
    }
    options->test_revealed = !options->test_revealed;
    if (options->test_revealed)
        app_message(app, "Peek %d: if you tune by the test error, it is no longer a fair test.",
                    ++options->peeks);
    else
        app_message(app, "The test error is hidden again.");
}

static void pin(App *app)
{
    const int number = pin_list_add(&app->pins, app->scene.snapshot, NULL);
    if (number > 0)
        app_message(app, "Pinned as pin %d. Change a setting, press n, and compare in Runs (5).",
                    number);
    else
        app_message(app, "%d runs are pinned, which is the most. In Runs (5), u unpins one.",
                    PINS_LIMIT);
}

static void enlarge(App *app, gboolean next)
{
    if (!app->pane_choice.enlarged && app->pane_choice.count < 2) {
        app_message(app, "This view has one pane now, and it already fills the screen.");
        return;
    }
    if (next)
        enlarge_choose_next(&app->pane_choice);
    app->pane_choice.enlarged = next || !app->pane_choice.enlarged;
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
        app_train_epochs(app, 1);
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
    case ACTION_APPLY_ADVICE:
        advisor_apply(app->advisor);
        return TRUE;
    case ACTION_CANCEL:
        advisor_hide(app->advisor);
        app->pane_choice.enlarged = FALSE;
        trainer_abandon(app->trainer);
        opening_cancel(app->opening);
        return TRUE;
    default:
        return FALSE;
    }
}

static gboolean act(void *state G_GNUC_UNUSED, App *app, const Scene *scene, Action action)
{
    if (view_shown_by(action) < VIEW_COUNT)
        app_show_view(app, view_shown_by(action));
    else if (action == ACTION_ENLARGE || action == ACTION_ENLARGE_NEXT)
        enlarge(app, action == ACTION_ENLARGE_NEXT);
    else if (action == ACTION_LOG_AXIS)
        app->scene.options.log_axis ^= TRUE;
    else if (action == ACTION_QUANTITY)
        next_quantity(app);
    else if (action == ACTION_TEST)
        toggle_test(app);
    else if (action == ACTION_OPEN)
        opening_begin(app->opening);
    else if (action == ACTION_DESCRIBE)
        help_show_description(app);
    else if (action == ACTION_LESSONS)
        lesson_menu_open(app, app->panel.view != NULL);
    else if (action == ACTION_PIN)
        pin(app);
    else if (action == ACTION_SAVE)
        files_ask_to_save(app, scene->snapshot, 0);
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

const View general_actions = {.act = act};
