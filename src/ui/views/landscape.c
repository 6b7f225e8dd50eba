/* The Landscape view: the error surface, with the path of descent. */
#include "base/error.h"
#include "plot/chart/grid.h"
#include "plot/figures/figures.h"
#include "ui/app.h"
#include "ui/draw/pane.h"
#include "ui/draw/scroll.h"
#include "ui/views/landscape/surface_job.h"

#include <math.h>
#include <string.h>

#define READ_STEPS 10000 /* along each axis, at which the surface can be read */

typedef struct {
    SurfaceJob *job;
    const PinList *pins;
    SurfaceOptions options;
    ChartFrame frame; /* as last drawn */
    gboolean has_cursor;
    double across, down; /* the cursor, as shares of the plot area */
} LandscapeView;

static void *create(App *app)
{
    LandscapeView *view = g_new0(LandscapeView, 1);
    view->job = surface_job_new(app);
    view->pins = app_pins(app);
    return view;
}

static void destroy(void *state)
{
    LandscapeView *view = state;
    surface_job_free(view->job);
    g_free(view);
}

static const Landscape *present_landscape(const LandscapeView *view, const Scene *scene)
{
    return surface_job_follow(view->job, scene->snapshot, view->pins, view->options);
}

static void hide(void *state)
{
    const LandscapeView *view = state;
    surface_job_clear(view->job);
}

static ChartCursor cursor_of(const LandscapeView *view, const Chart *chart)
{
    return (ChartCursor){chart->x.low + view->across * (chart->x.high - chart->x.low),
                         chart->y.high - view->down * (chart->y.high - chart->y.low)};
}

static void draw(void *state, const Scene *scene, Canvas *canvas, Rect area)
{
    LandscapeView *view = state;
    const Landscape *landscape = present_landscape(view, scene);
    if (!landscape) {
        const Rect inside = draw_pane(canvas, area, "Error surface");
        const gboolean replaying = !view->options.ahead && scene->snapshot->end->update > 0;
        canvas_text_in(canvas, inside.x, inside.y + inside.height / 2, inside.width, ALIGN_CENTRE,
                       INK_DIM,
                       replaying ? "Replaying the run to find its path..."
                                 : "Measuring the error around the weights...");
        return;
    }
    const ChartCursor cursor = cursor_of(view, landscape->chart);
    view->frame =
        draw_chart_pane(canvas, area, landscape->chart, view->has_cursor ? &cursor : NULL);
}

static void read_cursor(const LandscapeView *view, const Chart *chart, Status *line)
{
    const ChartCursor at = cursor_of(view, chart);
    const float loss = grid_sample(chart->grid, (int)(view->across * READ_STEPS),
                                   (int)((1 - view->down) * READ_STEPS), READ_STEPS, READ_STEPS);
    g_autofree char *title = g_strconcat("Loss here: ", number_short(loss, 3).text, NULL);
    status_set(line, INK_CHANGE, title, "%s %s, %s %s", chart->x.label, number_short(at.x, 3).text,
               chart->y.label, number_short(at.y, 3).text);
}

static gboolean status(void *state, const Scene *scene, Status *line)
{
    const LandscapeView *view = state;
    const Landscape *landscape = present_landscape(view, scene);
    if (!landscape || scene->snapshot->run->diverged)
        return FALSE;
    if (scene->in_lesson && !view->has_cursor && landscape->replayed >= 1)
        return FALSE;
    if (view->has_cursor)
        read_cursor(view, landscape->chart, line);
    else if (landscape->replayed < 1)
        status_set(line, INK_CHANGE, "Replaying", "%.0f%% of the path is known so far.%s",
                   floor(100 * landscape->replayed),
                   scene->snapshot->paused ? "" : " Pause, and it will catch up.");
    else if (landscape->blows_up)
        status_set(line, INK_ERROR, "Looking ahead",
                   "the weights blow up within %d updates. Press r for a lower rate.",
                   landscape->ahead);
    else if (!view->options.alone && landscape->rivals < view->pins->count)
        status_set(line, INK_KEY, "Race",
                   "%d of %d pins can race; that needs the same data and layer sizes.",
                   landscape->rivals, view->pins->count);
    else if (landscape->rivals > 0)
        status_set(line, INK_KEY, "Race",
                   "each dot is a pinned run at this epoch. [ and ] move them all.");
    else if (landscape->ahead)
        status_set(line, INK_CHANGE, "Looking ahead",
                   "the next %d updates. Press r, R, m or M to see the path change.",
                   landscape->ahead);
    else
        return FALSE;
    return TRUE;
}

