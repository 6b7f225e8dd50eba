/* Finds the largest cells with which every layer's table fits. If none do, each layer becomes a
 * picture in which a cell stands for several weights. */
#include "ui/draw/heatmap_layout.h"

#include "plot/chart/grid.h"
#include "ui/draw/pane.h"
#include "ui/draw/scroll.h"

#include <math.h>
#include <string.h>

#define GUTTER 2
#define LEAST_PICTURE_WIDTH 9
#define MOST_PIXEL_WIDTH 4

typedef struct {
    int cell_width, cell_height;
    gboolean joined;     /* all the maps stand under one header */
    gboolean full_names; /* not only symbols */
    gboolean spaced;     /* a blank line above each further map */
} TableStyle;

static const Chart *chart_at(const Figure *figure, int index)
{
    return g_ptr_array_index(figure->charts, index);
}

gboolean heatmap_layout_columns_agree(const Chart *upper, const Chart *lower)
{
    const int above = upper->grid->columns, below = lower->grid->columns;
    return (below == above || below == above + 1) &&
           strcmp(upper->x.names[above - 1], lower->x.names[below - 1]) == 0;
}

/* Stacks maps `first` to `last` with their top left corner at (x, y), and returns their extent. */
static Rect stack(HeatmapLayout *layout, const Figure *figure, const Canvas *ruler, int first,
                  int last, const TableStyle *style, int x, int y)
{
    const Chart *widest = chart_at(figure, last);
    int symbol_width = 0, names_width = 0;
    for (int i = first; i <= last; i++) {
        const Chart *chart = chart_at(figure, i);
        symbol_width = MAX(symbol_width, canvas_text_width(ruler, chart->grid->label));
        names_width = MAX(names_width, heatmap_names_width(chart, style->full_names));
    }
    /* Alone, a map has its symbol in the corner above its names. */
    const gboolean alone = first == last;
    const int indent = alone ? 0 : symbol_width + 1;
    const int left = x + MAX(indent + names_width, symbol_width) + 1;
    const int right = left + widest->grid->columns * style->cell_width;
    int top = y + 1;
    for (int i = first; i <= last; i++) {
        const Grid *grid = chart_at(figure, i)->grid;
        const int width = grid->columns * style->cell_width;
        const int height = grid->rows * style->cell_height;
        layout->maps[i] = (Heatmap){
            .chart = chart_at(figure, i),
            .cells = {right - width, top, width, height},
            .cell_width = style->cell_width,
            .cell_height = style->cell_height,
            .symbol = {x, alone ? y : top + (style->cell_height - 1) / 2, symbol_width, 1},
            .names = {x + indent, top, names_width, height},
            .full_names = style->full_names,
            .header = {left, y, right - left, 1},
            .heading = i == first ? widest : NULL,
        };
        top += height + (i < last && style->spaced);
    }
    return (Rect){x, y, right - x, top - y};
}

/* Stacks follow each other like words. Returns whether they all fit. */
static gboolean flow(HeatmapLayout *layout, const Figure *figure, const Canvas *ruler, Rect rect,
                     const TableStyle *style)
{
    int x = rect.x, y = rect.y;
    layout->width = layout->height = 0;
    for (int first = 0, last; first < layout->count; first = last + 1) {
        last = style->joined ? layout->count - 1 : first;
        Rect extent = stack(layout, figure, ruler, first, last, style, x, y);
        if (x > rect.x && x + extent.width > rect.x + rect.width) {
            y = rect.y + layout->height + style->spaced;
            extent = stack(layout, figure, ruler, first, last, style, rect.x, y);
        }
        layout->width = MAX(layout->width, extent.x + extent.width - rect.x);
        layout->height = MAX(layout->height, y + extent.height - rect.y);
        if (layout->width > rect.width || layout->height > rect.height)
            return FALSE;
        x = extent.x + extent.width + GUTTER;
    }
    return TRUE;
}

static gboolean could_fit(const Figure *figure, Rect rect, int cell_width, int cell_height)
{
    for (guint i = 0; i < figure->charts->len; i++) {
        const Grid *grid = chart_at(figure, (int)i)->grid;
        if (grid->columns * cell_width >= rect.width || grid->rows * cell_height >= rect.height)
            return FALSE;
    }
    return TRUE;
}

static gboolean can_join(const Figure *figure)
{
    for (int i = 1; i < (int)figure->charts->len; i++)
        if (!heatmap_layout_columns_agree(chart_at(figure, i - 1), chart_at(figure, i)))
            return FALSE;
    return TRUE;
}

