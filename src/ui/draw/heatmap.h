/* A Heatmap shows a matrix on the canvas. It is a table of coloured cells with their names or, if
 * that does not fit, a pooled map, in which one cell or pixel may stand for several values. */
#pragma once

#include "plot/chart/grid.h"
#include "term/canvas/canvas.h"

#define NUMBER_CELL_WIDTH 5 /* "-1.6" and a gap; narrower cells show only their colour */

typedef struct {
    const Chart *chart;
    int layer;      /* the chart's index in its figure */
    double scale;   /* the size at the colours' ends */
    double largest; /* of a table's own values */
    Rect cells;

    /* A table has cells of this size, from `first` on. A pooled map has none, and fills `cells`. */
    int cell_width, cell_height;
    GridPlace first;

    Rect symbol, names; /* left of the cells; either may be empty */
    gboolean full_names;
    Rect header; /* above the cells: a table's column names, or a pooled map's symbol and scale */
    Rect footer; /* below a pooled map: what runs across and down */
} Heatmap;

/* `cursor` may be NULL. */
void draw_heatmap(Canvas *canvas, const Heatmap *map, const GridPlace *cursor);

/* The columns that its rows' names take, in full or as symbols. */
int heatmap_names_width(const Chart *chart, gboolean full);

/* The value shown at a cell of the screen. FALSE if the map is not there. */
gboolean heatmap_place_at(const Heatmap *map, int x, int y, GridPlace *place);

/* Moves by cells of the screen. FALSE, changing nothing, if it is already at that edge. */
gboolean heatmap_move(const Heatmap *map, GridPlace *place, int across, int down);
