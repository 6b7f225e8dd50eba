/* The Overview: the error curves, the fit and the weights. */
#include "plot/figures/curves.h"
#include "plot/figures/figures.h"
#include "plot/figures/layers.h"
#include "ui/app.h"
#include "ui/draw/heatmap_layout.h"
#include "ui/draw/pane.h"
#include "ui/draw/scroll.h"
#include "ui/panels/curves_panel.h"
#include "ui/panels/fit_panel.h"
#include "ui/panels/test_error.h"
#include "ui/threads/live_picture.h"

#include <math.h>

#define PAGE_COLUMNS 10
#define LEAST_CURVES_WIDTH 42
#define LEAST_CURVES_HEIGHT 10
#define LEAST_FIT_WIDTH 22
#define LEAST_WEIGHTS_HEIGHT 5
#define WIDEST_WEIGHT 6 /* columns */
#define LOW_AREA 26     /* rows */
#define ROOMY_WIDTH 90

typedef struct {
    Rect curves, fit, weights; /* A panel without room is empty. */
} OverviewLayout;

typedef struct {
    LivePicture *fit;
    LivePicture *weights; /* a Figure of their heatmaps */
    TestError *test;
    OverviewLayout layout; /* as last drawn */
    ChartFrame frame;

    gboolean has_cursor;
    gint64 cursor_epoch;
    guint64 cursor_generation;
} Overview;

static void *make_heatmaps(const Run *run, const void *choice G_GNUC_UNUSED,
                           double budget G_GNUC_UNUSED)
{
    Figure *maps = figure_new(NULL);
    layers_add_charts(maps, run->problem, run->learner->net, LAYER_WEIGHTS, NULL);
    return maps;
}

static void *create(App *app)
{
    Overview *view = g_new0(Overview, 1);
    view->fit = live_fit_new(app);
    view->weights = live_picture_new(app, make_heatmaps, (GDestroyNotify)figure_free, 0);
    view->test = test_error_new(app);
    return view;
}

static void destroy(void *state)
{
    Overview *view = state;
    live_picture_free(view->fit);
    live_picture_free(view->weights);
    test_error_free(view->test);
    g_free(view);
}

static void hide(void *state)
{
    Overview *view = state;
    live_picture_clear(view->fit);
    live_picture_clear(view->weights);
    test_error_clear(view->test);
}

/* The evaluation under the cursor, or NULL if there is no cursor. */
static const HistoryPoint *cursor_point(const Overview *view, const Snapshot *snapshot)
{
    if (!view->has_cursor || view->cursor_generation != snapshot->generation)
        return NULL;
    return history_at(snapshot->end->history, view->cursor_epoch);
}

/* Writes at the right of the frame's top edge, or of its bottom edge if the title is in the way. */
static void draw_in_frame(Canvas *canvas, Rect box, const char *title, Style style,
                          const char *text)
{
    g_autofree char *padded = g_strdup_printf(" %s ", text);
    const int room = box.width - 4;
    const gboolean on_top =
        canvas_text_width(canvas, title) + 3 + canvas_text_width(canvas, padded) <= room;
    canvas_text_in(canvas, box.x + 2, on_top ? box.y : box.y + box.height - 1, room, ALIGN_RIGHT,
                   style, padded);
}

static void draw_curves(Overview *view, const Scene *scene, Canvas *canvas, Rect box)
{
    g_autoptr(Chart) chart = curves_panel_chart(scene);
    g_autofree char *test = test_error_mark(view->test, scene, chart);
    const HistoryPoint *point = cursor_point(view, scene->snapshot);
    const ChartCursor cursor = {point ? (double)point->epoch : 0, NAN};
    if (point) {
        curves_read_off(chart, point,
                        curves_quantity(scene->snapshot->run, scene->options.quantity));
        chart->note = g_strdup_printf("at epoch %" G_GINT64_FORMAT, point->epoch);
    }
    view->frame = draw_chart_pane(canvas, box, chart, point ? &cursor : NULL);
    if (test)
        draw_in_frame(canvas, box, chart->title,
                      scene->options.test_revealed ? INK_TEST | BOLD : INK_DIM, test);
}

static HeatmapLayout fit_weights(const Figure *maps, const Canvas *canvas, Rect frame)
{
    HeatmapLayout layout;
    heatmap_layout_fit(&layout, maps, canvas, rect_inset(frame, 2, 1), WIDEST_WEIGHT);
    return layout;
}

