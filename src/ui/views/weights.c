/* The Weights view: every layer's weights, gradients, changes or activations, under a cursor. */
#include "base/error.h"
#include "base/text.h"
#include "plot/figures.h"
#include "plot/grid.h"
#include "plot/mosaic.h"
#include "train/notation.h"
#include "ui/app.h"
#include "ui/draw/bar_list.h"
#include "ui/draw/pane.h"
#include "ui/draw/tiles.h"
#include "ui/threads/follow.h"
#include "ui/views/weights/browser.h"
#include "ui/views/weights/readout.h"

#include <float.h>
#include <math.h>

#define LEAST_HEIGHT_FOR_SIZES 15
#define FEWEST_PICTURES 8 /* they shrink until this many fit */

/* A weight that the user is setting, or has set. */
typedef struct {
    WeightIndex weight;
    float before, after;
    guint64 generation;
    gint64 update;
} Edit;

typedef struct {
    Follower *follower;
    Pages pages;
    Browser weights, activations;
    Tiles pictures;
    gboolean one_picture;
    Edit asking, done;
} Weights;

static void *inspect(const Run *run, const void *choice, double budget)
{
    return inspection_new(run, choice, budget);
}

static void *create(App *app)
{
    Weights *view = g_new0(Weights, 1);
    view->follower =
        follower_new(app, inspect, (GDestroyNotify)inspection_free, sizeof(InspectChoice));
    view->pages = (Pages){
        .names = {"weights", "gradients", "changes", "activations", "by layer", "pictures"}};
    view->done.update = -1;
    return view;
}

static void destroy(void *state)
{
    Weights *view = state;
    follower_free(view->follower);
    g_free(view);
}

static InspectWhat page_of(Weights *view, const Scene *scene)
{
    view->pages.count = INSPECT_PICTURES + (scene->snapshot->run->problem->image_width > 0);
    view->pages.current %= view->pages.count;
    return (InspectWhat)view->pages.current;
}

/* An edit is news until the run moves on. */
static gboolean edit_is_news(const Weights *view, const Snapshot *snapshot)
{
    return view->done.generation == snapshot->generation &&
           view->done.update == snapshot->run->update;
}

static const Inspection *ask(Weights *view, const Scene *scene)
{
    InspectChoice choice = {page_of(view, scene), .layer = -1};
    const WeightIndex weight = view->done.weight;
    if (edit_is_news(view, scene->snapshot))
        choice = (InspectChoice){choice.what, weight.layer, weight.unit, weight.source,
                                 view->done.before};
    return follower_ask(view->follower, scene->snapshot, &choice);
}

/* NULL on the pages without maps. */
static Browser *browser_of(Weights *view)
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

static void draw_maps(Weights *view, const Inspection *inspection, Canvas *canvas, Rect area)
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

/* Pixels are enlarged while `wanted` pictures still fit, or else pooled until a few do. */
static void size_pictures(const Problem *problem, Rect area, int wanted, int *width, int *height)
{
    for (int factor = 8; factor >= 1; factor--) {
        *width = problem->image_width * factor;
        *height = (problem->image_height * factor + 1) / 2;
        if (tiles_capacity(area, *width, *height) >= wanted)
            return;
    }
    for (int divisor = 2;
         *width > 4 && tiles_capacity(area, *width, *height) < MIN(wanted, FEWEST_PICTURES);
         divisor++) {
        *width = (problem->image_width - 1) / divisor + 1;
        *height = (problem->image_height - 1) / (2 * divisor) + 1;
    }
}

static void draw_pictures(Weights *view, const Inspection *inspection, Canvas *canvas, Rect area)
{
    const GPtrArray *pictures = inspection->maps->charts;
    int width, height;
    size_pictures(inspection->run->problem,
                  draw_pane(canvas, area, "Each unit's weights as a picture"),
                  view->one_picture ? 1 : (int)pictures->len, &width, &height);
    draw_pane_signs(canvas, area, 0);
    draw_tiles(canvas, area, inspection->maps, width, height, TRUE, &view->pictures);
}

static void draw(void *state, const Scene *scene, Canvas *canvas, Rect area)
{
    Weights *view = state;
    const Inspection *inspection = ask(view, scene);
    draw_pages(canvas, &area, &view->pages);
    if (!inspection)
        draw_waiting(canvas, area);
    else if (browser_of(view))
        draw_maps(view, inspection, canvas, area);
    else if (view->pages.current == INSPECT_SIZES)
        draw_sizes(canvas, area, inspection);
    else
        draw_pictures(view, inspection, canvas, area);
}

static gboolean take_value(App *app, const char *text, void *context, GError **error)
{
    Weights *view = context;
    g_autofree char *number = g_strstrip(g_strdup(text));
    char *end;
    const double value = g_ascii_strtod(number, &end);
    if (end == number || *end || !(fabs(value) <= FLT_MAX))
        return fail_with(error, "Type a number, such as -0.5.");
    const Snapshot *snapshot = app_scene(app)->snapshot;
    const Net *net = snapshot->run->learner->net;
    const WeightIndex weight = view->asking.weight;
    if (weight.layer >= net->depth || weight.unit >= net->layers[weight.layer].units ||
        weight.source > net->layers[weight.layer].inputs)
        return fail_with(error, "The network no longer has this weight: press Esc.");
    view->done =
        (Edit){weight, *layer_weight(&net->layers[weight.layer], weight.unit, weight.source),
               (float)value, snapshot->generation, snapshot->run->update};
    app_set_weight(app, weight.layer, weight.unit, weight.source, value);
    return TRUE;
}

