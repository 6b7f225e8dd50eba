/* Lines, points and bars. */
#include "plot/chart/labels.h"
#include "plot/render/paper.h"

#include <math.h>

#define FAR 100.0    /* plot areas away; cairo's coordinates overflow not far beyond */
#define OVERHANG 5.0 /* so that a marker on the edge is whole */
#define BAR_WIDTH 0.7

static const Colour white = {1, 1, 1};

double plot_x(const Plot *plot, double x)
{
    return plot->box.x + plot->box.width * CLAMP(range_fraction(&plot->x, x), -FAR, FAR);
}

double plot_y(const Plot *plot, double y)
{
    return plot->box.y + plot->box.height * (1 - CLAMP(range_fraction(&plot->y, y), -FAR, FAR));
}

static const ChartPoint *point_at(const Series *series, guint index)
{
    return &g_array_index(series->points, ChartPoint, index);
}

static gboolean is_finite(const ChartPoint *point)
{
    return isfinite(point->x) && isfinite(point->y);
}

/* The first five are those of the screen. A star has twice the corners, half of them pulled in. */
void paper_marker(cairo_t *cairo, int shape, double x, double y, double radius)
{
    static const struct {
        int corners;
        double turn, size, inner; /* turn: in whole circles */
    } shapes[CHART_CLASS_PENS] = {
        {0, 0, 1, 1},      {3, 0, 1.3, 1},    {4, 0.125, 1.25, 1},  {4, 0, 1.3, 1},
        {3, 0.5, 1.3, 1},  {8, 0, 1.5, 0.4},  {8, 0.125, 1.5, 0.4}, {10, 0, 1.5, 0.45},
        {3, 0.25, 1.3, 1}, {3, 0.75, 1.3, 1},
    };
    cairo_new_sub_path(cairo);
    if (shapes[shape].corners == 0)
        cairo_arc(cairo, x, y, radius, 0, 2 * G_PI);
    for (int i = 0; i < shapes[shape].corners; i++) {
        const double angle = 2 * G_PI * (shapes[shape].turn + (double)i / shapes[shape].corners);
        const double reach = radius * shapes[shape].size * (i % 2 ? shapes[shape].inner : 1);
        cairo_line_to(cairo, x + reach * sin(angle), y - reach * cos(angle));
    }
    cairo_close_path(cairo);
}

static void draw_marker(cairo_t *cairo, const Series *series, double x, double y, double radius)
{
    const Colour colour = colour_of_series(series);
    paper_marker(cairo, pen_shape(series->pen), x, y, radius);
    paper_use(cairo, series->hollow ? white : colour, series->hollow ? 0.8 : 1);
    cairo_fill_preserve(cairo);
    paper_use(cairo, series->hollow ? colour : white, 1);
    cairo_set_line_width(cairo, radius * (series->hollow ? 0.33 : 0.15));
    cairo_stroke(cairo);
}

static void stroke_line(cairo_t *cairo, const Series *series)
{
    static const double dashes[] = {4, 3};
    cairo_save(cairo);
    paper_use(cairo, colour_of_series(series), 1);
    cairo_set_line_width(cairo, series->dimmed ? 1 : 1.5);
    if (series->kind == SERIES_DASHED)
        cairo_set_dash(cairo, dashes, G_N_ELEMENTS(dashes), 0);
    else
        cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_stroke(cairo);
    cairo_restore(cairo);
}

void paper_series_key(cairo_t *cairo, const Series *series, double x, double y)
{
    if (series->kind == SERIES_POINTS) {
        draw_marker(cairo, series, x, y, 3.2);
    } else if (series->kind == SERIES_BARS) {
        paper_use(cairo, colour_of_series(series), 1);
        cairo_rectangle(cairo, x - 5, y - 4, 10, 8);
        cairo_fill(cairo);
    } else {
        cairo_move_to(cairo, x - 6, y);
        cairo_line_to(cairo, x + 6, y);
        stroke_line(cairo, series);
    }
}

