/* This file makes random charts with awkward numbers and names. */
#include "support/charts.h"

#include <math.h>

static const char *const names[] = {
    "plain",
    "",
    "\033[2J\033]0;title\007",
    "</text><script>&amp;",
    "幅の広い名前",
    "\xff\xfe broken \xef\xbf\xbf",
    "%s%n (\\",
    "a name that goes on and on, far past the edge of any chart that anyone would want to draw",
};

static const char *random_name(Random *random)
{
    return names[random_below(random, G_N_ELEMENTS(names))];
}

static double random_number(Random *random, double size)
{
    static const double awkward[] = {0, NAN, INFINITY, -INFINITY, 1e308, -1e308, 1e-320, 1e30};
    if (random_below(random, 12) == 0)
        return awkward[random_below(random, G_N_ELEMENTS(awkward))];
    return size * random_between(random, -0.2, 1);
}

static void randomize_axis(Random *random, Axis *axis, double size)
{
    axis->logarithmic = random_below(random, 4) == 0;
    axis->whole = random_below(random, 4) == 0;
    axis->from_zero = random_below(random, 2) == 0;
    if (random_below(random, 4) == 0)
        axis_set_names(axis, names, (int)random_below(random, G_N_ELEMENTS(names) + 1));
    if (random_below(random, 3) == 0) {
        axis->low = random_number(random, size);
        axis->high = random_number(random, size);
    }
}

static void add_random_series(Random *random, Chart *chart, double size)
{
    Series *series = chart_add_series(chart, random_below(random, SERIES_BARS + 1),
                                      random_below(random, PEN_COUNT), random_name(random));
    series->hollow = random_below(random, 2) == 0;
    series->dimmed = random_below(random, 4) == 0;
    for (uint32_t left = random_below(random, 20); left > 0; left--) {
        const double x = random_number(random, size), y = random_number(random, size);
        series_add_spread(series, x, y, fabs(random_number(random, size / 8)));
    }
}

static void add_random_grid(Random *random, Chart *chart, double size)
{
    const int columns = 1 + (int)random_below(random, 12), rows = 1 + (int)random_below(random, 12);
    Grid *grid = chart_add_grid(chart, random_below(random, GRID_CLASSES + 1), columns, rows);
    grid->smooth = random_below(random, 2) == 0;
    grid->logarithmic = random_below(random, 3) == 0;
    grid->contours = random_below(random, 2) == 0;
    grid->class_count = 13;
    grid->numbered = random_below(random, 3) > 0;
    grid->label = g_strdup(random_name(random));
    for (int i = 0; i < columns * rows; i++) {
        const double value = random_number(random, size);
        grid->values[i] = grid->scale == GRID_CLASSES ? grid_class_value(i % 13, value)
                          : fabs(value) > 1e38        ? INFINITY
                                                      : (float)value;
    }
}

static Chart *random_bar_list(Random *random, double size)
{
    const int count = 1 + (int)random_below(random, 30);
    Chart *list = bar_list_new(random_name(random), "size", count);
    list->x.logarithmic = random_below(random, 2) == 0;
    for (int i = 0; i < count; i++) {
        const double value = random_number(random, size);
        bar_list_add(list, series_pen(i), g_strdup(random_name(random)), value, "-1.5e-07");
    }
    return list;
}

Chart *random_chart(Random *random)
{
    const double size = pow(10, random_between(random, -6, 9));
    const char *name = random_name(random);
    if (random_below(random, 10) == 0)
        return random_bar_list(random, size);
    Chart *chart = chart_new(name, name, name);
    chart->note = g_strdup(random_name(random));
    randomize_axis(random, &chart->x, size);
    randomize_axis(random, &chart->y, size);
    chart->y.reversed = random_below(random, 4) == 0;
    for (uint32_t left = random_below(random, 12); left > 0; left--)
        add_random_series(random, chart, size);
    for (uint32_t left = random_below(random, 4); left > 0; left--) {
        const double x = random_number(random, size), other = random_number(random, size);
        chart_mark_point(chart, PEN_BEST, x, other, random_name(random));
        chart_mark_rule(chart, PEN_CHANGE, other, random_name(random));
        chart_mark_region(chart, x, other, random_name(random));
    }
    if (random_below(random, 2) == 0)
        add_random_grid(random, chart, size);
    return chart;
}
