/* The Weights view shows every layer's weights, gradients, changes or activations, a page for each,
 * and reads out the value under the cursor. */
#include "base/text.h"
#include "plot/chart/tiles.h"
#include "plot/figures/figures.h"
#include "ui/draw/pages.h"
#include "ui/draw/pane.h"
#include "ui/draw/scroll.h"
#include "ui/draw/tiles.h"
#include "ui/threads/live_picture.h"
#include "ui/views/weights/edit.h"
#include "ui/views/weights/histogram_page.h"
#include "ui/views/weights/map_cursor.h"
#include "ui/views/weights/readout.h"

#include <math.h>

#define LEAST_HEIGHT_FOR_SIZES 22
#define PICTURES_TITLE "Each unit's weights as a picture"
#define LESSON_HEIGHT 14 /* what a lesson leaves of a small screen */

typedef enum { CURSOR_NONE, CURSOR_ON_WEIGHTS, CURSOR_ON_ACTIVATIONS } CursorKind;

typedef struct {
    const char *tab, *title;
    CursorKind cursor;
} WeightsPage;

/* Only image data has the last of the tabs. */
static const WeightsPage weights_pages[] = {
    [INSPECT_WEIGHTS] = {"weights", "Weights", CURSOR_ON_WEIGHTS},
    [INSPECT_GRADIENTS] = {"gradients", "Gradients", CURSOR_ON_WEIGHTS},
    [INSPECT_CHANGES] = {"changes", "Last changes", CURSOR_ON_WEIGHTS},
    [INSPECT_ACTIVATIONS] = {"activations", "Activations", CURSOR_ON_ACTIVATIONS},
    [INSPECT_SIZES] = {"by layer", NULL, CURSOR_NONE},
    [INSPECT_HISTOGRAMS] = {"histograms", NULL, CURSOR_NONE},
    [INSPECT_PICTURES] = {"pictures", NULL, CURSOR_NONE},
};

typedef struct {
    LivePicture *live;
    InspectPage asked;
    Pages pages;
    MapCursor weights, activations;
    Tiles pictures;
    gboolean one_picture; /* as large as it can be */
    int first_layer;      /* on the page of histograms */
    WeightIndex edited;
} WeightsView;

static void *inspect(const Run *run, const void *page, double budget)
{
    return inspection_new(run, *(const InspectPage *)page, budget);
}

static void *create(App *app)
{
    WeightsView *view = g_new0(WeightsView, 1);
    view->live =
        live_picture_new(app, inspect, (GDestroyNotify)inspection_free, sizeof(InspectPage));
    for (size_t i = 0; i < G_N_ELEMENTS(weights_pages); i++)
        view->pages.names[i] = weights_pages[i].tab;
    view->activations.names_suffice = TRUE;
    return view;
}

static void destroy(void *state)
{
    WeightsView *view = state;
    live_picture_free(view->live);
    g_free(view);
}

static void hide(void *state)
{
    live_picture_clear(((WeightsView *)state)->live);
}

static InspectPage page_of(WeightsView *view, const Scene *scene)
{
    const gboolean images = scene->snapshot->run->problem->image_width > 0;
    view->pages.count = (int)G_N_ELEMENTS(weights_pages) - !images;
    return view->pages.current %= view->pages.count;
}

static const Inspection *ask(WeightsView *view, const Scene *scene)
{
    if (view->asked != page_of(view, scene))
        live_picture_clear(view->live); /* the last page's maps are as large as the network */
    view->asked = page_of(view, scene);
    return live_picture_ask(view->live, scene->snapshot, &view->asked);
}

/* NULL on the pages without heatmaps. */
static MapCursor *cursor_of(WeightsView *view)
{
    const CursorKind kind = weights_pages[view->pages.current].cursor;
    if (kind == CURSOR_ON_WEIGHTS)
        return &view->weights;
    return kind == CURSOR_ON_ACTIVATIONS ? &view->activations : NULL;
}