static void draw_line(cairo_t *cairo, const Plot *plot, const Series *series, gboolean outlined)
{
    for (guint k = 0; k < series->points->len; k++) {
        const ChartPoint *point = point_at(series, k);
        if (!is_finite(point)) {
            cairo_new_sub_path(cairo);
            continue;
        }
        if (!cairo_has_current_point(cairo))
            cairo_move_to(cairo, plot_x(plot, point->x), plot_y(plot, point->y));
        cairo_line_to(cairo, plot_x(plot, point->x), plot_y(plot, point->y));
    }
    if (outlined) {
        paper_use(cairo, white, 0.9);
        cairo_set_line_width(cairo, 3);
        cairo_stroke_preserve(cairo);
    }
    stroke_line(cairo, series);
}

static void flag_off_the_top(cairo_t *cairo, const Plot *plot, const Series *series)
{
    enum { TRIANGLE = 1, STAR = 6 };
    for (guint k = 0; k < series->points->len; k++) {
        const ChartPoint *point = point_at(series, k);
        if (!labels_off_the_top(&plot->y, point->y) || !range_holds(&plot->x, point->x))
            continue;
        paper_marker(cairo, is_finite(point) ? TRIANGLE : STAR, plot_x(plot, point->x),
                     plot->box.y + 3, 2.6);
        paper_use(cairo, is_finite(point) ? colour_of_series(series) : colour_of_pen(PEN_ALARM), 1);
        cairo_fill(cairo);
    }
}

static void draw_whisker(cairo_t *cairo, const Plot *plot, double x, const ChartPoint *point,
                         Colour colour)
{
    if (point->spread <= 0)
        return;
    for (int side = -1; side <= 1; side += 2) {
        cairo_move_to(cairo, x, plot_y(plot, point->y));
        cairo_line_to(cairo, x, plot_y(plot, point->y + side * point->spread));
        cairo_rel_move_to(cairo, -3, 0);
        cairo_rel_line_to(cairo, 6, 0);
    }
    paper_use(cairo, colour, 1);
    cairo_set_line_width(cairo, 1);
    cairo_stroke(cairo);
}

static void draw_points(cairo_t *cairo, const Plot *plot, const Series *series)
{
    const double radius = series->points->len > 400 ? 1.8 : 3;
    for (guint k = 0; k < series->points->len; k++) {
        const ChartPoint *point = point_at(series, k);
        if (!range_holds(&plot->x, point->x) || !range_holds(&plot->y, point->y))
            continue;
        draw_whisker(cairo, plot, plot_x(plot, point->x), point, colour_of_series(series));
        draw_marker(cairo, series, plot_x(plot, point->x), plot_y(plot, point->y), radius);
    }
}

static void draw_bars(cairo_t *cairo, const Plot *plot, const Series *series)
{
    for (guint k = 0; k < series->points->len; k++) {
        const ChartPoint *point = point_at(series, k);
        if (!is_finite(point))
            continue;
        const double left = plot_x(plot, point->x - BAR_WIDTH / 2),
                     right = plot_x(plot, point->x + BAR_WIDTH / 2);
        const double foot = plot_y(plot, 0);
        paper_use(cairo, colour_of_series(series), 1);
        cairo_rectangle(cairo, left, foot, right - left, plot_y(plot, point->y) - foot);
        cairo_fill(cairo);
        draw_whisker(cairo, plot, (left + right) / 2, point, colour_of_pen(PEN_TEXT));
    }
}

void paper_series(cairo_t *cairo, const Plot *plot, const Chart *chart, const Series *series)
{
    const Box box = plot->box;
    const gboolean is_points =
        series->kind == SERIES_POINTS || (series_is_line(series) && series->points->len == 1);
    const double edge = is_points ? OVERHANG : series_is_line(series);
    cairo_save(cairo);
    cairo_rectangle(cairo, box.x - edge, box.y - edge, box.width + 2 * edge, box.height + 2 * edge);
    cairo_clip(cairo);
    if (is_points)
        draw_points(cairo, plot, series);
    else if (series->kind == SERIES_BARS)
        draw_bars(cairo, plot, series);
    else
        draw_line(cairo, plot, series, chart->grid != NULL);
    cairo_restore(cairo);
    if (series_is_line(series) && !chart->grid)
        flag_off_the_top(cairo, plot, series);
}
