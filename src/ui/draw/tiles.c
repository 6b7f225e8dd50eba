#include "ui/draw/tiles.h"

#include "plot/chart/tiles.h"
#include "ui/draw/chart.h"
#include "ui/draw/diagram.h"
#include "ui/draw/pane.h"
#include "ui/draw/scroll.h"

#define MOST_HEIGHT 32 /* rows */
#define LEAST_HEIGHT 3
#define LEAST_WIDTH 6 /* for a title such as "7 as 1" */
#define FEWEST_IMAGES 8

void draw_thumbnail(Canvas *canvas, Rect rect, const Chart *chart)
{
    const DiagramRoom room = diagram_room(canvas, rect);
    if (canvas_has_pictures(canvas)) {
        g_autoptr(Chart) diagram = diagram_new(NULL, room.width, room.height);
        const Box box = {0, 0, room.width, room.height};
        diagram_add(diagram, (DiagramShape){SHAPE_CHART, box, .chart = chart_ref(chart)});
        draw_diagram(canvas, rect, diagram);
        return;
    }
    Chart shown = *chart;
    Grid grid;
    if (chart->grid) {
        grid = *chart->grid;
        grid.smooth |= rect.width < grid.columns;
        shown.grid = &grid;
    } else {
        canvas_shade(canvas, rect, INK_SHADE);
    }
    draw_chart_bare(canvas, rect, &shown);
}

static int capacity(const Tiles *tiles)
{
    return (tiles->area.width + 1) / (tiles->width + 1) *
           (tiles->area.height / (tiles->height + 1));
}

/* A cell is two pixels high. An image is enlarged by whole numbers, and it shrinks only until a few
 * fit. Any other chart is square. */
static void choose_size(Tiles *tiles, const Grid *grid, int wanted)
{
    const gboolean is_image = grid && !grid->smooth;
    for (int height = MOST_HEIGHT; height >= LEAST_HEIGHT; height--) {
        const int factor = is_image ? 2 * height / grid->rows : 0;
        tiles->height = factor > 0 ? (factor * grid->rows + 1) / 2 : height;
        tiles->width = factor > 0 ? factor * grid->columns
                       : is_image ? 2 * height * grid->columns / grid->rows
                                  : 2 * height;
        tiles->width = MAX(tiles->width, LEAST_WIDTH);
        if (capacity(tiles) >= (is_image && factor <= 1 ? MIN(wanted, FEWEST_IMAGES) : wanted))
            break;
    }
    tiles->width = MAX(MIN(tiles->width, tiles->area.width), 1);
    tiles->height = MAX(MIN(tiles->height, tiles->area.height - 1), 1);
}

void draw_tiles(Canvas *canvas, Rect frame, const Figure *figure, int wanted,
                gboolean show_selected, Tiles *tiles)
{
    const int count = (int)figure->charts->len;
    tiles->selected = CLAMP(tiles->selected, 0, count - 1);
    const Rect area = tiles->area = rect_inset(frame, 1, 1);
    choose_size(tiles, ((const Chart *)figure->charts->pdata[0])->grid, wanted);
    const int width = tiles->width, height = tiles->height;
    tiles->across = (area.width + 1) / (width + 1);
    tiles->down = area.height / (height + 1);
    if (tiles->across == 0 || tiles->down == 0)
        return;
    tiles->area.x += (area.width + 1 - MIN(tiles->across, count) * (width + 1)) / 2;
    tiles->first_row = scroll_to_show(tiles->first_row, tiles->selected / tiles->across,
                                      tiles->down, (count - 1) / tiles->across + 1);
    const int first = tiles->first_row * tiles->across;
    const int shown = MIN(tiles->across * tiles->down, count - first);
    const DiagramRoom room = diagram_room(canvas, area);
    g_autoptr(Chart) diagram = diagram_new(NULL, room.width, room.height);
    for (int i = 0; i < shown; i++) {
        const Chart *chart = g_ptr_array_index(figure->charts, first + i);
        const int x = tiles->area.x + i % tiles->across * (width + 1);
        const int y = area.y + i / tiles->across * (height + 1);
        const gboolean chosen = show_selected && first + i == tiles->selected;
        if (canvas_has_pictures(canvas)) {
            diagram_add_tile(diagram,
                             (Box){(x - area.x) * room.column_width, (y - area.y) * LINE_HEIGHT,
                                   width * room.column_width, (height + 1) * LINE_HEIGHT},
                             chart, chosen);
            continue;
        }
        canvas_text_in(canvas, x, y, width, ALIGN_LEFT, chosen ? ON(INK_SELECTED) | BOLD : INK_TEXT,
                       chart->title);
        draw_thumbnail(canvas, (Rect){x, y + 1, width, height}, chart);
    }
    if (canvas_has_pictures(canvas))
        draw_diagram(canvas, area, diagram);
    if (shown < count) {
        g_autofree char *range = g_strdup_printf("%d to %d of %d", first + 1, first + shown, count);
        draw_pane_remark(canvas, frame, range);
    }
}

void tiles_move(Tiles *tiles, int across, int down)
{
    tiles->selected = MAX(tiles->selected + across + down * tiles->across, 0);
}

gboolean tiles_mouse(Tiles *tiles, int x, int y, int wheel)
{
    if (!rect_contains(tiles->area, x, y))
        return FALSE;
    const int column = (x - tiles->area.x) / (tiles->width + 1);
    const int row = (y - tiles->area.y) / (tiles->height + 1);
    if (wheel)
        tiles_move(tiles, 0, -wheel);
    else if (column < tiles->across && row < tiles->down)
        tiles->selected = (tiles->first_row + row) * tiles->across + column;
    return TRUE;
}
