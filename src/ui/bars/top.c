/* The top line describes the run and its progress. The second line holds the views' tabs. */
#include "ui/bars/bars.h"

#include "ui/core.h"
#include "ui/player/pace.h"

#define LEAST_NAME_WIDTH 8

static const char *activity(const App *app)
{
    const Snapshot *snapshot = app->scene.snapshot;
    if (snapshot->seeking)
        return "seeking";
    return app->paused ? "paused" : "running";
}

char *bars_progress(const App *app)
{
    const Snapshot *snapshot = app->scene.snapshot;
    const Run *run = snapshot->run;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Epoch %s", number_grouped(run->epoch).text);
    if (run != snapshot->end)
        g_string_append_printf(text, " of %s", number_grouped(snapshot->end->epoch).text);
    const double speed = app_speed(app);
    /* The measured speed wavers, so it decides only for a run that cannot keep its pace. */
    const gboolean slow =
        pace_is_flat_out(app->pace, speed) ? speed > 0 && speed < 1 : app->pace < 1;
    if (app->paused ? run->position > 0 : slow)
        g_string_append_printf(text, " · update %s", number_grouped(run->update).text);
    g_string_append_printf(text, " · %s · %s", pace_text(run, app->pace, speed).text,
                           activity(app));
    return g_string_free(text, FALSE);
}

/* What follows the data's name. A `brevity` of 1 or 2 gives less detail. */
static char *describe_problem(const Run *run, int brevity)
{
    const Examples *sets = run->problem->sets;
    g_autofree char *shape = run_shape_text(run->learner->net);
    if (brevity >= 2 || run->sealed) /* a sealed run was trained on other rows than these */
        return g_strdup_printf(" · %s", shape);
    if (brevity == 1)
        return g_strdup_printf(" · %zu/%zu/%zu rows · %s", sets[SET_TRAIN].count,
                               sets[SET_VALIDATION].count, sets[SET_TEST].count, shape);
    GString *text = g_string_new(" ·");
    for (SetKind set = 0; set < SET_COUNT; set++)
        if (sets[set].count > 0)
            g_string_append_printf(text, "%s %s %s", set > 0 ? "," : "",
                                   number_grouped((gint64)sets[set].count).text, set_names[set]);
    if (sets[SET_VALIDATION].count + sets[SET_TEST].count == 0)
        g_string_append_printf(text, " row%s", text_plural(sets[SET_TRAIN].count));
    g_string_append_printf(text, " · %s", shape);
    return g_string_free(text, FALSE);
}

static void draw_problem(const Run *run, Canvas *canvas, Rect place)
{
    const int name_width = canvas_text_width(canvas, run->problem->name);
    g_autofree char *detail = describe_problem(run, 0);
    for (int brevity = 1;
         brevity <= 2 && name_width + canvas_text_width(canvas, detail) > place.width; brevity++) {
        g_free(detail);
        detail = describe_problem(run, brevity);
    }
    const int room = MAX(place.width - canvas_text_width(canvas, detail), LEAST_NAME_WIDTH);
    const int x = canvas_text_in(canvas, place.x, place.y, MIN(room, place.width), ALIGN_LEFT,
                                 INK_TEXT, run->problem->name);
    canvas_text_in(canvas, x, place.y, place.x + place.width - x, ALIGN_LEFT, INK_TEXT, detail);
}

void bars_draw_title(const App *app, Canvas *canvas)
{
    const Snapshot *snapshot = app->scene.snapshot;
    canvas_shade(canvas, app->layout.title, INK_BAR);
    Rect line = rect_inset(app->layout.title, 1, 0);
    g_autofree char *progress = bars_progress(app);
    const Ink ink = snapshot->stop == STOP_DIVERGED ? INK_ERROR
                    : app->paused                   ? INK_CHANGE
                                                    : INK_BEST;
    const Rect right = rect_cut_right(&line, canvas_text_width(canvas, progress));
    canvas_text(canvas, right.x, line.y, ink | BOLD, progress);
    rect_cut_right(&line, 2);
    if (line.width >= 24)
        canvas_text(canvas, rect_cut_left(&line, 10).x, line.y, BOLD, "mlpscope");
    draw_problem(snapshot->run, canvas, line);
}

void bars_draw_tabs(App *app, Canvas *canvas)
{
    const Rect line = app->layout.tabs;
    const int peeks = app->scene.options.peeks;
    g_autofree char *count = g_strdup_printf("%d test peek%s", peeks, text_plural(peeks));
    const int room = line.width - (peeks > 0 ? text_width(count) + 1 : 0);
    int needed = 1;
    for (ViewId id = 0; id < VIEW_COUNT; id++)
        needed += text_width(app->views[id].view->name) + 4;
    /* Where room is short the tabs stand closer together, and at last lose their names. */
    const char *gap = needed <= room ? " " : "";
    const gboolean named = needed - VIEW_COUNT + 1 <= room;
    int x = line.x + text_width(gap);
    for (ViewId id = 0; id < VIEW_COUNT; id++) {
        const gboolean shown = id == app->view;
        const Action action = action_showing(id);
        const int end =
            canvas_printf(canvas, x, line.y, shown ? BOLD | ON(INK_SELECTED) : INK_DIM, " %s %s%s",
                          action_table[action].keys,
                          named || shown ? app->views[id].view->name : "", shown ? " " : gap);
        g_array_append_vals(app->buttons, &(Button){{x, line.y, end - x, 1}, action}, 1);
        x = end;
    }
    if (peeks > 0)
        canvas_text_in(canvas, x, line.y, line.width - x - 1, ALIGN_RIGHT, INK_TEST, count);
}
