#include "ui/views/fit/chooser.h"

#include <string.h>

/* The next input in that direction that is not on the other axis. */
static int next_input(int input, int other, int direction, int count)
{
    do
        input = (input + direction + count) % count;
    while (input == other);
    return input;
}

static void ask_for_input(PlaneChooser *chooser, App *app, const char *title, int selected,
                          MenuDone done)
{
    const int count = input_window_choices(chooser->problem);
    g_autofree const char **names = g_new0(const char *, count + 1);
    memcpy((void *)names, chooser->problem->input_names, count * sizeof *names);
    app_menu(app, title, names, selected, done, chooser);
}

/* Choosing the other axis's input swaps the two. */
static void choose_input(const PlaneChooser *chooser, int *axis, int *other, int input)
{
    if (input >= input_window_choices(chooser->problem)) /* The data changed under the menu. */
        return;
    if (input == *other)
        *other = *axis;
    *axis = input;
}

static void take_up(App *app G_GNUC_UNUSED, int index, void *context)
{
    PlaneChooser *chooser = context;
    choose_input(chooser, &chooser->plane.up, &chooser->plane.across, index);
}

static void take_across(App *app, int index, void *context)
{
    PlaneChooser *chooser = context;
    choose_input(chooser, &chooser->plane.across, &chooser->plane.up, index);
    ask_for_input(chooser, app, "The input that runs up", chooser->plane.up, take_up);
}

static gboolean change_inputs(PlaneChooser *chooser, App *app, Action action)
{
    const int count = input_window_choices(chooser->problem);
    ResponsePlane *plane = &chooser->plane;
    if (count <= 2)
        return FALSE;
    if (action == ACTION_LEFT || action == ACTION_RIGHT)
        plane->across =
            next_input(plane->across, plane->up, action == ACTION_RIGHT ? 1 : -1, count);
    else if (action == ACTION_DOWN || action == ACTION_UP)
        plane->up = next_input(plane->up, plane->across, action == ACTION_UP ? 1 : -1, count);
    else if (action == ACTION_CHOOSE_PLANE_INPUTS)
        ask_for_input(chooser, app, "The input that runs across", plane->across, take_across);
    else
        return FALSE;
    return TRUE;
}

/* Goes round from both sets to the training set alone, and then the validation set alone. */
static void change_points(ResponsePlane *plane, App *app)
{
    gboolean *hidden = plane->hidden_sets;
    const gboolean both = !hidden[SET_TRAIN] && !hidden[SET_VALIDATION];
    hidden[SET_TRAIN] = hidden[SET_VALIDATION];
    hidden[SET_VALIDATION] = both;
    app_message(app, "Showing the %s points.",
                both ? "training" : (hidden[SET_TRAIN] ? "validation" : "training and validation"));
}

gboolean chooser_act(PlaneChooser *chooser, App *app, Action action)
{
    const int outputs = chooser->problem->outputs;
    ResponsePlane *plane = &chooser->plane;
    if (action == ACTION_OTHER_ROWS)
        change_points(plane, app);
    else if (action == ACTION_NEXT_TARGET || action == ACTION_PREVIOUS_TARGET)
        plane->target =
            (plane->target + (action == ACTION_NEXT_TARGET ? 1 : outputs - 1)) % outputs;
    else
        return change_inputs(chooser, app, action);
    return TRUE;
}
