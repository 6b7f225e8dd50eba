/* Lays out the heatmaps of all layers, or of one, and moves the cursor within and between them. */
#include "ui/views/weights/map_cursor.h"

#include "ui/draw/pane.h"
#include "ui/draw/scroll.h"

#define WIDEST_CELL 13
#define NUMBERS_CELL 8
#define COLOURS_CELL 2
#define WHEEL_ROWS 3
#define MOST_SCREENFULS 3 /* of a layer that is better scrolled than pooled */

const Chart *map_cursor_clamp(MapCursor *cursor, const Figure *maps)
{
    cursor->layer = CLAMP(cursor->layer, 0, (int)maps->charts->len - 1);
    const Chart *chart = g_ptr_array_index(maps->charts, cursor->layer);
    cursor->place.column = CLAMP(cursor->place.column, 0, chart->grid->columns - 1);
    cursor->place.row = CLAMP(cursor->place.row, 0, chart->grid->rows - 1);
    return chart;
}

static gboolean reads_well_by_layer(const MapCursor *cursor, const Figure *maps,
                                    const Canvas *ruler, Rect rect)
{
    const int narrowest = cursor->names_suffice ? 1 : NUMBER_CELL_WIDTH;
    for (guint i = 0; i < maps->charts->len; i++) {
        const Chart *chart = g_ptr_array_index(maps->charts, i);
        if (heatmap_layout_scroll_cell_width(chart, ruler, rect) < narrowest ||
            chart->grid->rows > MOST_SCREENFULS * (rect.height - 1))
            return FALSE;
    }
    return maps->charts->len <= 2;
}

static int cell_width_of(Zoom zoom, const Chart *chart, const Canvas *ruler, Rect rect)
{
    if (zoom == ZOOM_BEST)
        return MIN(heatmap_layout_scroll_cell_width(chart, ruler, rect), NUMBERS_CELL);
    return zoom == ZOOM_NUMBERS ? NUMBERS_CELL : COLOURS_CELL;
}

/* Returns the index of the cursor's map. */
static int lay_out(MapCursor *cursor, const Figure *maps, HeatmapLayout *layout)
{
    const Chart *chart = map_cursor_clamp(cursor, maps);
    const Rect inside = rect_inset(cursor->frame, 2, 1);
    g_autoptr(Canvas) ruler = canvas_new(1, 1, cursor->look);
    const Rect wide = {inside.x, inside.y, inside.width + 1, inside.height}; /* up to the frame */
    heatmap_layout_fit(layout, maps, ruler, inside, WIDEST_CELL);
    cursor->best_is_all =
        layout->maps[0].cell_width > 0 || !reads_well_by_layer(cursor, maps, ruler, wide);
    cursor->one_layer = cursor->zoom == ZOOM_BEST ? !cursor->best_is_all : cursor->zoom != ZOOM_ALL;
    if (cursor->one_layer) {
        heatmap_layout_scroll(layout, chart, ruler, wide,
                              cell_width_of(cursor->zoom, chart, ruler, wide), cursor->place,
                              &cursor->first);
        return 0;
    }
    heatmap_layout_fit(layout, maps, ruler, rect_centred(inside, layout->width, layout->height),
                       WIDEST_CELL);
    return cursor->layer;
}

static void draw_position(Canvas *canvas, Rect frame, const Heatmap *map, int layer, guint layers)
{
    const Grid *grid = map->chart->grid;
    const int rows = map->cells.height, columns = map->cells.width / map->cell_width;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "layer %d of %u", layer + 1, layers);
    if (rows < grid->rows || columns < grid->columns)
        g_string_append_printf(text, ": %d of %d rows, %d of %d columns", rows, grid->rows, columns,
                               grid->columns);
    draw_pane_remark(canvas, frame, text->str);
}

void map_cursor_draw(MapCursor *cursor, const Figure *maps, Canvas *canvas, Rect frame,
                     const char *title)
{
    cursor->frame = frame;
    cursor->look = canvas->look;
    HeatmapLayout layout;
    const int index = lay_out(cursor, maps, &layout);
    const Chart *chart = layout.maps[index].chart;
    /* Colours alone need their legend, for which a layer's title and a note leave no room. */
    const gboolean crowded = chart->note && layout.maps[index].cell_width < NUMBER_CELL_WIDTH;
    g_autofree char *heading = g_strconcat(cursor->one_layer && !crowded ? chart->title : title,
                                           chart->note ? ", " : NULL, chart->note, NULL);
    draw_pane(canvas, frame, heading);
    if (cursor->one_layer)
        draw_position(canvas, frame, &layout.maps[0], cursor->layer, maps->charts->len);
    draw_heatmaps(canvas, frame, &layout, index, &cursor->place);
}

/* Goes over an edge into the next or the previous layer, to the cell that adjoins. */
static void cross(MapCursor *cursor, const Figure *maps, int across, int down)
{
    const int direction = across + down > 0 ? 1 : -1, layer = cursor->layer + direction;
    if (layer < 0 || layer >= (int)maps->charts->len)
        return;
    const Chart *from = map_cursor_clamp(cursor, maps),
                *to = g_ptr_array_index(maps->charts, layer);
    cursor->layer = layer;
    if (across) {
        cursor->place.column = direction > 0 ? 0 : to->grid->columns - 1;
        return;
    }
    cursor->place.row = direction > 0 ? 0 : to->grid->rows - 1;
    if (direction > 0 ? heatmap_layout_columns_agree(from, to)
                      : heatmap_layout_columns_agree(to, from))
        cursor->place.column += to->grid->columns - from->grid->columns;
}

static void move(MapCursor *cursor, const Figure *maps, int across, int down)
{
    HeatmapLayout layout;
    const int index = lay_out(cursor, maps, &layout);
    if (!heatmap_move(&layout.maps[index], &cursor->place, across, down) && ABS(across) <= 1)
        cross(cursor, maps, across, down);
}

gboolean map_cursor_act(MapCursor *cursor, const Figure *maps, Action action)
{
    const int count = (int)maps->charts->len;
    int across, down;
    if (action_movement(action, cursor->frame.height - 3, &across, &down))
        move(cursor, maps, across, down);
    else if (action == ACTION_ZOOM)
        cursor->zoom = (cursor->zoom + 1) % (cursor->best_is_all ? ZOOM_ALL : ZOOM_COUNT);
    else if (action == ACTION_NEXT_LAYER || action == ACTION_PREVIOUS_LAYER)
        cursor->layer = (cursor->layer + (action == ACTION_NEXT_LAYER ? 1 : count - 1)) % count;
    else
        return FALSE;
    return TRUE;
}

gboolean map_cursor_mouse(MapCursor *cursor, const Figure *maps, Mouse mouse)
{
    if (mouse.wheel) {
        move(cursor, maps, 0, -mouse.wheel * (cursor->one_layer ? WHEEL_ROWS : 1));
        return TRUE;
    }
    HeatmapLayout layout;
    lay_out(cursor, maps, &layout);
    for (int i = 0; i < layout.count; i++)
        if (heatmap_place_at(&layout.maps[i], mouse.x, mouse.y, &cursor->place)) {
            cursor->layer = cursor->one_layer ? cursor->layer : i;
            return TRUE;
        }
    return FALSE;
}
