#include "ui/dialogs/help.h"

#include "data/describe.h"
#include "ui/core.h"

#define KEY_WIDTH 10
#define COLUMN_WIDTH 37
#define WIDEST_PAGE 124
#define WHEEL_ROWS 3

/* --- A page of text that scrolls */

/* Draws the whole page from the top left of `area`, and returns its height. */
typedef int (*PagePaint)(const App *app, Canvas *canvas, Rect area);

typedef struct {
    Dialog dialog;
    const App *app;
    const char *title;
    PagePaint paint;
    int first, visible, hidden; /* rows: scrolled past, shown, and that do not fit */
} TextPage;

static void draw(Dialog *dialog, Canvas *canvas, const Layout *layout)
{
    TextPage *page = (TextPage *)dialog;
    const int width = MIN(layout->body.width, WIDEST_PAGE);
    const Rect outer = canvas_clip(canvas, (Rect){0});
    const int rows = page->paint(page->app, canvas, (Rect){0, 0, width - 4, 0});
    canvas->clip = outer;

    const Rect inside =
        dialog_frame(canvas, rect_centred(layout->body, width, rows + 2), page->title);
    page->visible = inside.height;
    page->hidden = rows - inside.height;
    page->first = MIN(page->first, page->hidden);
    if (page->first < page->hidden)
        canvas_text_in(canvas, inside.x, inside.y + inside.height, inside.width, ALIGN_RIGHT,
                       INK_KEY, " ↓ more ");
    canvas_clip(canvas, inside);
    page->paint(page->app, canvas, (Rect){inside.x, inside.y - page->first, inside.width, rows});
    canvas->clip = outer;
}

static void scroll(TextPage *page, int rows)
{
    page->first = CLAMP(page->first + rows, 0, page->hidden);
}

static void take_key(Dialog *dialog, App *app, Key key)
{
    TextPage *page = (TextPage *)dialog;
    if (dialog_scroll(key, 1) != 0)
        scroll(page, dialog_scroll(key, page->visible));
    else
        app_open_dialog(app, NULL);
}

static void take_mouse(Dialog *dialog, App *app, Mouse mouse)
{
    if (mouse.wheel)
        scroll((TextPage *)dialog, -mouse.wheel * WHEEL_ROWS);
    else
        app_open_dialog(app, NULL);
}

static void destroy(Dialog *dialog)
{
    g_free(dialog);
}

static void page_open(App *app, const char *title, PagePaint paint)
{
    static const char *const hints[] = {"↑↓", "scroll", "any other key", "close", NULL};
    TextPage *page = g_new(TextPage, 1);
    *page = (TextPage){.dialog = {draw, take_key, take_mouse, destroy, .hints = hints},
                       .app = app,
                       .title = title,
                       .paint = paint};
    app_open_dialog(app, &page->dialog);
}

/* --- The keys */

/* The keys of a row and of the rows that are joined to it, such as "r R". */
static char *keys_of(Action action)
{
    const ActionInfo *info = &action_table[action];
    if (action == action_showing(0))
        return g_strdup_printf("%s-%s", info->keys, info[VIEW_COUNT - 1].keys);
    if (!*info->keys)
        return g_strdup(info->bar_keys ? info->bar_keys : "");
    GString *keys = g_string_new(info->keys);
    while (++info < action_table + ACTION_COUNT && !info->help)
        g_string_append_printf(keys, " %s", info->keys);
    return g_string_free(keys, FALSE);
}

static GArray *rows_for(unsigned place)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Action));
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (action_table[action].help && action_applies(action, place))
            g_array_append_val(rows, action);
    return rows;
}

static int paint_row(Canvas *canvas, Rect place, Action action)
{
    g_autofree char *keys = keys_of(action);
    const int end = canvas_text(canvas, place.x, place.y, INK_KEY | BOLD, keys);
    rect_cut_left(&place, MAX(end - place.x, KEY_WIDTH) + 1);
    return canvas_paragraph(canvas, place, INK_TEXT, action_table[action].help);
}

/* Takes the rows that it fills off the top of *area. */
static void paint_section(Canvas *canvas, Rect *area, const char *title, unsigned place)
{
    g_autoptr(GArray) rows = rows_for(place);
    if (rows->len == 0)
        return;
    canvas_text(canvas, area->x, rect_cut_top(area, 1).y, BOLD, title);
    const int columns = place == EVERYWHERE ? MAX((area->width + 1) / (COLUMN_WIDTH + 1), 1) : 1;
    const guint each = (rows->len + columns - 1) / columns;
    Rect rest = *area, column = {0};
    int bottom = area->y;
    for (guint i = 0; i < rows->len; i++) {
        if (i % each == 0)
            column = rect_cut_left(&rest, area->width / columns);
        rect_cut_top(&column, paint_row(canvas, column, g_array_index(rows, Action, i)));
        bottom = MAX(bottom, column.y);
    }
    rect_cut_top(area, bottom - area->y + 1);
}

static int paint_keys(const App *app, Canvas *canvas, Rect area)
{
    Rect rest = {area.x, area.y, area.width, G_MAXINT / 2};
    g_autofree char *title = g_strdup_printf("In the %s view", views[app->view]->name);
    if (app->panel.view)
        paint_section(canvas, &rest, "In the lesson", IN_LESSON);
    paint_section(canvas, &rest, title, IN(app->view));
    paint_section(canvas, &rest, "Everywhere", EVERYWHERE);
    return rest.y - area.y - 1;
}

void help_show_keys(App *app)
{
    page_open(app, "Keys", paint_keys);
}

/* --- The data */

static int paint_description(const App *app, Canvas *canvas, Rect area)
{
    const Problem *problem = app->scene.snapshot->run->problem;
    g_auto(GStrv) lines = describe_lines(problem->dataset, problem, TRUE);
    g_autofree char *text = g_strjoinv("\n", lines);
    return canvas_paragraph(canvas, area, INK_TEXT, text);
}

void help_show_description(App *app)
{
    page_open(app, "How the data was read", paint_description);
}

void help_mention_description(App *app)
{
    const Dataset *dataset = app->scene.snapshot->run->problem->dataset;
    const char *name = dataset->columns[column_at(dataset->targets, 0)].name;
    g_autofree char *target = text_fit(name, 20);
    const int left_out = dataset->width - (int)(dataset->inputs->len + dataset->targets->len);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Target: %s%s%s", dataset->table->named ? "" : "column ", target,
                    dataset->targets->len > 1 ? " and more" : "");
    if (dataset->classes)
        g_string_append_printf(text, ", %d classes", dataset->classes->count);
    if (left_out > 0)
        g_string_append_printf(text, "; %d column%s left out", left_out, text_plural(left_out));
    if (dataset->dropped > 0)
        g_string_append_printf(text, "; %s row%s dropped for lack of a target",
                               number_grouped((gint64)dataset->dropped).text,
                               text_plural(dataset->dropped));
    app_message(app, "%s. Press i for details, o to change it.", text->str);
}
