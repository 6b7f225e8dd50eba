/* The Fit view: what the network answers, and where it goes wrong. It never shows test rows. */
#include "plot/chart/tiled_chart.h"
#include "plot/figures/figures.h"
#include "plot/figures/layers.h"
#include "ui/draw/bar_list.h"
#include "ui/draw/fit_picture.h"
#include "ui/draw/pages.h"
#include "ui/draw/pane.h"
#include "ui/draw/scroll.h"
#include "ui/draw/tiles.h"
#include "ui/views/fit/chooser.h"
#include "ui/views/fit/form.h"
#include "ui/views/fit/layout.h"
#include "ui/views/fit/worst.h"

#define LEAST_TILE_HEIGHT 2
#define MOST_TILE_HEIGHT 16

typedef struct {
    LivePicture *picture;
    Pages pages;
    Rect area; /* below the tabs, as last drawn */

    PlaneChooser chooser;
    SetKind set;
    Tiles units;
    GridPlace confusion;
    WorstList worst;
    Form form; /* its problem is the one that the choices above were made for */
} FitView;

static void *create(App *app)
{
    FitView *view = g_new0(FitView, 1);
    view->picture = live_fit_new(app);
    view->pages.count = PAGE_COUNT;
    return view;
}

static void destroy(void *state)
{
    FitView *view = state;
    live_picture_free(view->picture);
    form_clear(&view->form);
    g_free(view);
}

static void hide(void *state)
{
    live_picture_clear(((FitView *)state)->picture);
}

/* The open page. If the data is new, this first resets every choice to suit it. */
static FitPage page_of(FitView *view, const Scene *scene)
{
    const Problem *problem = scene->snapshot->run->problem;
    if (view->form.problem != problem) {
        view->chooser = (PlaneChooser){problem, response_plane_default(problem)};
        view->set = judged_set(problem);
        form_load(&view->form, problem, view->set, 0);
        for (int tab = 0; tab < PAGE_COUNT; tab++)
            view->pages.names[tab] = fit_page_name(problem, fit_page_at(problem, tab));
    }
    return fit_page_at(problem, view->pages.current);
}

static gboolean is_shown(Rect rect)
{
    return rect.width > 0 && rect.height > 0;
}

static const Fit *ask(FitView *view, const Scene *scene)
{
    const FitLayout layout = fit_layout(scene->snapshot->run, page_of(view, scene), view->area);
    FitChoice choice = {.plane = view->chooser.plane, .set = view->set};
    for (FitPart part = 0; part < FIT_PART_COUNT; part++)
        choice.wanted[part] = is_shown(layout.parts[part]);
    return live_picture_ask(view->picture, scene->snapshot, &choice);
}

static void draw_units(FitView *view, const Fit *fit, Canvas *canvas, Rect rect, gboolean active)
{
    const int count = (int)fit->parts[FIT_UNITS]->charts->len;
    const Rect inside =
        draw_pane(canvas, rect, count < MOST_UNIT_MAPS ? "Hidden units" : "First hidden units");
    if (count == 0) {
        canvas_paragraph(canvas, rect_inset(inside, 2, 1), INK_DIM,
                         "This network has no hidden units. Press H to add one.");
        return;
    }
    int height = MOST_TILE_HEIGHT;
    while (height > LEAST_TILE_HEIGHT + active &&
           tiles_capacity(inside, 2 * height + 2, height) < count)
        height--;
    draw_tiles(canvas, rect, fit->parts[FIT_UNITS], 2 * height + 2, height, active, &view->units);
    draw_units_legend(canvas, rect, fit);
}

static void draw_outputs(const Fit *fit, Canvas *canvas, Rect rect)
{
    const Chart *chart = fit_chart(fit, FIT_OUTPUTS, 0);
    Rect inside = rect_inset(draw_pane(canvas, rect, chart->title), 1, 0);
    canvas_paragraph(canvas, rect_cut_top(&inside, 1), INK_DIM, chart->y.label);
    draw_bar_list(canvas, inside, chart);
}

static void draw(void *state, const Scene *scene, Canvas *canvas, Rect area)
{
    FitView *view = state;
    const Run *run = scene->snapshot->run;
    const FitPage page = page_of(view, scene);
    draw_pages(canvas, &area, &view->pages);
    view->area = area;
    const FitLayout layout = fit_layout(run, page, area);
    const Rect *parts = layout.parts;
    const Fit *fit = ask(view, scene);
    if (!fit && page != PAGE_PREDICT) {
        draw_waiting(canvas, area);
        return;
    }
    if (is_shown(parts[FIT_PLANE]))
        draw_fit_plane(canvas, parts[FIT_PLANE], fit);
    if (is_shown(parts[FIT_UNITS]))
        draw_units(view, fit, canvas, parts[FIT_UNITS], page == PAGE_UNITS);
    if (is_shown(parts[FIT_SCORES]))
        draw_fit_scores(canvas, parts[FIT_SCORES], fit,
                        page == PAGE_SCORES ? &view->confusion : NULL);
    if (is_shown(parts[FIT_OUTPUTS]))
        draw_outputs(fit, canvas, parts[FIT_OUTPUTS]);
    if (is_shown(parts[FIT_WORST]))
        draw_worst(canvas, parts[FIT_WORST], fit, view->set, page == PAGE_ERRORS, &view->worst);
    /* The form begins as the example that was last chosen, unless the user has typed in it. */
    if (page == PAGE_ERRORS && fit->worst && (!view->form.edited || is_shown(layout.example)))
        form_load(&view->form, run->problem, view->set, worst_selected(&view->worst, fit)->row);
    if (is_shown(layout.example))
        form_draw(&view->form, run->learner->net, canvas, layout.example, page == PAGE_PREDICT);
}

