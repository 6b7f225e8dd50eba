/* This file pastes small grids side by side into one large grid. */
#include "plot/chart/tiled_chart.h"

#include "plot/chart/grid.h"

#include <math.h>

static void paste(Grid *whole, const Chart *tile, int left, int top)
{
    const Grid *grid = tile->grid;
    const AxisRange range = grid_range(grid);
    for (int row = 0; row < grid->rows; row++) {
        const int from = tile->y.reversed ? row : grid->rows - 1 - row;
        float *line = whole->values + (size_t)(top + row) * whole->columns + left;
        for (int column = 0; column < grid->columns; column++)
            line[column] =
                (float)(whole->low +
                        (1 - whole->low) *
                            range_fraction(&range, grid->values[from * grid->columns + column]));
    }
}

static Chart *overlay(const char *title, Chart *const *items, int count)
{
    Chart *chart = chart_new(title, items[0]->x.label, items[0]->y.label);
    for (int i = 0; i < count; i++) {
        const GArray *points = ((const Series *)items[i]->series->pdata[0])->points;
        Series *series = chart_add_series(chart, SERIES_LINE, series_pen(i),
                                          count <= CHART_CLASS_PENS ? items[i]->title : NULL);
        g_array_append_vals(series->points, points->data, points->len);
    }
    return chart;
}

Chart *tiled_chart(const char *title, const Figure *tiles)
{
    Chart *const *items = (Chart *const *)tiles->charts->pdata;
    const int count = (int)tiles->charts->len;
    if (!items[0]->grid)
        return overlay(title, items, count);
    const int across = MIN((int)ceil(sqrt(1.5 * count)), count), down = (count - 1) / across + 1;
    const int width = items[0]->grid->columns + 1, height = items[0]->grid->rows + 1;

    Chart *chart = chart_new(title, "place in the row", NULL);
    chart->x.low = 0.5;
    chart->x.high = across + 0.5;
    chart->x.whole = chart->y.reversed = TRUE;
    chart->y.names = g_new0(char *, down + 1);
    for (int row = 0; row < down; row++)
        chart->y.names[row] = g_strdup_printf("%s to %s", items[row * across]->title,
                                              items[MIN((row + 1) * across, count) - 1]->title);
    Grid *whole = chart_add_grid(chart, items[0]->grid->scale, across * width, down * height);
    whole->label = g_strdup("on the unit's own scale");
    whole->low = whole->scale == GRID_DIVERGING ? -1 : 0;
    whole->high = 1;
    if (items[0]->x.label)
        chart->note = g_strdup_printf("in each map, %s runs across and %s up", items[0]->x.label,
                                      items[0]->y.label);
    for (int i = 0; i < count; i++)
        paste(whole, items[i], i % across * width, i / across * height);
    return chart;
}
