/* These pages list the keys, and tell how the data was read. */
#include "ui/dialogs/help.h"

#include "data/describe.h"
#include "ui/core.h"

#define KEY_WIDTH 10
#define COLUMN_WIDTH 37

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
