/* This file draws a chart's grid in half cells, with numbers where they fit. */
#include "plot/chart/grid.h"

#include "ui/draw/chart/parts.h"
#include "ui/draw/diagram.h"

#include <math.h>

#define CURSOR_STYLE (ON(INK_PAPER) | REVERSE | BOLD) /* unlike any colour of a scale */

#define LEAST_POOLED_SHARE 0.03 /* of the largest count of a confusion matrix */

enum { GREEN_SERIES = 1, RED_SERIES = 2 };

int draw_colour_scale(Canvas *canvas, int x, int y, GridScale scale, int length)
{
    g_autoptr(Chart) strip = colour_scale_chart(scale, FALSE);
    const Rect rect = {x, y, length, 1};
    const DiagramRoom room = diagram_room(canvas, rect);
    if (!canvas_has_pictures(canvas)) {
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

/* `contrast` is the power to which a signed value's share of the scale is raised. */
static Ink value_ink(const Grid *grid, const AxisRange *range, double contrast, float value)
{
    if (isnan(value))
        return INK_PAPER;
    const double fraction = range_fraction(range, value), share = 2 * fraction - 1;
    switch (grid->scale) {
    case GRID_DIVERGING:
        return ink_diverging(copysign(pow(fabs(share), contrast), share));
    case GRID_SEQUENTIAL:
        return ink_sequential(fraction);
    case GRID_GREY:
        return ink_grey(fraction);
    case GRID_CONFUSION:
        /* A pixel that stands for several cells nearly always holds some mistake. */
        if (fabs(share) <= (contrast > 1 ? LEAST_POOLED_SHARE : 0))
            return INK_SHADE;
        return ink_shade(ink_series(value > 0 ? GREEN_SERIES : RED_SERIES));
    default:
        return ink_shade(pen_ink(class_pen(grid_class(value), grid->class_count)));
    }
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

/* A cell of the grid that shares a cell of the screen with others gets all of it. */
static Rect cell_rect(const ChartFrame *frame, const Grid *grid, int column, int row)
{
    const Rect area = frame->area;
    const int right = part_start(column + 1, grid->columns, area.width);
    const int left = MIN(part_start(column, grid->columns, area.width), right - 1);
    const int far = part_start(row + 1, grid->rows, area.height);
    const int near = MIN(part_start(row, grid->rows, area.height), far - 1);
    return (Rect){area.x + left, area.y + (frame->y.reversed ? near : area.height - far),
                  right - left, far - near};
}

Rect grid_cell_rect(const ChartFrame *frame, const Grid *grid, double x, double y)
{
    const GridPlace place = grid_place_at(grid, &frame->x, &frame->y, x, y);
    return cell_rect(frame, grid, place.column, place.row);
}

/* Each number has a gap beside it, so that they never run together. */
static int number_width(const Grid *grid, Rect area)
{
    return grid->rows <= area.height ? grid_number_width(grid, area.width / grid->columns - 1) : 0;
}

static void draw_number(Canvas *canvas, Rect cell, int width, Style style, const char *text)
{
    canvas_text_in(canvas, cell.x + (cell.width - width) / 2, cell.y + (cell.height - 1) / 2, width,
                   ALIGN_RIGHT, style, text);
}

static Style number_style(const Grid *grid, float value)
{
    return grid->scale != GRID_CONFUSION ? INK_TEXT : value == 0 ? INK_DIM : BOLD;
}

void draw_grid(Canvas *canvas, const ChartFrame *frame, const Grid *grid)
{
    const Rect area = frame->area;
    const AxisRange range = grid_range(grid);
    const int width = number_width(grid, area);
    /* The largest of many values is seldom small, so the more share a pixel, the more of the
     * colours are kept for the very largest. */
    const double pooled =
        fmax((double)grid->columns / area.width, 1) * fmax(grid->rows / (2.0 * area.height), 1);
    const double contrast = grid->smooth ? 1 : 1 + log10(pooled);
    /* Without shades the pixels are characters, which would drown the numbers. */
    for (int row = 0; row < area.height && (width == 0 || canvas_has_shades(canvas)); row++) {
        for (int column = 0; column < area.width; column++) {
            Ink inks[2];
            for (int half = 0; half < 2; half++)
                inks[half] = value_ink(grid, &range, contrast,
                                       pixel_value(frame, grid, column, 2 * row + half));
            canvas_pixels(canvas, area.x + column, area.y + row, inks[0], inks[1]);
        }
    }
    for (int i = 0; width > 0 && i < grid->columns * grid->rows; i++)
        draw_number(canvas, cell_rect(frame, grid, i % grid->columns, i / grid->columns), width,
                    number_style(grid, grid->values[i]),
                    grid_number(grid, grid->values[i], width).text);
}

void draw_grid_cursor(Canvas *canvas, const ChartFrame *frame, const Grid *grid, ChartCursor at)
{
    const GridPlace place = grid_place_at(grid, &frame->x, &frame->y, at.x, at.y);
    const Rect cell = cell_rect(frame, grid, place.column, place.row);
    const int width = number_width(grid, frame->area);
    const float value = grid->values[(size_t)place.row * grid->columns + place.column];
    canvas_fill(canvas, cell, CURSOR_STYLE, " ");
    draw_number(canvas, cell, MAX(width, 1), CURSOR_STYLE,
                width > 0 ? grid_number(grid, value, width).text : "+");
}