static void draw_sizes(Canvas *canvas, Rect rect, const Inspection *inspection)
{
    const Rect inside = draw_pane(canvas, rect, inspection->sizes->title);
    g_autofree char *remark =
        rect.width > 70
            ? g_strconcat("root mean square over ", inspection->rows, "; log scale", NULL)
            : g_strconcat(inspection->sampled ? "a sample; " : "", "log scale", NULL);
    draw_pane_remark(canvas, rect, remark);
    draw_chart(canvas, inside, inspection->sizes, NULL);
}

static WeightIndex chosen_weight(const WeightsView *view)
{
    return (WeightIndex){view->weights.layer, view->weights.place.row, view->weights.place.column};
}

static void draw_maps(WeightsView *view, const Scene *scene, const Inspection *inspection,
                      Canvas *canvas, Rect area)
{
    const int depth = inspection->run->learner->net->depth;
    MapCursor *cursor = cursor_of(view);
    const gboolean on_weights = cursor == &view->weights;
    /* Beside a lesson, activations say more as a table of numbers than through the read-out. */
    const gboolean low = area.height < LEAST_HEIGHT_FOR_SIZES;
    const int rows = low ? (on_weights || area.height > LESSON_HEIGHT) * (READOUT_ROWS - 2)
                         : CLAMP(depth + 2, READOUT_ROWS, area.height / 2);
    Rect maps = area, readout = rect_cut_bottom(&maps, rows);
    Rect sizes = rect_cut_right(&readout, low ? 0 : area.width * 2 / 5);
    enlarge_pane(scene->pane_choice, area, (Rect *[]){&maps, &sizes}, 2);
    if (sizes.width > 0)
        draw_sizes(canvas, sizes, inspection);
    if (maps.width == 0)
        return;
    map_cursor_draw(cursor, inspection->maps, canvas, maps,
                    weights_pages[view->pages.current].title);
    if (maps.height == area.height)
        return;
    if (on_weights)
        draw_weight_readout(canvas, readout, inspection, chosen_weight(view));
    else
        draw_activation_readout(canvas, readout, inspection, cursor->layer, cursor->place);
}

static void draw_pictures(WeightsView *view, const Figure *pictures, Canvas *canvas, Rect area)
{
    draw_pane(canvas, area, PICTURES_TITLE);
    draw_tiles(canvas, area, pictures, view->one_picture ? 1 : (int)pictures->charts->len, TRUE,
               &view->pictures);
    draw_pane_signs(canvas, area, 0);
}

static void draw(void *state, const Scene *scene, Canvas *canvas, Rect area)
{
    WeightsView *view = state;
    const Inspection *inspection = ask(view, scene);
    draw_pages(canvas, &area, &view->pages);
    if (!inspection)
        draw_waiting(canvas, area);
    else if (cursor_of(view))
        draw_maps(view, scene, inspection, canvas, area);
    else if (page_of(view, scene) == INSPECT_SIZES)
        draw_sizes(canvas, area, inspection);
    else if (page_of(view, scene) == INSPECT_HISTOGRAMS)
        histogram_page_draw(canvas, area, inspection, &view->first_layer);
    else
        draw_pictures(view, inspection->maps, canvas, area);
}

static gboolean act(void *state, App *app, const Scene *scene, Action action)
{
    WeightsView *view = state;
    const InspectPage page = page_of(view, scene);
    const Inspection *inspection;
    if (action == ACTION_GRADIENT_SIZES) {
        view->pages.current = page == INSPECT_SIZES ? INSPECT_WEIGHTS : INSPECT_SIZES;
        return TRUE;
    }
    if (pages_act(&view->pages, action))
        return TRUE;
    if (page == INSPECT_PICTURES && action == ACTION_ZOOM) {
        view->one_picture = !view->one_picture;
        return TRUE;
    }
    int across, down;
    if (page == INSPECT_PICTURES && action_movement(action, view->pictures.down, &across, &down)) {
        tiles_move(&view->pictures, across, down);
        return TRUE;
    }
    if (page == INSPECT_HISTOGRAMS && action_movement(action, 3, &across, &down)) {
        view->first_layer = CLAMP(view->first_layer + across + down, 0, NET_MAX_LAYERS);
        return TRUE;
    }
    if (!cursor_of(view) || !(inspection = ask(view, scene)))
        return FALSE;
    if (action == ACTION_SET_WEIGHT && cursor_of(view) == &view->weights) {
        map_cursor_clamp(&view->weights, inspection->maps);
        view->edited = chosen_weight(view);
        edit_weight(app, &view->edited);
        return TRUE;
    }
    return map_cursor_act(cursor_of(view), inspection->maps, action);
}

