/* These functions read a grid at any resolution, and place its values on their colour scale. */
#pragma once

#include "base/text.h"
#include "plot/chart/axis.h"

typedef struct {
    int column, row;
} GridPlace;

/* The cell that holds the point (x, y), when the grid spans these ranges. */
GridPlace grid_place_at(const Grid *grid, const AxisRange *across, const AxisRange *up, double x,
                        double y);

/* The ends of the colour bar; a diverging one is centred on zero. */
AxisRange grid_range(const Grid *grid);

/* The value for pixel (column, row) of a picture `width` by `height`, counted as the grid's cells
 * are. Where a pixel covers several cells, it is the one of the greatest size. */
float grid_sample(const Grid *grid, int column, int row, int width, int height);

/* The parts of a grid_class_value. */
int grid_class(float value);
double grid_confidence(float value);

/* How many characters the grid's numbers take when there is room for `room`; 0 if none are shown.
 */
int grid_number_width(const Grid *grid, int room);

/* The number to write in a cell, in that many characters. */
NumberText grid_number(const Grid *grid, float value, int width);

/* Whether the colours need explaining. `grid` may be NULL. */
gboolean grid_has_colour_bar(const Grid *grid);

/* A chart that is only a strip of the scale's colours, from low to high. */
Chart *colour_scale_chart(GridScale scale, gboolean upright);
