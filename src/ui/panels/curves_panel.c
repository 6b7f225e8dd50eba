/* Draws the error curves, and leaves out their labels when the pane is too small for them. */
#include "ui/panels/curves_panel.h"

#include "plot/figures/curves.h"
#include "ui/draw/pane.h"

#define LEAST_LABELLED_HEIGHT 8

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

void curves_panel_draw(const Scene *scene, Canvas *canvas, Rect rect)
{
    g_autoptr(Chart) chart = curves_panel_chart(scene);
    for (guint i = 0; i < chart->marks->len && rect.height - 2 < LEAST_LABELLED_HEIGHT; i++)
        g_clear_pointer(&g_array_index(chart->marks, Mark, i).label, g_free);
    curves_panel_draw_chart(canvas, rect, chart, NULL);
}
