#include "plot/chart/labels.h"

#include "base/text.h"

#include <math.h>

/* What it costs to cover a cell, against 1 for each row or so that a label strays. */
enum { COST_RULE = 3, COST_SERIES = 8, COST_FORBIDDEN = 10000 };

typedef struct {
    const LabelArea *area;
    int *costs;
    GArray *labels;
    int cells_left; /* so that labels do not swamp a small plot */
} Plan;

typedef struct {
    int column, row, cost;
} Spot;

static int column_of(const Plan *plan, double x)
{
    return range_part(&plan->area->x, x, plan->area->columns);
}

static int row_of(const Plan *plan, double y)
{
    return plan->area->rows - 1 - range_part(&plan->area->y, y, plan->area->rows);
}

static void occupy(Plan *plan, int column, int row, int cost)
{
    if (column < 0 || column >= plan->area->columns)
        return;
    int *cell = &plan->costs[row * plan->area->columns + column];
    *cell = MAX(*cell, cost);
}

static void occupy_line(Plan *plan, ChartPoint from, ChartPoint to, int cost)
{
    const int column = column_of(plan, from.x), across = column_of(plan, to.x) - column;
    const int row = row_of(plan, from.y), down = row_of(plan, to.y) - row;
    const int steps = MAX(MAX(ABS(across), ABS(down)), 1);
    for (int i = 0; i <= steps; i++)
        occupy(plan, column + (int)lround((double)across * i / steps),
               row + (int)lround((double)down * i / steps), cost);
}

static void occupy_series(Plan *plan, const Series *series)
{
    const ChartPoint *points = (const ChartPoint *)series->points->data;
    for (guint k = 0; k < series->points->len; k++) {
        const gboolean joined = series_is_line(series) && k > 0 && isfinite(points[k - 1].y);
        const ChartPoint foot = {.x = points[k].x};
        if (isfinite(points[k].y))
            occupy_line(plan, series->kind == SERIES_BARS ? foot : points[k - joined], points[k],
                        series->dimmed ? COST_RULE : COST_SERIES);
        if (series_is_line(series) && labels_off_the_top(&plan->area->y, points[k].y))
            occupy(plan, column_of(plan, points[k].x), 0, 4 * COST_SERIES);
    }
}

static void occupy_mark(Plan *plan, const Mark *mark)
{
    if (mark->kind == MARK_POINT)
        occupy(plan, column_of(plan, mark->x), row_of(plan, mark->y), COST_FORBIDDEN);
    for (int row = 0; mark->kind == MARK_RULE && row < plan->area->rows; row++)
        occupy(plan, column_of(plan, mark->x), row, COST_RULE);
}

/* Tries every row at one column, and keeps the cheapest spot so far. */
static void consider(const Plan *plan, Spot *best, Spot wish, int width, int cost_per_row)
{
    const int column = CLAMP(wish.column, 0, plan->area->columns - width);
    for (int row = plan->area->rows - 1; row >= 0; row--) {
        int cost = wish.cost + 2 * ABS(column - wish.column) + cost_per_row * ABS(row - wish.row);
        for (int i = 0; i < width; i++)
            cost += plan->costs[row * plan->area->columns + column + i];
        if (cost < best->cost)
            *best = (Spot){column, row, cost};
    }
}

static Spot find_spot(const Plan *plan, const Mark *mark, int width)
{
    const int column = column_of(plan, mark->x);
    Spot best = {.column = -1, .cost = COST_SERIES * width / 2 + plan->area->rows};
    if (mark->kind == MARK_POINT) {
        const int row = row_of(plan, mark->y);
        const int tie = mark->y > plan->area->y.high ? 10 : 1; /* a peak's label stays at the top */
        best.cost = COST_FORBIDDEN;
        consider(plan, &best, (Spot){column + 2, row, 0}, width, 5 * tie);
        consider(plan, &best, (Spot){column - width - 1, row, 1}, width, 5 * tie);
        consider(plan, &best, (Spot){column - width / 2, row, 0}, width, 4 * tie);
    } else if (mark->kind == MARK_RULE) {
        consider(plan, &best, (Spot){column + 1, 0, 0}, width, 1);
        consider(plan, &best, (Spot){column - width, 0, 2}, width, 1);
    } else {
        const int spare = column_of(plan, mark->x_end) + 1 - column - width;
        for (int i = 0; spare >= 0 && i <= 4; i++) {
            const Spot wish = {column + spare * i / 4, plan->area->rows / 2, ABS(i - 2)};
            consider(plan, &best, wish, width, 1);
        }
    }
    return best;
}

static void place(Plan *plan, const Mark *mark)
{
    if (!mark->label || !range_holds(&plan->area->x, mark->x))
        return;
    const int width = plan->area->measure(mark->label, plan->area->context);
    if (width > plan->area->columns || (plan->labels->len > 0 && width > plan->cells_left))
        return;
    const Spot spot = find_spot(plan, mark, width);
    if (spot.column < 0)
        return;
    for (int i = -1; i <= width; i++)
        occupy(plan, spot.column + i, spot.row, COST_FORBIDDEN);
    plan->cells_left -= width;
    const Label label = {g_strdup(mark->label), mark->pen, spot.column, spot.row, width};
    g_array_append_val(plan->labels, label);
}

static void place_peak(Plan *plan, const Chart *chart)
{
    Mark peak = {MARK_POINT, .y = plan->area->y.high};
    for (guint i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        for (guint k = 0; series_is_line(series) && k < series->points->len; k++) {
            const ChartPoint *point = &g_array_index(series->points, ChartPoint, k);
            if (isfinite(point->y) && point->y > peak.y)
                peak = (Mark){MARK_POINT, series->dimmed ? PEN_FAINT : series->pen, .x = point->x,
                              .y = point->y};
        }
    }
    if (!labels_off_the_top(&plan->area->y, peak.y))
        return;
    g_autofree char *text = g_strconcat(peak.x == plan->area->x.low ? "from " : "up to ",
                                        number_short(peak.y, 3).text, NULL);
    peak.label = text;
    place(plan, &peak);
}

static void label_clear(void *label)
{
    g_free(((Label *)label)->text);
}

GArray *labels_place(const Chart *chart, const LabelArea *area)
{
    GArray *labels = g_array_new(FALSE, FALSE, sizeof(Label));
    g_array_set_clear_func(labels, label_clear);
    if (area->columns <= 0 || area->rows <= 0)
        return labels;
    g_autofree int *costs = g_new0(int, (size_t)area->columns * area->rows);
    Plan plan = {area, costs, labels, area->columns * area->rows / 5};
    for (guint i = 0; i < chart->series->len; i++)
        occupy_series(&plan, chart->series->pdata[i]);
    for (guint i = 0; i < chart->marks->len; i++)
        occupy_mark(&plan, &g_array_index(chart->marks, Mark, i));
    for (guint i = 0; i < chart->marks->len; i++)
        place(&plan, &g_array_index(chart->marks, Mark, i));
    if (!chart->grid)
        place_peak(&plan, chart);
    return labels;
}

gboolean labels_off_the_top(const AxisRange *y, double value)
{
    return !isfinite(value) || (value > y->high && !range_holds(y, value));
}
