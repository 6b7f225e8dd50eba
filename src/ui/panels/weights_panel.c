/* Keeps the heatmaps of the weights up to date in the background, and fits them into a pane. */
#include "ui/panels/weights_panel.h"

#include "plot/figures/layers.h"
#include "ui/draw/heatmap_layout.h"
#include "ui/draw/pane.h"
#include "ui/threads/live_picture.h"

#define WIDEST_CELL 6

struct WeightsPanel {
    LivePicture *live;
};

static void *make_maps(const Run *run, const void *choice G_GNUC_UNUSED,
                       double budget G_GNUC_UNUSED)
{
    Figure *maps = figure_new(NULL);
    layers_add_charts(maps, run->problem, run->learner->net, LAYER_WEIGHTS, NULL);
    return maps;
}

WeightsPanel *weights_panel_new(App *app)
{
    WeightsPanel *panel = g_new(WeightsPanel, 1);
    panel->live = live_picture_new(app, make_maps, (GDestroyNotify)figure_free, 0);
    return panel;
}

void weights_panel_free(WeightsPanel *panel)
{
    live_picture_free(panel->live);
    g_free(panel);
}

void weights_panel_clear(WeightsPanel *panel)
{
    live_picture_clear(panel->live);
}

static Rect inside_of(Rect frame)
{
    return rect_inset(frame, 2, 1);
}

int weights_panel_rows(WeightsPanel *panel, const Snapshot *snapshot, int width, int most)
{
    const Figure *maps = live_picture_ask(panel->live, snapshot, NULL);
    if (!maps)
        return most;
    g_autoptr(Canvas) ruler = canvas_new(1, 1, (Look){0});
    HeatmapLayout best, lower;
    heatmap_layout_fit(&best, maps, ruler, inside_of((Rect){0, 0, width, most}), WIDEST_CELL);
    int rows = MIN(best.height + 2, most);
    /* The curves get every row that the tables can spare without narrower cells or more cuts. */
    for (; best.maps[0].cell_width > 0; rows--) {
        heatmap_layout_fit(&lower, maps, ruler, inside_of((Rect){0, 0, width, rows - 1}),
                           WIDEST_CELL);
        if (lower.maps[0].cell_width < best.maps[0].cell_width || lower.count > best.count ||
            lower.maps[0].full_names < best.maps[0].full_names)
            break;
    }
    return rows;
}

void weights_panel_draw(WeightsPanel *panel, const Snapshot *snapshot, Canvas *canvas, Rect rect)
{
    const Figure *maps = live_picture_ask(panel->live, snapshot, NULL);
    draw_pane(canvas, rect, "Weights");
    if (!maps) {
        draw_waiting(canvas, inside_of(rect));
        return;
    }
    HeatmapLayout layout;
    heatmap_layout_fit(&layout, maps, canvas, inside_of(rect), WIDEST_CELL);
    if (layout.maps[0].chart->note)
        draw_pane_remark(canvas, rect, layout.maps[0].chart->note);
    draw_heatmaps(canvas, rect, &layout, NULL, NULL);
}

void weights_panel_export(WeightsPanel *panel, Figure *figure)
{
    const Figure *maps = live_picture_latest(panel->live);
    if (maps)
        figure_share(figure, maps);
}
