/* This file draws a chart's lines, points and bars. */
#include "plot/chart/grid.h"
#include "plot/chart/labels.h"
#include "plot/render/render.h"

#include <math.h>

#define FLAG_SPACING 20.0
#define FILL_LEVELS 32
#define THICK 1.7
#define OVERHANG 5.0 /* so that a marker on the edge is whole */

static Colour series_colour(const Renderer *renderer, const Series *series)
{
    return theme_tint(renderer->theme, series->pen, series->dimmed ? 0.5 : 1);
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
void render_marker_path(const Renderer *renderer, int shape, double x, double y, double radius)
{
    static const struct {
        int corners;
        double turn, size, inner; /* turn: in whole circles */
    } shapes[CHART_CLASS_PENS] = {
        {0, 0, 1, 1},      {3, 0, 1.3, 1},    {4, 0.125, 1.25, 1},  {4, 0, 1.3, 1},
        {3, 0.5, 1.3, 1},  {8, 0, 1.5, 0.4},  {8, 0.125, 1.5, 0.4}, {10, 0, 1.5, 0.45},
        {3, 0.25, 1.3, 1}, {3, 0.75, 1.3, 1},
    };
    cairo_new_sub_path(renderer->cairo);
    if (shapes[shape].corners == 0)
        cairo_arc(renderer->cairo, x, y, radius, 0, 2 * G_PI);
    for (int i = 0; i < shapes[shape].corners; i++) {
        const double angle = 2 * G_PI * (shapes[shape].turn + (double)i / shapes[shape].corners);
        const double reach = radius * shapes[shape].size * (i % 2 ? shapes[shape].inner : 1);
        cairo_line_to(renderer->cairo, x + reach * sin(angle), y - reach * cos(angle));
    }
    cairo_close_path(renderer->cairo);
}

/* `fill` is NULL unless the marker shows a value. */
static void draw_marker(const Renderer *renderer, const Series *series, const Colour *fill,
                        double x, double y, double radius)
{
    const Colour colour = series_colour(renderer, series), paper = renderer->theme->pens[PEN_PAPER];
    render_marker_path(renderer, pen_shape(series->pen), x, y,
                       radius * (series->hollow ? 0.85 : 1));
    if (fill)
        render_colour(renderer, *fill, 1);
    else
        render_colour(renderer, series->hollow ? paper : colour, series->hollow ? 0.3 : 1);
    cairo_fill_preserve(renderer->cairo);
    /* A marker that has the colour of the map behind it shows only by its light edge. */
    const Colour edge = fill && renderer->theme->dark ? renderer->theme->pens[PEN_TEXT] : paper;
    render_colour(renderer, series->hollow ? colour : edge, 1);
    cairo_set_line_width(renderer->cairo, radius * (series->hollow ? 0.28 : 0.2));
    cairo_stroke(renderer->cairo);
}

/* Copying one small image to each point is ten times as fast as drawing each marker anew. */
static cairo_surface_t *marker_image(const Renderer *renderer, const Series *series,
                                     const Colour *fill, double radius)
{
    const int half = (int)ceil(1.8 * radius * renderer->scale);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 2 * half, 2 * half);
    const Renderer small = {cairo_create(image), renderer->theme, 1};
    draw_marker(&small, series, fill, half, half, radius * renderer->scale);
    cairo_destroy(small.cairo);
    return image;
}

static void stamp(cairo_t *cairo, cairo_surface_t *image, double x, double y)
{
    const double half = cairo_image_surface_get_width(image) / 2.0;
    cairo_user_to_device(cairo, &x, &y);
    cairo_save(cairo);
    cairo_identity_matrix(cairo);
    cairo_set_source_surface(cairo, image, round(x - half), round(y - half));
    cairo_paint(cairo);
    cairo_restore(cairo);
}

static void stroke_line(const Renderer *renderer, const Series *series, double width)
{
    static const double dashes[] = {4, 3};
    cairo_save(renderer->cairo);
    render_colour(renderer, series_colour(renderer, series), 1);
    cairo_set_line_width(renderer->cairo, width);
    if (series->kind == SERIES_DASHED)
        cairo_set_dash(renderer->cairo, dashes, G_N_ELEMENTS(dashes), 0);
    else
        cairo_set_line_cap(renderer->cairo, CAIRO_LINE_CAP_ROUND);
    cairo_stroke(renderer->cairo);
    cairo_restore(renderer->cairo);
}

