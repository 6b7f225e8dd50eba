/* Charts drawn with cairo, for this folder and plot/render/export.c. Lengths are in points. */
#pragma once

#include "plot/chart/axis.h"

#include <cairo.h>

#define TEXT_SIZE 10.0
#define LINE_HEIGHT 14.0
#define DIGIT_WIDTH 6.4

typedef struct {
    double x, y, width, height;
} Box;

/* The plot area, and what it spans. */
typedef struct {
    Box box;
    AxisRange x, y;
} Plot;

typedef struct {
    double red, green, blue;
} Colour;

/* --- colour.c */

Colour colour_of_pen(Pen pen);
Colour colour_of_series(const Series *series);
Colour colour_on_scale(GridScale scale, double fraction);
Colour colour_of_value(const Grid *grid, const AxisRange *range, float value);
Colour colour_readable_on(Colour background);
void paper_use(cairo_t *cairo, Colour colour, double opacity);

/* --- text.c. Text may be any bytes. */

void paper_font(cairo_t *cairo, double size, gboolean bold);
double paper_text_width(cairo_t *cairo, const char *text);

/* A line whose middle is at y, cut to `room`. `anchor` is the share of it to the left of x. */
void paper_text(cairo_t *cairo, double x, double y, double anchor, double room, const char *text);

/* The same, centred on (x, y) and turned to read upwards, unless it is one letter. */
void paper_text_upright(cairo_t *cairo, double x, double y, double room, const char *text);

/* --- series.c */

double plot_x(const Plot *plot, double x);
double plot_y(const Plot *plot, double y);
void paper_series(cairo_t *cairo, const Plot *plot, const Chart *chart, const Series *series);

/* The series' sample in a legend, centred on (x, y). */
void paper_series_key(cairo_t *cairo, const Series *series, double x, double y);
void paper_marker(cairo_t *cairo, int shape, double x, double y, double radius);

/* --- grid.c */

void paper_grid(cairo_t *cairo, const Plot *plot, const Grid *grid);

#define COLOUR_BAR_WIDTH 72.0 /* with its numbers and label */
void paper_colour_bar(cairo_t *cairo, Box box, const Grid *grid);

/* --- chart.c */

void paper_chart(cairo_t *cairo, Box box, const Chart *chart);
