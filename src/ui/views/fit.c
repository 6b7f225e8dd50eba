/* The Fit view shows what the network answers, and where it goes wrong. It never shows test rows.
 * This file turns the pages and hands each key to the pane that it is meant for. */
#include "plot/chart/tiles.h"
#include "plot/figures/figures.h"
#include "plot/figures/layers.h"
#include "ui/draw/pages.h"
#include "ui/draw/pane.h"
#include "ui/draw/scroll.h"
#include "ui/panels/fit_panes.h"
#include "ui/views/fit/chooser.h"
#include "ui/views/fit/form.h"
#include "ui/views/fit/layout.h"
#include "ui/views/fit/threshold_pane.h"
#include "ui/views/fit/worst.h"

#define UNITS_TITLE "Each unit's output"

typedef struct {
    LivePicture *picture;
    Pages tabs;
    FitPart pages[FIT_PART_COUNT]; /* the main pane of each tab */
    gboolean is_open;              /* it has been drawn since it was last hidden */
    Rect area;                     /* below the tabs, as last drawn */

    PlaneChooser chooser;
    SetKind set;
    Tiles units;
    GridPlace confusion;
    ThresholdCursor threshold;
    WorstList worst;
    Form form; /* its problem is the one that the choices above were made for */
} FitView;

static const char *const pane_names[FIT_PART_COUNT + 1] = {
    [FIT_PLANE] = "boundary",  [FIT_UNITS] = "units", [FIT_SPACE] = "space",
    [FIT_SCORES] = "scores",   [FIT_WORST] = "worst", [FIT_OUTPUTS] = "outputs",
    [FIT_EXAMPLE] = "example", [FIT_ROC] = "roc",
};

static void *create(App *app)
{
    FitView *view = g_new0(FitView, 1);
    view->picture = live_fit_new(app);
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
    FitView *view = state;
    live_picture_clear(view->picture);
    view->is_open = FALSE;
}

/* The open page. If the data is new, this first resets every choice to suit it. */
static FitPart page_of(FitView *view, const Scene *scene)
{
    const Problem *problem = scene->snapshot->run->problem;
    if (view->form.problem != problem) {
        view->chooser = (PlaneChooser){problem, response_plane_default(problem)};
        view->set = judged_set(problem);
        view->threshold = (ThresholdCursor){0};
        form_load(&view->form, problem, view->set, 0);
        view->tabs.count = fit_pages(problem, view->pages);
        view->tabs.current = MIN(view->tabs.current, view->tabs.count - 1);
        for (int tab = 0; tab < view->tabs.count; tab++)
            view->tabs.names[tab] = fit_page_name(problem, view->pages[tab]);
    }
    return view->pages[view->tabs.current];
}

static gboolean is_shown(Rect rect)
{
    return rect.width > 0 && rect.height > 0;
}

static gboolean shows_inputs(FitPart page)
{
    return page == FIT_PLANE || page == FIT_UNITS || page == FIT_SPACE;
}

/* A lesson may enlarge a pane that the open page lacks, and the view then turns to its page. */
static FitLayout lay_out(FitView *view, const Scene *scene)
{
    const Run *run = scene->snapshot->run;
    PaneChoice *choice = scene->pane_choice;
    FitLayout layout = fit_layout(run, page_of(view, scene), view->area);
    if (!choice->enlarged && !view->is_open)
        choice->chosen = (int)page_of(view, scene);
    if (choice->enlarged && !is_shown(layout.panes[choice->chosen])) {
        const FitPart page = choice->chosen == FIT_OUTPUTS ? FIT_WORST : (FitPart)choice->chosen;
        for (int tab = 0; tab < view->tabs.count; tab++)
            if (view->pages[tab] == page)
                view->tabs.current = tab;
        layout = fit_layout(run, page_of(view, scene), view->area);
    }
    Rect *panes[FIT_PART_COUNT];
    for (FitPart part = 0; part < FIT_PART_COUNT; part++)
        panes[part] = is_shown(layout.panes[part]) ? &layout.panes[part] : NULL;
    enlarge_pane(choice, view->area, panes, FIT_PART_COUNT);
    return layout;
}

static const Fit *ask(FitView *view, const Scene *scene)
{
    const FitLayout layout = lay_out(view, scene);
    FitChoice choice = {.plane = view->chooser.plane, .set = view->set};
    for (FitPart part = 0; part < FIT_PART_COUNT; part++)
        choice.wanted[part] = is_shown(layout.panes[part]);
    return live_picture_ask(view->picture, scene->snapshot, &choice);
}

