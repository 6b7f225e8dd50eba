/* The live run, and under it those that were pinned. */
#include "ui/views/runs/page.h"

#include "plot/comparisons/pins.h"

typedef struct {
    Pin *pins[1 + PINS_LIMIT]; /* the first is the live run as last drawn */
    int count;
} Pinned;

static void *create(App *app G_GNUC_UNUSED)
{
    Pinned *pinned = g_new0(Pinned, 1);
    pinned->count = 1;
    return pinned;
}

static void destroy(void *state)
{
    Pinned *pinned = state;
    for (int i = 0; i < pinned->count; i++)
        g_clear_pointer(&pinned->pins[i], pin_free);
    g_free(pinned);
}

static TextTable *sheet(void *state, const Scene *scene, int *row G_GNUC_UNUSED, GString *caption)
{
    Pinned *pinned = state;
    g_clear_pointer(&pinned->pins[0], pin_free);
    pinned->pins[0] = pin_new(scene->snapshot->run, scene->snapshot->source, 0);
    if (pinned->count == 1) {
        g_string_assign(caption, "Compare runs here.\n\n"
                                 "p\tpins this run, from any view. Then change a setting and "
                                 "start over with n, to see both curves and what differs.\n"
                                 "k\tcross-validates these settings, fold by fold.\n"
                                 "v\tsweeps: it tries every combination of some settings.");
        return NULL;
    }
    g_string_assign(caption, "What differs");
    return pins_table((const Pin *const *)pinned->pins, pinned->count);
}

static Chart *chart(void *state, const Scene *scene, OverlayFocus focus)
{
    const Pinned *pinned = state;
    return pins_chart((const Pin *const *)pinned->pins, pinned->count, scene->snapshot->run,
                      page_curve_options(scene), focus);
}

static gboolean status(void *state, const Scene *scene G_GNUC_UNUSED, int row, Status *out)
{
    const Pinned *pinned = state;
    if (row == 0)
        return FALSE;
    g_autofree char *differences = pin_differences(pinned->pins[row], pinned->pins[0]);
    g_autofree char *title = g_strdup_printf("Pin %d", pinned->pins[row]->number);
    const Ink ink = ink_series(pinned->pins[row]->number);
    if (*differences)
        status_set(out, ink, title, "%s. Enter starts over like that.", differences);
    else
        status_set(out, ink, title, "the same settings as the live run.");
    return TRUE;
}

static void adopt(void *state, App *app, int row)
{
    const Pin *pin = ((const Pinned *)state)->pins[row];
    if (row == 0) {
        app_message(app, "That is the live run. Choose a pinned one with the arrows.");
        return;
    }
    app_start_over(app, pin->source, &pin->settings);
    app_message(app, "Starting over with the settings that pin %d ended with.", pin->number);
}

int pinned_page_add(void *state, const Snapshot *snapshot, const char *name)
{
    Pinned *pinned = state;
    if (pinned->count > PINS_LIMIT)
        return 0;
    int number = 1;
    while (number < pinned->count && pinned->pins[number]->number == number)
        number++;
    for (int i = pinned->count++; i > number; i--)
        pinned->pins[i] = pinned->pins[i - 1];
    Pin *pin = pinned->pins[number] = pin_new(snapshot->run, snapshot->source, number);
    if (name)
        g_strlcpy(pin->name, name, sizeof pin->name);
    return number;
}

static void pin_live_run(Pinned *pinned, App *app)
{
    const int number = pinned_page_add(pinned, app_scene(app)->snapshot, NULL);
    if (number > 0)
        app_message(app, "Pinned as pin %d. Change a setting, press n, and compare in Runs (5).",
                    number);
    else
        app_message(app, "%d runs are pinned, which is the most. In Runs (5), u unpins one.",
                    PINS_LIMIT);
}

static void unpin(Pinned *pinned, App *app, int row)
{
    if (row <= 0 || row >= pinned->count) {
        app_message(app, "Choose a pinned run with the arrows, and u unpins it.");
        return;
    }
    app_message(app, "Unpinned pin %d.", pinned->pins[row]->number);
    pin_free(pinned->pins[row]);
    for (pinned->count--; row < pinned->count; row++)
        pinned->pins[row] = pinned->pins[row + 1];
}

static gboolean act(void *state, App *app, Action action, int row)
{
    if (action == ACTION_PIN)
        pin_live_run(state, app);
    else if (action == ACTION_UNPIN)
        unpin(state, app, row);
    return action == ACTION_PIN || action == ACTION_UNPIN;
}

static gboolean offers(void *state G_GNUC_UNUSED, Action action, int row)
{
    return (action == ACTION_UNPIN || action == ACTION_ADOPT) && row > 0;
}

const Page pinned_page = {
    .name = "Pinned",
    .create = create,
    .destroy = destroy,
    .sheet = sheet,
    .chart = chart,
    .status = status,
    .adopt = adopt,
    .act = act,
    .offers = offers,
};
