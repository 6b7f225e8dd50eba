/* The Runs view compares runs on three pages. This file has what they share: the tabs, the cursors
 * and the mouse. */
#include "ui/views/runs.h"

#include "base/text.h"
#include "ui/draw/pages.h"
#include "ui/draw/scroll.h"
#include "ui/views/runs/page.h"
#include "ui/views/runs/page_draw.h"

#include <math.h>

enum { PAGE_PINNED, PAGE_KFOLD, PAGE_SWEEP, PAGE_COUNT };

#define CURSOR_STEPS 40 /* across a chart */

static const RunsPage *const pages[PAGE_COUNT] = {&pinned_page, &kfold_page, &sweep_page};

/* A page, and where the user is on it. */
typedef struct {
    void *state;
    int row;
    gint64 epoch; /* read off the curves; −1 for none */
    TextTableFrame table_frame;
} PagePlace;

typedef struct {
    PagePlace places[PAGE_COUNT];
    Pages tabs;
    TextTable *table; /* of that page; NULL if it is empty */
    GString *caption;
    ChartFrame chart_frame;
} RunsView;

static void *create(App *app)
{
    RunsView *runs = g_new0(RunsView, 1);
    for (int i = 0; i < PAGE_COUNT; i++) {
        runs->places[i] = (PagePlace){.state = pages[i]->create(app), .epoch = -1};
        runs->tabs.names[runs->tabs.count++] = pages[i]->name;
    }
    runs->caption = g_string_new(NULL);
    return runs;
}

static void destroy(void *state)
{
    RunsView *runs = state;
    for (int i = 0; i < PAGE_COUNT; i++)
        pages[i]->destroy(runs->places[i].state);
    g_clear_pointer(&runs->table, text_table_unref);
    g_string_free(runs->caption, TRUE);
    g_free(runs);
}

static void select_row(RunsView *runs, int row)
{
    runs->places[runs->tabs.current].row =
        runs->table ? CLAMP(row, 0, text_table_rows(runs->table) - 1) : 0;
}

/* Brings the page that is showing up to date, and returns it. */
static PagePlace *refresh(RunsView *runs, const Scene *scene)
{
    PagePlace *place = &runs->places[runs->tabs.current];
    g_clear_pointer(&runs->table, text_table_unref);
    runs->table = pages[runs->tabs.current]->table(place->state, scene, &place->row, runs->caption);
    select_row(runs, place->row);
    return place;
}

static void draw_results(RunsView *runs, PagePlace *place, const Scene *scene, Canvas *canvas,
                         Rect area)
{
    const RunsPage *page = pages[runs->tabs.current];
    g_autoptr(Chart) chart = page->chart(
        place->state, scene, (OverlayFocus){place->row, place->epoch, !scene->in_lesson});
    const ChartCursor cursor = page->place_of ? page->place_of(place->state, place->row)
                                              : (ChartCursor){(double)place->epoch, NAN};
    const PageContent content = {chart,       cursor.x >= 0 ? &cursor : NULL,
                                 runs->table, runs->caption->str,
                                 place->row,  scene->pane_choice};
    runs->chart_frame =
        page_draw_content(canvas, area, pages_width(&runs->tabs), &content, &place->table_frame);
}

static void draw(void *state, const Scene *scene, Canvas *canvas, Rect area)
{
    RunsView *runs = state;
    PagePlace *place = refresh(runs, scene);
    if (runs->table)
        draw_results(runs, place, scene, canvas, area);
    else
        page_draw_notice(canvas, area, runs->caption->str);
    draw_tabs(canvas, area.x + area.width - 2 - pages_width(&runs->tabs), area.y, &runs->tabs);
}

static void move_epoch(RunsView *runs, PagePlace *place, int direction)
{
    const double last = MAX(runs->chart_frame.x.high, 0);
    const gint64 step = MAX(llround(last / CURSOR_STEPS), 1);
    const gint64 from = place->epoch >= 0 ? place->epoch : direction > 0 ? -step : llround(last);
    place->epoch = CLAMP(from + direction * step, 0, llround(last));
}

/* Up and down walk the table, except on a heatmap. */
static void move(RunsView *runs, PagePlace *place, int across, int up)
{
    const RunsPage *page = pages[runs->tabs.current];
    const ChartCursor at =
        page->place_of ? page->place_of(place->state, place->row) : (ChartCursor){NAN, NAN};
    if (up && isnan(at.y))
        select_row(runs, place->row - up);
    else if (page->row_at && !page->has_axes_of_settings(place->state))
        select_row(runs, place->row + across);
    else if (page->row_at)
        select_row(runs, page->row_at(place->state, at.x + across, at.y + up));
    else
        move_epoch(runs, place, across);
}

