#include "ui/pictures/picture.h"

#include "plot/chart/grid.h"

#include <math.h>

#define HEADROOM 4.0 /* points above a plot area with axes, for the top number and markers */

static void picture_free(void *data)
{
    Picture *picture = data;
    chart_free(picture->chart);
    g_free(picture);
}

/* A grid with more cells than there are pixels is pooled, which also keeps the copy small. */
static void copy_grid(Chart *copy, const Grid *from, PixelSize pixels)
{
    const int columns = CLAMP(pixels.width / 2, 1, from->columns);
    const int rows = CLAMP(pixels.height / 2, 1, from->rows);
    Grid *grid = chart_add_grid(copy, from->scale, columns, rows);
    float *values = grid->values;
    *grid = *from;
    grid->columns = columns;
    grid->rows = rows;
    grid->values = values;
    grid->label = grid->symbol = NULL;
    if (columns == from->columns && rows == from->rows)
        memcpy(values, from->values, sizeof(float) * columns * rows);
    else
        for (int i = 0; i < columns * rows; i++)
            values[i] = grid_sample(from, i % columns, i / columns, columns, rows);
}

static Axis copy_axis(Axis axis)
{
    axis.label = g_strdup(axis.label);
    axis.names = g_strdupv(axis.names);
    axis.symbols = NULL;
    return axis;
}

/* Only what a picture shows is copied: the title and the legend are text. */
static Chart *copy_chart(const Chart *chart, PixelSize pixels)
{
    Chart *copy = chart_new(NULL, NULL, NULL);
    copy->x = copy_axis(chart->x);
    copy->y = copy_axis(chart->y);
    for (guint i = 0; i < chart->series->len; i++) {
        Series *series = g_memdup2(chart->series->pdata[i], sizeof(Series));
        series->name = series->value = NULL;
        series->points = g_array_copy(series->points);
        g_ptr_array_add(copy->series, series);
    }
    for (guint i = 0; i < chart->marks->len; i++) {
        Mark mark = g_array_index(chart->marks, Mark, i);
        mark.label = g_strdup(mark.label);
        g_array_append_val(copy->marks, mark);
    }
    if (chart->grid)
        copy_grid(copy, chart->grid, pixels);
    return copy;
}

void picture_add(Canvas *canvas, Rect rect, Rect plot, const Chart *chart,
                 const ChartCursor *cursor)
{
    const PixelSize pixels = {plot.width * canvas->cell_size.width,
                              plot.height * canvas->cell_size.height};
    Picture *picture = g_new(Picture, 1);
    *picture = (Picture){rect,
                         plot,
                         chart_x_range(chart),
                         chart_y_range(chart),
                         cursor ? *cursor : (ChartCursor){NAN, NAN},
                         chart->shapes ? chart_ref(chart) : copy_chart(chart, pixels)};
    canvas_add_picture(canvas, rect, picture, picture_free);
}

void picture_draw(const Picture *picture, cairo_surface_t *surface, const PictureTheme *theme,
                  PixelSize cell)
{
    const Renderer renderer = render_begin(surface, theme, cell.height / LINE_HEIGHT);
    const double column = cell.width / renderer.scale;
    const Rect rect = picture->rect, area = picture->plot;
    const Box bounds = {0, 0, rect.width * column, rect.height * LINE_HEIGHT};
    Plot plot = {{(area.x - rect.x) * column, (area.y - rect.y) * LINE_HEIGHT, area.width * column,
                  area.height * LINE_HEIGHT},
                 picture->x,
                 picture->y};
    if (picture->chart->shapes) {
        render_diagram(&renderer, bounds, picture->chart);
    } else if (area.height == rect.height) {
        render_plot(&renderer, &plot, picture->chart, &picture->cursor);
    } else {
        plot.box.y += HEADROOM;
        plot.box.height -= HEADROOM;
        render_axes_and_plot(&renderer, bounds, &plot, picture->chart, &picture->cursor);
    }
    cairo_destroy(renderer.cairo);
}