void render_series_key(const Renderer *renderer, const Series *series, double x, double y)
{
    if (series->kind == SERIES_POINTS) {
        draw_marker(renderer, series, NULL, x, y, 3.2);
    } else if (series->kind == SERIES_BARS) {
        render_colour(renderer, series_colour(renderer, series), 1);
        cairo_rectangle(renderer->cairo, x - 5, y - 4, 10, 8);
        cairo_fill(renderer->cairo);
    } else {
        cairo_move_to(renderer->cairo, x - 6, y);
        cairo_line_to(renderer->cairo, x + 6, y);
        stroke_line(renderer, series, series->dimmed ? 1 : THICK);
    }
}

static void draw_line(const Renderer *renderer, const Plot *plot, const Series *series,
                      gboolean outlined)
{
    /* Points within a pixel of the last one would only cost time. */
    const double near = renderer->scale > 0 ? 1 / renderer->scale : 0;
    double last_x = NAN, last_y = NAN;
    for (guint k = 0; k < series->points->len; k++) {
        const ChartPoint *point = point_at(series, k);
        const double x = plot_x(plot, point->x), y = plot_y(plot, point->y);
        if (!is_finite(point)) {
            last_x = NAN;
            continue;
        }
        if (isnan(last_x))
            cairo_move_to(renderer->cairo, x, y);
        else if (fabs(x - last_x) < near && fabs(y - last_y) < near)
            continue;
        cairo_line_to(renderer->cairo, x, y);
        last_x = x;
        last_y = y;
    }
    /* A long path over a map would be a blot in a thick line. */
    const double thick =
        outlined ? CLAMP(2 * plot->box.width / series->points->len, 1, THICK) : THICK;
    const double width = series->dimmed ? 1 : thick;
    if (outlined) {
        render_pen(renderer, PEN_PAPER, 0.9);
        cairo_set_line_width(renderer->cairo, 2 * width);
        cairo_stroke_preserve(renderer->cairo);
    }
    stroke_line(renderer, series, width);
}

static void flag_off_the_top(const Renderer *renderer, const Plot *plot, const Series *series)
{
    enum { TRIANGLE = 1, STAR = 6 };
    double free_from = -INFINITY;
    for (guint k = 0; k < series->points->len; k++) {
        const ChartPoint *point = point_at(series, k);
        if (!labels_off_the_top(&plot->y, point->y) || !range_holds(&plot->x, point->x) ||
            (is_finite(point) && plot_x(plot, point->x) < free_from))
            continue;
        free_from = plot_x(plot, point->x) + FLAG_SPACING;
        render_marker_path(renderer, is_finite(point) ? TRIANGLE : STAR, plot_x(plot, point->x),
                           plot->box.y + 3, 2.6);
        render_colour(renderer,
                      is_finite(point) ? series_colour(renderer, series)
                                       : renderer->theme->pens[PEN_ALARM],
                      1);
        cairo_fill(renderer->cairo);
    }
}

static void draw_whisker(const Renderer *renderer, const Plot *plot, double x,
                         const ChartPoint *point, Colour colour)
{
    if (point->spread <= 0)
        return;
    for (int side = -1; side <= 1; side += 2) {
        cairo_move_to(renderer->cairo, x, plot_y(plot, point->y));
        cairo_line_to(renderer->cairo, x, plot_y(plot, point->y + side * point->spread));
        cairo_rel_move_to(renderer->cairo, -3, 0);
        cairo_rel_line_to(renderer->cairo, 6, 0);
    }
    render_colour(renderer, colour, 1);
    cairo_set_line_width(renderer->cairo, 1);
    cairo_stroke(renderer->cairo);
}

/* The more points share the plot area, the smaller they are. Filled ones do not shrink for the sake
 * of hollow ones, so a few training rows stand out among many validation rows. */
static double marker_radius(const Plot *plot, const Chart *chart, gboolean hollow)
{
    double count = 1;
    for (guint i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        count += series_is_line(series) || series->hollow > hollow ? 0 : series->points->len;
    }
    const double side = sqrt(plot->box.width * plot->box.height);
    const double largest = chart->grid ? CLAMP(side / 60, 2.4, 4.2) : 4.2; /* a map must show */
    return CLAMP(0.2 * side / sqrt(count), hollow ? 1.5 : 1.8, largest);
}

