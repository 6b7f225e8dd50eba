/* A layout places the heatmaps of plot/figures/layers.h: all of them together, or one that scrolls.
 */
#pragma once

#include "net/net.h"
#include "ui/draw/heatmap.h"

typedef struct {
    int count;
    int width, height; /* of what it covers */
    double scale;      /* 0 if each map has its own */
    Heatmap maps[NET_MAX_LAYERS];
} HeatmapLayout;

/* Tables with the largest cells that fit, up to `widest`, or else pooled pictures. The layout
 * borrows the charts. `ruler` measures the symbols. */
void heatmap_layout_fit(HeatmapLayout *layout, const Figure *figure, const Canvas *ruler, Rect rect,
                        int widest);

/* One table, scrolled from *first no further than it takes to show the cursor. */
void heatmap_layout_scroll(HeatmapLayout *layout, const Chart *chart, const Canvas *ruler,
                           Rect rect, int cell_width, GridPlace cursor, GridPlace *first);

/* The widest cells with which heatmap_layout_scroll shows all the columns. */
int heatmap_layout_scroll_cell_width(const Chart *chart, const Canvas *ruler, Rect rect);

/* Whether the lower map's columns are the upper one's, perhaps after a bias. */
gboolean heatmap_layout_columns_agree(const Chart *upper, const Chart *lower);

/* With the cursor on the map of that index, if any, and its legend wherever the frame has room. */
void draw_heatmaps(Canvas *canvas, Rect frame, const HeatmapLayout *layout, int index,
                   const GridPlace *cursor);