static void step_through(FitView *view, App *app, const Fit *fit)
{
    if (!fit || !fit->worst)
        return;
    ViewOptions *options = app_options(app);
    options->has_example = TRUE;
    options->example_set = view->set;
    options->example_row = worst_selected(&view->worst, fit)->row;
    app_show_view(app, VIEW_STEP);
}

static gboolean offers(void *state, const Scene *scene, Action action)
{
    const FitPage page = page_of(state, scene);
    const Problem *problem = scene->snapshot->run->problem;
    switch (action) {
    case ACTION_CHOOSE_PLANE_INPUTS:
        return page <= PAGE_UNITS && input_window_choices(problem) > 2;
    case ACTION_STEP_THROUGH:
        return page == PAGE_ERRORS;
    case ACTION_TYPE_INPUT:
    case ACTION_NUDGE_INPUT:
        return page == PAGE_PREDICT;
    case ACTION_OTHER_ROWS:
        return problem->sets[SET_VALIDATION].count && page != PAGE_UNITS && page != PAGE_PREDICT;
    case ACTION_PREVIOUS_TARGET:
    case ACTION_NEXT_TARGET:
        return !problem->class_count && problem->outputs > 1 &&
               (page == PAGE_PLANE || page == PAGE_SCORES);
    default:
        return TRUE;
    }
}

static void scroll(FitView *view, FitPage page, int across, int down)
{
    if (page == PAGE_UNITS)
        tiles_move(&view->units, across, down);
    else if (page == PAGE_SCORES)
        view->confusion = (GridPlace){view->confusion.column + across, view->confusion.row + down};
    else if (page == PAGE_ERRORS)
        view->worst.selected += across + down;
}

static gboolean act(void *state, App *app, const Scene *scene, Action action)
{
    FitView *view = state;
    const FitPage page = page_of(view, scene);
    if (!offers(view, scene, action))
        return FALSE;
    if (pages_act(&view->pages, action))
        return TRUE;
    if (page == PAGE_PREDICT)
        return form_act(&view->form, app, action);
    if (page == PAGE_PLANE || action == ACTION_CHOOSE_PLANE_INPUTS ||
        action == ACTION_NEXT_TARGET || action == ACTION_PREVIOUS_TARGET)
        return chooser_act(&view->chooser, app, action);

    const int screenful = page == PAGE_UNITS ? view->units.down : view->area.height - 3;
    int across, down;
    if (action == ACTION_OTHER_ROWS)
        view->set = view->set == SET_TRAIN ? SET_VALIDATION : SET_TRAIN;
    else if (action == ACTION_STEP_THROUGH)
        step_through(view, app, ask(view, scene));
    else if (action_movement(action, screenful, &across, &down))
        scroll(view, page, across, down);
    else
        return FALSE;
    return TRUE;
}

static gboolean mouse(void *state, App *app G_GNUC_UNUSED, const Scene *scene, Mouse event)
{
    FitView *view = state;
    const FitPage page = page_of(view, scene);
    if (pages_click(&view->pages, event))
        return TRUE;
    if (page == PAGE_PREDICT)
        return form_mouse(&view->form, event);
    if (page <= PAGE_UNITS)
        return tiles_mouse(&view->units, event.x, event.y, event.wheel);
    if (event.wheel)
        scroll(view, page, 0, -event.wheel);
    else if (page == PAGE_ERRORS && rect_contains(view->worst.rows, event.x, event.y))
        view->worst.selected = view->worst.first + event.y - view->worst.rows.y;
    else
        return FALSE;
    return TRUE;
}

static gboolean status(void *state, const Scene *scene, Status *line)
{
    FitView *view = state;
    const Run *run = scene->snapshot->run;
    if (page_of(view, scene) != PAGE_UNITS || run->learner->net->depth == 1 || run->diverged)
        return FALSE;
    char *const *names = run->problem->input_names;
    const gboolean single = input_window_choices(run->problem) == 1;
    g_autofree char *across =
        label_plainly("column", names[single ? 0 : view->chooser.plane.across]);
    g_autofree char *up = label_plainly("column", names[single ? 0 : view->chooser.plane.up]);
    status_set(line, INK_KEY, "Each unit's output",
               single ? "%s runs across." : "%s across, %s up.", across, up);
    return TRUE;
}

static Figure *figure(void *state, const Scene *scene)
{
    FitView *view = state;
    const Run *run = scene->snapshot->run;
    const FitPage page = page_of(view, scene);
    const Fit *fit = ask(view, scene);
    g_autoptr(Figure) made = figure_for_run(run);
    if (page == PAGE_PREDICT) {
        figure_add(made, prediction_chart(run->problem, run->learner->net, view->form.x));
    } else if (fit && page == PAGE_UNITS) {
        if (fit->parts[FIT_UNITS]->charts->len > 0)
            figure_add(made, tiled_chart("Each hidden unit's output", fit->parts[FIT_UNITS]));
    } else if (fit && page == PAGE_ERRORS) {
        figure_share(made, fit->parts[FIT_WORST]);
        figure_share(made, fit->parts[FIT_OUTPUTS]);
    } else if (fit) {
        figure_share(made, fit->parts[page == PAGE_PLANE ? FIT_PLANE : FIT_SCORES]);
    }
    return made->charts->len ? g_steal_pointer(&made) : NULL;
}

const View fit_view = {
    .name = "Fit",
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
