/* A menu lets the user choose one item of a list, and a checklist any number of them. */
#include "base/text.h"
#include "ui/dialogs/dialog.h"

#include <string.h>

#define WIDEST_NAME 40
#define TICK_WIDTH 4
#define TYPING_PAUSE_US 1000000

typedef struct {
    Dialog dialog;
    char *title;
    GStrv names, details;
    int count, chosen, first;
    int name_width, detail_width;
    gboolean *ticks; /* NULL for a single choice */
    MenuDone done;
    ChecklistDone ticked;
    void *context;
    Rect rows; /* as last drawn */
    GString *typed;
    gint64 typed_at;
} Menu;

static void draw_row(const Menu *menu, Canvas *canvas, int index, Rect row)
{
    const gboolean chosen = index == menu->chosen;
    if (chosen)
        canvas_shade(canvas, rect_inset(row, -1, 0), INK_SELECTED);
    if (menu->ticks)
        canvas_text(canvas, rect_cut_left(&row, TICK_WIDTH).x, row.y, INK_TEXT,
                    menu->ticks[index] ? "[x]" : "[ ]");
    const Rect name = rect_cut_left(&row, *menu->details[index] ? menu->name_width : row.width);
    canvas_text_in(canvas, name.x, row.y, name.width, ALIGN_LEFT, chosen ? BOLD : INK_TEXT,
                   menu->names[index]);
    canvas_text_in(canvas, row.x + 2, row.y, row.width - 2, ALIGN_LEFT, INK_DIM,
                   menu->details[index]);
}

static void draw(Dialog *dialog, Canvas *canvas, const Layout *layout)
{
    Menu *menu = (Menu *)dialog;
    const int content = (menu->ticks ? TICK_WIDTH : 0) + menu->name_width + 2 + menu->detail_width;
    const int width = MAX(content, canvas_text_width(canvas, menu->title) + 4) + 4;
    const Rect frame = rect_centred(layout->body, width, menu->count + 2);
    menu->rows = dialog_frame(canvas, frame, menu->title);
    menu->first = CLAMP(menu->first, menu->chosen + 1 - menu->rows.height, menu->chosen);
    menu->first = CLAMP(menu->first, 0, menu->count - menu->rows.height);
    Rect rest = menu->rows;
    for (int index = menu->first; rest.height > 0; index++)
        draw_row(menu, canvas, index, rect_cut_top(&rest, 1));
    if (menu->count > menu->rows.height) {
        g_autofree char *place = g_strdup_printf(" %d of %d ", menu->chosen + 1, menu->count);
        canvas_text_in(canvas, rest.x, rest.y, rest.width, ALIGN_RIGHT, INK_DIM, place);
    }
}

static void choose(const Menu *menu, App *app)
{
    app_open_dialog(app, NULL);
    if (menu->ticks)
        menu->ticked(app, menu->ticks, menu->context);
    else
        menu->done(app, menu->chosen, menu->context);
}

static void move(Menu *menu, int rows)
{
    menu->chosen = CLAMP(menu->chosen + rows, 0, menu->count - 1);
}

/* Typing goes to the next item that starts with what has been typed since a pause. Returns whether
 * there is one. */
static gboolean find(Menu *menu, gunichar character)
{
    const gint64 time = g_get_monotonic_time();
    if (time - menu->typed_at > TYPING_PAUSE_US)
        g_string_truncate(menu->typed, 0);
    menu->typed_at = time;
    const int start = menu->chosen + (menu->typed->len == 0);
    g_string_append_unichar(menu->typed, character);
    for (int i = 0; i < menu->count; i++) {
        const int index = (start + i) % menu->count;
        if (g_ascii_strncasecmp(menu->names[index], menu->typed->str, menu->typed->len) == 0) {
            menu->chosen = index;
            return TRUE;
        }
    }
    return FALSE;
}

