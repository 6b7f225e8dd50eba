/* Each cell of the plot area has a cost for covering it. This file puts each label in the
 * cheapest place near its mark. */
#include "plot/chart/labels.h"

#include "base/text.h"

#include <math.h>

/* What it costs to cover a cell, against 1 for each row or so that a label moves away from its
 * mark. */
enum { COST_RULE = 3, COST_SERIES = 8, COST_FORBIDDEN = 10000 };

typedef struct {
    const LabelArea *area;
    int *costs;
    GArray *labels;
    int cells_left; /* so that labels do not swamp a small plot */
} LabelPlacer;

typedef struct {
    int column, row, cost;
} Spot;

static int column_of(const LabelPlacer *placer, double x)
{
    return range_part(&placer->area->x, x, placer->area->columns);
}

static int row_of(const LabelPlacer *placer, double y)
{
    return placer->area->rows - 1 - range_part(&placer->area->y, y, placer->area->rows);
}

static void occupy(LabelPlacer *placer, int column, int row, int cost)
{
    if (column < 0 || column >= placer->area->columns)
        return;
    int *cell = &placer->costs[row * placer->area->columns + column];
    *cell = MAX(*cell, cost);
}

/* Moves an end that is off the top to where the line crosses the top. */
static ChartPoint clipped(const LabelArea *area, ChartPoint end, ChartPoint other)
{
    const double height = range_fraction(&area->y, end.y);
    const double other_height = range_fraction(&area->y, other.y);
    if (height > 1 && other_height < 1 && isfinite(other_height))
        end.x += (other.x - end.x) * (height - 1) / (height - other_height);
    return end;
}

/* It steps through the 2 by 4 dots of each cell, to find every cell that the drawn line passes
 * through. */
static void occupy_line(LabelPlacer *placer, ChartPoint from, ChartPoint to, int cost)
{
    const LabelArea *area = placer->area;
    const int columns = 2 * area->columns, rows = 4 * area->rows;
    const int x = range_part(&area->x, clipped(area, from, to).x, columns);
    const int across = range_part(&area->x, clipped(area, to, from).x, columns) - x;
    const int y = range_part(&area->y, from.y, rows), up = range_part(&area->y, to.y, rows) - y;
    const int steps = MAX(MAX(ABS(across), ABS(up)), 1);
    for (int i = 0; i <= steps; i++)
        occupy(placer, (x + (int)lround((double)across * i / steps)) / 2,
               area->rows - 1 - (y + (int)lround((double)up * i / steps)) / 4, cost);
}

static void occupy_series(LabelPlacer *placer, const Series *series)
{
    const ChartPoint *points = (const ChartPoint *)series->points->data;
    for (guint k = 0; k < series->points->len; k++) {
        const gboolean joined = series_is_line(series) && k > 0 && isfinite(points[k - 1].y);
        const ChartPoint foot = {.x = points[k].x};
        if (isfinite(points[k].y))
            occupy_line(placer, series->kind == SERIES_BARS ? foot : points[k - joined], points[k],
                        series->dimmed ? COST_RULE
                        : joined       ? COST_FORBIDDEN
                                       : COST_SERIES);
        if (series_is_line(series) && labels_off_the_top(&placer->area->y, points[k].y))
            occupy(placer, column_of(placer, points[k].x), 0, 4 * COST_SERIES);
    }
}

/* A marker near the edge of its row reaches into the next. */
static void occupy_mark(LabelPlacer *placer, const Mark *mark)
{
    const int dots = 4 * placer->area->rows;
    for (int reach = -1; mark->kind == MARK_POINT && reach <= 1; reach += 2) {
        const int dot = CLAMP(range_part(&placer->area->y, mark->y, dots) + reach, 0, dots - 1);
        occupy(placer, column_of(placer, mark->x), (dots - 1 - dot) / 4, COST_FORBIDDEN);
    }
    for (int row = 0; mark->kind == MARK_RULE && row < placer->area->rows; row++)
        occupy(placer, column_of(placer, mark->x), row, COST_RULE);
}

