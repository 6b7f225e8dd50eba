/* This passes each key and click to the part of the screen that takes it. */
#include "ui/core.h"

static gboolean offer(App *app, OpenView open, Action action)
{
    return open.view && open.view->act && open.view->act(open.state, app, &app->scene, action);
}

static gboolean perform(App *app, Action action)
{
    return offer(app, app->panel, action) || offer(app, app->views[app->view], action) ||
           offer(app, app->general, action);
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
    app_destroy_closed(app);
}

static void point_at(App *app, OpenView open, Mouse mouse)
{
    if (open.view && open.view->mouse)
        open.view->mouse(open.state, app, &app->scene, mouse);
}

static void point(App *app, Mouse mouse)
{
    if (editor_takes_mouse(app, mouse))
        return;
    if (!mouse.wheel)
        enlarge_choose_at(&app->pane_choice, mouse);
    if (rect_contains(app->layout.view, mouse.x, mouse.y))
        point_at(app, app->views[app->view], mouse);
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
    app_destroy_closed(app);
}
