/* The Weights view: every layer's weights, gradients, changes or activations, under a cursor. */
#include "base/text.h"
#include "plot/chart/tiled_chart.h"
#include "plot/figures/figures.h"
#include "ui/draw/bar_list.h"
#include "ui/draw/pages.h"
#include "ui/draw/pane.h"
#include "ui/threads/live_picture.h"
#include "ui/views/weights/browser.h"
#include "ui/views/weights/edit.h"
#include "ui/views/weights/pictures.h"
#include "ui/views/weights/readout.h"

#include <math.h>

#define LEAST_HEIGHT_FOR_SIZES 15

typedef struct {
    LivePicture *follower;
    Pages pages;
    Browser weights, activations;
    Pictures pictures;
    Edit edit;
} WeightsView;

static void *inspect(const Run *run, const void *choice, double budget)
{
    return inspection_new(run, choice, budget);
}

static void *create(App *app)
{
    WeightsView *view = g_new0(WeightsView, 1);
    view->follower =
        live_picture_new(app, inspect, (GDestroyNotify)inspection_free, sizeof(InspectChoice));
    view->pages = (Pages){
        .names = {"weights", "gradients", "changes", "activations", "by layer", "pictures"}};
    view->activations.names_suffice = TRUE;
    return view;
}

static void destroy(void *state)
{
    WeightsView *view = state;
    live_picture_free(view->follower);
    g_free(view);
}

static void hide(void *state)
{
    live_picture_clear(((WeightsView *)state)->follower);
}

static InspectWhat page_of(WeightsView *view, const Scene *scene)
{
    view->pages.count = INSPECT_PICTURES + (scene->snapshot->run->problem->image_width > 0);
    view->pages.current %= view->pages.count;
    return (InspectWhat)view->pages.current;
}

static const Inspection *ask(WeightsView *view, const Scene *scene)
{
    const InspectChoice choice = edit_choice(&view->edit, scene->snapshot, page_of(view, scene));
    return live_picture_ask(view->follower, scene->snapshot, &choice);
}

/* NULL on the pages without maps. */
static Browser *browser_of(WeightsView *view)
{
    if (view->pages.current <= INSPECT_CHANGES)
        return &view->weights;
    return view->pages.current == INSPECT_ACTIVATIONS ? &view->activations : NULL;
}

static void draw_sizes(Canvas *canvas, Rect rect, const Inspection *inspection)
{
    const Rect inside = draw_pane(canvas, rect, inspection->sizes->title);
    g_autofree char *remark =
        rect.width > 70
            ? g_strconcat("root mean square over ", inspection->rows, "; log scale", NULL)
            : g_strconcat(inspection->sampled ? "a sample; " : "", "RMS, log scale", NULL);
    draw_pane_remark(canvas, rect, remark);
    draw_bar_list(canvas, rect_inset(inside, 1, 0), inspection->sizes);
}

static void draw_maps(WeightsView *view, const Inspection *inspection, Canvas *canvas, Rect area)
{
    static const char *const titles[] = {"Weights", "Gradients", "Last changes", "Activations"};
    const Net *net = inspection->run->learner->net;
    Browser *browser = browser_of(view);
    Rect strip;
    if (area.height < LEAST_HEIGHT_FOR_SIZES) {
        /* Activations say more as a table of numbers than through the read-out. */
        strip = rect_cut_bottom(&area, browser == &view->weights ? READOUT_ROWS - 2 : 0);
    } else {
        strip = rect_cut_bottom(&area, CLAMP(net->depth + 2, READOUT_ROWS, area.height / 2));
        draw_sizes(canvas, rect_cut_right(&strip, strip.width * 2 / 5), inspection);
    }
    browser_draw(browser, inspection->maps, canvas, area, titles[view->pages.current]);
    if (browser == &view->weights)
        draw_weight_readout(canvas, strip, inspection,
                            weight_at(net, browser->layer, browser->place));
    else if (strip.height > 0)
        draw_activation_readout(canvas, strip, inspection, browser->layer, browser->place);
}

