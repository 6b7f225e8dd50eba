/* Laying a chart out, and drawing its title, legend, axes and marks. */
#include "plot/chart/labels.h"
#include "plot/chart/ticks.h"
#include "plot/render/paper.h"

#include <math.h>

#define KEY_WIDTH 18.0
#define LEGEND_GAP 12.0
#define LEGEND_ROWS 5
#define TICK_LENGTH 3.5
#define LABEL_COLUMN 3.0 /* the width of a cell, to labels_place */
#define SLANTED_ROOM 72.0
#define TALLEST_CELL 90.0

static void line(cairo_t *cairo, double x, double y, double across, double down)
{
    cairo_move_to(cairo, x, y);
    cairo_rel_line_to(cairo, across, down);
    cairo_stroke(cairo);
}

static char *legend_text(const Series *series)
{
    g_autofree char *name = text_fit(series->name, 48);
    return g_strjoin(" ", name, series->value, NULL);
}

/* Returns the height that it took. */
static double draw_legend(cairo_t *cairo, Box box, const Chart *chart)
{
    double x = 0;
    int row = 0, left_out = 0;
    for (guint i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        if (!series->name)
            continue;
        g_autofree char *text = legend_text(series);
        const double width = KEY_WIDTH + paper_text_width(cairo, text);
        if (x > 0 && x + width > box.width && row < LEGEND_ROWS) {
            x = 0;
            row++;
        }
        if (row == LEGEND_ROWS) {
            left_out++;
            continue;
        }
        const double y = box.y + (row + 0.5) * LINE_HEIGHT;
        paper_series_key(cairo, series, box.x + x + 7, y);
        paper_use(cairo, colour_of_pen(PEN_TEXT), 1);
        paper_text(cairo, box.x + x + KEY_WIDTH, y, 0, box.width - KEY_WIDTH, text);
        x += width + LEGEND_GAP;
    }
    g_autofree char *more = left_out ? g_strdup_printf("and %d more", left_out) : NULL;
    g_autofree char *note = more ? g_strjoin("; ", more, chart->note, NULL) : g_strdup(chart->note);
    if (!note)
        return (row + (x > 0)) * LINE_HEIGHT;
    if (x > 0 && x + paper_text_width(cairo, note) > box.width) {
        x = 0;
        row++;
    }
    paper_use(cairo, colour_of_pen(PEN_FAINT), 1);
    paper_text(cairo, box.x + x, box.y + (row + 0.5) * LINE_HEIGHT, 0, box.width - x, note);
    return (row + 1) * LINE_HEIGHT;
}

static double widest_tick(cairo_t *cairo, const Ticks *ticks)
{
    double widest = 0;
    for (int i = 0; i < ticks->count; i++)
        widest = fmax(widest, paper_text_width(cairo, tick_text(&ticks->items[i])));
    return widest;
}

static void draw_y_axis(cairo_t *cairo, const Plot *plot, const Ticks *ticks, double room)
{
    for (int i = 0; i < ticks->count; i++) {
        const double y = plot_y(plot, ticks->items[i].value);
        line(cairo, plot->box.x, y, -TICK_LENGTH, 0);
        paper_text(cairo, plot->box.x - TICK_LENGTH - 3, y, 1, room, tick_text(&ticks->items[i]));
    }
}

/* Names too long to stand side by side are slanted, which takes `slant` of height. */
static void draw_x_axis(cairo_t *cairo, const Plot *plot, const Ticks *ticks, double slant)
{
    const double bottom = plot->box.y + plot->box.height;
    for (int i = 0; i < ticks->count; i++) {
        const double x = plot_x(plot, ticks->items[i].value);
        line(cairo, x, bottom, 0, TICK_LENGTH);
        cairo_save(cairo);
        cairo_translate(cairo, x, bottom + TICK_LENGTH + (slant > 0 ? 4 : 8));
        cairo_rotate(cairo, slant > 0 ? -G_PI / 4 : 0);
        paper_text(cairo, 0, 0, slant > 0 ? 1 : 0.5,
                   slant > 0 ? SLANTED_ROOM : plot->box.width / ticks->count - 3,
                   tick_text(&ticks->items[i]));
        cairo_restore(cairo);
    }
}

