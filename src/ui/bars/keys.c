/* The bottom line lists the keys that matter now. */
#include "ui/bars/bars.h"

#include "ui/core.h"

#define GAP 2

static int hint_width(const Canvas *canvas, const char *keys, const char *label)
{
    return canvas_text_width(canvas, keys) + 1 + canvas_text_width(canvas, label) + GAP;
}

static const char *label_of(const App *app, Action action)
{
    if (action == ACTION_PAUSE && app->paused)
        return "run";
    if (action == ACTION_ENLARGE && app->pane_choice.enlarged)
        return "all panes";
    return action_table[action].bar_label;
}

/* Takes its place off the left of *line; an empty one if it does not fit. */
static Rect draw_hint(Canvas *canvas, Rect *line, const char *keys, const char *label)
{
    const int width = hint_width(canvas, keys, label);
    if (width > line->width)
        return (Rect){0};
    const int x = canvas_text(canvas, line->x, line->y, INK_KEY | BOLD, keys);
    canvas_text(canvas, x + 1, line->y, INK_DIM, label);
    return rect_cut_left(line, width);
}

static void draw_action(App *app, Canvas *canvas, Rect *line, Action action)
{
    const ActionInfo *info = &action_table[action];
    const Button button = {draw_hint(canvas, line, info->bar_keys, label_of(app, action)), action};
    /* A hint such as "r/R" stands for two actions, and a click could mean either. */
    if (action + 1 == ACTION_COUNT || info[1].help)
        g_array_append_val(app->buttons, button);
}

/* Whether a row that is already on the bar has taken this one's first key. */
static gboolean is_overridden(const gboolean *shown, Action action)
{
    g_auto(GStrv) names = g_strsplit(action_table[action].keys, " ", 2);
    for (Action other = 0; other < ACTION_COUNT && names[0]; other++)
        if (shown[other] && action_has_key(other, key_from_name(names[0])))
            return TRUE;
    return FALSE;
}

static void draw_actions(App *app, Canvas *canvas, Rect *line, OpenView open, unsigned place,
                         gboolean *shown)
{
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (!action_table[action].bar_keys || shown[action] || !action_applies(action, place) ||
            is_overridden(shown, action) ||
            (open.view && open.view->offers && !open.view->offers(open.state, &app->scene, action)))
            continue;
        draw_action(app, canvas, line, action);
        shown[action] = TRUE;
    }
}

/* The keys at the end always have room. Before them come the lesson's, the view's and the general
 * keys, as far as they fit. */
static void draw_table_keys(App *app, Canvas *canvas, Rect line)
{
    static const Action last[] = {ACTION_ENLARGE, ACTION_HELP, ACTION_QUIT};
    const gboolean can_enlarge = app->pane_choice.enlarged || app->pane_choice.count > 1;
    const size_t first = can_enlarge ? 0 : 1;
    gboolean shown[ACTION_COUNT] = {
        [ACTION_PAUSE] = TRUE, [ACTION_ENLARGE] = TRUE, [ACTION_HELP] = TRUE, [ACTION_QUIT] = TRUE};
    int reserved = 0;
    for (size_t i = first; i < G_N_ELEMENTS(last); i++)
        reserved += hint_width(canvas, action_table[last[i]].bar_keys, label_of(app, last[i]));
    line.width -= reserved;
    draw_action(app, canvas, &line, ACTION_PAUSE);
    if (app->panel.view)
        draw_actions(app, canvas, &line, app->panel, IN_LESSON, shown);
    draw_actions(app, canvas, &line, app->views[app->view], IN(app->view), shown);
    draw_actions(app, canvas, &line, (OpenView){0}, EVERYWHERE, shown);
    line.width += reserved;
    for (size_t i = first; i < G_N_ELEMENTS(last); i++)
        draw_action(app, canvas, &line, last[i]);
}

void bars_draw_keys(App *app, Canvas *canvas)
{
    static const char *const editing[] = {"tab", "next",   "shift-tab", "back",
                                          "+ -", "change", "enter",     "type a value",
                                          "esc", "done",   NULL};
    Rect line = app->layout.keys;
    canvas_shade(canvas, line, INK_BAR);
    line.x++; /* the last gap hangs over the edge */
    const char *const *hints = app->dialog           ? app->dialog->hints
                               : app->editor.focused ? editing
                                                     : NULL;
    if (!hints)
        draw_table_keys(app, canvas, line);
    for (; hints && *hints; hints += 2)
        draw_hint(canvas, &line, hints[0], hints[1]);
}