static void draw_fit(FitView *view, const Fit *fit, FitPart page, Canvas *canvas, const Rect *panes)
{
    const ChartCursor example = form_place(&view->form, &view->chooser.plane);
    if (is_shown(panes[FIT_PLANE]))
        draw_fit_plane(canvas, panes[FIT_PLANE], fit, SHOW_SCORE,
                       page == FIT_EXAMPLE ? &example : NULL);
    if (is_shown(panes[FIT_UNITS]))
        draw_fit_units(canvas, panes[FIT_UNITS], fit, page == FIT_UNITS, &view->units);
    if (is_shown(panes[FIT_SPACE]))
        draw_fit_space(canvas, panes[FIT_SPACE], fit);
    if (is_shown(panes[FIT_SCORES]))
        draw_fit_scores(canvas, panes[FIT_SCORES], fit,
                        page == FIT_SCORES ? &view->confusion : NULL);
    if (is_shown(panes[FIT_ROC]))
        threshold_draw(&view->threshold, fit, canvas, panes[FIT_ROC]);
    if (is_shown(panes[FIT_OUTPUTS]))
        draw_fit_outputs(canvas, panes[FIT_OUTPUTS], fit);
    if (is_shown(panes[FIT_WORST]))
        draw_worst(canvas, panes[FIT_WORST], fit, view->set, page == FIT_WORST, &view->worst);
}

static void draw(void *state, const Scene *scene, Canvas *canvas, Rect area)
{
    FitView *view = state;
    const Run *run = scene->snapshot->run;
    page_of(view, scene);
    if (!scene->pane_choice->enlarged)
        draw_pages(canvas, &area, &view->tabs);
    view->area = area;
    const FitLayout layout = lay_out(view, scene);
    const FitPart page = page_of(view, scene);
    const Rect example = layout.panes[FIT_EXAMPLE];
    const Fit *fit = ask(view, scene);
    view->is_open = TRUE;
    if (!fit && page != FIT_EXAMPLE) {
        draw_waiting(canvas, area);
        return;
    }
    if (fit)
        draw_fit(view, fit, page, canvas, layout.panes);
    /* The form begins as the example that was last chosen, unless the user has typed in it. */
    if (page == FIT_WORST && fit->worst && (!view->form.edited || is_shown(example)))
        form_load(&view->form, run->problem, view->set, worst_selected(&view->worst, fit)->row);
    if (is_shown(example))
        form_draw(&view->form, run, canvas, example, page == FIT_EXAMPLE);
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
    const FitPart page = page_of(state, scene);
    const Problem *problem = scene->snapshot->run->problem;
    switch (action) {
    case ACTION_CHOOSE_PLANE_INPUTS:
        return shows_inputs(page) && input_window_choices(problem) > 2;
    case ACTION_STEP_THROUGH:
        return page == FIT_WORST;
    case ACTION_KEEP_THRESHOLD:
    case ACTION_MOVE_THRESHOLD:
        return page == FIT_ROC;
    case ACTION_TYPE_INPUT:
    case ACTION_NUDGE_INPUT:
        return page == FIT_EXAMPLE;
    case ACTION_OTHER_ROWS:
        return problem->sets[SET_VALIDATION].count && page != FIT_UNITS && page != FIT_EXAMPLE;
    case ACTION_PREVIOUS_TARGET:
    case ACTION_NEXT_TARGET:
        return !problem->class_count && problem->outputs > 1 &&
               (page == FIT_PLANE || page == FIT_SPACE || page == FIT_SCORES);
    default:
        return TRUE;
    }
}

static void scroll(FitView *view, FitPart page, int across, int down)
{
    if (page == FIT_UNITS)
        tiles_move(&view->units, across, down);
    else if (page == FIT_SCORES)
        view->confusion = (GridPlace){view->confusion.column + across, view->confusion.row + down};
    else if (page == FIT_WORST)
        tiles_move(&view->worst, across, down);
}

static gboolean act(void *state, App *app, const Scene *scene, Action action)
{
    FitView *view = state;
    const FitPart page = page_of(view, scene);
    if (!offers(view, scene, action))
        return FALSE;
    if (pages_act(&view->tabs, action)) {
        scene->pane_choice->chosen = (int)page_of(view, scene);
        return TRUE;
    }
    if (page == FIT_EXAMPLE)
        return form_act(&view->form, app, action);
    if (page == FIT_ROC && threshold_act(&view->threshold, app, action))
        return TRUE;
    if (page == FIT_PLANE || page == FIT_SPACE || action == ACTION_CHOOSE_PLANE_INPUTS ||
        action == ACTION_NEXT_TARGET || action == ACTION_PREVIOUS_TARGET)
        return chooser_act(&view->chooser, app, action);

    const int screenful = page == FIT_UNITS ? view->units.down : view->worst.down;
    int across, down;
    if (action == ACTION_OTHER_ROWS)
        view->set = view->set == SET_TRAIN ? SET_VALIDATION : SET_TRAIN;
    else if (action == ACTION_STEP_THROUGH)
        step_through(view, app, ask(view, scene));
    else if (action_movement(action, page == FIT_SCORES ? view->area.height - 3 : screenful,
                             &across, &down))
        scroll(view, page, across, down);
    else
        return FALSE;
    return TRUE;
}

