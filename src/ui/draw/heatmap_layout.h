/* A layout places the layers' heatmaps: all of them together, or one that scrolls. */
#pragma once

#include "net/net.h"
#include "ui/draw/heatmap.h"

#define MOST_EXTRA_PIECES 6

/* A tall or wide table may be cut into pieces, to fill the room better. */
typedef struct {
    int count;
    int width, height; /* of what it covers */
    double scale;      /* 0 if each map has its own */
    Heatmap maps[NET_MAX_LAYERS + MOST_EXTRA_PIECES];
} HeatmapLayout;

/* Tables with the largest cells that fit, up to `widest`, in the middle of the rect, or else pooled
 * maps. The layout borrows the charts. It only measures with the canvas. */
void heatmap_layout_fit(HeatmapLayout *layout, const Figure *figure, const Canvas *canvas,
                        Rect rect, int widest);

/* One table, scrolled from *first no further than it takes to show the cursor. */
void heatmap_layout_scroll(HeatmapLayout *layout, const Chart *chart, const Canvas *canvas,
                           Rect rect, int cell_width, GridPlace cursor, GridPlace *first);

/* The widest cells with which heatmap_layout_scroll shows all the columns. */
int heatmap_layout_scroll_cell_width(const Chart *chart, const Canvas *canvas, Rect rect);

/* The piece that shows a place of a layer. */
const Heatmap *heatmap_layout_find(const HeatmapLayout *layout, int layer, GridPlace place);

/* Draws the maps, and a legend wherever the frame has room. `chosen` is the piece that holds the
 * cursor, or NULL. */
void draw_heatmaps(Canvas *canvas, Rect frame, const HeatmapLayout *layout, const Heatmap *chosen,
                   const GridPlace *cursor);