static void draw_points(const Renderer *renderer, const Plot *plot, const Chart *chart,
                        const Series *series)
{
    const double radius = marker_radius(plot, chart, series->hollow);
    const Grid *grid = series->coloured ? chart->grid : NULL;
    const AxisRange range = grid ? grid_range(grid) : plot->y;
    cairo_surface_t *images[FILL_LEVELS] = {NULL};
    for (guint k = 0; k < series->points->len; k++) {
        const ChartPoint *point = point_at(series, k);
        if (!range_holds(&plot->x, point->x) || !range_holds(&plot->y, point->y))
            continue;
        const double x = plot_x(plot, point->x), y = plot_y(plot, point->y);
        draw_whisker(renderer, plot, x, point, series_colour(renderer, series));
        const int level = grid ? range_part(&range, point->value, FILL_LEVELS) : 0;
        const Colour colour =
            grid ? theme_grid_value(renderer->theme, grid, &range,
                                    (float)range_value(&range, (level + 0.5) / FILL_LEVELS))
                 : (Colour){0};
        if (renderer->scale == 0) {
            draw_marker(renderer, series, grid ? &colour : NULL, x, y, radius);
            continue;
        }
        if (!images[level])
            images[level] = marker_image(renderer, series, grid ? &colour : NULL, radius);
        stamp(renderer->cairo, images[level], x, y);
    }
    for (int level = 0; level < FILL_LEVELS; level++)
        cairo_surface_destroy(images[level]);
}

static void draw_bars(const Renderer *renderer, const Plot *plot, const Series *series)
{
    const double half = series_bar_width(series) / 2, foot = plot_y(plot, 0);
    for (guint k = 0; k < series->points->len; k++) {
        const ChartPoint *point = point_at(series, k);
        if (!is_finite(point))
            continue;
        const double left = plot_x(plot, point->x - half), right = plot_x(plot, point->x + half);
        const double gap = right - left > 5 ? 0.4 : 0;
        render_colour(renderer, series_colour(renderer, series), 1);
        render_fill(renderer,
                    (Box){left + gap, foot, right - left - 2 * gap, plot_y(plot, point->y) - foot});
        draw_whisker(renderer, plot, (left + right) / 2, point, renderer->theme->pens[PEN_TEXT]);
    }
}

/* Its value stands beyond its end, or just inside if there is no room there. */
static void draw_listed_bar(const Renderer *renderer, const Plot *plot, const Series *series)
{
    const ChartPoint *point = point_at(series, 0);
    const double half = series_bar_width(series) / 2, y = plot_y(plot, point->y);
    const double foot = fmax(plot_x(plot, 0), plot->box.x);
    const double end = isnan(point->x) ? foot : fmax(plot_x(plot, point->x), plot->box.x);
    const double top = plot_y(plot, point->y - half), height = 2 * (y - top);
    render_pen(renderer, PEN_TEXT, THEME_FAINTEST);
    render_fill(renderer, (Box){plot->box.x, top, plot->box.width, height});
    render_colour(renderer, series_colour(renderer, series), 1);
    render_fill(renderer, (Box){foot, top, end - foot, height});
    if (!series->value || height < 0.7 * TEXT_SIZE)
        return;
    const double right = fmax(foot, end), width = render_text_width(renderer, series->value) + 4;
    const gboolean inside = right + width > plot->box.x + plot->box.width;
    render_pen(renderer, inside ? PEN_PAPER : PEN_TEXT, 1);
    render_text(renderer, right + (inside ? -4 : 4), y, inside, width, series->value);
}

void render_series(const Renderer *renderer, const Plot *plot, const Chart *chart,
                   const Series *series)
{
    const Box box = plot->box;
    const gboolean is_points =
        series->kind == SERIES_POINTS || (series_is_line(series) && series->points->len == 1);
    const double edge = is_points ? OVERHANG : series_is_line(series);
    cairo_save(renderer->cairo);
    const Box clip = render_snap(
        renderer, (Box){box.x - edge, box.y - edge, box.width + 2 * edge, box.height + 2 * edge});
    cairo_rectangle(renderer->cairo, clip.x, clip.y, clip.width, clip.height);
    cairo_clip(renderer->cairo);
    if (is_points)
        draw_points(renderer, plot, chart, series);
    else if (series->kind == SERIES_BARS)
        draw_bars(renderer, plot, series);
    else if (series->kind == SERIES_LISTED_BAR)
        draw_listed_bar(renderer, plot, series);
    else
        draw_line(renderer, plot, series, chart->grid && !series->dimmed);
    cairo_restore(renderer->cairo);
    if (series_is_line(series) && !chart->grid)
        flag_off_the_top(renderer, plot, series);
}
