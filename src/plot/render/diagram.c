/* This file draws the shapes of a diagram. */
#include "plot/render/render.h"

#include <math.h>

#define SMALLEST_TEXT 0.75 /* a text shrinks to this share of its size before it is cut */

static void stroke(const Renderer *renderer, const DiagramShape *shape)
{
    const double width = shape->line_width;
    const double dashes[] = {2 + 2 * width, 2 + width};
    cairo_set_line_width(renderer->cairo, width);
    cairo_set_dash(renderer->cairo, dashes, shape->dashed ? G_N_ELEMENTS(dashes) : 0, 0);
    cairo_stroke(renderer->cairo);
    cairo_set_dash(renderer->cairo, NULL, 0, 0);
}

/* The coarser antialiasing is faster, and a wire looks the same. */
static void draw_wire(const Renderer *renderer, const DiagramShape *shape)
{
    const Box box = shape->box;
    cairo_move_to(renderer->cairo, box.x, box.y);
    cairo_rel_curve_to(renderer->cairo, box.width / 3, 0, box.width * 2 / 3, box.height, box.width,
                       box.height);
    cairo_set_antialias(renderer->cairo, CAIRO_ANTIALIAS_FAST);
    stroke(renderer, shape);
    cairo_set_antialias(renderer->cairo, CAIRO_ANTIALIAS_DEFAULT);
}

static void draw_arrowhead(cairo_t *cairo, Box box)
{
    cairo_move_to(cairo, box.x, box.y);
    cairo_rel_line_to(cairo, box.width - box.height / 2, box.height + box.width / 2);
    cairo_rel_line_to(cairo, box.height, -box.width);
    cairo_fill(cairo);
}

static void draw_box(const Renderer *renderer, const DiagramShape *shape)
{
    cairo_t *cairo = renderer->cairo;
    const Box box = render_snap(renderer, shape->box);
    if (box.width <= 0 || box.height <= 0)
        return;
    const double radius = fmin(shape->radius, fmin(box.width, box.height) / 2);
    for (int corner = 0; corner < 4; corner++) /* clockwise from the bottom right */
        cairo_arc(cairo, box.x + (corner % 3 == 0 ? box.width - radius : radius),
                  box.y + (corner < 2 ? box.height - radius : radius), radius, corner * G_PI_2,
                  (corner + 1) * G_PI_2);
    cairo_close_path(cairo);
    if (shape->line_width > 0)
        stroke(renderer, shape);
    else
        cairo_fill(cairo);
}

static void draw_text(const Renderer *renderer, const DiagramShape *shape)
{
    const Box box = shape->box;
    double size = TEXT_SIZE * (shape->text_size > 0 ? shape->text_size : 1);
    render_font(renderer, size, shape->bold);
    const double wanted = render_text_width(renderer, shape->text);
    if (wanted > box.width) {
        /* Half points only, since cairo keeps the letters of every size that it has drawn. */
        size = floor(2 * size * fmax(box.width / wanted, SMALLEST_TEXT)) / 2;
        render_font(renderer, size, shape->bold);
    }
    const double x = box.x + shape->anchor * box.width, y = box.y + box.height / 2;
    render_text(renderer, x, y, shape->anchor, box.width, shape->text);
}

static void draw_small_chart(const Renderer *renderer, const DiagramShape *shape)
{
    const Chart *chart = shape->chart;
    const Plot plot = {shape->box, chart_x_range(chart), chart_y_range(chart)};
    render_colour(renderer, theme_tint(renderer->theme, PEN_TEXT, THEME_FAINTEST), 1);
    render_fill(renderer, plot.box);
    render_plot(renderer, &plot, chart, NULL);
}

static void draw_shape(const Renderer *renderer, const DiagramShape *shape)
{
    render_pen(renderer, shape->pen, 1 - shape->fade);
    switch (shape->kind) {
    case SHAPE_WIRE:
        draw_wire(renderer, shape);
        break;
    case SHAPE_ARROWHEAD:
        draw_arrowhead(renderer->cairo, shape->box);
        break;
    case SHAPE_BOX:
        draw_box(renderer, shape);
        break;
    case SHAPE_TEXT:
        draw_text(renderer, shape);
        break;
    case SHAPE_CHART:
        draw_small_chart(renderer, shape);
        break;
    }
}

void render_diagram(const Renderer *renderer, Box box, const Chart *diagram)
{
    const double zoom = fmin(box.width / diagram->width, box.height / diagram->height);
    if (!isnormal(zoom))
        return;
    const Renderer zoomed = {renderer->cairo, renderer->theme, renderer->scale * zoom};
    cairo_save(zoomed.cairo);
    cairo_translate(zoomed.cairo, box.x + (box.width - zoom * diagram->width) / 2, box.y);
    cairo_scale(zoomed.cairo, zoom, zoom);
    for (guint i = 0; i < diagram->shapes->len; i++) {
        const DiagramShape *shape = &g_array_index(diagram->shapes, DiagramShape, i);
        const Box at = shape->box;
        if (isfinite(at.x + at.y + at.width + at.height + shape->line_width + shape->fade))
            draw_shape(&zoomed, shape);
    }
    cairo_restore(zoomed.cairo);
}
