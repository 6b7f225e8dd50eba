#include "ui/views/weights/map_cursor.h"

#include "base/text.h"
#include "ui/draw/pane.h"
#include "ui/draw/scroll.h"

#define WIDEST_CELL 18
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

static int narrowest_cell(const MapCursor *cursor)
{
    return cursor->names_suffice ? 1 : NUMBER_CELL_WIDTH;
}

static gboolean reads_well_by_layer(const MapCursor *cursor, const Figure *maps,
                                    const Canvas *canvas, Rect rect)
{
    for (guint i = 0; i < maps->charts->len; i++) {
        const Chart *chart = g_ptr_array_index(maps->charts, i);
        if (heatmap_layout_scroll_cell_width(chart, canvas, rect) < narrowest_cell(cursor) ||
            chart->grid->rows > MOST_SCREENFULS * (rect.height - 1))
            return FALSE;
    }
    return maps->charts->len <= 2;
}

static int cell_width_of(Zoom zoom, const Chart *chart, const Canvas *canvas, Rect rect)
{
    if (zoom == ZOOM_BEST)
        return MIN(heatmap_layout_scroll_cell_width(chart, canvas, rect), NUMBERS_CELL);
    return zoom == ZOOM_NUMBERS ? NUMBERS_CELL : COLOURS_CELL;
}

/* Returns the piece that holds the cursor. */
static const Heatmap *lay_out(MapCursor *cursor, const Figure *maps, const Canvas *canvas)
{
    HeatmapLayout *layout = &cursor->layout;
    const Chart *chart = map_cursor_clamp(cursor, maps);
    const Rect inside = cursor->inside;
    const Rect wide = {inside.x, inside.y, inside.width + 1, inside.height}; /* up to the frame */
    heatmap_layout_fit(layout, maps, canvas, inside, WIDEST_CELL);
    cursor->best_is_all = layout->maps[0].cell_width >= narrowest_cell(cursor) ||
                          !reads_well_by_layer(cursor, maps, canvas, wide);
    cursor->one_layer = cursor->zoom == ZOOM_BEST ? !cursor->best_is_all : cursor->zoom != ZOOM_ALL;
    if (cursor->one_layer) {
        heatmap_layout_scroll(layout, chart, canvas, wide,
                              cell_width_of(cursor->zoom, chart, canvas, wide), cursor->place,
                              &cursor->first);
        layout->maps[0].layer = cursor->layer;
        return layout->maps;
    }
    return heatmap_layout_find(layout, cursor->layer, cursor->place);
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

/* The columns have room for symbols only, so the lowest lines say what the inputs are. */
static void draw_input_names(Canvas *canvas, Rect *inside, const Chart *first_layer)
{
    const Axis *sources = &first_layer->x;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; sources->names[i]; i++) {
        g_autofree char *name = text_fit(sources->names[i], inside->width);
        if (!g_str_equal(sources->names[i], sources->symbols[i]))
            text_append_wrapped(g_string_append(text, text->len ? "  " : ""), name, 0,
                                inside->width);
    }
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    const int rows = (int)g_strv_length(lines);
    if (rows > inside->height / 8)
        return;
    const Rect key = rect_cut_bottom(inside, rows);
    for (int i = 0; i < rows; i++)
        canvas_text_in(canvas, key.x, key.y + i, key.width, ALIGN_CENTRE, INK_DIM,
                       g_strstrip(lines[i]));
}

void map_cursor_draw(MapCursor *cursor, const Figure *maps, Canvas *canvas, Rect frame,
                     const char *title)
{
    cursor->inside = rect_inset(frame, 2, 1);
    if (!cursor->names_suffice)
        draw_input_names(canvas, &cursor->inside, maps->charts->pdata[0]);
    const Heatmap *map = lay_out(cursor, maps, canvas);
    const Chart *chart = map->chart;
    /* Colours alone need their legend, for which a layer's title and a note leave no room. */
    const gboolean crowded = chart->note && map->cell_width < NUMBER_CELL_WIDTH;
    g_autofree char *heading = g_strconcat(cursor->one_layer && !crowded ? chart->title : title,
                                           chart->note ? ", " : NULL, chart->note, NULL);
    draw_pane(canvas, frame, heading);
    if (cursor->one_layer)
        draw_position(canvas, frame, map, cursor->layer, maps->charts->len);
    draw_heatmaps(canvas, frame, &cursor->layout, map, &cursor->place);
}

/* Goes over an edge into the next or the previous layer, to the cell that adjoins. */
static void cross(MapCursor *cursor, const Figure *maps, int across, int down)
{
    const int direction = across + down > 0 ? 1 : -1, layer = cursor->layer + direction;
    if (layer < 0 || layer >= (int)maps->charts->len)
        return;
    const Grid *to = ((const Chart *)maps->charts->pdata[layer])->grid;
    cursor->layer = layer;
    if (across)
        cursor->place.column = direction > 0 ? 0 : to->columns - 1;
    else
        cursor->place.row = direction > 0 ? 0 : to->rows - 1;
}

static void move(MapCursor *cursor, const Figure *maps, int across, int down)
{
    const Chart *chart = map_cursor_clamp(cursor, maps);
    Heatmap map = *heatmap_layout_find(&cursor->layout, cursor->layer, cursor->place);
    map.chart = chart;
    if (!heatmap_move(&map, &cursor->place, across, down) && ABS(across) <= 1)
        cross(cursor, maps, across, down);
}

gboolean map_cursor_act(MapCursor *cursor, const Figure *maps, Action action)
{
    const int count = (int)maps->charts->len;
    int across, down;
    if (action_movement(action, cursor->inside.height - 1, &across, &down))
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
    for (int i = 0; i < cursor->layout.count; i++) {
        Heatmap map = cursor->layout.maps[i];
        map.chart = maps->charts->pdata[MIN(map.layer, (int)maps->charts->len - 1)];
        if (heatmap_place_at(&map, mouse.x, mouse.y, &cursor->place)) {
            cursor->layer = map.layer;
            return TRUE;
        }
    }
    return FALSE;
}
