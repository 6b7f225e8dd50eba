#include "ui/keys/action.h"

/* Rows leave out the fields that they do not need. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

#define ACTION_ROW(name, ...) {__VA_ARGS__},
#define SHOW_ROW(name, view, key) {key, EVERYWHERE, VIEW_##name == 0 ? "show a view" : NULL},
const ActionInfo action_table[ACTION_COUNT] = {ACTIONS(ACTION_ROW, SHOW_ROW)};

gboolean action_has_key(Action action, Key key)
{
    g_auto(GStrv) names = g_strsplit(action_table[action].keys, " ", -1);
    for (char **name = names; *name; name++)
        if (key_from_name(*name) == key)
            return TRUE;
    return FALSE;
}

gboolean action_applies(Action action, unsigned place)
{
    const unsigned own = action_table[action].views;
    return own == place || own & place;
}

Action action_showing(ViewId view)
{
    static const Action actions[] = {VIEWS(SHOW_ID)};
    return actions[view];
}

ViewId view_shown_by(Action action)
{
    ViewId view = 0;
    while (view < VIEW_COUNT && action_showing(view) != action)
        view++;
    return view;
}