/* Tries every row at one column, and keeps the cheapest spot so far. */
static void consider(const LabelPlacer *placer, Spot *best, Spot wish, int width, int cost_per_row)
{
    const int column = CLAMP(wish.column, 0, placer->area->columns - width);
    for (int row = placer->area->rows - 1; row >= 0; row--) {
        int cost = wish.cost + 2 * ABS(column - wish.column) + cost_per_row * ABS(row - wish.row);
        const int *line = placer->costs + (size_t)row * placer->area->columns;
        for (int i = column; i < column + width; i++)
            cost += line[i];
        if ((column > 0 && line[column - 1] == COST_FORBIDDEN) ||
            (column + width < placer->area->columns && line[column + width] == COST_FORBIDDEN))
            cost += COST_SERIES; /* It would touch a curve. */
        if (cost < best->cost)
            *best = (Spot){column, row, cost};
    }
}

static Spot find_spot(const LabelPlacer *placer, const Mark *mark, int width)
{
    const int column = column_of(placer, mark->x);
    Spot best = {.column = -1, .cost = COST_SERIES * width / 2 + placer->area->rows};
    if (mark->kind == MARK_POINT) {
        const int row = row_of(placer, mark->y);
        const int tie =
            mark->y > placer->area->y.high ? 10 : 1; /* a peak's label stays at the top */
        best.cost = COST_FORBIDDEN;
        for (int shift = 0; shift <= placer->area->columns / 4; shift += 2) {
            consider(placer, &best, (Spot){column + 2 + shift, row, shift}, width, 5 * tie);
            consider(placer, &best, (Spot){column - width - 1 - shift, row, 1 + shift}, width,
                     5 * tie);
        }
        consider(placer, &best, (Spot){column - width / 2, row, 0}, width, 4 * tie);
    } else if (mark->kind == MARK_RULE) {
        consider(placer, &best, (Spot){column + 1, 0, 0}, width, 1);
        consider(placer, &best, (Spot){column - width, 0, 2}, width, 1);
    } else {
        const int spare = column_of(placer, mark->x_end) + 1 - column - width;
        for (int i = 0; spare >= 0 && i <= 4; i++) {
            const Spot wish = {column + spare * i / 4, placer->area->rows / 2, ABS(i - 2)};
            consider(placer, &best, wish, width, 1);
        }
    }
    return best;
}

static void place(LabelPlacer *placer, const Mark *mark)
{
    if (!mark->label || !range_holds(&placer->area->x, mark->x))
        return;
    const int width = placer->area->measure(mark->label, placer->area->context);
    if (width > placer->area->columns || (placer->labels->len > 0 && width > placer->cells_left))
        return;
    const Spot spot = find_spot(placer, mark, width);
    if (spot.column < 0)
        return;
    for (int i = -1; i <= width; i++)
        occupy(placer, spot.column + i, spot.row, COST_FORBIDDEN);
    placer->cells_left -= width;
    const Label label = {g_strdup(mark->label), mark->pen, spot.column, spot.row, width};
    g_array_append_val(placer->labels, label);
}

static void place_peak(LabelPlacer *placer, const Chart *chart)
{
    Mark peak = {MARK_POINT, .y = placer->area->y.high};
    for (guint i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        for (guint k = 0; series_is_line(series) && k < series->points->len; k++) {
            const ChartPoint *point = &g_array_index(series->points, ChartPoint, k);
            if (isfinite(point->y) && point->y > peak.y)
                peak = (Mark){MARK_POINT, series->dimmed ? PEN_FAINT : series->pen, .x = point->x,
                              .y = point->y};
        }
    }
    if (!labels_off_the_top(&placer->area->y, peak.y))
        return;
    g_autofree char *text = g_strconcat(peak.x == placer->area->x.low ? "from " : "up to ",
                                        number_short(peak.y, 3).text, NULL);
    peak.label = text;
    place(placer, &peak);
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
    LabelPlacer placer = {area, costs, labels, area->columns * area->rows / 5};
    for (guint i = 0; i < chart->series->len; i++)
        occupy_series(&placer, chart->series->pdata[i]);
    for (guint i = 0; i < chart->marks->len; i++)
        occupy_mark(&placer, &g_array_index(chart->marks, Mark, i));
    for (guint i = 0; i < chart->marks->len; i++)
        place(&placer, &g_array_index(chart->marks, Mark, i));
    if (!chart->grid)
        place_peak(&placer, chart);
    return labels;
}

gboolean labels_off_the_top(const AxisRange *y, double value)
{
    return !isfinite(value) || (value > y->high && !range_holds(y, value));
}
