#include "ui/panels/curves_panel.h"

#include "plot/figures/curves.h"
#include "ui/draw/pane.h"

#include <string.h>

#define LEAST_LABELLED_HEIGHT 8
#define LEAST_FULL_WIDTH 42

Chart *curves_panel_chart(const Scene *scene)
{
    const Snapshot *snapshot = scene->snapshot;
    Chart *chart = curves_chart(snapshot->run, snapshot->end, snapshot->ghosts,
                                (CurveOptions){scene->options.quantity, scene->options.log_axis});
    /* A class follows a curve more easily across an axis that stands still. A race to a certain
     * error ends long before its limit of epochs, so its axis grows as usual. */
    if (scene->in_lesson && snapshot->run->settings.stop_error <= 0)
        chart->x.high = MAX(chart->x.high, (double)snapshot->run->settings.epochs);
    return chart;
}

static void replace_text(char **text, const char *shorter)
{
    g_free(*text);
    *text = g_strdup(shorter);
}

/* The title names the curves, which leaves the legend room for their values. */
static void shorten_words(Chart *chart, gboolean validated)
{
    g_autofree char *title = g_strdup_printf("%.*s: %s", (int)strcspn(chart->title, " "),
                                             chart->title, validated ? "train, val." : "training");
    replace_text(&chart->title, title);
    replace_text(&chart->y.label, NULL);
    for (guint i = 0; i < chart->series->len; i++) {
        Series *series = chart->series->pdata[i];
        replace_text(&series->name, series->value);
        replace_text(&series->value, NULL);
    }
}

void curves_panel_draw(const Scene *scene, Canvas *canvas, Rect rect)
{
    g_autoptr(Chart) chart = curves_panel_chart(scene);
    if (rect.width < LEAST_FULL_WIDTH)
        shorten_words(chart, scene->snapshot->run->problem->sets[SET_VALIDATION].count > 0);
    for (guint i = 0; i < chart->marks->len && rect.height - 2 < LEAST_LABELLED_HEIGHT; i++)
        replace_text(&g_array_index(chart->marks, Mark, i).label, NULL);
    draw_chart_pane(canvas, rect, chart, NULL);
}
