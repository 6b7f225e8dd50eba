/* This file draws a bar chart as lines of text. */
#include "ui/draw/bar_list.h"

#include "ui/draw/chart.h"
#include "ui/draw/numbers.h"

#include <math.h>

#define LEAST_BAR_WIDTH 5
#define LEAST_COLUMN_WIDTH 24

typedef struct {
    const Chart *chart;
    const Series *series;
    AxisRange range;
    int name_width;
} BarList;

static void draw_bar(Canvas *canvas, Rect line, const BarList *bars, ChartPoint point)
{
    static const char *const blocks[] = {
        [TIER_BRAILLE] = "▇", [TIER_BLOCK] = "█", [TIER_ASCII] = "#"};
    const double value = point.y;
    const Rect name = rect_cut_left(&line, bars->name_width + 1);
    const Rect number = rect_cut_left(&line, MOST_NUMBER_WIDTH + 1);
    canvas_text_in(canvas, name.x, name.y, name.width - 1, ALIGN_LEFT, INK_DIM,
                   bars->chart->x.names[(int)point.x]);
    NumberText text = number_brief(value);
    if (bars->chart->y.high == 1 && !bars->range.logarithmic) /* probabilities */
        g_snprintf(text.text, sizeof text.text, "%.3f", value);
    canvas_text_in(canvas, number.x, number.y, number.width - 1, ALIGN_RIGHT, INK_TEXT, text.text);
    const double share = value > 0 ? range_fraction(&bars->range, value) : 0;
    line.width = (int)lround(CLAMP(share, 0, 1) * line.width);
    canvas_fill(canvas, line, pen_ink(bars->series->pen), blocks[canvas->look.glyphs]);
}

static int by_size(const void *a, const void *b)
{
    const double first = ((const ChartPoint *)a)->y, second = ((const ChartPoint *)b)->y;
    return (first < second) - (first > second);
}

static int by_place(const void *a, const void *b)
{
    return (int)(((const ChartPoint *)a)->x - ((const ChartPoint *)b)->x);
}

static GArray *largest_in_order(GArray *points, int count)
{
    GArray *chosen = g_array_copy(points);
    g_array_sort(chosen, by_size);
    g_array_sort(g_array_set_size(chosen, count), by_place);
    return chosen;
}

void draw_bar_list(Canvas *canvas, Rect rect, const Chart *chart)
{
    BarList bars = {chart, g_ptr_array_index(chart->series, 0), .range = chart_y_range(chart)};
    const int count = (int)bars.series->points->len;
    if (rect.height == 0 || count == 0)
        return;
    const int columns =
        MIN((count - 1) / rect.height + 1, MAX((rect.width + 1) / LEAST_COLUMN_WIDTH, 1));
    const int width = (rect.width + 1) / columns - 1;
    const int rows = MIN((count - 1) / columns + 1, rect.height);
    const int shown = count <= columns * rows ? count : columns * rows - 1;
    const int pitch = 2 * rows + 2 <= rect.height ? 2 : 1;
    g_autoptr(GArray) chosen = largest_in_order(bars.series->points, shown);
    for (int i = 0; i < shown; i++) {
        const char *name = chart->x.names[(int)g_array_index(chosen, ChartPoint, i).x];
        bars.name_width = MAX(bars.name_width, canvas_text_width(canvas, name));
    }
    bars.name_width = MIN(bars.name_width, MAX(width - MOST_NUMBER_WIDTH - 2 - LEAST_BAR_WIDTH, 1));
    for (int i = 0; i < MIN(count, shown + 1); i++) {
        const Rect line = {rect.x + i / rows * (width + 1), rect.y + i % rows * pitch, width, 1};
        if (i < shown)
            draw_bar(canvas, line, &bars, g_array_index(chosen, ChartPoint, i));
        else
            canvas_printf(canvas, line.x, line.y, INK_DIM, "and %d smaller", count - shown);
    }
}
