/* This file draws a grid as an image, with numbers where they fit, and draws its colour bar. */
#include "plot/chart/grid.h"

#include "plot/render/render.h"

#include <math.h>

#define FILE_PIXELS_PER_POINT 2
#define AVERAGE_CHARACTER 5.5    /* of a number, since its sign and its point are narrow */
#define NARROWEST_CHARACTER 6.0  /* with its share of the space round the number */
#define SMALLEST_RULED_CELL 11.0 /* larger cells have thin gaps between them */
#define BAR_THICKNESS 10.0

/* An image with its first row at the top, and a pixel for each cell unless it has another size. */
static cairo_surface_t *grid_image(const Renderer *renderer, const Plot *plot, const Grid *grid,
                                   int width, int height)
{
    const AxisRange range = grid_range(grid);
    const gboolean resampled = width != grid->columns || height != grid->rows;
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    guint32 *pixels = (void *)cairo_image_surface_get_data(image);
    const size_t stride = cairo_image_surface_get_stride(image) / sizeof *pixels;
    for (int y = 0; pixels && y < height; y++) {
        const int row = plot->y.reversed ? y : height - 1 - y;
        for (int x = 0; x < width; x++) {
            const float value = resampled ? grid_sample(grid, x, row, width, height)
                                          : grid->values[(size_t)row * width + x];
            pixels[y * stride + x] =
                colour_pack(theme_grid_value(renderer->theme, grid, &range, value));
        }
    }
    cairo_surface_mark_dirty(image);
    return image;
}

/* The image's pixels along one side. Cairo enlarges an image itself, but a viewer of SVG would blur
 * the edges of the cells, so there each cell gets many pixels. */
static int image_side(const Renderer *renderer, const Grid *grid, int cells, double length)
{
    const int pixels =
        MAX((int)(length * (renderer->scale > 0 ? renderer->scale : FILE_PIXELS_PER_POINT)), 1);
    if (cells >= pixels)
        return pixels;
    return renderer->scale > 0 || grid->smooth ? cells : pixels / cells * cells;
}

static void draw_image(const Renderer *renderer, const Plot *plot, const Grid *grid)
{
    cairo_t *cairo = renderer->cairo;
    const Box box = render_snap(renderer, plot->box);
    if (box.width <= 0 || box.height <= 0)
        return;
    const int width = image_side(renderer, grid, grid->columns, box.width);
    const int height = image_side(renderer, grid, grid->rows, box.height);
    cairo_surface_t *image = grid_image(renderer, plot, grid, width, height);
    cairo_save(cairo);
    cairo_translate(cairo, box.x, box.y);
    cairo_scale(cairo, box.width / width, box.height / height);
    cairo_set_source_surface(cairo, image, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cairo),
                             grid->smooth ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
    cairo_rectangle(cairo, 0, 0, width, height);
    cairo_fill(cairo);
    cairo_restore(cairo);
    cairo_surface_destroy(image);
}

Box render_grid_cell(const Plot *plot, const Grid *grid, int column, int row)
{
    const double width = plot->box.width / grid->columns, height = plot->box.height / grid->rows;
    return (Box){plot->box.x + column * width,
                 plot->box.y + (plot->y.reversed ? row : grid->rows - 1 - row) * height, width,
                 height};
}

static void draw_gaps(const Renderer *renderer, Box box, const Grid *grid)
{
    render_pen(renderer, PEN_PAPER, 1);
    for (int i = 1; i < grid->columns; i++)
        render_outline(renderer, (Box){box.x + box.width * i / grid->columns, box.y, 0, box.height},
                       1.2);
    for (int i = 1; i < grid->rows; i++)
        render_outline(renderer, (Box){box.x, box.y + box.height * i / grid->rows, box.width, 0},
                       1.2);
}

/* The numbers grow with their cells, so that a large table can be read from afar. */
static void draw_numbers(const Renderer *renderer, const Plot *plot, const Grid *grid)
{
    const AxisRange range = grid_range(grid);
    const Box first = render_grid_cell(plot, grid, 0, 0);
    const int width = grid_number_width(grid, (int)(first.width / NARROWEST_CHARACTER));
    if (width == 0)
        return;
    const double fitting = 0.85 * first.width / (width * AVERAGE_CHARACTER);
    const double size = fmin(fmax(0.4 * first.height, TEXT_SIZE), TEXT_SIZE * fmin(fitting, 2));
    render_font(renderer, floor(2 * size) / 2, FALSE);
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        const float value = grid->values[i];
        const Box cell = render_grid_cell(plot, grid, i % grid->columns, i / grid->columns);
        const gboolean dark =
            colour_is_dark(theme_grid_value(renderer->theme, grid, &range, value));
        render_pen(renderer, dark == renderer->theme->dark ? PEN_TEXT : PEN_PAPER,
                   grid->scale == GRID_CONFUSION && value == 0 ? 0.45 : 1);
        render_text(renderer, cell.x + cell.width / 2, cell.y + cell.height / 2, 0.5, cell.width,
                    grid_number(grid, value, width).text);
    }
    render_font(renderer, TEXT_SIZE, FALSE);
}

void render_grid(const Renderer *renderer, const Plot *plot, const Grid *grid)
{
    draw_image(renderer, plot, grid);
    const Box cell = render_grid_cell(plot, grid, 0, 0);
    if (grid->smooth) {
        render_contours(renderer, plot, grid);
    } else if (grid->numbered && fmin(cell.width, cell.height) >= SMALLEST_RULED_CELL) {
        draw_gaps(renderer, plot->box, grid);
        draw_numbers(renderer, plot, grid);
    }
}

void render_colour_bar(const Renderer *renderer, Box box, const Grid *grid)
{
    const Plot bar = {{box.x + 10, box.y, BAR_THICKNESS, box.height}, .y = grid_range(grid)};
    g_autoptr(Chart) scale = colour_scale_chart(grid->scale, TRUE);
    render_grid(renderer, &bar, scale->grid);

    render_pen(renderer, PEN_FAINT, 1);
    const Ticks ticks = axis_ticks(&(Axis){0}, &bar.y, CLAMP((int)(box.height / 20), 3, 7));
    const double right = bar.box.x + BAR_THICKNESS;
    double widest = 0;
    for (int i = 0; i < ticks.count; i++) {
        const double y = plot_y(&bar, ticks.items[i].value);
        render_outline(renderer, (Box){right, y, 3, 0}, 0.6);
        render_text(renderer, right + 5, y, 0, box.width, tick_text(&ticks.items[i]));
        widest = fmax(widest, render_text_width(renderer, tick_text(&ticks.items[i])));
    }
    if (grid->label)
        render_text_upright(renderer, right + widest + 14, box.y + box.height / 2, box.height,
                            grid->label);
}
