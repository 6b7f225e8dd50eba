/* The Runs view has three pages, each a chart above a table with one row selected. */
#pragma once

#include "plot/chart/text_table.h"
#include "plot/comparisons/overlay.h"
#include "train/study/kfold.h"
#include "ui/app.h"
#include "ui/draw/chart.h"

typedef struct {
    const char *name;
    void *(*create)(App *app);
    void (*destroy)(void *state);

    /* The table, with a caption for it. NULL leaves the page empty but for the caption, where a tab
     * follows the name of a key. The page may move the selected row along with what it shows. */
    TextTable *(*table)(void *state, const Scene *scene, int *row, GString *caption);

    /* Called only after `table` has given a table, with focus.chosen as one of its rows. */
    Chart *(*chart)(void *state, const Scene *scene, OverlayFocus focus);
    gboolean (*status)(void *state, const Scene *scene, int row, Status *status);
    void (*adopt)(void *state, App *app, int row);

    gboolean (*act)(void *state, App *app, Action action, int row);
    gboolean (*offers)(void *state, Action action, int row);

    /* Only for a chart that shows the rows themselves: where one is, and which is at a place. */
    ChartCursor (*place_of)(void *state, int row);
    int (*row_at)(void *state, double x, double y);
    gboolean (*has_axes_of_settings)(void *state); /* so the arrows can move across the chart */
} RunsPage;

extern const RunsPage pinned_page, kfold_page, sweep_page;

/* What a lesson has put on the Pinned page. It is the first member of that page's state. */
typedef struct {
    PinList pins;          /* shown instead of the user's while the lesson lasts */
    const char *live_name; /* interned, or NULL */
} LessonPins;

const KfoldResults *kfold_page_finished(void *state, const Snapshot *live);

static inline CurveOptions page_curve_options(const Scene *scene)
{
    return (CurveOptions){scene->options.quantity, scene->options.log_axis};
}
