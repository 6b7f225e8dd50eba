/* The Step view is a debugger for the run's next update. Going through the phases only changes what
 * is shown. The run itself moves when you step past the last phase, or back past the first. */
#include "plot/figures/figures.h"
#include "plot/network/step_graph.h"
#include "ui/app.h"
#include "ui/views/step/cursor_keys.h"
#include "ui/views/step/panes.h"
#include "ui/views/step/tracer.h"

#include <string.h>

#define STATUS_TITLE_WIDTH 17        /* " Phase 10 of 13: " */
#define TRAVEL_MICROSECONDS 700000.0 /* for the values of a phase to cross their edges */

typedef struct {
    App *app;
    Tracer *tracer;
    Focus focus;
    gboolean cursor_moved; /* until the user moves it, the view chooses the weight */
    size_t member;         /* of the batch */
    StepPanes panes;
    int width; /* of the area last drawn */
    int drawn_phase;
    gint64 phase_start; /* when that phase was first drawn */

    /* What the last snapshot and options were, to notice what others do to them. */
    guint64 generation;
    gint64 update;
    gboolean paused;
    gint64 what_if;
    gboolean crossing; /* the view itself asked for the next move */
} StepView;

static void *create(App *app)
{
    StepView *view = g_new0(StepView, 1);
    view->app = app;
    view->tracer = tracer_new(app);
    view->focus.place = 1;
    return view;
}

static void destroy(void *state)
{
    StepView *view = state;
    tracer_free(view->tracer);
    g_clear_pointer(&view->panes.graph, graph_free);
    g_free(view);
}

static void hide(void *state)
{
    tracer_clear(((StepView *)state)->tracer);
}

static const Net *net_in(const Scene *scene)
{
    return scene->snapshot->run->learner->net;
}

/* A new update, or a new example, starts from its first phase. */
static void observe(void *state, App *app G_GNUC_UNUSED, const Scene *scene)
{
    StepView *view = state;
    const Snapshot *snapshot = scene->snapshot;
    if (snapshot->seeking)
        return;
    const gboolean moved = snapshot->run->update != view->update;
    const gboolean sent = scene_what_if(scene) && scene_what_if(scene) != view->what_if;
    if (sent || snapshot->generation != view->generation ||
        (moved && view->paused && snapshot->paused && !view->crossing)) {
        view->focus.phase = 0;
        view->member = 0;
    }
    view->crossing &= !moved;
    view->generation = snapshot->generation;
    view->update = snapshot->run->update;
    view->paused = snapshot->paused;
    view->what_if = scene_what_if(scene);
}

static const Trace *present_trace(StepView *view, const Scene *scene)
{
    observe(view, NULL, scene);
    Trace *trace = tracer_follow(view->tracer, scene);
    if (!trace)
        return NULL;
    if (MIN(view->member, trace->count - 1) != trace->member)
        trace_select(trace, MIN(view->member, trace->count - 1));
    if (!view->cursor_moved && view->paused && !scene->in_lesson)
        focus_find_gradient(&view->focus, trace);
    return trace;
}

/* A running network has nothing to hold back, so it shows the last phase in place of the first. */
static Focus shown_focus(const StepView *view, const Scene *scene, const Net *net)
{
    Focus focus = view->focus;
    if (!scene->snapshot->paused && focus.phase == 0)
        focus.phase = phase_count(net) - 1;
    focus_clamp(&focus, net);
    return focus;
}

/* How far the values of the phase have come, from 0 to 1. */
static double travel(StepView *view, int phase)
{
    const gint64 now = g_get_monotonic_time();
    if (phase != view->drawn_phase)
        view->phase_start = now;
    view->drawn_phase = phase;
    return fmin((double)(now - view->phase_start) / TRAVEL_MICROSECONDS, 1);
}

static void draw(void *state, const Scene *scene, Canvas *canvas, Rect area)
{
    StepView *view = state;
    const Trace *trace = present_trace(view, scene);
    if (!trace) {
        canvas_text_in(canvas, area.x, area.y + area.height / 2, area.width, ALIGN_CENTRE, INK_DIM,
                       "Working out the next update...");
        return;
    }
    const Focus focus = shown_focus(view, scene, trace->after);
    view->width = area.width;
    const StepMoment moment = {scene, trace, &focus, travel(view, focus.phase)};
    panes_draw(&view->panes, canvas, area, &moment);
    if (moment.travel < 1)
        app_redraw_soon(view->app);
}

static char *first_sentence(const Trace *trace, const Focus *focus)
{
    char *sentences = phase_explanation(trace, phase_at(trace->after, focus->phase));
    char *end = strstr(sentences, ". ");
    if (end)
        end[1] = '\0';
    return sentences;
}

static char *next_step_words(const StepView *view, const Trace *trace, const Focus *focus)
{
    const Net *net = trace->after;
    if (tracer_behind(view->tracer))
        return g_strdup("working out the next update...");
    if (focus->phase == phase_count(net) - 1)
        return trace->what_if ? g_strdup("nothing is applied. Press s to go back to the run.")
                              : g_strdup("press s to apply the changes and take the next update.");
    g_autofree char *sentence = first_sentence(trace, focus);
    if (!view->panes.explained && text_width(sentence) <= view->width - STATUS_TITLE_WIDTH)
        return g_steal_pointer(&sentence);
    return g_strdup_printf("no weight has changed yet. Press s for the next phase%s.",
                           trace->what_if ? ", Esc to leave" : "");
}

