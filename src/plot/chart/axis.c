#include "plot/chart/axis.h"

#include <math.h>

#define HUGE_VALUE 1e150 /* differences of anything smaller stay finite */
#define SPIKE_SHARE 0.1  /* of a line's length, the most that counts as a spike */
#define SPIKE_HEIGHT 4.0 /* times the range of the rest */

typedef struct {
    double low, high;
} Extent;

static const Extent no_extent = {INFINITY, -INFINITY};

/* Extents are kept in the axis's own measure: decades, if it is logarithmic. */
static double measure(const Axis *axis, double value)
{
    return axis->logarithmic ? log10(value) : value;
}

static void include(Extent *extent, const Axis *axis, double value)
{
    const double measured = measure(axis, value);
    if (fabs(measured) < HUGE_VALUE) {
        extent->low = MIN(extent->low, measured);
        extent->high = MAX(extent->high, measured);
    }
}

static gboolean has_kind(const Chart *chart, SeriesKind kind)
{
    for (guint i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        if (series->kind == kind && series->points->len > 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean fixed_range(const Axis *axis, AxisRange *range)
{
    if (axis->names) {
        *range = (AxisRange){-0.5, MAX(g_strv_length(axis->names), 1) - 0.5, FALSE, axis->reversed};
        return TRUE;
    }
    *range = (AxisRange){axis->low, axis->high, axis->logarithmic, axis->reversed};
    return axis->high - axis->low > 1 / HUGE_VALUE && axis->high < HUGE_VALUE &&
           axis->low > (axis->logarithmic ? 1 / HUGE_VALUE : -HUGE_VALUE);
}

/* Adds a margin, as a share of the extent, that never crosses zero. */
static AxisRange range_around(const Axis *axis, Extent extent, double margin)
{
    if (extent.low > extent.high)
        extent = (Extent){0, 1};
    if (extent.high - extent.low <= 1e-9 * MAX(fabs(extent.low), 1e-20)) {
        const double half = axis->logarithmic || extent.low == 0 ? 0.5 : fabs(extent.low) / 10;
        const gboolean stays = extent.low == 0 && !axis->logarithmic;
        extent = stays ? (Extent){0, 1} : (Extent){extent.low - half, extent.high + half};
    }
    const double gap = margin * (extent.high - extent.low);
    double low = extent.low - gap, high = extent.high + gap;
    if (axis->logarithmic)
        return (AxisRange){pow(10, CLAMP(low, -300, 300)), pow(10, CLAMP(high, -299, 301)), TRUE,
                           axis->reversed};
    if (extent.low >= 0)
        low = MAX(low, 0);
    return (AxisRange){low, high, FALSE, axis->reversed};
}

AxisRange chart_x_range(const Chart *chart)
{
    const Axis *axis = &chart->x;
    AxisRange range;
    if (fixed_range(axis, &range))
        return range;
    Extent extent = no_extent;
    for (guint i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        const double half = series->kind != SERIES_BARS ? 0
                            : series->bar_width > 0     ? series->bar_width / 2
                                                        : 0.5;
        for (guint k = 0; k < series->points->len; k++) {
            include(&extent, axis, g_array_index(series->points, ChartPoint, k).x - half);
            include(&extent, axis, g_array_index(series->points, ChartPoint, k).x + half);
        }
    }
    for (guint i = 0; i < chart->marks->len; i++)
        include(&extent, axis, g_array_index(chart->marks, Mark, i).x);
    if (axis->from_zero)
        include(&extent, axis, 0);
    return range_around(axis, extent, has_kind(chart, SERIES_POINTS) ? 0.04 : 0);
}

typedef struct {
    double y, length;
} Stretch;

static int highest_first(const void *a, const void *b)
{
    const double first = ((const Stretch *)a)->y, second = ((const Stretch *)b)->y;
    return (first < second) - (first > second);
}

/* The level that the line stays under for all but SPIKE_SHARE of its length. An opening descent is
 * no spike, however short, though its very first point may be. */
static double usual_top(const Series *series)
{
    const ChartPoint *points = (const ChartPoint *)series->points->data;
    const guint count = series->points->len;
    g_autoptr(GArray) stretches = g_array_sized_new(FALSE, FALSE, sizeof(Stretch), count);
    double length = 0;
    for (guint k = 0; k < count; k++) {
        const Stretch stretch = {points[k].y,
                                 fabs(points[MIN(k + 1, count - 1)].x - points[k ? k - 1 : 0].x)};
        if (isfinite(stretch.y)) {
            g_array_append_val(stretches, stretch);
            length += stretch.length;
        }
    }
    g_array_sort(stretches, highest_first);
    double spare = SPIKE_SHARE * length;
    for (guint k = 0; k < stretches->len; k++) {
        spare -= g_array_index(stretches, Stretch, k).length;
        if (spare <= 0)
            return fmax(g_array_index(stretches, Stretch, k).y,
                        fmin(points[0].y, points[count > 1].y));
    }
    return NAN;
}

/* Lines count up to `ceiling`, or if that is NaN, each up to its usual top. */
static Extent y_extent(const Chart *chart, double ceiling)
{
    const Axis *axis = &chart->y;
    Extent extent = no_extent;
    for (guint i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        const double top = !series_is_line(series) ? INFINITY
                           : isnan(ceiling)        ? usual_top(series)
                                                   : ceiling;
        for (guint k = 0; k < series->points->len; k++) {
            const ChartPoint *point = &g_array_index(series->points, ChartPoint, k);
            if (point->y <= top) {
                include(&extent, axis, point->y - point->spread);
                include(&extent, axis, point->y + point->spread);
            }
        }
    }
    for (guint i = 0; i < chart->marks->len; i++)
        include(&extent, axis, g_array_index(chart->marks, Mark, i).y);
    if (axis->from_zero || has_kind(chart, SERIES_BARS))
        include(&extent, axis, 0);
    return extent;
}

AxisRange chart_y_range(const Chart *chart)
{
    const Axis *axis = &chart->y;
    AxisRange range;
    if (fixed_range(axis, &range))
        return range;
    const Extent usual = y_extent(chart, NAN);
    const double height = MAX(usual.high - usual.low, axis->logarithmic ? 1 : 0);
    const double ceiling = height > 0 ? usual.low + SPIKE_HEIGHT * height : INFINITY;
    Extent all = y_extent(chart, axis->logarithmic ? pow(10, ceiling) : ceiling);
    if (has_kind(chart, SERIES_BARS) && axis->logarithmic)
        all.low = floor(all.low - 0.2);
    return range_around(axis, all, 0.04);
}

double range_fraction(const AxisRange *range, double value)
{
    double fraction = (value - range->low) / (range->high - range->low);
    if (range->logarithmic) {
        const double low = log(range->low);
        fraction = value <= 0 ? 0 : (log(value) - low) / (log(range->high) - low);
    }
    return range->reversed ? 1 - fraction : fraction;
}

double range_value(const AxisRange *range, double fraction)
{
    const double share = range->reversed ? 1 - fraction : fraction;
    if (range->logarithmic)
        return exp(log(range->low) + share * (log(range->high) - log(range->low)));
    return range->low + share * (range->high - range->low);
}

int range_part(const AxisRange *range, double value, int count)
{
    return (int)fmax(0, fmin(range_fraction(range, value) * count + 1e-9, count - 1));
}

gboolean range_holds(const AxisRange *range, double value)
{
    return fabs(range_fraction(range, value) - 0.5) <= 0.5 + 1e-6;
}
