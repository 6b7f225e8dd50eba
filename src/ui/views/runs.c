/* The Runs view: what its pages share, which is the tabs, the cursors and the mouse. */
#include "ui/views/runs.h"

#include "ui/views/runs/page.h"
#include "ui/views/runs/page_draw.h"

#include <math.h>

enum { PAGE_PINNED, PAGE_KFOLD, PAGE_SWEEP, PAGE_COUNT };

#define CURSOR_STEPS 40 /* across a chart */

static const Page *const pages[PAGE_COUNT] = {&pinned_page, &kfold_page, &sweep_page};

/* A page, and where the user is on it. */
typedef struct {
    void *state;
    int row;
    gint64 epoch; /* read off the curves; −1 for none */
    SheetFrame sheet_frame;
    Rect tab;
} Opened;

typedef struct {
    Opened opened[PAGE_COUNT];
    int page;
    TextTable *sheet; /* of that page; NULL if it is empty */
    GString *caption;
    ChartFrame chart_frame;
} RunsView;

CurveOptions page_curve_options(const Scene *scene)
{
    return (CurveOptions){scene->options.quantity, scene->options.log_axis};
}

static void *create(App *app)
{
    RunsView *runs = g_new0(RunsView, 1);
    for (int i = 0; i < PAGE_COUNT; i++)
        runs->opened[i] = (Opened){.state = pages[i]->create(app), .epoch = -1};
    runs->caption = g_string_new(NULL);
    return runs;
}

static void destroy(void *state)
{
    RunsView *runs = state;
    for (int i = 0; i < PAGE_COUNT; i++)
        pages[i]->destroy(runs->opened[i].state);
    g_clear_pointer(&runs->sheet, text_table_unref);
    g_string_free(runs->caption, TRUE);
    g_free(runs);
}

static void select_row(RunsView *runs, int row)
{
    runs->opened[runs->page].row =
        runs->sheet ? CLAMP(row, 0, text_table_rows(runs->sheet) - 1) : 0;
}

/* Brings the page that is showing up to date, and returns it. */
static Opened *refresh(RunsView *runs, const Scene *scene)
{
    Opened *opened = &runs->opened[runs->page];
    g_clear_pointer(&runs->sheet, text_table_unref);
    runs->sheet = pages[runs->page]->sheet(opened->state, scene, &opened->row, runs->caption);
    select_row(runs, opened->row);
    return opened;
}

static void draw_tabs(RunsView *runs, Canvas *canvas, Rect line)
{
    rect_cut_right(&line, 2);
    for (int i = PAGE_COUNT - 1; i >= 0; i--) {
        const Rect tab = rect_cut_right(&line, canvas_text_width(canvas, pages[i]->name) + 2);
        canvas_printf(canvas, tab.x, tab.y, i == runs->page ? BOLD | ON(INK_SELECTED) : INK_DIM,
                      " %s ", pages[i]->name);
        runs->opened[i].tab = tab;
    }
}

static int tabs_width(const Canvas *canvas)
{
    int width = 0;
    for (int i = 0; i < PAGE_COUNT; i++)
        width += canvas_text_width(canvas, pages[i]->name) + 2;
    return width;
}

static void draw_results(RunsView *runs, Opened *opened, const Scene *scene, Canvas *canvas,
                         Rect area)
{
    const Page *page = pages[runs->page];
    g_autoptr(Chart) chart =
        page->chart(opened->state, scene, (OverlayFocus){opened->row, opened->epoch});
    const ChartCursor cursor = page->place_of ? page->place_of(opened->state, opened->row)
                                              : (ChartCursor){(double)opened->epoch, NAN};
    const PageContent content = {chart, cursor.x >= 0 ? &cursor : NULL, runs->sheet,
                                 runs->caption->str, opened->row};
    runs->chart_frame =
        page_draw_content(canvas, area, tabs_width(canvas), &content, &opened->sheet_frame);
}

static void draw(void *state, const Scene *scene, Canvas *canvas, Rect area)
{
    RunsView *runs = state;
    Opened *opened = refresh(runs, scene);
    if (runs->sheet)
        draw_results(runs, opened, scene, canvas, area);
    else
        page_draw_notice(canvas, area, runs->caption->str);
    draw_tabs(runs, canvas, rect_cut_top(&area, 1));
}

static void move_epoch(RunsView *runs, Opened *opened, int direction)
{
    const double last = MAX(runs->chart_frame.x.high, 0);
    const gint64 step = MAX(llround(last / CURSOR_STEPS), 1);
    const gint64 from = opened->epoch >= 0 ? opened->epoch : direction > 0 ? -step : llround(last);
    opened->epoch = CLAMP(from + direction * step, 0, llround(last));
}

/* Up and down walk the table, except on a heatmap. */
static void move(RunsView *runs, Opened *opened, int across, int up)
{
    const Page *page = pages[runs->page];
    const ChartCursor place =
        page->place_of ? page->place_of(opened->state, opened->row) : (ChartCursor){NAN, NAN};
    if (up && isnan(place.y))
        select_row(runs, opened->row - up);
    else if (page->row_at)
        select_row(runs, page->row_at(opened->state, place.x + across, place.y + up));
    else
        move_epoch(runs, opened, across);
}

