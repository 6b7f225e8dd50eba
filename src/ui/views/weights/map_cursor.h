/* A map cursor moves over the heatmaps of all layers, which zoom and scroll to keep it in sight. */
#pragma once

#include "ui/draw/heatmap_layout.h"
#include "ui/keys/action.h"

/* ZOOM_BEST is all the layers, or one at a time if only that keeps their names and numbers. */
typedef enum { ZOOM_BEST, ZOOM_NUMBERS, ZOOM_COLOURS, ZOOM_ALL, ZOOM_COUNT } Zoom;

/* Starts as all zero, but for the first field. */
typedef struct {
    gboolean names_suffice; /* a layer at a time is best even if it keeps only its names */
    Zoom zoom;
    int layer;
    GridPlace place, first;

    /* As last drawn. The layout's charts may be gone. */
    Rect inside;
    HeatmapLayout layout;
    gboolean one_layer, best_is_all;
} MapCursor;

/* Brings the cursor within the maps, and returns the one that it is on. */
const Chart *map_cursor_clamp(MapCursor *cursor, const Figure *maps);

void map_cursor_draw(MapCursor *cursor, const Figure *maps, Canvas *canvas, Rect frame,
                     const char *title);
gboolean map_cursor_act(MapCursor *cursor, const Figure *maps, Action action);
gboolean map_cursor_mouse(MapCursor *cursor, const Figure *maps, Mouse mouse);
