/* Finds the largest cells with which every layer's table fits. If none do, each layer becomes a
 * pooled map. */
#include "ui/draw/heatmap_layout.h"

#include "plot/chart/grid.h"
#include "ui/draw/pane.h"
#include "ui/draw/scroll.h"

#include <math.h>
#include <string.h>

#define GUTTER 2
#define LEAST_POOLED_WIDTH 9
#define MOST_PIXEL_WIDTH 6

#define MOST_CUTS 4 /* pieces that the widest table may be cut into */

typedef struct {
    int cell_width, cell_height;
    int most_columns;    /* in one piece */
    gboolean full_names; /* not only symbols */
    gboolean spaced;     /* a blank line between pieces */
    gboolean abreast;    /* each layer starts again at the top */
    const int *margins;  /* for each chart, the room that its rows' names take */
} TableStyle;

static const Chart *chart_at(const Figure *figure, int index)
{
    return g_ptr_array_index(figure->charts, index);
}

/* `part` is in the chart's columns and rows. The table's top left corner is at (x, y). */
static Heatmap table_at(const Chart *chart, const TableStyle *style, int margin, Rect part, int x,
                        int y)
{
    const Rect cells = {x + margin, y + 1, part.width * style->cell_width,
                        part.height * style->cell_height};
    return (Heatmap){.chart = chart,
                     .cells = cells,
                     .cell_width = style->cell_width,
                     .cell_height = style->cell_height,
                     .first = {part.x, part.y},
                     .symbol = {x, y, margin - 1, 1},
                     .names = {x, cells.y, margin - 1, cells.height},
                     .full_names = style->full_names,
                     .header = {cells.x, y, cells.width, 1}};
}

static int names_margin(const Chart *chart, const Canvas *canvas, gboolean full_names)
{
    return MAX(heatmap_names_width(chart, full_names),
               canvas_text_width(canvas, chart->grid->symbol)) +
           1;
}

/* The length of each of the fewest equal pieces that are at most `most` long. */
static int piece_length(int length, int most)
{
    const int pieces = (length - 1) / MAX(most, 1) + 1;
    return (length - 1) / MAX(pieces, 1) + 1;
}

/* The pieces stand below each other, and go on at the top right when the room is full. Returns
 * whether they all fit. */
static gboolean place_tables(HeatmapLayout *layout, const Figure *figure, Rect rect,
                             const TableStyle *style)
{
    const int most_rows = (rect.height - 1) / style->cell_height;
    int x = 0, y = 0;
    layout->count = layout->width = layout->height = 0;
    for (int i = 0; i < (int)figure->charts->len && most_rows > 0; i++) {
        const Grid *grid = chart_at(figure, i)->grid;
        const Rect whole = {0, 0, grid->columns, grid->rows};
        const int columns = piece_length(grid->columns, style->most_columns);
        const int rows = piece_length(grid->rows, most_rows);
        if (columns < grid->columns && rows < grid->rows)
            return FALSE;
        for (Rect part = {0, 0, columns, rows}; part.x < grid->columns && part.y < grid->rows;
             part.x += columns % grid->columns, part.y += columns < grid->columns ? 0 : rows) {
            const Rect piece = rect_intersect(part, whole);
            const int height = 1 + piece.height * style->cell_height;
            if (y + height > rect.height || (style->abreast && y > 0 && part.x + part.y == 0)) {
                x = layout->width + GUTTER;
                y = 0;
            }
            layout->width =
                MAX(layout->width, x + style->margins[i] + piece.width * style->cell_width);
            layout->height = MAX(layout->height, y + height);
            if (layout->width > rect.width || layout->count > i + MOST_EXTRA_PIECES)
                return FALSE;
            layout->maps[layout->count] = table_at(chart_at(figure, i), style, style->margins[i],
                                                   piece, rect.x + x, rect.y + y);
            layout->maps[layout->count++].layer = i;
            y += height + style->spaced;
        }
    }
    return most_rows > 0;
}

/* Numbers matter most, then names, then size. A cut table is harder to read. */
static double style_merit(const TableStyle *style, int cuts)
{
    return (MIN(style->cell_width, 8) + 0.1 * style->cell_width) * (1 + 0.4 * style->cell_height) *
           (style->cell_width >= NUMBER_CELL_WIDTH ? 3 : 1) * (style->full_names ? 1.4 : 1) *
           (style->spaced ? 1.05 : 1) * pow(0.8, cuts);
}