static gboolean act_on_cursor(RunsView *runs, Opened *opened, Action action)
{
    const int screenful = MAX(opened->sheet_frame.rows.height, 1);
    switch (action) {
    case ACTION_LEFT:
    case ACTION_RIGHT:
        move(runs, opened, action == ACTION_RIGHT ? 1 : -1, 0);
        return TRUE;
    case ACTION_UP:
    case ACTION_DOWN:
        move(runs, opened, 0, action == ACTION_UP ? 1 : -1);
        return TRUE;
    case ACTION_PAGE_UP:
    case ACTION_PAGE_DOWN:
        select_row(runs, opened->row + (action == ACTION_PAGE_DOWN ? screenful : -screenful));
        return TRUE;
    case ACTION_HOME:
    case ACTION_END:
        select_row(runs, action == ACTION_HOME ? 0 : G_MAXINT);
        return TRUE;
    case ACTION_CANCEL: {
        const gboolean was_reading = opened->epoch >= 0;
        opened->epoch = -1;
        return was_reading;
    }
    default:
        return FALSE;
    }
}

static int page_for(Action action, int showing)
{
    switch (action) {
    case ACTION_PIN:
        return PAGE_PINNED;
    case ACTION_KFOLD:
    case ACTION_KFOLD_AGAIN:
        return PAGE_KFOLD;
    case ACTION_SWEEP:
    case ACTION_SWEEP_AGAIN:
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
    runs->page = page_for(action, runs->page);
    const Page *page = pages[runs->page];
    Opened *opened = refresh(runs, scene);
    if (action == ACTION_RUNS_PAGE || page->act(opened->state, app, action, opened->row))
        return TRUE;
    if (runs->sheet && action == ACTION_ADOPT) {
        page->adopt(opened->state, app, opened->row);
        return TRUE;
    }
    return runs->sheet && act_on_cursor(runs, opened, action);
}

static gboolean mouse(void *state, App *app G_GNUC_UNUSED, const Scene *scene, Mouse event)
{
    RunsView *runs = state;
    for (int i = 0; i < PAGE_COUNT && !event.wheel; i++) {
        if (rect_contains(runs->opened[i].tab, event.x, event.y)) {
            runs->page = i;
            return TRUE;
        }
    }
    Opened *opened = refresh(runs, scene);
    const SheetFrame *table = &opened->sheet_frame;
    const double x = frame_x(&runs->chart_frame, event.x), y = frame_y(&runs->chart_frame, event.y);
    if (!runs->sheet)
        return FALSE;
    if (event.wheel)
        select_row(runs, opened->row - event.wheel);
    else if (rect_contains(table->rows, event.x, event.y))
        select_row(runs, table->top + event.y - table->rows.y);
    else if (!rect_contains(runs->chart_frame.area, event.x, event.y))
        return FALSE;
    else if (pages[runs->page]->row_at)
        select_row(runs, pages[runs->page]->row_at(opened->state, x, y));
    else
        opened->epoch = MAX(llround(x), 0);
    return TRUE;
}

static gboolean offers(void *state, const Scene *scene G_GNUC_UNUSED, Action action)
{
    const RunsView *runs = state;
    const Opened *opened = &runs->opened[runs->page];
    return action == ACTION_KFOLD || action == ACTION_SWEEP || action == ACTION_RUNS_PAGE ||
           pages[runs->page]->offers(opened->state, action, opened->row);
}

static gboolean status(void *state, const Scene *scene, Status *out)
{
    const RunsView *runs = state;
    const Opened *opened = &runs->opened[runs->page];
    if (!runs->sheet)
        return FALSE;
    if (opened->epoch < 0)
        return pages[runs->page]->status(opened->state, scene, opened->row, out);
    g_autofree char *title = g_strconcat("At epoch ", number_grouped(opened->epoch).text, NULL);
    status_set(out, INK_TEXT, title, "the legend has each curve's value. Esc puts it away.");
    return TRUE;
}

static Figure *figure(void *state, const Scene *scene)
{
    RunsView *runs = state;
    const Opened *opened = refresh(runs, scene);
    if (!runs->sheet)
        return NULL;
    Figure *made = figure_new(runs->page == PAGE_PINNED ? "Runs compared" : runs->caption->str);
    figure_add(made, pages[runs->page]->chart(opened->state, scene, OVERLAY_NO_FOCUS));
    return made;
}

void runs_pin(App *app, const Snapshot *snapshot, const char *name)
{
    const RunsView *runs = app_view_state(app, VIEW_RUNS);
    pinned_page_add(runs->opened[PAGE_PINNED].state, snapshot, name);
}

void runs_name_live_run(App *app, const char *name)
{
    const RunsView *runs = app_view_state(app, VIEW_RUNS);
    pinned_page_name_live_run(runs->opened[PAGE_PINNED].state, name);
}

const KfoldResults *runs_finished_kfold(App *app)
{
    const RunsView *runs = app_view_state(app, VIEW_RUNS);
    return kfold_page_finished(runs->opened[PAGE_KFOLD].state, app_scene(app)->snapshot);
}

const View runs_view = {
    .name = "Runs",
    .create = create,
    .destroy = destroy,
    .draw = draw,
    .act = act,
    .mouse = mouse,
    .offers = offers,
    .status = status,
    .figure = figure,
};
