/* The Network view shows the living network: each unit as a picture of what it responds to, each
 * weight as an edge, and the fit and the error curves beside them. */
#include "plot/figures/figures.h"
#include "plot/figures/subset.h"
#include "plot/network/layout.h"
#include "plot/network/network_graph.h"
#include "ui/draw/graph.h"
#include "ui/draw/pane.h"
#include "ui/panels/curves_panel.h"
#include "ui/panels/fit_panel.h"
#include "ui/threads/live_picture.h"
#include "ui/views/network/feature_menu.h"
#include "ui/views/network/readout.h"
#include "ui/views/step/cursor_keys.h"
#include "ui/views/weights/edit.h"

#define LEAST_NETWORK_WIDTH 40
#define LEAST_SIDE_WIDTH 26
#define LEAST_FIT_HEIGHT 9
#define LEAST_CURVES_HEIGHT 8

typedef struct {
    LivePicture *live;
    Responses *responses; /* the latest, which stand in until newer ones are ready */
    guint64 generation;   /* of the run that they are of */
    LivePicture *fit;

    Focus focus;       /* stays in the first phase, so that it is a plain cursor */
    gboolean pointing; /* the cursor is hidden until it is first used */
    WeightIndex edited;
    FeatureMenu features;

    Graph *graph; /* as last drawn */
    int width;
} NetworkView;

static void *make_responses(const Run *run, const void *chosen, double budget)
{
    return responses_new(run->problem, run->learner->net, chosen, budget);
}

static void *create(App *app)
{
    NetworkView *view = g_new0(NetworkView, 1);
    view->live = live_picture_new(app, make_responses, (GDestroyNotify)responses_unref,
                                  sizeof view->focus.units);
    view->fit = live_fit_new(app);
    view->focus.place = 2;
    return view;
}

static void hide(void *state)
{
    NetworkView *view = state;
    live_picture_clear(view->live);
    live_picture_clear(view->fit);
    g_clear_pointer(&view->responses, responses_unref);
    g_clear_pointer(&view->graph, graph_free);
}

static void destroy(void *state)
{
    NetworkView *view = state;
    hide(view);
    live_picture_free(view->live);
    live_picture_free(view->fit);
    feature_menu_clear(&view->features);
    g_free(view);
}

static const Net *net_in(const Scene *scene)
{
    return scene->snapshot->run->learner->net;
}

/* The view's own focus may be on a unit that has been asked for and is not there yet. */
static Focus shown_focus(const NetworkView *view, const Scene *scene)
{
    Focus focus = view->focus;
    focus_clamp(&focus, net_in(scene));
    return focus;
}

/* In a wide layer, the chosen unit needs a picture even if it is not among the strongest. */
static void follow_responses(NetworkView *view, const Scene *scene, const Focus *focus)
{
    const Net *net = net_in(scene);
    int chosen[G_N_ELEMENTS(focus->units)] = {0};
    for (int column = 0; column <= net->depth; column++)
        if (column_size(net, column) > MOST_UNITS_SHOWN)
            chosen[column] = focus->units[column];
    const Responses *fresh = live_picture_ask(view->live, scene->snapshot, chosen);
    if (fresh || view->generation != scene->snapshot->generation) {
        responses_unref(view->responses);
        view->responses = responses_ref(fresh);
        view->generation = scene->snapshot->generation;
    }
}

static void draw_network(NetworkView *view, const Scene *scene, Canvas *canvas, Rect rect)
{
    const Run *run = scene->snapshot->run;
    const Problem *problem = run->problem;
    const Focus focus = shown_focus(view, scene);
    follow_responses(view, scene, &focus);
    g_autofree char *title = g_strconcat("Network: ", responses_meaning(problem), NULL);
    if (canvas_text_width(canvas, title) > rect.width - TITLE_MARGIN) {
        g_strlcpy(title, responses_meaning(problem), strlen(title));
        *title = g_ascii_toupper(*title);
    }
    const Rect inside = rect_inset(canvas_box(canvas, rect, INK_FAINT, title), 1, 0);
    const Rule rule = run_rule(run);
    const NetworkState state = {
        .problem = problem,
        .net = run->learner->net,
        .responses = view->responses,
        .focus = &focus,
        .show_cursor = view->pointing,
        .rule = &rule,
        .row = run->order[run->position],
    };
    view->graph = network_graph(&state);
    if (!(scene->in_lesson && scene->pane_choice->enlarged))
        view->graph->offers = features_on_offer(problem);
    draw_graph(canvas, inside, view->graph);
    if (view->graph->note)
        draw_pane_remark(canvas, rect, view->graph->note);
    draw_pane_legend(canvas, rect, GRID_DIVERGING, "− low", "high +");
}

static void draw(void *state, const Scene *scene, Canvas *canvas, Rect area)
{
    NetworkView *view = state;
    const Problem *problem = scene->snapshot->run->problem;
    const int curves_rows = MAX(area.height * 3 / 10, LEAST_CURVES_HEIGHT);
    const int fit_rows =
        area.height - (area.height >= LEAST_FIT_HEIGHT + curves_rows) * curves_rows;
    const int side = MIN(fit_panel_columns(problem, fit_rows - 2), area.width * 2 / 5);
    const gboolean alone =
        side < LEAST_SIDE_WIDTH ||
        area.width - side < MAX(graph_least_width(net_in(scene)) + 4, LEAST_NETWORK_WIDTH);
    Rect network = area, curves = rect_cut_right(&network, alone ? 0 : side);
    Rect fit = rect_cut_top(&curves, fit_rows);
    enlarge_pane(scene->pane_choice, area, (Rect *[]){&network, &fit, &curves}, 3);

    view->width = area.width;
    g_clear_pointer(&view->graph, graph_free);
    if (network.width > 0)
        draw_network(view, scene, canvas, network);
    if (fit.width > 0)
        fit_panel_draw(view->fit, scene->snapshot, canvas, fit);
    if (curves.width > 0 && curves.height > 0)
        curves_panel_draw(scene, canvas, curves);
}