static gboolean mouse(void *state, App *app G_GNUC_UNUSED, const Scene *scene, Mouse event)
{
    FitView *view = state;
    const FitPart page = page_of(view, scene);
    if (!scene->pane_choice->enlarged && pages_click(&view->tabs, event)) {
        scene->pane_choice->chosen = (int)page_of(view, scene);
        return TRUE;
    }
    if (page == FIT_EXAMPLE)
        return form_mouse(&view->form, event);
    if (page == FIT_PLANE || page == FIT_UNITS)
        return tiles_mouse(&view->units, event.x, event.y, event.wheel);
    if (page == FIT_WORST)
        return tiles_mouse(&view->worst, event.x, event.y, event.wheel);
    scroll(view, page, 0, -event.wheel);
    return event.wheel != 0;
}

static char *units_axes(const FitView *view, const Problem *problem)
{
    const ResponsePlane *plane = &view->chooser.plane;
    g_autofree char *across = label_plainly("column", problem->input_names[plane->across]);
    g_autofree char *up = label_plainly("column", problem->input_names[plane->up]);
    return input_window_choices(problem) == 1
               ? g_strdup_printf("%s runs across.", across)
               : g_strdup_printf("%s runs across, and %s runs up.", across, up);
}

static gboolean status(void *state, const Scene *scene, Status *line)
{
    FitView *view = state;
    const Run *run = scene->snapshot->run;
    const FitPart page = page_of(view, scene);
    const Fit *fit = live_picture_latest(view->picture);
    const gboolean has_units = run->learner->net->depth > 1;
    if (run->diverged || !fit)
        return FALSE;
    g_autofree char *axes = units_axes(view, run->problem);
    if (page == FIT_UNITS && has_units)
        status_set(line, INK_KEY, UNITS_TITLE, "%s", axes);
    else if (page == FIT_SPACE && has_units && !scene->in_lesson)
        status_set(line, INK_KEY, "Hidden space", "%s",
                   run->problem->class_count
                       ? "training moves the examples until straight lines separate them."
                       : "training bends the inputs until a flat slope fits them.");
    else if (page == FIT_ROC && fit->metrics)
        threshold_explain(&view->threshold, fit, line);
    else if (page == FIT_WORST && fit->worst && run->problem->image_width)
        worst_explain(&view->worst, fit, view->set, line);
    else
        return FALSE;
    return TRUE;
}

static void export_page(Figure *figure, const FitView *view, const Fit *fit, FitPart page)
{
    g_autofree char *axes = units_axes(view, fit->run->problem);
    g_autofree char *title = g_strconcat(UNITS_TITLE ": ", axes, NULL);
    if (page == FIT_SPACE)
        figure_share(figure, fit->parts[FIT_PLANE]);
    if (page == FIT_UNITS && fit->parts[page]->charts->len > 0)
        figure_add(figure, tiles_diagram(title, fit->parts[page]));
    else if (page == FIT_WORST && fit->images->charts->len > 0)
        figure_add(figure, tiles_diagram(fit_chart(fit, page, 0)->title, fit->images));
    else
        figure_share(figure, fit->parts[page]);
    if (page == FIT_WORST)
        figure_share(figure, fit->parts[FIT_OUTPUTS]);
}

static Figure *figure(void *state, const Scene *scene)
{
    FitView *view = state;
    const Run *run = scene->snapshot->run;
    const FitPart page = page_of(view, scene);
    const Fit *fit = ask(view, scene);
    g_autoptr(Figure) made = figure_for_run(run);
    if (page == FIT_EXAMPLE)
        figure_add(made, prediction_chart(run, view->form.x));
    else if (fit && page == FIT_ROC)
        threshold_add_charts(made, &view->threshold, fit);
    else if (fit)
        export_page(made, view, fit,
                    scene->pane_choice->enlarged ? (FitPart)scene->pane_choice->chosen : page);
    return made->charts->len ? g_steal_pointer(&made) : NULL;
}

const View fit_view = {
    .name = "Fit",
    .panes = pane_names,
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