static void begin_edit(Weights *view, App *app, const Inspection *inspection)
{
    const Net *net = inspection->run->learner->net;
    browser_chart(&view->weights, inspection->maps);
    const WeightIndex weight = weight_at(net, view->weights.layer, view->weights.place);
    view->asking.weight = weight;
    app_pause(app, TRUE);
    g_autofree char *label = g_strconcat(
        "New value of ", name_weight(net, weight.layer, weight.unit, weight.source).text, NULL);
    app_prompt(app, label, "", take_value, view);
}

static gboolean act_on_pictures(Weights *view, Action action)
{
    int across, down;
    if (action_movement(action, view->pictures.down, &across, &down))
        tiles_move(&view->pictures, across, down);
    else if (action == ACTION_ZOOM)
        view->one_picture = !view->one_picture;
    else
        return FALSE;
    return TRUE;
}

static gboolean act(void *state, App *app, const Scene *scene, Action action)
{
    Weights *view = state;
    const InspectWhat page = page_of(view, scene);
    const Inspection *inspection;
    if (action == ACTION_GRADIENT_SIZES) {
        view->pages.current = page == INSPECT_SIZES ? INSPECT_WEIGHTS : INSPECT_SIZES;
        return TRUE;
    }
    if (pages_act(&view->pages, action))
        return TRUE;
    if (page == INSPECT_PICTURES)
        return act_on_pictures(view, action);
    if (!browser_of(view) || !(inspection = ask(view, scene)))
        return FALSE;
    if (action == ACTION_SET_WEIGHT && page <= INSPECT_CHANGES) {
        begin_edit(view, app, inspection);
        return TRUE;
    }
    return browser_act(browser_of(view), inspection->maps, action);
}

static gboolean mouse(void *state, App *app G_GNUC_UNUSED, const Scene *scene, Mouse event)
{
    Weights *view = state;
    if (pages_click(&view->pages, event))
        return TRUE;
    if (page_of(view, scene) == INSPECT_PICTURES)
        return tiles_mouse(&view->pictures, event.x, event.y, event.wheel);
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

static gboolean tell_of_edit(const Weights *view, const Inspection *inspection, Status *status)
{
    const WeightIndex weight = view->done.weight;
    const Net *net = inspection->run->learner->net;
    if (isnan(inspection->old_loss) ||
        *layer_weight(&net->layers[weight.layer], weight.unit, weight.source) != view->done.after)
        return FALSE;
    status->ink = INK_CHANGE;
    g_snprintf(status->title, sizeof status->title, "Set %s",
               name_weight(net, weight.layer, weight.unit, weight.source).text);
    g_snprintf(status->text, sizeof status->text, "%s → %s moved the training loss%s %s → %s.",
               number_short(view->done.before, 3).text, number_short(view->done.after, 3).text,
               inspection->sampled ? " (a sample)" : "", number_short(inspection->old_loss, 5).text,
               number_short(inspection->loss, 5).text);
    return TRUE;
}

static gboolean tell_of_picture(const Weights *view, const Inspection *inspection, Status *status)
{
    const Layer *first = &inspection->run->learner->net->layers[0];
    const int unit = MIN(view->pictures.selected, first->units - 1);
    const Chart *picture = g_ptr_array_index(inspection->maps->charts, unit);
    g_autofree char *name = text_fit(picture->title, 14);
    status->ink = INK_KEY;
    g_strlcpy(status->title, name, sizeof status->title);
    g_snprintf(status->text, sizeof status->text,
               "weights within ±%s, bias %s. Each has its own scale.",
               number_short(grid_range(picture->grid).high, 2).text,
               number_short(first->bias[unit], 2).text);
    return TRUE;
}

static gboolean tell_of_sizes(const Inspection *inspection, Status *status)
{
    const GArray *sizes = ((const Series *)inspection->sizes->series->pdata[0])->points;
    const double ratio =
        g_array_index(sizes, ChartPoint, sizes->len - 1).y / g_array_index(sizes, ChartPoint, 0).y;
    if (sizes->len < 2 || !isnormal(ratio))
        return FALSE;
    status->ink = INK_KEY;
    g_strlcpy(status->title, "By layer", sizeof status->title);
    g_snprintf(status->text, sizeof status->text,
               "the first layer's gradient is %s times %s than the output's.",
               number_short(fmax(ratio, 1 / ratio), 2).text, ratio > 1 ? "smaller" : "larger");
    return TRUE;
}

static gboolean status(void *state, const Scene *scene, Status *line)
{
    Weights *view = state;
    const Inspection *inspection = ask(view, scene);
    const InspectWhat page = page_of(view, scene);
    if (!inspection || scene->snapshot->run->diverged)
        return FALSE;
    if (page == INSPECT_SIZES)
        return tell_of_sizes(inspection, line);
    return page == INSPECT_PICTURES ? tell_of_picture(view, inspection, line)
                                    : tell_of_edit(view, inspection, line);
}

static Figure *export(void *state, const Scene *scene)
{
    Weights *view = state;
    const Inspection *inspection = ask(view, scene);
    if (!inspection)
        return NULL;
    Figure *figure = figure_for_run(scene->snapshot->run);
    if (view->pages.current == INSPECT_PICTURES)
        figure_add(figure, mosaic_chart("Each unit's weights as a picture", inspection->maps));
    else
        figure_share(figure, inspection->maps);
    return figure;
}

const View weights_view = {
    .name = "Weights",
    .create = create,
    .destroy = destroy,
    .draw = draw,
    .act = act,
    .mouse = mouse,
    .offers = offers,
    .status = status,
    .figure = export,
};
