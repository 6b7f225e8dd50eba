/* This file draws a chart's grid in half cells, with numbers where they fit. */
#include "plot/chart/grid.h"

#include "ui/draw/diagram.h"
#include "ui/draw/parts.h"

#include <math.h>
#include <string.h>

static Ink scale_ink(GridScale scale, double fraction)
{
    if (scale == GRID_GREY)
        return ink_grey(fraction);
    return scale == GRID_DIVERGING ? ink_diverging(2 * fraction - 1) : ink_sequential(fraction);
}

int draw_colour_scale(Canvas *canvas, int x, int y, GridScale scale, int length)
{
    g_autoptr(Chart) strip = colour_scale_chart(scale, FALSE);
    const Rect rect = {x, y, length, 1};
    const DiagramRoom room = diagram_room(canvas, rect);
    if (room.coarse) {
        draw_chart_bare(canvas, rect, strip);
    } else {
        g_autoptr(Chart) diagram = diagram_new(NULL, room.width, room.height);
        diagram_add(diagram, (DiagramShape){SHAPE_CHART,
                                            {0, 3, room.width, room.height - 6},
                                            .chart = chart_ref(strip)});
        draw_diagram(canvas, rect, diagram);
    }
    return x + length;
}

static Ink value_ink(const Grid *grid, const AxisRange *range, float value)
{
    if (isnan(value))
        return INK_PAPER;
    if (grid->scale != GRID_CLASSES)
        return scale_ink(grid->scale, range_fraction(range, value));
    return ink_shade(pen_ink(class_pen(grid_class(value), grid->class_count)));
}

/* Pixel rows are counted from the top. Rows of the grid that can have whole lines do. */
static float pixel_value(const ChartFrame *frame, const Grid *grid, int column, int row)
{
    int height = 2 * frame->area.height;
    if (!grid->smooth && grid->rows <= frame->area.height) {
        height /= 2;
        row /= 2;
    }
    return grid_sample(grid, column, frame->y.reversed ? row : height - 1 - row, frame->area.width,
                       height);
}

/* The first of `length` screen cells that shows part `index` of `count`. */
static int part_start(int index, int count, int length)
{
    return (int)(((gint64)index * length + count - 1) / count);
}

static Rect cell_rect(const ChartFrame *frame, const Grid *grid, int column, int row)
{
    const Rect area = frame->area;
    const int left = part_start(column, grid->columns, area.width);
    const int right = part_start(column + 1, grid->columns, area.width);
    const int near = part_start(row, grid->rows, area.height);
    const int far = part_start(row + 1, grid->rows, area.height);
    return (Rect){area.x + left, area.y + (frame->y.reversed ? near : area.height - far),
                  right - left, far - near};
}

Rect grid_cell_rect(const ChartFrame *frame, const Grid *grid, double x, double y)
{
    const GridPlace place = grid_place_at(grid, &frame->x, &frame->y, x, y);
    return cell_rect(frame, grid, place.column, place.row);
}

static gboolean numbers_fit(const Grid *grid, Rect area)
{
    if (grid->digits == 0 || grid->rows > area.height || grid->columns > area.width)
        return FALSE;
    for (int i = 0; i < grid->columns * grid->rows; i++)
        if ((int)strlen(grid_number(grid, grid->values[i]).text) >= area.width / grid->columns)
            return FALSE;
    return TRUE;
}

static void draw_numbers(Canvas *canvas, const ChartFrame *frame, const Grid *grid)
{
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        const Rect cell = cell_rect(frame, grid, i % grid->columns, i / grid->columns);
        if (!isnan(grid->values[i]))
            canvas_text_in(canvas, cell.x, cell.y + (cell.height - 1) / 2, cell.width, ALIGN_CENTRE,
                           INK_TEXT, grid_number(grid, grid->values[i]).text);
    }
}

void draw_grid(Canvas *canvas, const ChartFrame *frame, const Grid *grid)
{
    const Rect area = frame->area;
    const AxisRange range = grid_range(grid);
    const gboolean numbers = numbers_fit(grid, area);
    /* Without shades the pixels are characters, which would drown the numbers. */
    for (int row = 0; row < area.height && (!numbers || canvas_has_shades(canvas)); row++)
        for (int column = 0; column < area.width; column++)
            canvas_pixels(canvas, area.x + column, area.y + row,
                          value_ink(grid, &range, pixel_value(frame, grid, column, 2 * row)),
                          value_ink(grid, &range, pixel_value(frame, grid, column, 2 * row + 1)));
    if (numbers)
        draw_numbers(canvas, frame, grid);
}