static gboolean status(void *state, const Scene *scene, Status *line)
{
    StepView *view = state;
    const Snapshot *snapshot = scene->snapshot;
    const Trace *trace = present_trace(view, scene);
    if (!trace || !snapshot->paused || snapshot->run->diverged)
        return FALSE;
    const Focus focus = shown_focus(view, scene, trace->after);
    if (scene->in_lesson) { /* the lesson does the counting, and says what to press */
        *line = (Status){0};
        return TRUE;
    }
    g_autofree char *words = next_step_words(view, trace, &focus);
    g_autofree char *title = g_strdup_printf("%s %d of %d", trace->what_if ? "What-if" : "Phase",
                                             focus.phase + 1, phase_count(trace->after));
    status_set(line, INK_CHANGE, title, "%s", words);
    return TRUE;
}

/* --- Keys and the mouse */

static void step_forward(StepView *view, App *app, const Scene *scene)
{
    if (view->focus.phase + 1 < phase_count(net_in(scene))) {
        view->focus.phase++;
        return;
    }
    view->focus.phase = 0;
    view->member = 0;
    view->crossing = !scene_what_if(scene);
    if (view->crossing)
        app_advance(app, 1);
    app_options(app)->has_example = FALSE;
}

static void step_back(StepView *view, App *app, const Scene *scene)
{
    const gint64 update = scene->snapshot->run->update;
    if (view->focus.phase > 0) {
        view->focus.phase--;
    } else if (update > 0 && !scene_what_if(scene)) {
        view->focus.phase = G_MAXINT; /* the last, whatever depth the network had then */
        view->member = 0;
        view->crossing = TRUE;
        app_seek_update(app, update - 1);
    }
}

static void step(StepView *view, App *app, const Scene *scene, Action action)
{
    if (!scene->snapshot->paused) {
        view->focus.phase = 0;
        app_pause(app, TRUE);
    } else if (action == ACTION_PHASE_BACK) {
        step_back(view, app, scene);
    } else {
        step_forward(view, app, scene);
    }
}

static gboolean act(void *state, App *app, const Scene *scene, Action action)
{
    StepView *view = state;
    const Trace *trace = present_trace(view, scene);
    focus_clamp(&view->focus, net_in(scene));
    const size_t batch = run_next_batch(scene->snapshot->run);
    switch (action) {
    case ACTION_PHASE_NEXT:
    case ACTION_PHASE_BACK:
        step(view, app, scene, action);
        return TRUE;
    case ACTION_EXAMPLE_PREVIOUS:
    case ACTION_EXAMPLE_NEXT:
        view->member = (view->member + (action == ACTION_EXAMPLE_NEXT ? 1 : batch - 1)) % batch;
        return TRUE;
    case ACTION_STEEPEST:
        view->cursor_moved = TRUE;
        if (trace && !tracer_behind(view->tracer))
            focus_choose_weight(
                &view->focus, trace->after,
                steepest_weight(trace, focus_weight(&view->focus, trace->after).layer));
        return TRUE;
    case ACTION_LEAVE_WHAT_IF:
        app_options(app)->has_example = FALSE;
        return view->what_if != 0;
    default:
        if (!focus_move(&view->focus, net_in(scene), action))
            return FALSE;
        view->cursor_moved = TRUE;
        return TRUE;
    }
}

static gboolean mouse(void *state, App *app, const Scene *scene, Mouse event)
{
    StepView *view = state;
    const Net *net = net_in(scene);
    focus_clamp(&view->focus, net);
    if (event.wheel)
        focus_move_down(&view->focus, net, -event.wheel);
    if (event.wheel || !panes_click(&view->panes, &view->focus, net, event.x, event.y))
        view->cursor_moved = TRUE;
    else if (view->focus.phase == 0) /* a running network has no first phase to show */
        app_pause(app, TRUE);
    return TRUE;
}

static gboolean offers(void *state G_GNUC_UNUSED, const Scene *scene, Action action)
{
    if (action == ACTION_PHASE_BACK) /* a lesson has a key of its own that is called "back" */
        return !scene->in_lesson;
    if (action == ACTION_LEAVE_WHAT_IF)
        return scene_what_if(scene) != 0;
    if (action == ACTION_EXAMPLE_PREVIOUS)
        return !scene_what_if(scene) && run_next_batch(scene->snapshot->run) > 1;
    return action != ACTION_STEEPEST ||
           (!scene_what_if(scene) && net_weight_count(net_in(scene)) > 100);
}

static Figure *figure(void *state, const Scene *scene)
{
    const Trace *trace = present_trace(state, scene);
    if (!trace)
        return NULL;
    const Focus focus = shown_focus(state, scene, trace->after);
    Figure *made = figure_for_run(scene->snapshot->run);
    figure_add(made, step_chart(trace, &focus));
    return made;
}

const View step_view = {
    .name = "Step",
    .panes = (const char *const[]){"network", "equations", "check", "weights", NULL},
    .create = create,
    .destroy = destroy,
    .hide = hide,
    .draw = draw,
    .act = act,
    .mouse = mouse,
    .offers = offers,
    .status = status,
    .figure = figure,
    .observe = observe,
};
