/* Draws the error curves, and shortens their words when the pane is too small for them. */
#include "ui/panels/curves_panel.h"

#include "plot/figures/curves.h"
#include "ui/draw/pane.h"

#include <string.h>

#define LEAST_LABELLED_HEIGHT 8
#define LEAST_FULL_WIDTH 42

Chart *curves_panel_chart(const Scene *scene)
{
    const Snapshot *snapshot = scene->snapshot;
    return curves_chart(snapshot->run, snapshot->end, snapshot->ghosts,
                        (CurveOptions){scene->options.quantity, scene->options.log_axis});
}

ChartFrame curves_panel_draw_chart(Canvas *canvas, Rect rect, const Chart *chart,
                                   const ChartCursor *cursor)
{
    return draw_chart(canvas, draw_pane(canvas, rect, chart->title), chart, cursor);
}

static void replace_text(char **text, const char *shorter)
{
    g_free(*text);
    *text = g_strdup(shorter);
}

static void shorten_words(Chart *chart)
{
    chart->title[strcspn(chart->title, " ")] = '\0'; /* "Error" or "Accuracy" */
    replace_text(&chart->y.label, NULL);
    for (guint i = 0; i < chart->series->len; i++) {
        Series *series = chart->series->pdata[i];
        replace_text(&series->name, series->dimmed                ? NULL
                                    : series->pen == PEN_TRAINING ? "train"
                                                                  : "val.");
        if (series->value && !strchr(series->value, '%'))
            replace_text(&series->value, number_short(g_ascii_strtod(series->value, NULL), 2).text);
    }
}

void curves_panel_draw(const Scene *scene, Canvas *canvas, Rect rect)
{
    g_autoptr(Chart) chart = curves_panel_chart(scene);
    if (rect.width < LEAST_FULL_WIDTH)
        shorten_words(chart);
    for (guint i = 0; i < chart->marks->len && rect.height - 2 < LEAST_LABELLED_HEIGHT; i++)
        replace_text(&g_array_index(chart->marks, Mark, i).label, NULL);
    curves_panel_draw_chart(canvas, rect, chart, NULL);
}
