#include "ui/draw/heatmap.h"

#include "base/text.h"
#include "ui/draw/chart/parts.h"

#include <math.h>
#include <string.h>

#define MOST_NAME_WIDTH 24

static const char *name_at(const Axis *axis, int index, gboolean full)
{
    return (full || !axis->symbols ? axis->names : axis->symbols)[index];
}

int heatmap_names_width(const Chart *chart, gboolean full)
{
    int width = 0;
    for (int row = 0; row < chart->grid->rows; row++) {
        g_autofree char *shown = text_printable(name_at(&chart->y, row, full));
        width = MAX(width, text_width(shown));
    }
    return MIN(width, MOST_NAME_WIDTH);
}

static float value_at(const Grid *grid, GridPlace place)
{
    return grid->values[(size_t)place.row * grid->columns + place.column];
}

static void draw_row_names(Canvas *canvas, const Heatmap *map, const GridPlace *cursor)
{
    canvas_text_in(canvas, map->symbol.x, map->symbol.y, map->symbol.width, ALIGN_LEFT, BOLD,
                   map->chart->grid->symbol);
    for (int i = 0; i < map->names.height / map->cell_height; i++) {
        const int row = map->first.row + i;
        canvas_text_in(canvas, map->names.x,
                       map->names.y + i * map->cell_height + (map->cell_height - 1) / 2,
                       map->names.width, ALIGN_LEFT,
                       cursor && cursor->row == row ? INK_CHANGE | BOLD : INK_TEXT,
                       name_at(&map->chart->y, row, map->full_names));
    }
}

/* Every 1st, 2nd, 5th, 10th ... name, whichever leaves a gap between them. */
static int naming_step(int name_width, int cell_width)
{
    for (int tens = 1;; tens *= 10)
        for (int factor = 1; factor <= 5; factor += factor == 1 ? 1 : 3)
            if (factor * tens * cell_width > name_width)
                return factor * tens;
}

/* Equal neighbours, such as the examples of one class, are named once. The first name needs no gap
 * before it. */
static void draw_column_names(Canvas *canvas, const Heatmap *map)
{
    const int count = map->header.width / map->cell_width, first = map->first.column;
    const Axis *axis = &map->chart->x;
    char **symbols = (axis->symbols ? axis->symbols : axis->names) + first;
    int widest = 0;
    gboolean repeats = FALSE;
    for (int i = 0; i < count; i++) {
        widest = MAX(widest, canvas_text_width(canvas, symbols[i]) - (i + first == 0));
        repeats |= i > 0 && strcmp(symbols[i], symbols[i - 1]) == 0;
    }
    const int step = repeats ? 1 : naming_step(widest, map->cell_width);
    int free_from = 0;
    for (int i = (step - first % step) % step, next; i < count; i = next) {
        for (next = i + step; next < count && strcmp(symbols[next], symbols[i]) == 0;)
            next++;
        const int x = map->header.x + i * map->cell_width, y = map->header.y;
        const int room = (MIN(next, count) - i) * map->cell_width;
        if (step == 1 && !repeats)
            canvas_text_in(canvas, x, y, room, ALIGN_CENTRE, INK_TEXT, symbols[i]);
        else if (repeats)
            canvas_text_in(canvas, x, y, room - 1, ALIGN_LEFT, INK_TEXT, symbols[i]);
        else if (x >= free_from && canvas_text_width(canvas, symbols[i]) <= room)
            free_from = canvas_text(canvas, x, y, INK_TEXT, symbols[i]) + 1;
    }
}

static char *span_of(const Axis *axis, int count)
{
    return g_strjoin(" to ", name_at(axis, 0, FALSE),
                     count > 1 ? name_at(axis, count - 1, FALSE) : NULL, NULL);
}

/* Draws the first of the texts that fits. */
static void draw_fitting(Canvas *canvas, Rect rect, const char *longer, const char *shorter)
{
    const char *text = canvas_text_width(canvas, longer) <= rect.width ? longer : shorter;
    if (rect.height > 0 && canvas_text_width(canvas, text) <= rect.width)
        canvas_text(canvas, rect.x, rect.y, INK_DIM, text);
}

