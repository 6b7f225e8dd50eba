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
        if (!chart->grid && !chart->y.names)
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

static void draw_x_axis(const Renderer *renderer, Box bounds, const Plot *plot, const Chart *chart)
{
    const Box box = plot->box;
    const double bottom = box.y + box.height, room = bounds.y + bounds.height - bottom;
    const double y = bottom + LINE_HEIGHT / 2 + (room > LINE_HEIGHT + 2 ? 2.5 : 0.8);
    const double slant = render_slant(renderer, chart, plot);
    const gboolean slanted = slant > 0 && room >= 2 * LINE_HEIGHT + slant;
    const gboolean shares_line = chart->x.label && room < 1.9 * LINE_HEIGHT;
    const double right = bounds.x + bounds.width;
    const Ticks ticks = x_ticks(chart, plot, slanted);
    /* A label that shares the line of the numbers takes the place of the last ones. A count that
     * ends there keeps its last number, as in "epoch 200". */
    const Tick *last = &ticks.items[MAX(ticks.count - 1, 0)];
    const gboolean counts = chart->x.whole && ticks.count > 1 &&
                            plot_x(plot, last->value) > box.x + box.width - 2 * TICK_GAP;
    g_autofree char *label =
        g_strconcat(chart->x.label, shares_line ? " " : NULL, counts ? tick_text(last) : "→", NULL);
    const double label_width =
        shares_line ? fmin(render_text_width(renderer, label) + 1, box.width * 0.6) : 0;
    render_pen(renderer, PEN_FAINT, 1);
    for (int i = 0; i < ticks.count; i++) {
        const char *text = tick_text(&ticks.items[i]);
        const double x = plot_x(plot, ticks.items[i].value);
        const double width = fmin(render_text_width(renderer, text), box.width / ticks.count - 1);
        const double centre = fmin(x, right - width / 2);
        if (shares_line && centre + width / 2 + TICK_GAP > right - label_width)
            break;
        render_outline(renderer, (Box){x, bottom, 0, TICK_LENGTH}, THIN);
        if (slanted)
            draw_slanted(renderer, x, y - 2, text);
        else
            render_text(renderer, centre, y, 0.5, width + 1, text);
    }
    if (shares_line)
        render_text(renderer, right - 1, y, 1, label_width, label);
    else if (label)
        render_text(renderer, box.x + box.width / 2,
                    y + (slanted ? slant : 0) + fmin(room / 2 - 2, LINE_HEIGHT), 0.5, box.width,
                    label);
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