/* Many pieces without numbers are harder to read than one pooled map. */
static gboolean reads_well(const TableStyle *style, int cuts)
{
    return style->cell_width >= NUMBER_CELL_WIDTH || cuts <= (style->cell_width > 1);
}

/* Tables that all stand below each other are each made as wide as the room allows. */
static void widen_tables(HeatmapLayout *layout, Rect rect, int widest)
{
    for (Heatmap *map = layout->maps; map < layout->maps + layout->count; map++)
        if (map->names.x > rect.x || map->first.column > 0)
            return;
    for (Heatmap *map = layout->maps; map < layout->maps + layout->count; map++) {
        const int columns = map->chart->grid->columns, margin = map->cells.x - rect.x;
        map->cell_width = MIN((rect.width - margin) / columns, widest);
        map->cells.width = map->header.width = columns * map->cell_width;
        layout->width = MAX(layout->width, margin + map->cells.width);
    }
}

static gboolean fit_tables(HeatmapLayout *layout, const Figure *figure, const Canvas *canvas,
                           Rect rect, int widest)
{
    const int count = (int)figure->charts->len;
    int margins[2][NET_MAX_LAYERS], columns = 0;
    for (int i = 0; i < count; i++) {
        const Chart *chart = chart_at(figure, i);
        if ((gint64)chart->grid->columns * chart->grid->rows > (gint64)rect.width * rect.height)
            return FALSE;
        /* Where a layer has less need, it stays in line with the one above. */
        margins[FALSE][i] = MAX(names_margin(chart, canvas, FALSE), i ? margins[FALSE][i - 1] : 0);
        margins[TRUE][i] = names_margin(chart, canvas, TRUE);
        columns = MAX(columns, chart->grid->columns);
    }
    /* In pixels, a pooled map of any width does better than a table of the narrowest cells. */
    TableStyle best = {0};
    double most = 0;
    for (int width = widest; width > canvas_has_pictures(canvas); width--)
        for (int height = MAX(width / 4, 1); height > 0; height--)
            for (int variant = 0; variant < 8 * MOST_CUTS; variant++) {
                const TableStyle style = {width,
                                          height,
                                          (columns - 1) / (variant / 8 + 1) + 1,
                                          variant & 1,
                                          (variant & 2) != 0,
                                          (variant & 4) != 0,
                                          margins[variant & 1]};
                if (style_merit(&style, 0) > most && place_tables(layout, figure, rect, &style) &&
                    reads_well(&style, layout->count - count) &&
                    style_merit(&style, layout->count - count) > most) {
                    most = style_merit(&style, layout->count - count);
                    best = style;
                }
            }
    return best.margins && place_tables(layout, figure, rect, &best);
}

/* The most of the room that `count` items can share equally; all of it if they outnumber it. */
static int even_extent(int count, int room, int most_each)
{
    return count <= room ? count * MIN(room / count, most_each) : room;
}

static Heatmap pooled_map_in(const Chart *chart, Rect room, gboolean pixels)
{
    const Grid *grid = chart->grid;
    Heatmap map = {chart, .scale = grid_range(grid).high, .header = rect_cut_top(&room, 1)};
    const int footer = room.height > 3;
    map.cells = room;
    /* In cells, each weight gets the same number of them. */
    const int lines = room.height - footer;
    map.cells.width = pixels ? MIN(room.width, MOST_PIXEL_WIDTH * grid->columns)
                             : even_extent(grid->columns, room.width, MOST_PIXEL_WIDTH);
    map.cells.height = pixels                ? MIN(lines, 2 * grid->rows)
                       : grid->rows <= lines ? even_extent(grid->rows, lines, 2)
                                             : MIN((grid->rows + 1) / 2, lines);
    map.footer = (Rect){room.x, room.y + map.cells.height, room.width, footer};
    return map;
}

/* Wider maps get more of the line, but far less than in proportion. */
static void fit_line_of_maps(HeatmapLayout *layout, const Figure *figure, int first, int end,
                             Rect line, gboolean pixels)
{
    double shares = 0;
    for (int i = first; i < end; i++)
        shares += sqrt(chart_at(figure, i)->grid->columns);
    for (int i = first; i < end; i++) {
        const double share = sqrt(chart_at(figure, i)->grid->columns);
        const int spare = line.width + 1 - (end - i) * (LEAST_POOLED_WIDTH + 1);
        const int width = LEAST_POOLED_WIDTH + (int)(MAX(spare, 0) * share / shares + 0.01);
        layout->maps[i] = pooled_map_in(chart_at(figure, i), rect_cut_left(&line, width), pixels);
        layout->maps[i].layer = i;
        rect_cut_left(&line, 1);
        shares -= share;
    }
}

