/* This file samples a grid. A smooth grid is interpolated, and any other is pooled. */
#include "plot/chart/grid.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define LEAST_SIGNED_WIDTH 4 /* "-1.6" */
#define MOST_SIGNED_WIDTH 7  /* "-3.2e-5" */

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
    if (grid->scale == GRID_DIVERGING || grid->scale == GRID_CONFUSION) {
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

/* "-3.2e-5", with as many digits as fit. */
static NumberText with_exponent(double value, int width)
{
    NumberText number = {"0"};
    for (int decimals = 1; decimals >= 0 && value != 0; decimals--) {
        snprintf(number.text, sizeof number.text, "%.*e", decimals, value);
        char *mark = strchr(number.text, 'e');
        snprintf(mark, 8, "e%d", (int)g_ascii_strtoll(mark + 1, NULL, 10));
        if ((int)strlen(number.text) + (value > 0) <= width)
            break;
    }
    return number;
}

/* All of a map's numbers take one form, which suits its largest. Empty if this one cannot fit. */
static NumberText signed_number(double value, double largest, int width)
{
    NumberText number = {""};
    if (!isfinite(value))
        return number_short(value, 1);
    const gboolean tiny = width > 4 && largest < (width < MOST_SIGNED_WIDTH ? 0.05 : 0.01);
    const gboolean bare = width == 4 && largest <= 1; /* "-.35", and "-1.0" */
    for (int decimals = width - 3 + bare; decimals >= 0 && !tiny; decimals--) {
        const gboolean vanishes = fabs(value) < 0.5 * pow(10, -decimals);
        snprintf(number.text, sizeof number.text, "%.*f", MIN(decimals, MOST_SIGNED_WIDTH),
                 vanishes ? 0 : value);
        char *zero = strchr(number.text, '0');
        if (bare)
            memmove(zero, zero + 1, strlen(zero));
        if ((int)strlen(number.text) + (number.text[0] != '-') <= width)
            return number;
    }
    number = with_exponent(value, width);
    return (int)strlen(number.text) <= width ? number : (NumberText){""};
}

static double largest_size(const Grid *grid)
{
    return grid->largest > 0 ? grid->largest : grid_range(grid).high;
}

NumberText grid_number(const Grid *grid, float value, int width)
{
    if (isnan(value))
        return (NumberText){""};
    if (grid->scale == GRID_DIVERGING)
        return signed_number(value, largest_size(grid), width);
    if (grid->scale == GRID_CONFUSION)
        return number_exact(fabsf(value));
    return value == floorf(value) && fabsf(value) < 1e7 ? number_exact(value)
                                                        : number_short(value, 3);
}

int grid_number_width(const Grid *grid, int room)
{
    if (!grid->numbered)
        return 0;
    if (grid->scale == GRID_DIVERGING) /* The narrowest numbers have no room for an exponent. */
        return room >= LEAST_SIGNED_WIDTH + (largest_size(grid) < 0.1)
                   ? MIN(room, MOST_SIGNED_WIDTH)
                   : 0;
    int widest = 1;
    for (int i = 0; i < grid->columns * grid->rows && widest <= room; i++)
        widest = MAX(widest, (int)strlen(grid_number(grid, grid->values[i], room).text));
    return widest <= room ? widest : 0;
}

gboolean grid_has_colour_bar(const Grid *grid)
{
    return grid && (grid->scale == GRID_DIVERGING || grid->scale == GRID_SEQUENTIAL);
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
