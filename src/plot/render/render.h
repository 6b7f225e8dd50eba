/* The renderer draws charts with cairo, both for files and for the pictures on the screen. Lengths
 * are in points. Any thread may use a Renderer of its own. */
#pragma once

#include "plot/chart/diagram.h"
#include "plot/chart/ticks.h"
#include "plot/render/theme.h"

#include <cairo.h>

typedef struct {
    cairo_t *cairo;
    const PictureTheme *theme;
    double scale; /* pixels to a point; 0 for PDF and SVG */
} Renderer;

/* A plot area, and the values that it spans. */
typedef struct {
    Box box;
    AxisRange x, y;
} Plot;

/* --- render.c */

/* Fills the surface with the background. End with cairo_destroy(renderer.cairo). */
Renderer render_begin(cairo_surface_t *surface, const PictureTheme *theme, double scale);

void render_colour(const Renderer *renderer, Colour colour, double opacity);
void render_pen(const Renderer *renderer, Pen pen, double opacity);

/* Fills a box with the present colour. Its edges move to whole pixels, so that they are sharp. */
void render_fill(const Renderer *renderer, Box box);

/* The same for the outline of a box, or for a straight line if the box has no width or height. */
void render_outline(const Renderer *renderer, Box box, double thickness);
Box render_snap(const Renderer *renderer, Box box);

double plot_x(const Plot *plot, double x);
double plot_y(const Plot *plot, double y);

/* --- text.c. Text may be any bytes. */

void render_font(const Renderer *renderer, double size, gboolean bold);
double render_text_width(const Renderer *renderer, const char *text);

/* A line whose middle is at y, cut to `room`. `anchor` is the share of it to the left of x. */
void render_text(const Renderer *renderer, double x, double y, double anchor, double room,
                 const char *text);

/* The same, centred on (x, y) and turned to read upwards, unless it is very short. */
void render_text_upright(const Renderer *renderer, double x, double y, double room,
                         const char *text);

/* --- series.c */

void render_series(const Renderer *renderer, const Plot *plot, const Chart *chart,
                   const Series *series);

/* The series' sample in a legend, centred on (x, y). */
void render_series_key(const Renderer *renderer, const Series *series, double x, double y);

/* Adds the outline of a marker to the path. */
void render_marker_path(const Renderer *renderer, int shape, double x, double y, double radius);

/* --- grid.c and contours.c */

void render_grid(const Renderer *renderer, const Plot *plot, const Grid *grid);
Box render_grid_cell(const Plot *plot, const Grid *grid, int column, int row);

/* The boundaries between the classes of a grid, or its contours if it asks for them. */
void render_contours(const Renderer *renderer, const Plot *plot, const Grid *grid);

#define COLOUR_BAR_WIDTH 72.0 /* with its numbers and label */
void render_colour_bar(const Renderer *renderer, Box box, const Grid *grid);

/* --- plot.c */

/* All that is inside the plot area. `cursor` may be NULL. */
void render_plot(const Renderer *renderer, const Plot *plot, const Chart *chart,
                 const ChartCursor *cursor);

/* --- axes.c */

Ticks render_y_ticks(const Chart *chart, const Plot *plot);
double render_widest_tick(const Renderer *renderer, const Ticks *ticks);

/* The height that names on the x axis need in order to stand slanted; 0 if they fit level. */
double render_slant(const Renderer *renderer, const Chart *chart, const Plot *plot);

/* The plot area with its guide lines, ticks and labels, which stay inside `bounds`. */
void render_axes_and_plot(const Renderer *renderer, Box bounds, const Plot *plot,
                          const Chart *chart, const ChartCursor *cursor);

/* --- chart.c and diagram.c */

/* A whole chart, with its title and legend, as a file shows it. */
void render_chart(const Renderer *renderer, Box box, const Chart *chart);

/* A diagram's shapes, scaled to fit the box. */
void render_diagram(const Renderer *renderer, Box box, const Chart *diagram);