/* --- Keys and the mouse */

/* The cursor goes to a new unit, which has no weights out of it yet to earn it a place. */
static void resize_layer(NetworkView *view, App *app, const Net *net, int change)
{
    const int layer = focus_hidden_layer(&view->focus, net);
    app_nudge(app, SETTING_HIDDEN, change, MAX(layer, 0));
    if (change > 0 && layer >= 0) {
        view->focus.units[layer + 1] = net->layers[layer].units;
        view->focus.place = 2 * layer + 2;
        view->pointing = TRUE;
    }
}

/* The graph has no edge for a bias: Enter on a unit sets that. */
static gboolean move_cursor(NetworkView *view, const Net *net, Action action)
{
    Focus moved = view->focus;
    if (!focus_move(&moved, net, action))
        return FALSE;
    if (moved.bias && action == ACTION_UP)
        focus_move_down(&moved, net, -1);
    if (moved.bias)
        focus_move_down(&moved, net, 1);
    if (view->pointing)
        view->focus = moved;
    view->pointing = TRUE;
    return TRUE;
}

/* Does nothing unless the cursor is on a derived input. */
static void switch_off_input(NetworkView *view, App *app, const Scene *scene)
{
    const Problem *problem = scene->snapshot->run->problem;
    const int input = view->focus.units[0];
    if (view->focus.place == 0 && input >= problem->inputs - problem->derived)
        feature_menu_toggle(&view->features, app, problem->input_names[input]);
}

static gboolean act(void *state, App *app, const Scene *scene, Action action)
{
    NetworkView *view = state;
    const Net *net = net_in(scene);
    focus_clamp(&view->focus, net);
    switch (action) {
    case ACTION_HIDDEN_DOWN:
    case ACTION_HIDDEN_UP:
        resize_layer(view, app, net, action_table[action].direction);
        return TRUE;
    case ACTION_EDIT_WEIGHT:
        view->edited = focus_weight(&view->focus, net);
        view->edited.source *= !focus_on_unit(&view->focus);
        if (view->pointing && view->focus.place > 0)
            edit_weight(app, &view->edited);
        else if (view->pointing)
            switch_off_input(view, app, scene);
        return view->pointing;
    case ACTION_FEATURES:
        feature_menu_open(&view->features, app);
        return TRUE;
    case ACTION_CANCEL:
        if (!view->pointing)
            return FALSE;
        view->pointing = FALSE;
        return TRUE;
    default:
        return move_cursor(view, net, action);
    }
}

/* A second click on a derived input switches it off. */
static void point_at(NetworkView *view, App *app, const Scene *scene, const Focus *focus)
{
    const gboolean again =
        view->pointing && view->focus.place == 0 && view->focus.units[0] == focus->units[0];
    view->focus = *focus;
    view->pointing = TRUE;
    if (again)
        switch_off_input(view, app, scene);
}

static gboolean mouse(void *state, App *app, const Scene *scene, Mouse event)
{
    NetworkView *view = state;
    const Net *net = net_in(scene);
    focus_clamp(&view->focus, net);
    Focus pointed = view->focus;
    if (!view->graph || !graph_point_at(view->graph, event.x, event.y, &pointed, net))
        return FALSE;
    if (event.wheel)
        return move_cursor(view, net, event.wheel > 0 ? ACTION_UP : ACTION_DOWN);
    const GraphText *button = graph_button_at(view->graph, event.x, event.y);
    if (button && button->formula)
        feature_menu_toggle(&view->features, app, button->formula);
    else if (button && button->resize)
        app_act(app, button->resize > 0 ? ACTION_HIDDEN_UP : ACTION_HIDDEN_DOWN);
    else
        point_at(view, app, scene, &pointed);
    return TRUE;
}

static gboolean offers(void *state, const Scene *scene, Action action)
{
    const NetworkView *view = state;
    if (action == ACTION_FEATURES)
        return scene->snapshot->run->problem->image_width == 0;
    return action != ACTION_EDIT_WEIGHT || (view->pointing && view->focus.place > 0);
}

static gboolean status(void *state, const Scene *scene, Status *line)
{
    const NetworkView *view = state;
    const Run *run = scene->snapshot->run;
    if (!view->pointing || run->diverged)
        return FALSE;
    const Focus focus = shown_focus(view, scene);
    network_readout(line, run->problem, run->learner->net, &focus, view->width);
    return TRUE;
}

static Figure *figure(void *state, const Scene *scene)
{
    NetworkView *view = state;
    const Run *run = scene->snapshot->run;
    Figure *made = figure_for_run(run);
    figure_add(made, network_chart(run->problem, run->learner->net, BUDGET_QUICK));
    fit_panel_export(view->fit, made);
    figure_add(made, curves_panel_chart(scene));
    return made;
}

const View network_view = {
    .name = "Network",
    .panes = (const char *const[]){"network", "fit", "curves", NULL},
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