static void draw_guides(cairo_t *cairo, const Plot *plot, const Ticks *ticks)
{
    paper_use(cairo, colour_of_pen(PEN_TEXT), 0.12);
    cairo_set_line_width(cairo, 0.5);
    for (int i = 0; i < ticks->count; i++)
        line(cairo, plot->box.x, plot_y(plot, ticks->items[i].value), plot->box.width, 0);
}

static void draw_marks(cairo_t *cairo, const Plot *plot, const Chart *chart, MarkKind kind)
{
    enum { DIAMOND = 3 };
    static const double dashes[] = {2, 2};
    for (guint i = chart->marks->len; i-- > 0;) {
        const Mark *mark = &g_array_index(chart->marks, Mark, i);
        if (mark->kind != kind || !range_holds(&plot->x, mark->x))
            continue;
        const double x = plot_x(plot, mark->x);
        cairo_save(cairo);
        cairo_set_line_width(cairo, 0.9);
        paper_use(cairo, colour_of_pen(mark->pen), kind == MARK_REGION ? 0.1 : 1);
        if (kind == MARK_REGION) {
            const double right = fmin(plot_x(plot, mark->x_end), plot->box.x + plot->box.width);
            cairo_rectangle(cairo, x, plot->box.y, right - x, plot->box.height);
            cairo_fill(cairo);
        } else if (kind == MARK_RULE) {
            cairo_set_dash(cairo, dashes, G_N_ELEMENTS(dashes), 0);
            line(cairo, x, plot->box.y, 0, plot->box.height);
        } else if (range_holds(&plot->y, mark->y)) {
            paper_marker(cairo, DIAMOND, x, plot_y(plot, mark->y), 4);
            cairo_fill_preserve(cairo);
            cairo_set_source_rgb(cairo, 1, 1, 1);
            cairo_stroke(cairo);
        }
        cairo_restore(cairo);
    }
}

static int label_width(const char *text, void *cairo)
{
    return (int)ceil(paper_text_width(cairo, text) / LABEL_COLUMN) + 3;
}

static void draw_labels(cairo_t *cairo, const Plot *plot, const Chart *chart)
{
    const Box box = plot->box;
    const LabelArea area = {(int)(box.width / LABEL_COLUMN),
                            (int)(box.height / LINE_HEIGHT),
                            plot->x,
                            plot->y,
                            label_width,
                            cairo};
    g_autoptr(GArray) labels = labels_place(chart, &area);
    for (guint i = 0; i < labels->len; i++) {
        const Label *label = &g_array_index(labels, Label, i);
        const double x = box.x + (label->column + label->width / 2.0) * box.width / area.columns;
        const double y = box.y + (label->row + 0.5) * box.height / area.rows;
        const double width = paper_text_width(cairo, label->text) + 4;
        cairo_set_source_rgba(cairo, 1, 1, 1, 0.8);
        cairo_rectangle(cairo, x - width / 2, y - 6, width, 12);
        cairo_fill(cairo);
        paper_use(cairo, colour_of_pen(label->pen), 1);
        paper_text(cairo, x, y, 0.5, width, label->text);
    }
}

static void draw_plot(cairo_t *cairo, const Plot *plot, const Chart *chart, const Ticks *y_ticks)
{
    if (chart->grid)
        paper_grid(cairo, plot, chart->grid);
    else
        draw_guides(cairo, plot, y_ticks);
    paper_use(cairo, colour_of_pen(PEN_TEXT), 1);
    cairo_set_line_width(cairo, 0.6);
    cairo_rectangle(cairo, plot->box.x, plot->box.y, plot->box.width, plot->box.height);
    cairo_stroke(cairo);
    draw_marks(cairo, plot, chart, MARK_RULE);
    for (guint i = 0; i < chart->series->len; i++)
        paper_series(cairo, plot, chart, chart->series->pdata[i]);
    draw_marks(cairo, plot, chart, MARK_POINT);
    draw_labels(cairo, plot, chart);
    draw_marks(cairo, plot, chart, MARK_REGION); /* last, to tint the labels' backing too */
}