static gboolean take_weights(App *app, const char *text, void *context, GError **error)
{
    LandscapeView *view = context;
    const Net *net = app_scene(app)->snapshot->run->learner->net;
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    PlaneChoice choice = {.kind = PLANE_CHOSEN_WEIGHTS};
    int count = 0;
    for (char **word = words; *word; word++) {
        if (!**word || count++ >= 2)
            continue;
        if (!weight_named(net, *word, &choice.weights[count - 1]))
            return fail_usage(error, "There is no weight %s: the names run from %s to %s.", *word,
                              name_weight(net, 0, 0, 0).text,
                              name_weight(net, net->depth - 1, net_outputs(net) - 1,
                                          net->layers[net->depth - 1].inputs)
                                  .text);
    }
    if (count != 2 || memcmp(choice.weights, choice.weights + 1, sizeof(WeightIndex)) == 0)
        return fail_usage(error, "Name two different weights, with a space between them.");
    view->options.plane = choice;
    return TRUE;
}

static void ask_for_weights(LandscapeView *view, App *app, const Scene *scene)
{
    const Net *net = scene->snapshot->run->learner->net;
    const Landscape *landscape = present_landscape(view, scene);
    g_autofree char *initial =
        landscape && landscape->plane.kind != PLANE_PRINCIPAL
            ? g_strdup_printf("%s %s", landscape->chart->x.label, landscape->chart->y.label)
            : g_strdup_printf("%s %s", name_weight(net, 0, 0, 1).text,
                              name_weight(net, net->depth - 1, 0, net->depth > 1).text);
    app_prompt(app, "Two weights", initial, take_weights, view);
}

/* The cursor first appears in the middle. */
static void move_cursor(LandscapeView *view, int columns, int rows)
{
    const Rect plot = view->frame.area;
    const double width = MAX(plot.width, 1), height = MAX(plot.height, 1);
    const double across = view->has_cursor ? view->across + columns / width : 0.5;
    const double down = view->has_cursor ? view->down + rows / height : 0.5;
    view->across = CLAMP(across, 0.5 / width, 1 - 0.5 / width);
    view->down = CLAMP(down, 0.5 / height, 1 - 0.5 / height);
    view->has_cursor = TRUE;
}

static gboolean act(void *state, App *app, const Scene *scene, Action action)
{
    LandscapeView *view = state;
    PlaneKind *kind = &view->options.plane.kind;
    int across, down;
    switch (action) {
    case ACTION_LOOK_AHEAD:
        if (trail_has_room(scene->snapshot->run->learner->net))
            view->options.ahead = !view->options.ahead;
        else
            app_message(app, "This network is too large to look ahead.");
        return TRUE;
    case ACTION_RACE:
        view->options.alone = !view->options.alone;
        return TRUE;
    case ACTION_DIRECTIONS:
        *kind = *kind == PLANE_PRINCIPAL ? PLANE_BUSY_WEIGHTS : PLANE_PRINCIPAL;
        return TRUE;
    case ACTION_CHOOSE_WEIGHTS:
        ask_for_weights(view, app, scene);
        return TRUE;
    case ACTION_CANCEL:
        view->has_cursor = FALSE;
        return TRUE;
    default:
        if (!action_movement(action, 1, &across, &down))
            return FALSE;
        move_cursor(view, 2 * across, down);
        return TRUE;
    }
}

static gboolean offers(void *state, const Scene *scene G_GNUC_UNUSED, Action action)
{
    return action != ACTION_RACE || ((const LandscapeView *)state)->pins->count > 0;
}

static gboolean mouse(void *state, App *app G_GNUC_UNUSED, const Scene *scene G_GNUC_UNUSED,
                      Mouse event)
{
    LandscapeView *view = state;
    const Rect plot = view->frame.area;
    if (event.wheel || !rect_contains(plot, event.x, event.y))
        return FALSE;
    view->across = (event.x - plot.x + 0.5) / plot.width;
    view->down = (event.y - plot.y + 0.5) / plot.height;
    view->has_cursor = TRUE;
    return TRUE;
}

static Figure *figure(void *state, const Scene *scene)
{
    const Landscape *landscape = present_landscape(state, scene);
    if (!landscape)
        return NULL;
    Figure *made = figure_for_run(scene->snapshot->run);
    figure_add(made, chart_ref(landscape->chart));
    return made;
}

const View landscape_view = {
    .name = "Landscape",
    .create = create,
    .destroy = destroy,
    .draw = draw,
    .act = act,
    .mouse = mouse,
    .offers = offers,
    .status = status,
    .figure = figure,
    .hide = hide,
};
