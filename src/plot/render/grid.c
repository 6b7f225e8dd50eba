/* Grids and their colour bars. */
#include "plot/chart/grid.h"

#include "plot/chart/ticks.h"
#include "plot/render/paper.h"

#include <math.h>

#define MOST_RECTANGLES 2500 /* a larger grid becomes an image */
#define PIXELS_PER_POINT 2
#define SMALLEST_NUMBERS 5.5
#define BAR_THICKNESS 10.0

static guint32 pack(Colour colour)
{
    return (guint32)(lround(colour.red * 255) << 16 | lround(colour.green * 255) << 8 |
                     lround(colour.blue * 255));
}

static void draw_image(cairo_t *cairo, const Plot *plot, const Grid *grid, const AxisRange *range)
{
    const int width = (int)(plot->box.width * PIXELS_PER_POINT);
    const int height = (int)(plot->box.height * PIXELS_PER_POINT);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    guint32 *pixels = (void *)cairo_image_surface_get_data(image);
    const size_t stride = cairo_image_surface_get_stride(image) / sizeof *pixels;
    for (int y = 0; pixels && y < height; y++) {
        const int row = plot->y.reversed ? y : height - 1 - y;
        for (int x = 0; x < width; x++)
            pixels[y * stride + x] =
                pack(colour_of_value(grid, range, grid_sample(grid, x, row, width, height)));
    }
    cairo_surface_mark_dirty(image);
    cairo_save(cairo);
    cairo_translate(cairo, plot->box.x, plot->box.y);
    cairo_scale(cairo, plot->box.width / width, plot->box.height / height);
    cairo_set_source_surface(cairo, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_paint(cairo);
    cairo_restore(cairo);
    cairo_surface_destroy(image);
}

static Box cell_box(const Plot *plot, const Grid *grid, int index)
{
    const double width = plot->box.width / grid->columns, height = plot->box.height / grid->rows;
    const int row = index / grid->columns;
    return (Box){plot->box.x + index % grid->columns * width,
                 plot->box.y + (plot->y.reversed ? row : grid->rows - 1 - row) * height, width,
                 height};
}

/* Each is outlined in its own colour, or the paper would show between them. */
static void draw_cells(cairo_t *cairo, const Plot *plot, const Grid *grid, const AxisRange *range)
{
    cairo_set_line_width(cairo, 0.5);
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        const Box cell = cell_box(plot, grid, i);
        paper_use(cairo, colour_of_value(grid, range, grid->values[i]), 1);
        cairo_rectangle(cairo, cell.x, cell.y, cell.width, cell.height);
        cairo_fill_preserve(cairo);
        cairo_stroke(cairo);
    }
}

static void draw_numbers(cairo_t *cairo, const Plot *plot, const Grid *grid, const AxisRange *range)
{
    const Box first = cell_box(plot, grid, 0);
    double widest = 1;
    for (int i = 0; i < grid->columns * grid->rows; i++)
        widest = fmax(widest, paper_text_width(cairo, grid_number(grid, grid->values[i]).text));
    const double size = fmin(TEXT_SIZE * fmin(1, 0.85 * first.width / widest), 0.8 * first.height);
    if (size < SMALLEST_NUMBERS)
        return;
    cairo_save(cairo);
    paper_font(cairo, size, FALSE);
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        const Box cell = cell_box(plot, grid, i);
        paper_use(cairo, colour_readable_on(colour_of_value(grid, range, grid->values[i])), 1);
        if (!isnan(grid->values[i]))
            paper_text(cairo, cell.x + cell.width / 2, cell.y + cell.height / 2, 0.5, cell.width,
                       grid_number(grid, grid->values[i]).text);
    }
    cairo_restore(cairo);
}

void paper_grid(cairo_t *cairo, const Plot *plot, const Grid *grid)
{
    const AxisRange range = grid_range(grid);
    const size_t count = (size_t)grid->columns * grid->rows;
    if (grid->smooth || count > MOST_RECTANGLES) {
        draw_image(cairo, plot, grid, &range);
        return;
    }
    draw_cells(cairo, plot, grid, &range);
    if (grid->digits > 0)
        draw_numbers(cairo, plot, grid, &range);
}

void paper_colour_bar(cairo_t *cairo, Box box, const Grid *grid)
{
    enum { STOPS = 24 };
    const Plot bar = {{box.x + 10, box.y, BAR_THICKNESS, box.height}, .y = grid_range(grid)};
    cairo_pattern_t *gradient = cairo_pattern_create_linear(0, box.y + box.height, 0, box.y);
    for (int i = 0; i <= STOPS; i++) {
        const Colour colour = colour_on_scale(grid->scale, (double)i / STOPS);
        cairo_pattern_add_color_stop_rgb(gradient, (double)i / STOPS, colour.red, colour.green,
                                         colour.blue);
    }
    cairo_set_source(cairo, gradient);
    cairo_rectangle(cairo, bar.box.x, box.y, BAR_THICKNESS, box.height);
    cairo_fill(cairo);
    cairo_pattern_destroy(gradient);

    paper_use(cairo, colour_of_pen(PEN_TEXT), 1);
    cairo_set_line_width(cairo, 0.6);
    const Ticks ticks = axis_ticks(&(Axis){0}, &bar.y, CLAMP((int)(box.height / 20), 3, 7));
    const double right = bar.box.x + BAR_THICKNESS;
    double widest = 0;
    for (int i = 0; i < ticks.count; i++) {
        const double y = plot_y(&bar, ticks.items[i].value);
        cairo_move_to(cairo, right, y);
        cairo_rel_line_to(cairo, 3, 0);
        cairo_stroke(cairo);
        paper_text(cairo, right + 5, y, 0, box.width, tick_text(&ticks.items[i]));
        widest = fmax(widest, paper_text_width(cairo, tick_text(&ticks.items[i])));
    }
    if (grid->label)
        paper_text_upright(cairo, right + widest + 14, box.y + box.height / 2, box.height,
                           grid->label);
}