static gboolean act_on_cursor(RunsView *runs, PagePlace *place, Action action)
{
    const gboolean was_reading = place->epoch >= 0;
    int across, down;
    if (action == ACTION_CANCEL)
        place->epoch = -1;
    if (!action_movement(action, MAX(place->table_frame.rows.height, 2), &across, &down))
        return action == ACTION_CANCEL && was_reading;
    if (ABS(across + down) == 1)
        move(runs, place, across, -down);
    else
        select_row(runs, place->row + across + down);
    return TRUE;
}

static int page_for(Action action, int showing)
{
    switch (action) {
    case ACTION_KFOLD:
    case ACTION_KFOLD_AGAIN:
        return PAGE_KFOLD;
    case ACTION_SWEEP:
    case ACTION_SWEEP_AGAIN:
    case ACTION_SEARCH:
        return PAGE_SWEEP;
    case ACTION_RUNS_PAGE:
        return (showing + 1) % PAGE_COUNT;
    default:
        return showing;
    }
}

static gboolean act(void *state, App *app, const Scene *scene, Action action)
{
    RunsView *runs = state;
    runs->tabs.current = page_for(action, runs->tabs.current);
    const RunsPage *page = pages[runs->tabs.current];
    PagePlace *place = refresh(runs, scene);
    if (action == ACTION_RUNS_PAGE || page->act(place->state, app, action, place->row))
        return TRUE;
    if (runs->table && action == ACTION_ADOPT) {
        page->adopt(place->state, app, place->row);
        return TRUE;
    }
    return runs->table && act_on_cursor(runs, place, action);
}

static gboolean mouse(void *state, App *app G_GNUC_UNUSED, const Scene *scene, Mouse event)
{
    RunsView *runs = state;
    if (pages_click(&runs->tabs, event))
        return TRUE;
    PagePlace *place = refresh(runs, scene);
    const TextTableFrame *table = &place->table_frame;
    const ChartFrame *chart = &runs->chart_frame;
    if (!runs->table)
        return FALSE;
    if (event.wheel)
        select_row(runs, place->row - event.wheel);
    else if (rect_contains(table->rows, event.x, event.y))
        select_row(runs, table->top + event.y - table->rows.y);
    else if (!rect_contains(chart->area, event.x, event.y))
        return FALSE;
    else if (pages[runs->tabs.current]->row_at)
        select_row(runs, pages[runs->tabs.current]->row_at(place->state, frame_x(chart, event.x),
                                                           frame_y(chart, event.y)));
    else
        place->epoch = MAX(llround(frame_x(chart, event.x)), 0);
    return TRUE;
}

static gboolean offers(void *state, const Scene *scene G_GNUC_UNUSED, Action action)
{
    const RunsView *runs = state;
    const PagePlace *place = &runs->places[runs->tabs.current];
    return action == ACTION_KFOLD || action == ACTION_SWEEP || action == ACTION_SEARCH ||
           action == ACTION_RUNS_PAGE ||
           pages[runs->tabs.current]->offers(place->state, action, place->row);
}

static gboolean status(void *state, const Scene *scene, Status *out)
{
    const RunsView *runs = state;
    const PagePlace *place = &runs->places[runs->tabs.current];
    if (!runs->table)
        return FALSE;
    if (place->epoch < 0)
        return pages[runs->tabs.current]->status(place->state, scene, place->row, out);
    g_autofree char *title = g_strconcat("At epoch ", number_grouped(place->epoch).text, NULL);
    status_set(out, INK_TEXT, title, "the legend has each curve's value. Esc hides the cursor.");
    return TRUE;
}

static Figure *figure(void *state, const Scene *scene)
{
    RunsView *runs = state;
    const PagePlace *place = refresh(runs, scene);
    if (!runs->table)
        return NULL;
    Figure *made =
        figure_new(runs->tabs.current == PAGE_PINNED ? "Runs compared" : runs->caption->str);
    figure_add(made, pages[runs->tabs.current]->chart(place->state, scene, OVERLAY_NO_FOCUS));
    return made;
}

static void *page_state(const App *app, int page)
{
    return ((const RunsView *)app_view_state(app, VIEW_RUNS))->places[page].state;
}

void runs_pin(App *app, const Snapshot *snapshot, const char *name)
{
    pin_list_add(&((LessonPins *)page_state(app, PAGE_PINNED))->pins, snapshot, name);
}

void runs_name_live_run(App *app, const char *name)
{
    ((LessonPins *)page_state(app, PAGE_PINNED))->live_name = text_intern(name);
}

const KfoldResults *runs_finished_kfold(App *app)
{
    return kfold_page_finished(page_state(app, PAGE_KFOLD), app_scene(app)->snapshot);
}

const View runs_view = {
    .name = "Runs",
    .panes = (const char *const[]){"chart", "table", NULL},
    .create = create,
    .destroy = destroy,
    .draw = draw,
    .act = act,
    .mouse = mouse,
    .offers = offers,
    .status = status,
    .figure = figure,
};