static void draw(void *state, const Scene *scene, Canvas *canvas, Rect area)
{
    WeightsView *view = state;
    const Inspection *inspection = ask(view, scene);
    draw_pages(canvas, &area, &view->pages);
    if (!inspection)
        draw_waiting(canvas, area);
    else if (browser_of(view))
        draw_maps(view, inspection, canvas, area);
    else if (view->pages.current == INSPECT_SIZES)
        draw_sizes(canvas, area, inspection);
    else
        pictures_draw(&view->pictures, inspection, canvas, area);
}

static gboolean act(void *state, App *app, const Scene *scene, Action action)
{
    WeightsView *view = state;
    const InspectWhat page = page_of(view, scene);
    const Inspection *inspection;
    if (action == ACTION_GRADIENT_SIZES) {
        view->pages.current = page == INSPECT_SIZES ? INSPECT_WEIGHTS : INSPECT_SIZES;
        return TRUE;
    }
    if (pages_act(&view->pages, action))
        return TRUE;
    if (page == INSPECT_PICTURES)
        return pictures_act(&view->pictures, action);
    if (!browser_of(view) || !(inspection = ask(view, scene)))
        return FALSE;
    if (action == ACTION_SET_WEIGHT && page <= INSPECT_CHANGES) {
        const Net *net = inspection->run->learner->net;
        browser_clamp(&view->weights, inspection->maps);
        edit_begin(&view->edit, app, net, weight_at(net, view->weights.layer, view->weights.place));
        return TRUE;
    }
    return browser_act(browser_of(view), inspection->maps, action);
}

static gboolean mouse(void *state, App *app G_GNUC_UNUSED, const Scene *scene, Mouse event)
{
    WeightsView *view = state;
    if (pages_click(&view->pages, event))
        return TRUE;
    if (page_of(view, scene) == INSPECT_PICTURES)
        return tiles_mouse(&view->pictures.tiles, event.x, event.y, event.wheel);
    const Inspection *inspection = ask(view, scene);
    return inspection && browser_of(view) &&
           browser_mouse(browser_of(view), inspection->maps, event);
}

static gboolean offers(void *state, const Scene *scene, Action action)
{
    const InspectWhat page = page_of(state, scene);
    switch (action) {
    case ACTION_SET_WEIGHT:
        return page <= INSPECT_CHANGES;
    case ACTION_PREVIOUS_LAYER:
        return page <= INSPECT_ACTIVATIONS && scene->snapshot->run->learner->net->depth > 1;
    case ACTION_ZOOM:
        return page != INSPECT_SIZES;
    default:
        return TRUE;
    }
}

static gboolean sizes_status(const Inspection *inspection, Status *status)
{
    const GArray *sizes = ((const Series *)inspection->sizes->series->pdata[0])->points;
    const double ratio =
        g_array_index(sizes, ChartPoint, sizes->len - 1).y / g_array_index(sizes, ChartPoint, 0).y;
    if (sizes->len < 2 || !isnormal(ratio))
        return FALSE;
    status_set(status, INK_KEY, "By layer",
               "the first layer's gradient is %s times %s than the output's.",
               number_short(fmax(ratio, 1 / ratio), 2).text, ratio > 1 ? "smaller" : "larger");
    return TRUE;
}

static gboolean status(void *state, const Scene *scene, Status *line)
{
    WeightsView *view = state;
    const Inspection *inspection = ask(view, scene);
    const InspectWhat page = page_of(view, scene);
    if (!inspection || scene->snapshot->run->diverged)
        return FALSE;
    if (page == INSPECT_SIZES)
        return sizes_status(inspection, line);
    if (page != INSPECT_PICTURES)
        return edit_status(&view->edit, inspection, line);
    pictures_status(&view->pictures, inspection, line);
    return TRUE;
}

static Figure *figure(void *state, const Scene *scene)
{
    WeightsView *view = state;
    const Inspection *inspection = ask(view, scene);
    if (!inspection)
        return NULL;
    Figure *made = figure_for_run(scene->snapshot->run);
    if (view->pages.current == INSPECT_PICTURES)
        figure_add(made, tiled_chart(PICTURES_TITLE, inspection->maps));
    else
        figure_share(made, inspection->maps);
    return made;
}

const View weights_view = {
    .name = "Weights",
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
