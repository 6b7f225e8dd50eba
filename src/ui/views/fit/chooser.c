#include "ui/views/fit/chooser.h"

/* The next input in that direction that is not on the other axis. */
static int next_input(int input, int other, int direction, int count)
{
    do
        input = (input + direction + count) % count;
    while (input == other);
    return input;
}

static void ask_for_input(SliceChooser *chooser, App *app, const char *title, int selected,
                          MenuDone done)
{
    app_menu(app, title, (const char *const *)chooser->problem->input_names, selected, done,
             chooser);
}

/* Choosing the other axis's input swaps the two. */
static void choose_input(const SliceChooser *chooser, int *axis, int *other, int input)
{
    if (input >= chooser->problem->inputs)
        return;
    if (input == *other)
        *other = *axis;
    *axis = input;
}

static void take_up(App *app G_GNUC_UNUSED, int index, void *context)
{
    SliceChooser *chooser = context;
    choose_input(chooser, &chooser->slice.up, &chooser->slice.across, index);
}

static void take_across(App *app, int index, void *context)
{
    SliceChooser *chooser = context;
    choose_input(chooser, &chooser->slice.across, &chooser->slice.up, index);
    ask_for_input(chooser, app, "The input that runs up", chooser->slice.up, take_up);
}

static gboolean change_inputs(SliceChooser *chooser, App *app, Action action)
{
    const int count = chooser->problem->inputs;
    ResponsePlane *slice = &chooser->slice;
    if (count <= 2)
        return FALSE;
    if (action == ACTION_LEFT || action == ACTION_RIGHT)
        slice->across =
            next_input(slice->across, slice->up, action == ACTION_RIGHT ? 1 : -1, count);
    else if (action == ACTION_DOWN || action == ACTION_UP)
        slice->up = next_input(slice->up, slice->across, action == ACTION_UP ? 1 : -1, count);
    else if (action == ACTION_CHOOSE_SLICE)
        ask_for_input(chooser, app, "The input that runs across", slice->across, take_across);
    else
        return FALSE;
    return TRUE;
}

/* From both sets to training alone to validation alone. */
static void change_points(ResponsePlane *slice, App *app)
{
    gboolean *hidden = slice->hidden_sets;
    const gboolean both = !hidden[SET_TRAIN] && !hidden[SET_VALIDATION];
    hidden[SET_TRAIN] = hidden[SET_VALIDATION];
    hidden[SET_VALIDATION] = both;
    app_message(app, "Showing the %s points.",
                both ? "training" : (hidden[SET_TRAIN] ? "validation" : "training and validation"));
}

gboolean chooser_act(SliceChooser *chooser, App *app, Action action)
{
    const int outputs = chooser->problem->outputs;
    ResponsePlane *slice = &chooser->slice;
    if (action == ACTION_OTHER_ROWS)
        change_points(slice, app);
    else if (action == ACTION_NEXT_TARGET || action == ACTION_PREVIOUS_TARGET)
        slice->target =
            (slice->target + (action == ACTION_NEXT_TARGET ? 1 : outputs - 1)) % outputs;
    else
        return change_inputs(chooser, app, action);
    return TRUE;
}