static void draw_weights(const Figure *maps, Canvas *canvas, Rect frame)
{
    const Rect inside = draw_pane(canvas, frame, "Weights");
    if (!maps) {
        draw_waiting(canvas, inside);
        return;
    }
    const HeatmapLayout layout = fit_weights(maps, canvas, frame);
    if (layout.maps[0].chart->note)
        draw_pane_remark(canvas, frame, layout.maps[0].chart->note);
    draw_heatmaps(canvas, frame, &layout, NULL, NULL);
}

/* The curves get every row that the tables can spare without narrower cells or more cuts. */
static Rect cut_weights(const Figure *maps, const Canvas *canvas, Rect *area)
{
    Rect frame = {0, 0, area->width, MIN(area->height * 3 / 7, area->height - LEAST_CURVES_HEIGHT)};
    if (frame.height < LEAST_WEIGHTS_HEIGHT)
        return (Rect){0};
    if (!maps)
        return rect_cut_bottom(area, frame.height);
    const HeatmapLayout best = fit_weights(maps, canvas, frame);
    int rows = MIN(best.height + 2, frame.height);
    for (; best.maps[0].cell_width > 0; rows--) {
        frame.height = rows - 1;
        const HeatmapLayout lower = fit_weights(maps, canvas, frame);
        if (lower.maps[0].cell_width < best.maps[0].cell_width || lower.count > best.count ||
            lower.maps[0].full_names < best.maps[0].full_names)
            break;
    }
    return rect_cut_bottom(area, rows);
}

static Rect cut_fit(const Problem *problem, Rect *area)
{
    const int most = MIN(area->width * 3 / 7, area->width - LEAST_CURVES_WIDTH);
    if (most < LEAST_FIT_WIDTH)
        return (Rect){0};
    const int columns = fit_panel_columns(problem, area->height);
    return rect_cut_right(area, CLAMP(columns, LEAST_FIT_WIDTH, most));
}

/* The fit stands beside the curves, and the weights lie under both. In a low area a picture of the
 * fit takes the full height instead. Both panels give way if the curves would get too small. */
static OverviewLayout lay_out(const Problem *problem, const Figure *maps, const Canvas *canvas,
                              Rect area)
{
    const gboolean tall_fit = fit_panel_is_picture(problem) && area.height < LOW_AREA;
    OverviewLayout layout = {.fit = tall_fit ? cut_fit(problem, &area) : (Rect){0}};
    layout.weights = cut_weights(maps, canvas, &area);
    if (!tall_fit)
        layout.fit = cut_fit(problem, &area);
    layout.curves = area;
    return layout;
}

static void draw(void *state, const Scene *scene, Canvas *canvas, Rect area)
{
    Overview *view = state;
    const Snapshot *snapshot = scene->snapshot;
    const Figure *maps = live_picture_ask(view->weights, snapshot, NULL);
    view->layout = lay_out(snapshot->run->problem, maps, canvas, area);
    OverviewLayout *layout = &view->layout;
    enlarge_pane(scene->pane_choice, area,
                 (Rect *[]){&layout->curves, &layout->fit, &layout->weights}, 3);
    view->frame = (ChartFrame){0};
    if (layout->curves.width > 0)
        draw_curves(view, scene, canvas, layout->curves);
    if (layout->fit.width > 0 && layout->curves.width == 0)
        fit_panel_draw_alone(view->fit, scene, canvas, layout->fit);
    else if (layout->fit.width > 0)
        fit_panel_draw(view->fit, snapshot, canvas, layout->fit);
    if (layout->weights.height > 0)
        draw_weights(maps, canvas, layout->weights);
}

/* Puts the cursor on the nearest evaluation. */
static void put_cursor(Overview *view, const Snapshot *snapshot, double epoch)
{
    const History *history = snapshot->end->history;
    const HistoryPoint *point = history_at(history, (gint64)epoch);
    if (point + 1 < history->points + history->count &&
        (double)point[1].epoch - epoch < epoch - (double)point->epoch)
        point++;
    view->has_cursor = TRUE;
    view->cursor_epoch = point->epoch;
    view->cursor_generation = snapshot->generation;
}

