/* This file draws a diagram's lines as dots, its boxes as frames and its text as text. */
#include "ui/draw/diagram_cells.h"

#include "ui/draw/chart.h"

#include <math.h>

#define WIRE_SEGMENTS 12

static Rect cells_of(Rect rect, Box box)
{
    const int left = (int)lround(box.x / CHARACTER_WIDTH), top = (int)lround(box.y / LINE_HEIGHT);
    return (Rect){rect.x + left, rect.y + top,
                  MAX((int)lround((box.x + box.width) / CHARACTER_WIDTH) - left, 1),
                  MAX((int)lround((box.y + box.height) / LINE_HEIGHT) - top, 1)};
}

static void draw_line(Canvas *canvas, Rect rect, const Shape *shape, Ink ink)
{
    const Box box = shape->box;
    const int segments = shape->kind == SHAPE_WIRE ? WIRE_SEGMENTS : 1;
    for (int i = 0; i < segments; i++) {
        const ChartPoint from = wire_point(box, (double)i / segments);
        const ChartPoint to = wire_point(box, (i + 1.0) / segments);
        canvas_line(canvas, (rect.x + from.x / CHARACTER_WIDTH) * DOTS_ACROSS - 0.5,
                    (rect.y + from.y / LINE_HEIGHT) * DOTS_DOWN - 0.5,
                    (rect.x + to.x / CHARACTER_WIDTH) * DOTS_ACROSS - 0.5,
                    (rect.y + to.y / LINE_HEIGHT) * DOTS_DOWN - 0.5, ink);
    }
}

static void draw_shape(Canvas *canvas, Rect rect, const Shape *shape)
{
    const Ink ink = shape->fade > 0.6 ? INK_FAINT : pen_ink(shape->pen);
    const Rect cells = cells_of(rect, shape->box);
    if (shape->kind == SHAPE_LINE || shape->kind == SHAPE_WIRE)
        draw_line(canvas, rect, shape, ink);
    else if (shape->kind == SHAPE_TEXT)
        canvas_text_in(canvas, cells.x, cells.y + cells.height / 2, cells.width,
                       (Align)lround(2 * shape->anchor), ink | (shape->bold ? BOLD : 0),
                       shape->text);
    else if (shape->kind == SHAPE_CHART)
        draw_chart_bare(canvas, cells, shape->chart);
    else if (shape->line_width > 0)
        canvas_box(canvas, cells, ink, NULL);
    else
        canvas_fill(canvas, cells, ink, shape->pen == PEN_PAPER ? " " : "█");
}

void draw_diagram_cells(Canvas *canvas, Rect rect, const Chart *diagram)
{
    const Rect outer = canvas_clip(canvas, rect);
    for (guint i = 0; i < diagram->shapes->len; i++)
        draw_shape(canvas, rect, &g_array_index(diagram->shapes, Shape, i));
    canvas->clip = outer;
}
