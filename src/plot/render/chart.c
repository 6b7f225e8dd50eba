/* This file lays out a chart for a file, and draws its title and legend. On the screen those are
 * text, and ui/draw does the layout. */
#include "plot/chart/grid.h"
#include "plot/render/render.h"

#include <math.h>

#define KEY_WIDTH 18.0
#define LEGEND_GAP 12.0
#define LEGEND_ROWS 5
#define TALLEST_CELL 90.0

static char *legend_text(const Series *series)
{
    g_autofree char *name = text_fit(series->name, 48);
    return g_strjoin(" ", name, series->value, NULL);
}

/* Returns the height that it took. */
static double draw_legend(const Renderer *renderer, Box box, const Chart *chart)
{
    double x = 0;
    int row = 0, left_out = 0;
    for (guint i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        if (!series->name)
            continue;
        g_autofree char *text = legend_text(series);
        const double width = KEY_WIDTH + render_text_width(renderer, text);
        if (x > 0 && x + width > box.width && row < LEGEND_ROWS) {
            x = 0;
            row++;
        }
        if (row == LEGEND_ROWS) {
            left_out++;
            continue;
        }
        const double y = box.y + (row + 0.5) * LINE_HEIGHT;
        render_series_key(renderer, series, box.x + x + 7, y);
        render_pen(renderer, PEN_TEXT, 1);
        render_text(renderer, box.x + x + KEY_WIDTH, y, 0, box.width - KEY_WIDTH, text);
        x += width + LEGEND_GAP;
    }
    g_autofree char *more = left_out ? g_strdup_printf("and %d more", left_out) : NULL;
    g_autofree char *note = more ? g_strjoin("; ", more, chart->note, NULL) : g_strdup(chart->note);
    if (!note)
        return (row + (x > 0)) * LINE_HEIGHT;
    if (x > 0 && x + render_text_width(renderer, note) > box.width) {
        x = 0;
        row++;
    }
    render_pen(renderer, PEN_FAINT, 1);
    render_text(renderer, box.x + x, box.y + (row + 0.5) * LINE_HEIGHT, 0, box.width - x, note);
    return (row + 1) * LINE_HEIGHT;
}

void render_chart(const Renderer *renderer, Box box, const Chart *chart)
{
    const Grid *grid = chart->grid;
    const gboolean has_bar = grid_has_colour_bar(grid);
    Plot plot = {box, chart_x_range(chart), chart_y_range(chart)};
    render_font(renderer, TEXT_SIZE, FALSE);
    const Ticks ticks = render_y_ticks(chart, &plot);
    const double left =
        CLAMP(render_widest_tick(renderer, &ticks), 24, box.width / 4) + 2 * LINE_HEIGHT;
    plot.box.x += left;
    plot.box.width -= left + (has_bar ? COLOUR_BAR_WIDTH : 12);

    const Box heading = {plot.box.x, box.y + LINE_HEIGHT + 5, box.width - left, 0};
    const double below = render_slant(renderer, chart, &plot) + 2 * LINE_HEIGHT + 6;
    plot.box.y = heading.y + draw_legend(renderer, heading, chart) + 6;
    plot.box.height = box.y + box.height - plot.box.y - below;
    if (chart->square)
        plot.box.width = plot.box.height = fmin(plot.box.width, plot.box.height);
    else if (grid && !grid->smooth)
        plot.box.height = fmin(plot.box.height, TALLEST_CELL * grid->rows);
    else if (chart_is_bar_list(chart))
        plot.box.height = fmin(plot.box.height, TALLEST_CELL / 2 * chart->series->len);

    render_axes_and_plot(renderer, box, &plot, chart, NULL);
    if (has_bar)
        render_colour_bar(
            renderer,
            (Box){plot.box.x + plot.box.width, plot.box.y, COLOUR_BAR_WIDTH, plot.box.height},
            grid);
    render_pen(renderer, PEN_TEXT, 1);
    render_font(renderer, TEXT_SIZE + 1, TRUE);
    if (chart->title)
        render_text(renderer, heading.x, box.y + LINE_HEIGHT / 2, 0, heading.width, chart->title);
}