static Ticks y_ticks_for(const Chart *chart, const Plot *plot, double height)
{
    return axis_ticks(&chart->y, &plot->y, (int)(height / (chart->y.names ? TEXT_SIZE + 1 : 28)));
}

/* Sets *slant to the height that slanted names need, or to 0. */
static Ticks x_ticks_for(cairo_t *cairo, const Chart *chart, const Plot *plot, double *slant)
{
    *slant = 0;
    if (!chart->x.names)
        return ticks_across(&chart->x, &plot->x, (int)(plot->box.width / DIGIT_WIDTH));
    const Ticks ticks = axis_ticks(&chart->x, &plot->x, (int)(plot->box.width / (LINE_HEIGHT + 2)));
    const double widest = widest_tick(cairo, &ticks);
    if (fmin(widest + 4, SLANTED_ROOM) * ticks.count > plot->box.width)
        *slant = fmin(widest, SLANTED_ROOM) * G_SQRT2 / 2;
    return ticks;
}

void paper_chart(cairo_t *cairo, Box box, const Chart *chart)
{
    const gboolean has_bar = chart->grid && chart->grid->scale != GRID_CLASSES;
    Plot plot = {box, chart_x_range(chart), chart_y_range(chart)};
    paper_font(cairo, TEXT_SIZE, FALSE);
    const Ticks most_ticks = y_ticks_for(chart, &plot, box.height);
    const double tick_room = CLAMP(widest_tick(cairo, &most_ticks) + 1, 24, box.width / 4);
    const double left = tick_room + TICK_LENGTH + 3 + LINE_HEIGHT + 4;
    plot.box.x += left;
    plot.box.width -= left + (has_bar ? COLOUR_BAR_WIDTH : 12);

    const Box heading = {plot.box.x, box.y + LINE_HEIGHT + 4, box.width - left, 0};
    double slant;
    const Ticks x_ticks = x_ticks_for(cairo, chart, &plot, &slant);
    plot.box.y = heading.y + draw_legend(cairo, heading, chart) + 5;
    plot.box.height = box.y + box.height - plot.box.y - slant - 2 * LINE_HEIGHT - 6;
    if (chart->grid && !chart->grid->smooth)
        plot.box.height = fmin(plot.box.height, TALLEST_CELL * chart->grid->rows);
    const double bottom = plot.box.y + plot.box.height + slant + 2 * LINE_HEIGHT + 6;
    const Ticks y_ticks = y_ticks_for(chart, &plot, plot.box.height);

    draw_plot(cairo, &plot, chart, &y_ticks);
    if (has_bar)
        paper_colour_bar(
            cairo,
            (Box){plot.box.x + plot.box.width, plot.box.y, COLOUR_BAR_WIDTH, plot.box.height},
            chart->grid);
    paper_use(cairo, colour_of_pen(PEN_TEXT), 1);
    cairo_set_line_width(cairo, 0.6);
    draw_y_axis(cairo, &plot, &y_ticks, tick_room);
    draw_x_axis(cairo, &plot, &x_ticks, slant);
    if (chart->x.label)
        paper_text(cairo, plot.box.x + plot.box.width / 2, bottom - LINE_HEIGHT / 2, 0.5,
                   plot.box.width, chart->x.label);
    if (chart->y.label)
        paper_text_upright(cairo, box.x + LINE_HEIGHT / 2, plot.box.y + plot.box.height / 2,
                           plot.box.height, chart->y.label);
    paper_font(cairo, TEXT_SIZE + 1, TRUE);
    if (chart->title)
        paper_text(cairo, heading.x, box.y + LINE_HEIGHT / 2, 0, heading.width, chart->title);
}
