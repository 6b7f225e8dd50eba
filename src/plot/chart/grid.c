/* This file samples a grid. A smooth grid is interpolated, and any other is pooled. */
#include "plot/chart/grid.h"

#include <math.h>
#include <stdio.h>

AxisRange grid_range(const Grid *grid)
{
    const gboolean logarithmic = grid->logarithmic && grid->scale == GRID_SEQUENTIAL;
    double low = grid->low, high = grid->high;
    if (!(low < high) || !isfinite(high - low) || (logarithmic && low <= 0)) {
        low = INFINITY;
        high = -INFINITY;
        for (size_t i = 0; i < (size_t)grid->columns * grid->rows; i++) {
            if (isfinite(grid->values[i]) && (!logarithmic || grid->values[i] > 0)) {
                low = MIN(low, grid->values[i]);
                high = MAX(high, grid->values[i]);
            }
        }
    }
    if (low > high)
        low = high = logarithmic;
    if (grid->scale == GRID_DIVERGING) {
        high = MAX(fabs(low), fabs(high));
        return high > 0 ? (AxisRange){.low = -high, .high = high}
                        : (AxisRange){.low = -1, .high = 1};
    }
    if (low == high)
        high += high == 0 ? 1 : fabs(high);
    return (AxisRange){low, high, logarithmic, FALSE};
}

static float cell(const Grid *grid, int column, int row)
{
    return grid->values[(size_t)row * grid->columns + column];
}

static float pooled(const Grid *grid, int column, int row, int width, int height)
{
    const int left = (int)((gint64)column * grid->columns / width);
    const int bottom = (int)((gint64)row * grid->rows / height);
    const int right = MAX((int)((gint64)(column + 1) * grid->columns / width), left + 1);
    const int top = MAX((int)((gint64)(row + 1) * grid->rows / height), bottom + 1);
    float largest = NAN;
    for (int j = bottom; j < top; j++)
        for (int i = left; i < right; i++)
            if (isnan(largest) || fabsf(cell(grid, i, j)) > fabsf(largest))
                largest = cell(grid, i, j);
    return largest;
}

/* Confidence counts against a class where another holds, so the boundary falls between samples. */
static float blend_classes(const float corners[4], const double shares[4])
{
    double best = -INFINITY;
    int winner = 0;
    for (int i = 0; i < 4; i++) {
        double confidence = 0;
        for (int k = 0; k < 4; k++) {
            const int sign = grid_class(corners[k]) == grid_class(corners[i]) ? 1 : -1;
            confidence += sign * shares[k] * (grid_confidence(corners[k]) + 1e-6);
        }
        if (confidence > best) {
            best = confidence;
            winner = grid_class(corners[i]);
        }
    }
    return grid_class_value(winner, best);
}

static float interpolated(const Grid *grid, int column, int row, int width, int height)
{
    const double x = CLAMP((column + 0.5) * grid->columns / width - 0.5, 0, grid->columns - 1);
    const double y = CLAMP((row + 0.5) * grid->rows / height - 0.5, 0, grid->rows - 1);
    const int left = (int)x, right = MIN(left + 1, grid->columns - 1);
    const int bottom = (int)y, top = MIN(bottom + 1, grid->rows - 1);
    const double across = x - left, up = y - bottom;
    const float corners[] = {cell(grid, left, bottom), cell(grid, right, bottom),
                             cell(grid, left, top), cell(grid, right, top)};
    const double shares[] = {(1 - across) * (1 - up), across * (1 - up), (1 - across) * up,
                             across * up};
    double sum = 0;
    for (int i = 0; i < 4; i++)
        sum += shares[i] * corners[i];
    if (!isfinite(sum))
        return corners[(across > 0.5) + 2 * (up > 0.5)];
    return grid->scale == GRID_CLASSES ? blend_classes(corners, shares) : (float)sum;
}

float grid_sample(const Grid *grid, int column, int row, int width, int height)
{
    return (grid->smooth ? interpolated : pooled)(grid, column, row, width, height);
}

int grid_class(float value)
{
    return (int)value;
}

double grid_confidence(float value)
{
    return value - floorf(value);
}

NumberText grid_number(const Grid *grid, float value)
{
    NumberText number;
    if (value == floorf(value) && fabsf(value) < 1e7)
        snprintf(number.text, sizeof number.text, "%d", (int)value);
    else
        number = number_short(value, grid->digits);
    return number;
}

GridPlace grid_place_at(const Grid *grid, const AxisRange *across, const AxisRange *up, double x,
                        double y)
{
    AxisRange rising = *up;
    rising.reversed = FALSE;
    return (GridPlace){range_part(across, x, grid->columns), range_part(&rising, y, grid->rows)};
}

Chart *colour_scale_chart(GridScale scale, gboolean upright)
{
    enum { STEPS = 33 };
    Chart *chart = chart_new(NULL, NULL, NULL);
    Grid *grid = chart_add_grid(chart, scale, upright ? 1 : STEPS, upright ? STEPS : 1);
    grid->smooth = TRUE;
    for (int i = 0; i < STEPS; i++)
        grid->values[i] = (float)i - (STEPS - 1) / 2.0F;
    return chart;
}