static void draw_captions(Canvas *canvas, const Heatmap *map)
{
    const Grid *grid = map->chart->grid;
    Rect header = map->header;
    canvas_text_in(canvas, header.x, header.y, header.width, ALIGN_LEFT, BOLD, grid->symbol);
    rect_cut_left(&header, canvas_text_width(canvas, grid->symbol) + 1);
    g_autofree char *scale = g_strconcat("±", number_short(map->scale, 2).text, NULL);
    const gboolean pooled =
        grid->columns > map->cells.width * MAX(canvas->cell_size.width / 2, 1) ||
        grid->rows > map->cells.height * MAX(canvas->cell_size.height / 2, 2);
    g_autofree char *remark = pooled ? g_strconcat(scale, ", largest of neighbours", NULL)
                                     : g_strconcat("up to ", scale, NULL);
    if (canvas_text_width(canvas, scale) > header.width) {
        draw_fitting(canvas, map->footer, scale, "");
        return;
    }
    draw_fitting(canvas, header, remark, scale);

    g_autofree char *across = span_of(&map->chart->x, grid->columns);
    g_autofree char *down = span_of(&map->chart->y, grid->rows);
    g_autofree char *spans = g_strdup_printf("across: %s; down: %s", across, down);
    g_autofree char *sizes =
        g_strdup_printf("%d row%s of %d", grid->rows, grid->rows == 1 ? "" : "s", grid->columns);
    draw_fitting(canvas, map->footer, spans, sizes);
}

/* The part of the matrix that is in sight becomes a chart of its own. */
static void draw_cells(Canvas *canvas, const Heatmap *map, const GridPlace *cursor)
{
    Grid grid = *map->chart->grid;
    g_autofree float *piece = NULL;
    if (map->cell_width) {
        grid.columns = map->cells.width / map->cell_width;
        grid.rows = map->cells.height / map->cell_height;
        grid.values = piece = g_malloc_n(grid.columns, grid.rows * sizeof(float));
        for (int i = 0; i < grid.columns * grid.rows; i++)
            piece[i] = value_at(map->chart->grid, (GridPlace){map->first.column + i % grid.columns,
                                                              map->first.row + i / grid.columns});
    }
    grid.low = -map->scale;
    grid.high = map->scale;
    grid.largest = map->largest;
    grid.numbered = map->cell_width > 0;
    const Chart chart = {.x = {.high = grid.columns},
                         .y = {.high = grid.rows, .reversed = TRUE},
                         .series = map->chart->series,
                         .marks = map->chart->marks,
                         .grid = &grid};
    const ChartCursor at = {cursor ? cursor->column - map->first.column + 0.5 : 0,
                            cursor ? cursor->row - map->first.row + 0.5 : 0};
    ChartFrame frame = {map->cells, .x = chart_x_range(&chart), .y = chart_y_range(&chart)};
    draw_plot(canvas, &frame, &chart, cursor ? &at : NULL);
}

void draw_heatmap(Canvas *canvas, const Heatmap *map, const GridPlace *cursor)
{
    if (map->cells.width == 0 || map->cells.height == 0)
        return;
    if (map->cell_width) {
        draw_row_names(canvas, map, cursor);
        draw_column_names(canvas, map);
    } else {
        draw_captions(canvas, map);
    }
    draw_cells(canvas, map, cursor);
}

/* In a pooled map: the largest of the values under one cell of the screen. */
static GridPlace largest_under(const Heatmap *map, int x, int y)
{
    const Grid *grid = map->chart->grid;
    const GridPlace first = {x * grid->columns / map->cells.width,
                             y * grid->rows / map->cells.height};
    GridPlace best = first;
    for (GridPlace at = first;
         at.row < MAX((y + 1) * grid->rows / map->cells.height, first.row + 1); at.row++)
        for (at.column = first.column;
             at.column < MAX((x + 1) * grid->columns / map->cells.width, first.column + 1);
             at.column++)
            if (fabsf(value_at(grid, at)) > fabsf(value_at(grid, best)))
                best = at;
    return best;
}

gboolean heatmap_place_at(const Heatmap *map, int x, int y, GridPlace *place)
{
    if (!rect_contains(map->cells, x, y))
        return FALSE;
    x -= map->cells.x;
    y -= map->cells.y;
    *place = map->cell_width ? (GridPlace){map->first.column + x / map->cell_width,
                                           map->first.row + y / map->cell_height}
                             : largest_under(map, x, y);
    return TRUE;
}

gboolean heatmap_move(const Heatmap *map, GridPlace *place, int across, int down)
{
    const Grid *grid = map->chart->grid;
    if (!map->cell_width && map->cells.width > 0 && ABS(across) == 1)
        across *= MAX(grid->columns / map->cells.width, 1);
    if (!map->cell_width && map->cells.height > 0 && grid->rows > 2 * map->cells.height)
        down *= grid->rows / map->cells.height;
    const GridPlace before = *place;
    place->column = CLAMP(place->column + across, 0, grid->columns - 1);
    place->row = CLAMP(place->row + down, 0, grid->rows - 1);
    return place->column != before.column || place->row != before.row;
}
