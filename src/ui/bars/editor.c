#include "ui/bars/editor.h"

#include "base/text.h"
#include "ui/core.h"

#include <string.h>

#define GAP 2
#define WIDEST_VALUE 24

/* A beginner changes these most, so they come first. The rest follow in the table's order. */
static const SettingId first_settings[] = {
    SETTING_RATE,   SETTING_MOMENTUM, SETTING_HIDDEN, SETTING_BATCH,     SETTING_ACTIVATION,
    SETTING_L2,     SETTING_DECAY,    SETTING_SEED,   SETTING_OPTIMIZER, SETTING_DROPOUT,
    SETTING_DERIVE, SETTING_EPOCHS,   SETTING_SPLIT,  SETTING_TARGET,
};

/* Returns editor->count if the setting is not on the bar. */
static int index_of(const Editor *editor, SettingId id)
{
    int index = 0;
    while (index < editor->count && editor->order[index] != id)
        index++;
    return index;
}

static void add_setting(Editor *editor, SettingId id)
{
    if (settings_table[id].change != CHANGE_NEVER && index_of(editor, id) == editor->count)
        editor->order[editor->count++] = id;
}

Editor editor_initial(void)
{
    Editor editor = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(first_settings); i++)
        add_setting(&editor, first_settings[i]);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        add_setting(&editor, id);
    return editor;
}

static const Setting *chosen_setting(const Editor *editor)
{
    return &settings_table[editor->order[editor->chosen]];
}

/* How often Tab stops in a setting: once for each layer that has a value of its own. */
static int stops_in(const App *app, const Setting *setting)
{
    if (setting->type == TYPE_CHOICES)
        return MAX(app->settings.activation.count, 1);
    return setting->type == TYPE_SIZES ? MAX(app->settings.hidden.count, 1) : 1;
}

static int chosen_layer(const App *app, const Setting *setting)
{
    return MIN(app->editor.layer, stops_in(app, setting) - 1);
}

static void move(App *app, int direction)
{
    Editor *editor = &app->editor;
    const int layer = chosen_layer(app, chosen_setting(editor)) + direction;
    editor->focused = TRUE;
    if (layer >= 0 && layer < stops_in(app, chosen_setting(editor))) {
        editor->layer = layer;
        return;
    }
    editor->chosen = (editor->chosen + direction + editor->count) % editor->count;
    const int stops = stops_in(app, chosen_setting(editor));
    if (stops > 1)
        editor->layer = direction > 0 ? 0 : stops - 1;
}

/* The screen obeys `epochs` only if the user gave it, so its default is shown as "". */
static char *value_of(const App *app, const Setting *setting)
{
    const gboolean idle =
        setting_id(setting) == SETTING_EPOCHS && !settings_given(&app->settings, SETTING_EPOCHS);
    return idle ? g_strdup("") : settings_get(&app->settings, setting_id(setting));
}

static gboolean is_unused(const App *app, const Setting *setting)
{
    const SettingId id = setting_id(setting);
    if (id == SETTING_ACTIVATION || id == SETTING_DROPOUT)
        return app->settings.hidden.count == 0;
    return id == SETTING_MOMENTUM && !optimizer_table[app->settings.optimizer].uses_momentum;
}

static void say_unused(App *app, const Setting *setting)
{
    if (setting_id(setting) == SETTING_MOMENTUM)
        app_message(app,
                    "Momentum does nothing under %s. Tab to optimizer and choose sgd to use it.",
                    optimizer_names[app->settings.optimizer]);
    else
        app_message(app, "Only hidden units use %s, and this network has none.", setting->name);
}

static void nudge(App *app, int direction)
{
    const Setting *setting = chosen_setting(&app->editor);
    if (is_unused(app, setting)) {
        say_unused(app, setting);
        return;
    }
    g_autofree char *value =
        settings_nudged(&app->settings, setting_id(setting), direction, chosen_layer(app, setting));
    if (value)
        app_change(app, setting_id(setting), value);
    else if (setting->type == TYPE_SIZES)
        app_message(app, "Press Enter to type the layers: 16,8 is two, and 0 is the perceptron.");
    else if (setting->type == TYPE_INTEGER || setting->type == TYPE_REAL)
        app_message(app, "%s goes no %s. Press Enter to type a value.", setting->name,
                    direction > 0 ? "higher" : "lower");
    else
        app_message(app, "Press Enter to type a value for %s.", setting->name);
}

void editor_choose(App *app, SettingId id)
{
    app->editor.chosen = index_of(&app->editor, id);
}

void app_nudge(App *app, SettingId id, int direction, int layer)
{
    editor_choose(app, id);
    app->editor.layer = layer;
    nudge(app, direction);
}

static gboolean take_value(App *app, const char *text, void *context, GError **error)
{
    const Setting *setting = context;
    g_autofree char *present = value_of(app, setting);
    if (g_str_equal(text, present))
        return TRUE;
    const gboolean to_default = !*text && setting->change == CHANGE_RESTART;
    Settings trial = app->settings;
    if (!to_default && !settings_set(&trial, setting_id(setting), text, error))
        return FALSE;
    app_change(app, setting_id(setting), to_default ? NULL : text);
    if (is_unused(app, setting))
        say_unused(app, setting);
    return TRUE;
}

