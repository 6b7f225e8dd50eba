/* This page of the Runs view compares the live run, in the first row, with the pinned ones. */
#include "ui/views/runs/page.h"

#include "base/text.h"
#include "ui/files/files.h"

typedef struct {
    LessonPins lesson;
    PinList *own; /* the user's, which the app keeps */
    Pin *live;    /* as last drawn */
    const Pin *rows[1 + PINS_LIMIT];
} PinnedPage;

static void *create(App *app)
{
    PinnedPage *page = g_new0(PinnedPage, 1);
    page->own = app_pins(app);
    return page;
}

static void end_lesson(PinnedPage *page)
{
    pin_list_clear(&page->lesson.pins);
    page->lesson.live_name = NULL;
}

static void destroy(void *state)
{
    PinnedPage *page = state;
    end_lesson(page);
    g_clear_pointer(&page->live, pin_free);
    g_free(page);
}

static PinList *shown(PinnedPage *page)
{
    return page->lesson.pins.count > 0 ? &page->lesson.pins : page->own;
}

static TextTable *table(void *state, const Scene *scene, int *row G_GNUC_UNUSED, GString *caption)
{
    PinnedPage *page = state;
    if (!scene->in_lesson)
        end_lesson(page);
    const PinList *pins = shown(page);
    if (pins->count == 0) {
        g_string_assign(caption, "Compare runs here.\n\n"
                                 "p\tpins this run, from any view. Then change a setting and "
                                 "start over with n, to see both curves and what differs.\n"
                                 "k\tcross-validates these settings, fold by fold.\n"
                                 "v\tsweeps: it tries every combination of some settings.\n"
                                 "S\tsearches for the best settings by itself.");
        return NULL;
    }
    g_clear_pointer(&page->live, pin_free);
    page->rows[0] = page->live = pin_new(scene->snapshot->run, scene->snapshot->source, 0);
    if (page->lesson.live_name)
        g_strlcpy(page->live->name, page->lesson.live_name, sizeof page->live->name);
    for (int i = 0; i < pins->count; i++)
        page->rows[1 + i] = pins->summaries[i];
    g_string_assign(caption, "What differs");
    return pins_table(page->rows, 1 + pins->count);
}

static Chart *chart(void *state, const Scene *scene, OverlayFocus focus)
{
    PinnedPage *page = state;
    return pins_chart(page->rows, 1 + shown(page)->count, scene->snapshot->run,
                      page_curve_options(scene), focus);
}

static gboolean status(void *state, const Scene *scene G_GNUC_UNUSED, int row, Status *out)
{
    const PinnedPage *page = state;
    if (row == 0)
        return FALSE;
    const Pin *pin = page->rows[row];
    g_autofree char *differences = pin_differences(pin, page->live);
    g_autofree char *title = g_strdup_printf("Pin %d", pin->number);
    status_set(out, ink_series(pin->number), title, "%s. Enter brings it back; w saves it.",
               *differences ? differences : "the same settings as the live run");
    return TRUE;
}

static void adopt(void *state, App *app, int row)
{
    const PinList *pins = shown(state);
    if (row == 0) {
        app_message(app, "That is the live run. Choose a pinned one with the arrows.");
        return;
    }
    const Snapshot *snapshot = pins->snapshots[row - 1];
    app_pause(app, TRUE);
    app_resume(app, snapshot);
    app_message(app, "Pin %d is the live run again, at epoch %s. Space goes on from there.",
                pins->summaries[row - 1]->number, number_grouped(snapshot->run->epoch).text);
}

static gboolean act(void *state, App *app, Action action, int row)
{
    PinList *pins = shown(state);
    if (action == ACTION_SAVE && row > 0) {
        files_ask_to_save(app, pins->snapshots[row - 1], pins->summaries[row - 1]->number);
    } else if (action == ACTION_UNPIN && row > 0) {
        app_message(app, "Unpinned pin %d.", pins->summaries[row - 1]->number);
        pin_list_remove(pins, row - 1);
    } else if (action == ACTION_UNPIN) {
        app_message(app, "Choose a pinned run with the arrows, and then u unpins it.");
    } else {
        return FALSE;
    }
    return TRUE;
}

static gboolean offers(void *state G_GNUC_UNUSED, Action action, int row)
{
    return (action == ACTION_UNPIN || action == ACTION_ADOPT) && row > 0;
}

const RunsPage pinned_page = {
    .name = "Pinned",
    .create = create,
    .destroy = destroy,
    .table = table,
    .chart = chart,
    .status = status,
    .adopt = adopt,
    .act = act,
    .offers = offers,
};
