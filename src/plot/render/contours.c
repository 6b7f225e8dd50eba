/* This file traces lines through a smooth grid by marching squares. Each line is where a field,
 * made from the grid's values, passes through zero. */
#include "plot/chart/grid.h"
#include "plot/render/render.h"

#include <math.h>

#define CONTOUR_BANDS 14

/* The outermost samples stand for the edges too, so that lines reach the edges. */
static double sample_share(double index, int count)
{
    return index <= 0 ? 0 : index >= count - 1 ? 1 : (index + 0.5) / count;
}

/* The square lies between the samples (column, row) and (column + 1, row + 1). */
static void trace_square(cairo_t *cairo, const Plot *plot, const Grid *grid, const float corners[4],
                         int column, int row)
{
    static const int across[] = {0, 1, 1, 0}, up[] = {0, 0, 1, 1};
    for (int from = 0, crossings = 0; from < 4; from++) {
        const int to = (from + 1) % 4;
        if ((corners[from] < 0) == (corners[to] < 0))
            continue;
        const double along = corners[from] / (corners[from] - corners[to]);
        const double x = sample_share(column + across[from] + along * (across[to] - across[from]),
                                      grid->columns);
        const double y = sample_share(row + up[from] + along * (up[to] - up[from]), grid->rows);
        (crossings++ % 2 ? cairo_line_to : cairo_move_to)(
            cairo, plot->box.x + x * plot->box.width,
            plot->box.y + (plot->y.reversed ? y : 1 - y) * plot->box.height);
    }
}

static void trace(cairo_t *cairo, const Plot *plot, const Grid *grid, const float *field,
                  float level)
{
    for (int row = 0; row + 1 < grid->rows; row++) {
        const float *below = field + (size_t)row * grid->columns, *above = below + grid->columns;
        for (int i = 0; i + 1 < grid->columns; i++) {
            const float corners[] = {below[i] - level, below[i + 1] - level, above[i + 1] - level,
                                     above[i] - level};
            const int negative =
                (corners[0] < 0) + (corners[1] < 0) + (corners[2] < 0) + (corners[3] < 0);
            if (negative % 4 && isfinite(corners[0] + corners[1] + corners[2] + corners[3]))
                trace_square(cairo, plot, grid, corners, i, row);
        }
    }
}

/* The field of a class is the confidence where that class wins, and minus it elsewhere. The last
 * class is left out, because all of its boundary belongs to the others too. */
static void trace_classes(cairo_t *cairo, const Plot *plot, const Grid *grid, float *field)
{
    const int count = grid->columns * grid->rows;
    g_autofree gboolean *present = g_new0(gboolean, grid->class_count);
    for (int i = 0; i < count; i++)
        if (grid->values[i] < (float)grid->class_count)
            present[grid_class(grid->values[i])] = TRUE;
    for (int k = 0; k + 1 < grid->class_count; k++) {
        if (!present[k])
            continue;
        for (int i = 0; i < count; i++) {
            const float value = grid->values[i], winner = floorf(value);
            field[i] = (value - winner + 1e-6F) * (winner == (float)k ? 1.0F : -1.0F);
        }
        trace(cairo, plot, grid, field, 0);
    }
}

void render_contours(const Renderer *renderer, const Plot *plot, const Grid *grid)
{
    if (grid->scale != GRID_CLASSES && !grid->contours)
        return;
    cairo_t *cairo = renderer->cairo;
    const int count = grid->columns * grid->rows;
    g_autofree float *field = g_new0(float, count);
    if (grid->scale == GRID_CLASSES) {
        trace_classes(cairo, plot, grid, field);
        render_pen(renderer, PEN_TEXT, 0.9);
        cairo_set_line_width(cairo, plot->box.height > 80 ? 1.3 : 0.8);
    } else {
        const AxisRange range = grid_range(grid);
        for (int i = 0; i < count; i++)
            field[i] = (float)range_fraction(&range, grid->values[i]);
        for (int band = 1; band < CONTOUR_BANDS; band++)
            trace(cairo, plot, grid, field, (float)band / CONTOUR_BANDS);
        cairo_set_source_rgba(cairo, 0, 0, 0, 0.4);
        cairo_set_line_width(cairo, 0.7);
    }
    cairo_stroke(cairo);
}
