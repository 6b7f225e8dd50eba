#include "ui/views/weights/browser.h"

#include "ui/draw/pane.h"
#include "ui/draw/scroll.h"

#define WIDEST_CELL 13
#define NUMBERS_CELL 8
#define COLOURS_CELL 2
#define WHEEL_ROWS 3
#define MOST_SCREENFULS 3 /* of a layer that is better scrolled than pooled */

const Chart *browser_clamp(Browser *browser, const Figure *maps)
{
    browser->layer = CLAMP(browser->layer, 0, (int)maps->charts->len - 1);
    const Chart *chart = g_ptr_array_index(maps->charts, browser->layer);
    browser->place.column = CLAMP(browser->place.column, 0, chart->grid->columns - 1);
    browser->place.row = CLAMP(browser->place.row, 0, chart->grid->rows - 1);
    return chart;
}

static gboolean reads_well_by_layer(const Browser *browser, const Figure *maps, const Canvas *ruler,
                                    Rect rect)
{
    const int narrowest = browser->names_suffice ? 1 : NUMBER_CELL_WIDTH;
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
static int lay_out(Browser *browser, const Figure *maps, HeatmapLayout *atlas)
{
    const Chart *chart = browser_clamp(browser, maps);
    const Rect inside = rect_inset(browser->frame, 2, 1);
    g_autoptr(Canvas) ruler = canvas_new(1, 1, browser->look);
    const Rect wide = {inside.x, inside.y, inside.width + 1, inside.height}; /* up to the frame */
    heatmap_layout_fit(atlas, maps, ruler, inside, WIDEST_CELL);
    browser->best_is_all =
        atlas->maps[0].cell_width > 0 || !reads_well_by_layer(browser, maps, ruler, wide);
    browser->one_layer =
        browser->zoom == ZOOM_BEST ? !browser->best_is_all : browser->zoom != ZOOM_ALL;
    if (browser->one_layer) {
        heatmap_layout_scroll(atlas, chart, ruler, wide,
                              cell_width_of(browser->zoom, chart, ruler, wide), browser->place,
                              &browser->first);
        return 0;
    }
    heatmap_layout_fit(atlas, maps, ruler, rect_centred(inside, atlas->width, atlas->height),
                       WIDEST_CELL);
    return browser->layer;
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

void browser_draw(Browser *browser, const Figure *maps, Canvas *canvas, Rect frame,
                  const char *title)
{
    browser->frame = frame;
    browser->look = canvas->look;
    HeatmapLayout atlas;
    const int index = lay_out(browser, maps, &atlas);
    const Chart *chart = atlas.maps[index].chart;
    /* Colours alone need their legend, for which a layer's title and a note leave no room. */
    const gboolean crowded = chart->note && atlas.maps[index].cell_width < NUMBER_CELL_WIDTH;
    g_autofree char *heading = g_strconcat(browser->one_layer && !crowded ? chart->title : title,
                                           chart->note ? ", " : NULL, chart->note, NULL);
    draw_pane(canvas, frame, heading);
    if (browser->one_layer)
        draw_position(canvas, frame, &atlas.maps[0], browser->layer, maps->charts->len);
    draw_heatmaps(canvas, frame, &atlas, index, &browser->place);
}

/* Goes over an edge into the next or the previous layer, to the cell that adjoins. */
static void cross(Browser *browser, const Figure *maps, int across, int down)
{
    const int direction = across + down > 0 ? 1 : -1, layer = browser->layer + direction;
    if (layer < 0 || layer >= (int)maps->charts->len)
        return;
    const Chart *from = browser_clamp(browser, maps), *to = g_ptr_array_index(maps->charts, layer);
    browser->layer = layer;
    if (across) {
        browser->place.column = direction > 0 ? 0 : to->grid->columns - 1;
        return;
    }
    browser->place.row = direction > 0 ? 0 : to->grid->rows - 1;
    if (direction > 0 ? heatmap_layout_columns_agree(from, to)
                      : heatmap_layout_columns_agree(to, from))
        browser->place.column += to->grid->columns - from->grid->columns;
}

static void move(Browser *browser, const Figure *maps, int across, int down)
{
    HeatmapLayout atlas;
    const int index = lay_out(browser, maps, &atlas);
    if (!heatmap_move(&atlas.maps[index], &browser->place, across, down) && ABS(across) <= 1)
        cross(browser, maps, across, down);
}

gboolean browser_act(Browser *browser, const Figure *maps, Action action)
{
    const int count = (int)maps->charts->len;
    int across, down;
    if (action_movement(action, browser->frame.height - 3, &across, &down))
        move(browser, maps, across, down);
    else if (action == ACTION_ZOOM)
        browser->zoom = (browser->zoom + 1) % (browser->best_is_all ? ZOOM_ALL : ZOOM_COUNT);
    else if (action == ACTION_NEXT_LAYER || action == ACTION_PREVIOUS_LAYER)
        browser->layer = (browser->layer + (action == ACTION_NEXT_LAYER ? 1 : count - 1)) % count;
    else
        return FALSE;
    return TRUE;
}

gboolean browser_mouse(Browser *browser, const Figure *maps, Mouse mouse)
{
    if (mouse.wheel) {
        move(browser, maps, 0, -mouse.wheel * (browser->one_layer ? WHEEL_ROWS : 1));
        return TRUE;
    }
    HeatmapLayout atlas;
    lay_out(browser, maps, &atlas);
    for (int i = 0; i < atlas.count; i++)
        if (heatmap_place_at(&atlas.maps[i], mouse.x, mouse.y, &browser->place)) {
            browser->layer = browser->one_layer ? browser->layer : i;
            return TRUE;
        }
    return FALSE;
}