static gboolean fit_tables(HeatmapLayout *layout, const Figure *figure, const Canvas *ruler,
                           Rect rect, int widest)
{
    static const int sizes[][2] = {{13, 3}, {9, 3}, {9, 2}, {8, 1}, {6, 1},
                                   {5, 1},  {4, 1}, {3, 1}, {2, 1}, {1, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        if (sizes[i][0] > widest || !could_fit(figure, rect, sizes[i][0], sizes[i][1]))
            continue;
        for (int dropped = 0; dropped < 8; dropped++) {
            const TableStyle style = {sizes[i][0], sizes[i][1], .full_names = !(dropped & 4),
                                      .joined = !(dropped & 2), .spaced = !(dropped & 1)};
            if (style.joined && !can_join(figure))
                continue;
            /* Names are worth more than size, once there is room for numbers. */
            if ((style.full_names || style.cell_width <= NUMBER_CELL_WIDTH + 2) &&
                flow(layout, figure, ruler, rect, &style))
                return TRUE;
        }
    }
    return FALSE;
}

static Heatmap picture_in(const Chart *chart, Rect room)
{
    const Grid *grid = chart->grid;
    Heatmap map = {chart, grid_range(grid).high, .header = rect_cut_top(&room, 1)};
    const int footer = room.height > 3;
    map.cells = room;
    map.cells.width = even_extent(grid->columns, room.width, MOST_PIXEL_WIDTH);
    map.cells.height = (even_extent(grid->rows, 2 * (room.height - footer), 4) + 1) / 2;
    map.footer = (Rect){room.x, room.y + map.cells.height, room.width, footer};
    return map;
}

/* Wider maps get more of the line, but far less than in proportion. */
static void fit_line_of_pictures(HeatmapLayout *layout, const Figure *figure, int first, int end,
                                 Rect line)
{
    double shares = 0;
    for (int i = first; i < end; i++)
        shares += sqrt(chart_at(figure, i)->grid->columns);
    for (int i = first; i < end; i++) {
        const double share = sqrt(chart_at(figure, i)->grid->columns);
        const int spare = line.width + 1 - (end - i) * (LEAST_PICTURE_WIDTH + 1);
        const int width = LEAST_PICTURE_WIDTH + (int)(MAX(spare, 0) * share / shares + 0.01);
        layout->maps[i] = picture_in(chart_at(figure, i), rect_cut_left(&line, width));
        rect_cut_left(&line, 1);
        shares -= share;
    }
}

static void fit_pictures(HeatmapLayout *layout, const Figure *figure, Rect rect)
{
    const int most_across = MAX((rect.width + 1) / (LEAST_PICTURE_WIDTH + 1), 1);
    const int lines = (layout->count - 1) / most_across + 1,
              across = (layout->count - 1) / lines + 1;
    layout->width = rect.width;
    layout->height = rect.height;
    const int height = MAX(rect.height / lines, 2);
    for (int first = 0; first < layout->count; first += across)
        fit_line_of_pictures(layout, figure, first, MIN(first + across, layout->count),
                             rect_cut_top(&rect, height));
}

void heatmap_layout_fit(HeatmapLayout *layout, const Figure *figure, const Canvas *ruler, Rect rect,
                        int widest)
{
    layout->count = (int)figure->charts->len;
    layout->scale = 0;
    if (!fit_tables(layout, figure, ruler, rect, widest)) {
        fit_pictures(layout, figure, rect);
        return;
    }
    for (int i = 0; i < layout->count; i++) {
        layout->maps[i].largest = grid_range(layout->maps[i].chart->grid).high;
        layout->scale = MAX(layout->scale, layout->maps[i].largest);
    }
    for (int i = 0; i < layout->count; i++)
        layout->maps[i].scale = layout->scale;
}

static int scroll_margin(const Chart *chart, const Canvas *ruler)
{
    return MAX(heatmap_names_width(chart, TRUE), canvas_text_width(ruler, chart->grid->label)) + 1;
}

int heatmap_layout_scroll_cell_width(const Chart *chart, const Canvas *ruler, Rect rect)
{
    return (rect.width - scroll_margin(chart, ruler)) / chart->grid->columns;
}

void heatmap_layout_scroll(HeatmapLayout *layout, const Chart *chart, const Canvas *ruler,
                           Rect rect, int cell_width, GridPlace cursor, GridPlace *first)
{
    const Grid *grid = chart->grid;
    const int margin = scroll_margin(chart, ruler);
    const int columns = MIN(MAX(rect.width - margin, 0) / cell_width, grid->columns);
    const int rows = MIN(MAX(rect.height - 1, 0), grid->rows);
    first->column = scroll_to_show(first->column, cursor.column, columns, grid->columns);
    first->row = scroll_to_show(first->row, cursor.row, rows, grid->rows);
    layout->count = 1;
    layout->scale = grid_range(grid).high;
    layout->width = rect.width;
    layout->height = rect.height;
    layout->maps[0] = (Heatmap){
        .chart = chart,
        .scale = layout->scale,
        .largest = layout->scale,
        .cells = {rect.x + margin, rect.y + 1, columns * cell_width, rows},
        .cell_width = cell_width,
        .cell_height = 1,
        .first = *first,
        .symbol = {rect.x, rect.y, margin - 1, 1},
        .names = {rect.x, rect.y + 1, margin - 1, rows},
        .full_names = TRUE,
        .header = {rect.x + margin, rect.y, columns * cell_width, 1},
        .heading = chart,
    };
}

void draw_heatmaps(Canvas *canvas, Rect frame, const HeatmapLayout *layout, int index,
                   const GridPlace *cursor)
{
    const Rect outer = canvas_clip(canvas, rect_inset(frame, 1, 1));
    int shown = 0;
    for (; shown < layout->count && layout->maps[shown].cells.height > 0; shown++)
        draw_heatmap(canvas, &layout->maps[shown], shown == index ? cursor : NULL);
    canvas->clip = outer;
    if (shown < layout->count) {
        g_autofree char *remark = g_strdup_printf("%d of %d layers", shown, layout->count);
        draw_pane_remark(canvas, frame, remark);
    }
    draw_pane_signs(canvas, frame, layout->scale);
}