static void fit_pooled_maps(HeatmapLayout *layout, const Figure *figure, Rect rect, gboolean pixels)
{
    layout->count = (int)figure->charts->len;
    const int most_across = MAX((rect.width + 1) / (LEAST_POOLED_WIDTH + 1), 1);
    const int across = piece_length(layout->count, most_across);
    const int lines = (layout->count - 1) / MAX(across, 1) + 1;
    layout->width = rect.width;
    layout->height = rect.height;
    const int height = MAX(rect.height / MAX(lines, 1), 2);
    for (int first = 0; first < layout->count; first += across)
        fit_line_of_maps(layout, figure, first, MIN(first + across, layout->count),
                         rect_cut_top(&rect, height), pixels);
}

void heatmap_layout_fit(HeatmapLayout *layout, const Figure *figure, const Canvas *canvas,
                        Rect rect, int widest)
{
    layout->scale = 0;
    if (!fit_tables(layout, figure, canvas, rect, widest)) {
        fit_pooled_maps(layout, figure, rect, canvas_has_pictures(canvas));
        return;
    }
    widen_tables(layout, rect, widest);
    const Rect middle = rect_centred(rect, layout->width, layout->height);
    for (int i = 0; i < layout->count; i++) {
        layout->maps[i].largest = grid_range(layout->maps[i].chart->grid).high;
        layout->scale = MAX(layout->scale, layout->maps[i].largest);
    }
    for (Heatmap *map = layout->maps; map < layout->maps + layout->count; map++) {
        Rect *const parts[] = {&map->cells, &map->symbol, &map->names, &map->header};
        for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
            parts[i]->x += middle.x - rect.x;
            parts[i]->y += middle.y - rect.y;
        }
        map->scale = layout->scale;
    }
}

int heatmap_layout_scroll_cell_width(const Chart *chart, const Canvas *canvas, Rect rect)
{
    return (rect.width - names_margin(chart, canvas, TRUE)) / chart->grid->columns;
}

void heatmap_layout_scroll(HeatmapLayout *layout, const Chart *chart, const Canvas *canvas,
                           Rect rect, int cell_width, GridPlace cursor, GridPlace *first)
{
    const Grid *grid = chart->grid;
    const int margin = names_margin(chart, canvas, TRUE);
    const int columns = MIN(MAX(rect.width - margin, 0) / cell_width, grid->columns);
    const int rows = MIN(MAX(rect.height - 1, 0), grid->rows);
    first->column = scroll_to_show(first->column, cursor.column, columns, grid->columns);
    first->row = scroll_to_show(first->row, cursor.row, rows, grid->rows);
    layout->count = 1;
    layout->scale = grid_range(grid).high;
    layout->width = rect.width;
    layout->height = rect.height;
    layout->maps[0] = table_at(chart, &(TableStyle){cell_width, 1, .full_names = TRUE}, margin,
                               (Rect){first->column, first->row, columns, rows}, rect.x, rect.y);
    layout->maps[0].scale = layout->maps[0].largest = layout->scale;
}

/* The pieces of a layer are in order, so it is the last that does not start beyond the place. */
const Heatmap *heatmap_layout_find(const HeatmapLayout *layout, int layer, GridPlace place)
{
    const Heatmap *map = layout->maps + MAX(layout->count - 1, 0);
    while (map > layout->maps &&
           (map->layer != layer || map->first.column > place.column || map->first.row > place.row))
        map--;
    return map;
}

void draw_heatmaps(Canvas *canvas, Rect frame, const HeatmapLayout *layout, const Heatmap *chosen,
                   const GridPlace *cursor)
{
    const Rect outer = canvas_clip(canvas, rect_inset(frame, 1, 1));
    int shown = 0;
    for (; shown < layout->count && layout->maps[shown].cells.height > 0; shown++)
        draw_heatmap(canvas, &layout->maps[shown], &layout->maps[shown] == chosen ? cursor : NULL);
    canvas->clip = outer;
    if (shown < layout->count) {
        g_autofree char *remark = g_strdup_printf("%d of %d layers", shown, layout->count);
        draw_pane_remark(canvas, frame, remark);
    }
    draw_pane_signs(canvas, frame, layout->scale);
}