/* A q that matches no item closes the menu, since the user is trying to get out. */
static void take_letter(Menu *menu, App *app, Key key)
{
    if (!find(menu, key) && g_str_equal(menu->typed->str, "q"))
        app_open_dialog(app, NULL);
}

static void tick_all_or_none(Menu *menu)
{
    gboolean all = TRUE;
    for (int i = 0; i < menu->count; i++)
        all &= menu->ticks[i];
    for (int i = 0; i < menu->count; i++)
        menu->ticks[i] = !all;
}

static void take_key(Dialog *dialog, App *app, Key key)
{
    Menu *menu = (Menu *)dialog;
    if (key == KEYS_ESCAPE)
        app_open_dialog(app, NULL);
    else if (key == KEYS_ENTER)
        choose(menu, app);
    else if (menu->ticks && key == ' ')
        menu->ticks[menu->chosen] ^= TRUE;
    else if (menu->ticks && key == KEYS_TAB)
        tick_all_or_none(menu);
    else if (g_unichar_isprint(key))
        take_letter(menu, app, key);
    else
        move(menu, dialog_scroll(key, menu->rows.height));
}

static void take_mouse(Dialog *dialog, App *app, Mouse mouse)
{
    Menu *menu = (Menu *)dialog;
    if (mouse.wheel) {
        move(menu, -mouse.wheel);
    } else if (rect_contains(menu->rows, mouse.x, mouse.y)) {
        menu->chosen = menu->first + mouse.y - menu->rows.y;
        take_key(dialog, app, menu->ticks ? ' ' : KEYS_ENTER);
    }
}

static void destroy(Dialog *dialog)
{
    Menu *menu = (Menu *)dialog;
    g_free(menu->title);
    g_strfreev(menu->names);
    g_strfreev(menu->details);
    g_free(menu->ticks);
    g_string_free(menu->typed, TRUE);
    g_free(menu);
}

static Menu *open_menu(App *app, const char *title, const char *const *items, void *context)
{
    static const char *const hints[] = {"↑↓", "move", "enter", "choose", "esc", "cancel", NULL};
    Menu *menu = g_new0(Menu, 1);
    menu->dialog = (Dialog){draw, take_key, take_mouse, destroy, .hints = hints};
    menu->title = g_strdup(title);
    menu->count = (int)g_strv_length((char **)items);
    menu->names = g_new0(char *, menu->count + 1);
    menu->details = g_new0(char *, menu->count + 1);
    menu->context = context;
    menu->typed = g_string_new("");
    for (int i = 0; i < menu->count; i++) {
        const char *tab = strrchr(items[i], '\t');
        g_autofree char *name = tab ? g_strndup(items[i], tab - items[i]) : g_strdup(items[i]);
        menu->names[i] = text_printable(name);
        menu->details[i] = text_printable(tab ? tab + 1 : "");
        menu->name_width = MAX(menu->name_width, text_width(menu->names[i]));
        menu->detail_width = MAX(menu->detail_width, text_width(menu->details[i]));
    }
    if (menu->detail_width > 0)
        menu->name_width = MIN(menu->name_width, WIDEST_NAME);
    app_open_dialog(app, &menu->dialog);
    return menu;
}

void app_menu(App *app, const char *title, const char *const *items, int selected, MenuDone done,
              void *context)
{
    if (!*items)
        return;
    Menu *menu = open_menu(app, title, items, context);
    menu->done = done;
    move(menu, selected);
}

void checklist_open(App *app, const char *title, const char *const *items, const gboolean *ticks,
                    ChecklistDone done, void *context)
{
    static const char *const hints[] = {"↑↓",    "move",   "space", "tick",   "tab", "all or none",
                                        "enter", "accept", "esc",   "cancel", NULL};
    if (!*items)
        return;
    Menu *menu = open_menu(app, title, items, context);
    menu->dialog.hints = hints;
    menu->ticks = g_memdup2(ticks, menu->count * sizeof *ticks);
    menu->ticked = done;
}
