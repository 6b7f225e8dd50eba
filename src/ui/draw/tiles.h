/* Tiles are many small charts in rows, each under its title. */
#pragma once

#include "plot/chart/chart.h"
#include "term/canvas/canvas.h"

typedef struct {
    int selected;  /* kept in sight, and within the charts, by draw_tiles */
    int first_row; /* scrolled to */
    Rect area;     /* the rest is as last drawn */
    int width, height, across, down;
} Tiles;

/* A chart's plot area alone, on a faint backing. An image that has to shrink is averaged. */
void draw_thumbnail(Canvas *canvas, Rect rect, const Chart *chart);

/* The figure's charts, which are at least one and all alike, inside a frame. They are as large as
 * lets `wanted` of them fit, and the frame's bottom edge tells which are shown. */
void draw_tiles(Canvas *canvas, Rect frame, const Figure *figure, int wanted,
                gboolean show_selected, Tiles *tiles);

void tiles_move(Tiles *tiles, int across, int down);

/* A click selects a tile, and the wheel moves by rows. */
gboolean tiles_mouse(Tiles *tiles, int x, int y, int wheel);