/* The cursor moves by at least one evaluation. It first appears at the present epoch. */
static void move_cursor(Overview *view, const Snapshot *snapshot, int columns)
{
    const History *history = snapshot->end->history;
    const HistoryPoint *from = cursor_point(view, snapshot);
    if (!from) {
        put_cursor(view, snapshot, (double)snapshot->run->epoch);
        return;
    }
    const double per_column =
        view->frame.area.width > 0 ? frame_x(&view->frame, 1) - frame_x(&view->frame, 0) : 0;
    put_cursor(view, snapshot, (double)from->epoch + columns * per_column);
    const ptrdiff_t next = from - history->points + (columns > 0 ? 1 : -1);
    if (view->cursor_epoch == from->epoch && next >= 0 && (size_t)next < history->count)
        view->cursor_epoch = history->points[next].epoch;
}

static gboolean act(void *state, App *app, const Scene *scene, Action action)
{
    Overview *view = state;
    const Snapshot *snapshot = scene->snapshot;
    const HistoryPoint *point = cursor_point(view, snapshot);
    int across, down;
    if (action == ACTION_HOME || action == ACTION_END) {
        put_cursor(view, snapshot, action == ACTION_HOME ? 0 : (double)snapshot->end->epoch);
    } else if (action == ACTION_GO_TO_CURSOR || action == ACTION_CANCEL) {
        view->has_cursor = FALSE;
        if (point && action == ACTION_GO_TO_CURSOR)
            app_seek_epoch(app, point->epoch);
        return point != NULL;
    } else if (action_movement(action, PAGE_COLUMNS, &across, &down) && ABS(down) != 1) {
        move_cursor(view, snapshot, across + down);
    } else {
        return FALSE;
    }
    return TRUE;
}

static gboolean offers(void *state, const Scene *scene, Action action)
{
    const Overview *view = state;
    if (action == ACTION_READ_CURVE) /* On a narrow bar, the three main settings matter more. */
        return view->layout.curves.width + view->layout.fit.width >= ROOMY_WIDTH;
    return action != ACTION_GO_TO_CURSOR || cursor_point(state, scene->snapshot);
}

static gboolean mouse(void *state, App *app, const Scene *scene, Mouse event)
{
    Overview *view = state;
    if (!rect_contains(view->layout.curves, event.x, event.y)) {
        const gboolean on_fit = rect_contains(view->layout.fit, event.x, event.y);
        if (event.wheel == 0)
            app_show_view(app, on_fit ? VIEW_FIT : VIEW_WEIGHTS);
        return event.wheel == 0;
    }
    if (event.wheel != 0)
        move_cursor(view, scene->snapshot, event.wheel);
    else if (rect_contains(view->frame.area, event.x, event.y))
        put_cursor(view, scene->snapshot, frame_x(&view->frame, event.x));
    else
        view->has_cursor = FALSE;
    return TRUE;
}

static gboolean status(void *state, const Scene *scene, Status *line)
{
    const Run *run = scene->snapshot->run;
    const HistoryPoint *point = cursor_point(state, scene->snapshot);
    if (!point)
        return FALSE;
    const Quantity quantity = curves_quantity(run, scene->options.quantity);
    const gboolean validated = run->problem->sets[SET_VALIDATION].count > 0;
    g_autofree char *title = g_strdup_printf("At epoch %" G_GINT64_FORMAT, point->epoch);
    status_set(line, INK_TEXT, title, "training %s%s%s. Esc hides the cursor.",
               curves_number(curves_value(point, SET_TRAIN, quantity), quantity).text,
               validated ? ", validation " : "",
               validated
                   ? curves_number(curves_value(point, SET_VALIDATION, quantity), quantity).text
                   : "");
    return TRUE;
}

static Figure *figure(void *state, const Scene *scene)
{
    Overview *view = state;
    Figure *figure = figure_for_run(scene->snapshot->run);
    if (view->layout.curves.width > 0) {
        Chart *curves = curves_panel_chart(scene);
        g_free(test_error_mark(view->test, scene, curves));
        figure_add(figure, curves);
    }
    if (view->layout.fit.width > 0)
        fit_panel_export(view->fit, figure);
    if (view->layout.weights.height > 0 && live_picture_latest(view->weights))
        figure_share(figure, live_picture_latest(view->weights));
    return figure;
}

const View overview_view = {
    .name = "Overview",
    .panes = (const char *const[]){"curves", "fit", "weights", NULL},
    .create = create,
    .destroy = destroy,
    .hide = hide,
    .draw = draw,
    .act = act,
    .mouse = mouse,
    .offers = offers,
    .status = status,
    .figure = figure,
};
