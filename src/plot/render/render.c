/* This file sets cairo up, and has the small steps that all parts of the renderer use. */
#include "plot/render/render.h"

#include <math.h>

#define FAR 100.0 /* plot areas away; cairo's coordinates overflow not far beyond */

Renderer render_begin(cairo_surface_t *surface, const PictureTheme *theme, double scale)
{
    const Renderer renderer = {cairo_create(surface), theme, scale};
    cairo_t *cairo = renderer.cairo;
    if (scale > 0)
        cairo_scale(cairo, scale, scale);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_tolerance(cairo, 0.2);
    render_pen(&renderer, PEN_PAPER, 1);
    cairo_paint(cairo);
    return renderer;
}

void render_colour(const Renderer *renderer, Colour colour, double opacity)
{
    cairo_set_source_rgba(renderer->cairo, colour.red, colour.green, colour.blue, opacity);
}

void render_pen(const Renderer *renderer, Pen pen, double opacity)
{
    render_colour(renderer, renderer->theme->pens[pen], opacity);
}

Box render_snap(const Renderer *renderer, Box box)
{
    if (renderer->scale == 0)
        return box;
    double corners[2][2] = {{box.x, box.y}, {box.x + box.width, box.y + box.height}};
    for (int i = 0; i < 2; i++) {
        cairo_user_to_device(renderer->cairo, &corners[i][0], &corners[i][1]);
        corners[i][0] = round(corners[i][0]);
        corners[i][1] = round(corners[i][1]);
        cairo_device_to_user(renderer->cairo, &corners[i][0], &corners[i][1]);
    }
    return (Box){corners[0][0], corners[0][1], corners[1][0] - corners[0][0],
                 corners[1][1] - corners[0][1]};
}

void render_fill(const Renderer *renderer, Box box)
{
    box = render_snap(renderer, box);
    cairo_rectangle(renderer->cairo, box.x, box.y, box.width, box.height);
    cairo_fill(renderer->cairo);
}

void render_outline(const Renderer *renderer, Box box, double thickness)
{
    cairo_t *cairo = renderer->cairo;
    if (renderer->scale > 0)
        thickness = fmax(round(thickness * renderer->scale), 1) / renderer->scale;
    box.x -= box.width == 0 ? thickness / 2 : 0;
    box.y -= box.height == 0 ? thickness / 2 : 0;
    box = render_snap(renderer, box);
    cairo_rectangle(cairo, box.x, box.y, fmax(box.width, thickness), fmax(box.height, thickness));
    if (fmin(box.width, box.height) > 2 * thickness) /* The hole is drawn the other way round. */
        cairo_rectangle(cairo, box.x + box.width - thickness, box.y + thickness,
                        2 * thickness - box.width, box.height - 2 * thickness);
    cairo_fill(cairo);
}

double plot_x(const Plot *plot, double x)
{
    return plot->box.x + plot->box.width * CLAMP(range_fraction(&plot->x, x), -FAR, FAR);
}

double plot_y(const Plot *plot, double y)
{
    return plot->box.y + plot->box.height * (1 - CLAMP(range_fraction(&plot->y, y), -FAR, FAR));
}