static gboolean mouse(void *state, App *app G_GNUC_UNUSED, const Scene *scene, Mouse event)
{
    WeightsView *view = state;
    if (pages_click(&view->pages, event))
        return TRUE;
    if (page_of(view, scene) == INSPECT_PICTURES)
        return tiles_mouse(&view->pictures, event.x, event.y, event.wheel);
    if (page_of(view, scene) == INSPECT_HISTOGRAMS)
        view->first_layer -= event.wheel;
    const Inspection *inspection = ask(view, scene);
    return inspection && cursor_of(view) &&
           map_cursor_mouse(cursor_of(view), inspection->maps, event);
}

static gboolean offers(void *state, const Scene *scene, Action action)
{
    const CursorKind cursor = weights_pages[page_of(state, scene)].cursor;
    switch (action) {
    case ACTION_SET_WEIGHT:
        return cursor == CURSOR_ON_WEIGHTS;
    case ACTION_PREVIOUS_LAYER:
        return cursor_of(state) && scene->snapshot->run->learner->net->depth > 1;
    case ACTION_ZOOM:
        return cursor != CURSOR_NONE || page_of(state, scene) == INSPECT_PICTURES;
    default:
        return TRUE;
    }
}

static gboolean sizes_status(const Inspection *inspection, Status *status)
{
    const guint depth = inspection->sizes->series->len;
    const double ratio =
        bar_list_value(inspection->sizes, depth - 1) / bar_list_value(inspection->sizes, 0);
    if (depth < 2 || !isnormal(ratio))
        return FALSE;
    status_set(status, INK_KEY, "By layer",
               "the first layer's gradient is %s times %s than the output's.",
               number_short(fmax(ratio, 1 / ratio), 2).text, ratio > 1 ? "smaller" : "larger");
    return TRUE;
}

static void picture_status(int selected, const Inspection *inspection, Status *status)
{
    const Layer *first = &inspection->run->learner->net->layers[0];
    const int unit = MIN(selected, first->units - 1);
    const Chart *picture = g_ptr_array_index(inspection->maps->charts, unit);
    g_autofree char *name = text_fit(picture->title, 14);
    status_set(status, INK_KEY, name, "weights within ±%s, bias %s. Each has its own scale.",
               number_short(grid_range(picture->grid).high, 2).text,
               number_short(first->bias[unit], 2).text);
}

static gboolean status(void *state, const Scene *scene, Status *line)
{
    WeightsView *view = state;
    const Inspection *inspection = ask(view, scene);
    const InspectPage page = page_of(view, scene);
    if (!inspection || scene->snapshot->run->diverged || scene->in_lesson)
        return FALSE;
    if (page == INSPECT_SIZES)
        return sizes_status(inspection, line);
    if (page == INSPECT_PICTURES)
        picture_status(view->pictures.selected, inspection, line);
    if (page == INSPECT_HISTOGRAMS)
        status_set(line, INK_KEY, "Rule of thumb",
                   "while learning, an update is about 0.001 of the weights.");
    return page == INSPECT_PICTURES || page == INSPECT_HISTOGRAMS;
}

static Figure *figure(void *state, const Scene *scene)
{
    WeightsView *view = state;
    const Inspection *inspection = ask(view, scene);
    if (!inspection)
        return NULL;
    Figure *made = figure_for_run(scene->snapshot->run);
    if (page_of(view, scene) == INSPECT_PICTURES)
        figure_add(made, tiles_diagram(PICTURES_TITLE, inspection->maps));
    else
        figure_share(made, inspection->maps);
    return made;
}

const View weights_view = {
    .name = "Weights",
    .panes = (const char *const[]){"maps", "sizes", NULL},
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
