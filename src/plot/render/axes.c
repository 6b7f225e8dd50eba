/* This file draws the axes round a plot area. It fits their text into whatever margins it is given,
 * which are generous in a file and only a row or two on the screen. */
#include "plot/render/render.h"

#include <math.h>

#define TICK_LENGTH 2.5
#define TICK_GAP 5.0 /* between the plot area and the numbers on its left */
#define SLANTED_ROOM 72.0
#define THIN 0.6

Ticks render_y_ticks(const Chart *chart, const Plot *plot)
{
    const double spacing = chart->y.names ? TEXT_SIZE + 1 : 22;
    return axis_ticks(&chart->y, &plot->y,
                      CLAMP((int)(plot->box.height / spacing), 2 + (plot->box.height > 45),
                            chart->y.names ? TICKS_MOST : 8));
}

static Ticks x_ticks(const Chart *chart, const Plot *plot, gboolean slanted)
{
    if (slanted)
        return axis_ticks(&chart->x, &plot->x, (int)(plot->box.width / (LINE_HEIGHT + 2)));
    return ticks_across(&chart->x, &plot->x, (int)(plot->box.width / CHARACTER_WIDTH));
}

double render_widest_tick(const Renderer *renderer, const Ticks *ticks)
{
    double widest = 0;
    for (int i = 0; i < ticks->count; i++)
        widest = fmax(widest, render_text_width(renderer, tick_text(&ticks->items[i])));
    return widest;
}

double render_slant(const Renderer *renderer, const Chart *chart, const Plot *plot)
{
    if (!chart->x.names)
        return 0;
    const Ticks ticks = x_ticks(chart, plot, TRUE);
    const double widest = fmin(render_widest_tick(renderer, &ticks), SLANTED_ROOM);
    return (widest + 4) * ticks.count > plot->box.width ? widest * G_SQRT2 / 2 : 0;
}

static void draw_y_axis(const Renderer *renderer, Box bounds, const Plot *plot, const Chart *chart)
{
    const Ticks ticks = render_y_ticks(chart, plot);
    const Box box = plot->box;
    const double room = box.x - TICK_GAP - bounds.x - (chart->y.label ? LINE_HEIGHT : 0);
    for (int i = 0; i < ticks.count; i++) {
        const double y = plot_y(plot, ticks.items[i].value);
        render_pen(renderer, PEN_TEXT, 2 * THEME_FAINTEST);
        if (!chart->grid)
            render_outline(renderer, (Box){box.x, y, box.width, 0}, THIN);
        render_pen(renderer, PEN_FAINT, 1);
        render_outline(renderer, (Box){box.x - TICK_LENGTH, y, TICK_LENGTH, 0}, THIN);
        render_text(renderer, box.x - TICK_GAP, fmax(y, bounds.y + TEXT_SIZE / 2), 1, room + 2,
                    tick_text(&ticks.items[i]));
    }
    const double numbers = fmin(render_widest_tick(renderer, &ticks), room);
    if (chart->y.label)
        render_text_upright(renderer,
                            fmax(box.x - TICK_GAP - numbers - 11, bounds.x + LINE_HEIGHT / 2),
                            box.y + box.height / 2, box.height, chart->y.label);
}

static void draw_slanted(const Renderer *renderer, double x, double y, const char *text)
{
    cairo_save(renderer->cairo);
    cairo_translate(renderer->cairo, x, y);
    cairo_rotate(renderer->cairo, -G_PI / 4);
    render_text(renderer, 0, 0, 1, SLANTED_ROOM, text);
    cairo_restore(renderer->cairo);
}

/* Where a label stands among the numbers: between the middle two if it fits there, and otherwise in
 * the place of the middle ones. */
static double place_among_numbers(const Renderer *renderer, const Plot *plot, const Ticks *ticks,
                                  double width)
{
    if (ticks->count >= 2) {
        const double left = plot_x(plot, ticks->items[ticks->count / 2 - 1].value);
        const double right = plot_x(plot, ticks->items[ticks->count / 2].value);
        if (right - left >= width + render_widest_tick(renderer, ticks) + 2 * TICK_GAP)
            return (left + right) / 2;
    }
    return plot->box.x + plot->box.width / 2;
}

static void draw_x_axis(const Renderer *renderer, Box bounds, const Plot *plot, const Chart *chart)
{
    const Box box = plot->box;
    const double bottom = box.y + box.height, room = bounds.y + bounds.height - bottom;
    const double y = bottom + LINE_HEIGHT / 2 + (room > LINE_HEIGHT + 2 ? 2.5 : 0.8);
    const double slant = render_slant(renderer, chart, plot);
    const gboolean slanted = slant > 0 && room >= 2 * LINE_HEIGHT + slant;
    const gboolean shares_line = chart->x.label && room < 1.9 * LINE_HEIGHT;
    const double label_room = shares_line ? box.width * 0.6 : box.width;
    const double label_width =
        shares_line ? fmin(render_text_width(renderer, chart->x.label), label_room) : 0;
    const Ticks ticks = x_ticks(chart, plot, slanted);
    const double middle = shares_line ? place_among_numbers(renderer, plot, &ticks, label_width)
                                      : box.x + box.width / 2;
    render_pen(renderer, PEN_FAINT, 1);
    for (int i = 0; i < ticks.count; i++) {
        const char *text = tick_text(&ticks.items[i]);
        const double x = plot_x(plot, ticks.items[i].value);
        const double width = fmin(render_text_width(renderer, text), box.width / ticks.count - 1);
        const double centre = fmin(x, bounds.x + bounds.width - width / 2);
        if (shares_line && fabs(centre - middle) < (label_width + width) / 2 + TICK_GAP - 1)
            continue;
        render_outline(renderer, (Box){x, bottom, 0, TICK_LENGTH}, THIN);
        if (slanted)
            draw_slanted(renderer, x, y - 2, text);
        else
            render_text(renderer, centre, y, 0.5, width + 1, text);
    }
    if (chart->x.label)
        render_text(renderer, middle,
                    shares_line ? y : y + (slanted ? slant : 0) + fmin(room / 2 - 2, LINE_HEIGHT),
                    0.5, label_room, chart->x.label);
}

void render_axes_and_plot(const Renderer *renderer, Box bounds, const Plot *plot,
                          const Chart *chart, const ChartCursor *cursor)
{
    const Box box = plot->box;
    render_font(renderer, TEXT_SIZE, FALSE);
    draw_y_axis(renderer, bounds, plot, chart);
    draw_x_axis(renderer, bounds, plot, chart);
    if (!chart->grid) {
        render_outline(renderer, (Box){box.x, box.y, 0, box.height}, THIN);
        render_outline(renderer, (Box){box.x, box.y + box.height, box.width, 0}, THIN);
    }
    render_plot(renderer, plot, chart, cursor);
}
