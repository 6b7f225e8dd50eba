#include "plot/chart/chart.h"

#include "base/counted.h"

#include <math.h>

static void series_free(void *data)
{
    Series *series = data;
    g_free(series->name);
    g_free(series->value);
    g_array_unref(series->points);
    g_free(series);
}

static void mark_clear(void *data)
{
    g_free(((Mark *)data)->label);
}

static void axis_clear(Axis *axis)
{
    g_free(axis->label);
    g_strfreev(axis->names);
    g_strfreev(axis->symbols);
}

static void grid_free(Grid *grid)
{
    g_free(grid->values);
    g_free(grid->label);
    g_free(grid->symbol);
    g_free(grid);
}

Chart *chart_new(const char *title, const char *x_label, const char *y_label)
{
    Chart *chart = counted_new(sizeof(Chart));
    chart->title = g_strdup(title);
    chart->x.label = g_strdup(x_label);
    chart->y.label = g_strdup(y_label);
    chart->series = g_ptr_array_new_with_free_func(series_free);
    chart->marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    g_array_set_clear_func(chart->marks, mark_clear);
    return chart;
}

static void chart_clear(void *data)
{
    Chart *chart = data;
    g_free(chart->title);
    g_free(chart->note);
    axis_clear(&chart->x);
    axis_clear(&chart->y);
    g_ptr_array_unref(chart->series);
    g_array_unref(chart->marks);
    g_clear_pointer(&chart->grid, grid_free);
    g_clear_pointer(&chart->shapes, g_array_unref);
}

Chart *chart_ref(const Chart *chart)
{
    return counted_ref(chart);
}

void chart_free(Chart *chart)
{
    if (chart)
        counted_unref(chart, chart_clear);
}

Series *chart_add_series(Chart *chart, SeriesKind kind, Pen pen, const char *name)
{
    Series *series = g_new(Series, 1);
    *series = (Series){.kind = kind, .pen = pen, .name = g_strdup(name)};
    series->points = g_array_new(FALSE, FALSE, sizeof(ChartPoint));
    g_ptr_array_add(chart->series, series);
    return series;
}

void series_add(Series *series, double x, double y)
{
    series_add_spread(series, x, y, 0);
}

void series_add_spread(Series *series, double x, double y, double spread)
{
    const ChartPoint point = {x, y, .spread = isfinite(spread) ? spread : 0};
    g_array_append_val(series->points, point);
}

gboolean series_is_line(const Series *series)
{
    return series->kind == SERIES_LINE || series->kind == SERIES_DASHED;
}

double series_bar_width(const Series *series)
{
    return series->bar_width > 0 ? series->bar_width : 0.7;
}

void chart_mark_point(Chart *chart, Pen pen, double x, double y, const char *label)
{
    const Mark mark = {MARK_POINT, pen, g_strdup(label), x, y, x};
    g_array_append_val(chart->marks, mark);
}

void chart_mark_rule(Chart *chart, Pen pen, double x, const char *label)
{
    const Mark mark = {MARK_RULE, pen, g_strdup(label), x, NAN, x};
    g_array_append_val(chart->marks, mark);
}

void chart_mark_region(Chart *chart, double x, double x_end, const char *label)
{
    const Mark mark = {MARK_REGION, PEN_FAINT, g_strdup(label), x, NAN, x_end};
    g_array_append_val(chart->marks, mark);
}

Chart *bar_list_new(const char *title, const char *x_label, int count)
{
    Chart *list = chart_new(title, x_label, NULL);
    list->x.from_zero = list->y.reversed = TRUE;
    list->y.names = g_new0(char *, count + 1);
    return list;
}

void bar_list_add(Chart *list, Pen pen, char *name, double value, const char *value_text)
{
    const guint row = list->series->len;
    Series *bar = chart_add_series(list, SERIES_LISTED_BAR, pen, NULL);
    series_add(bar, value, row);
    bar->value = g_strdup(value_text);
    list->y.names[row] = name;
}

double bar_list_value(const Chart *list, guint index)
{
    return g_array_index(((const Series *)list->series->pdata[index])->points, ChartPoint, 0).x;
}

gboolean chart_is_bar_list(const Chart *chart)
{
    return chart->series->len > 0 &&
           ((const Series *)chart->series->pdata[0])->kind == SERIES_LISTED_BAR;
}

Grid *chart_add_grid(Chart *chart, GridScale scale, int columns, int rows)
{
    g_clear_pointer(&chart->grid, grid_free);
    columns = MAX(columns, 1);
    rows = MAX(rows, 1);
    const size_t count = (size_t)columns * rows;
    chart->grid = g_new(Grid, 1);
    *chart->grid = (Grid){scale, columns, rows, .values = g_new(float, count)};
    for (size_t i = 0; i < count; i++)
        chart->grid->values[i] = NAN;
    return chart->grid;
}

float grid_class_value(int class_index, double confidence)
{
    return (float)(class_index + CLAMP(confidence, 0, 0.99));
}

gboolean chart_is_table(const Chart *chart)
{
    return chart->grid && chart->x.names;
}

void axis_set_names(Axis *axis, const char *const *names, int count)
{
    g_strfreev(axis->names);
    axis->names = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++)
        axis->names[i] = g_strdup(names[i]);
}

Pen series_pen(int index)
{
    return PEN_CLASS + index % CHART_CLASS_PENS;
}

Pen class_pen(int index, int class_count)
{
    return class_count == 2 ? pen_of_sign(index - 0.5) : series_pen(index);
}

Pen pen_of_sign(double value)
{
    return value < 0 ? PEN_NEGATIVE : PEN_POSITIVE;
}

int pen_shape(Pen pen)
{
    if (pen >= PEN_CLASS)
        return (int)(pen - PEN_CLASS);
    return pen == PEN_VALIDATION || pen == PEN_POSITIVE ? 1 : pen == PEN_TEST ? 2 : 0;
}

Figure *figure_new(const char *title)
{
    Figure *figure = g_new0(Figure, 1);
    figure->title = g_strdup(title);
    figure->charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    return figure;
}

void figure_add(Figure *figure, Chart *chart)
{
    if (chart)
        g_ptr_array_add(figure->charts, chart);
}

void figure_share(Figure *figure, const Figure *from)
{
    figure->columns = from->columns;
    for (guint i = 0; i < from->charts->len; i++)
        figure_add(figure, chart_ref(from->charts->pdata[i]));
}

void figure_free(Figure *figure)
{
    if (!figure)
        return;
    g_free(figure->title);
    g_ptr_array_unref(figure->charts);
    g_free(figure);
}