char *editor_explanation(const Editor *editor)
{
    const Setting *setting = chosen_setting(editor);
    g_autofree char *help = setting_help(setting);
    return g_strdup_printf("%s: %s.%s", setting->name, help,
                           setting->change == CHANGE_RESTART ? " A change starts a new run." : "");
}

static void ask_for_value(App *app)
{
    const Setting *setting = chosen_setting(&app->editor);
    g_autofree char *hint = editor_explanation(&app->editor);
    g_autofree char *present = value_of(app, setting);
    app->editor.focused = FALSE;
    prompt_open(app, hint, setting->name, present, take_value, (void *)setting);
}

gboolean editor_act(App *app, Action action)
{
    const ActionInfo *info = &action_table[action];
    if (info->direction != 0)
        app_nudge(app, info->setting, info->direction, app->editor.layer);
    else if (action == ACTION_NEXT_SETTING || action == ACTION_PREVIOUS_SETTING)
        move(app, action == ACTION_NEXT_SETTING ? 1 : -1);
    else if (action == ACTION_NUDGE_DOWN || action == ACTION_NUDGE_UP)
        nudge(app, action == ACTION_NUDGE_UP ? 1 : -1);
    else if (action == ACTION_EDIT)
        ask_for_value(app);
    else
        return FALSE;
    return TRUE;
}

gboolean editor_takes_key(App *app, Key key)
{
    if (!app->editor.focused)
        return FALSE;
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (action_table[action].effect == EFFECT_EDITS && action_has_key(action, key))
            return editor_act(app, action);
    app->editor.focused = FALSE;
    return key == KEYS_ESCAPE;
}

gboolean editor_takes_mouse(App *app, Mouse mouse)
{
    Editor *editor = &app->editor;
    for (int i = 0; i < editor->count; i++) {
        if (!rect_contains(editor->places[i], mouse.x, mouse.y))
            continue;
        const gboolean again = editor->focused && editor->chosen == i;
        editor->chosen = i;
        editor->focused = TRUE;
        if (mouse.wheel)
            nudge(app, mouse.wheel);
        else if (again)
            ask_for_value(app);
        return TRUE;
    }
    editor->focused = FALSE;
    return FALSE;
}

/* --- Drawing */

static char *shown_value(const App *app, const Setting *setting)
{
    g_autofree char *value = value_of(app, setting);
    return text_fit(is_unused(app, setting) ? "unused" : *value ? value : "-", WIDEST_VALUE);
}

static int item_width(const App *app, const Canvas *canvas, int index)
{
    const Setting *setting = &settings_table[app->editor.order[index]];
    g_autofree char *value = shown_value(app, setting);
    return text_width(setting->name) + 1 + canvas_text_width(canvas, value);
}

static void draw_item(const App *app, Canvas *canvas, int index, int x, int y)
{
    const Setting *setting = &settings_table[app->editor.order[index]];
    const gboolean chosen = index == app->editor.chosen;
    x = canvas_printf(canvas, x, y, chosen && app->editor.focused ? BOLD : INK_DIM, "%s ",
                      setting->name);
    g_autofree char *value = shown_value(app, setting);
    g_auto(GStrv) parts = g_strsplit(value, ",", stops_in(app, setting));
    const int lit = MIN(chosen_layer(app, setting), (int)g_strv_length(parts) - 1);
    for (int i = 0; parts[i]; i++) {
        x = canvas_text(canvas, x, y, BOLD, i > 0 ? "," : "");
        x = canvas_text(canvas, x, y, chosen && i == lit ? BOLD | ON(INK_ACTIVE) : BOLD, parts[i]);
    }
}

/* While the bar has the focus, it scrolls no further than it takes to show the chosen setting. */
static int first_shown(const App *app, const Canvas *canvas, int width)
{
    int first = app->editor.chosen;
    width -= item_width(app, canvas, first);
    while (first > 0 && (width -= GAP + item_width(app, canvas, first - 1)) >= 0)
        first--;
    return CLAMP(app->editor.first, first, app->editor.chosen);
}

void editor_draw(App *app, Canvas *canvas, Rect line)
{
    Editor *editor = &app->editor;
    Rect rest = {line.x + 1, line.y, line.width - 3, 1};
    editor->first = editor->focused ? first_shown(app, canvas, rest.width - 1) : 0;
    if (editor->first > 0)
        canvas_text(canvas, rect_cut_left(&rest, 1).x - 1, line.y, INK_KEY, "‹");
    memset(editor->places, 0, sizeof editor->places);
    const int chosen_width = item_width(app, canvas, editor->chosen);
    for (int i = editor->first; i < editor->count; i++) {
        /* Without the focus, the first settings stay and the chosen one follows them. */
        if (i < editor->chosen && item_width(app, canvas, i) + GAP + chosen_width > rest.width) {
            i = editor->chosen;
            rest.width = MIN(rest.width, chosen_width);
        }
        const int width = item_width(app, canvas, i);
        if (width > rest.width) {
            canvas_text(canvas, line.x + line.width - 1, line.y, INK_KEY, "›");
            break;
        }
        draw_item(app, canvas, i, rest.x, line.y);
        editor->places[i] = rect_cut_left(&rest, width + GAP);
    }
}
