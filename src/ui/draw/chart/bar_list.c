/* This file draws a bar list. The names and values are text, and the bars are a chart beside them.
 */
#include "ui/draw/chart/parts.h"

#include <math.h>

#define LEAST_BAR_WIDTH 5
#define MOST_PITCH 5 /* rows for one bar */

static int largest_first(const void *a, const void *b, void *list)
{
    const double first = fabs(bar_list_value(list, *(const guint *)a));
    const double second = fabs(bar_list_value(list, *(const guint *)b));
    return (first < second) - (first > second);
}

static int in_order(const void *a, const void *b)
{
    return (int)*(const guint *)a - (int)*(const guint *)b;
}

/* The indices of the `count` largest bars, in the list's order. */
static GArray *largest_bars(const Chart *list, guint count)
{
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < list->series->len; i++)
        g_array_append_val(chosen, i);
    g_array_sort_with_data(chosen, largest_first, (void *)list);
    g_array_sort(g_array_set_size(chosen, count), in_order);
    return chosen;
}

/* The lengths of bars on a logarithmic scale say nothing without it. */
static void draw_scale(Canvas *canvas, const ChartFrame *frame, const Axis *axis)
{
    const Rect area = frame->area;
    const Ticks ticks = ticks_across(axis, &frame->x, area.width);
    for (int i = 0; i < ticks.count; i++) {
        const char *text = tick_text(&ticks.items[i]);
        const int width = canvas_text_width(canvas, text);
        const int x = frame_column(frame, ticks.items[i].value) - width / 2;
        canvas_text(canvas, MIN(x, area.x + area.width - width), area.y + area.height, INK_DIM,
                    text);
    }
}

ChartFrame draw_bar_list(Canvas *canvas, Rect rect, const Chart *list)
{
    const int count = (int)list->series->len;
    const gboolean has_scale = list->x.logarithmic && rect.height > count;
    const int shown = count <= rect.height ? count : MAX(rect.height - 1, 0);
    int pitch = CLAMP((rect.height - has_scale) / count, 1, MIN(rect.width / 12 + 1, MOST_PITCH));
    pitch -= pitch == 4; /* so that a thick bar has a middle row for its text */
    if (pitch > 1)
        rect = rect_centred(rect, rect.width, count * pitch + has_scale);
    g_autoptr(GArray) chosen = largest_bars(list, shown);
    int name_width = 0, value_width = 0;
    for (int row = 0; row < shown; row++) {
        const guint index = g_array_index(chosen, guint, row);
        const Series *bar = list->series->pdata[index];
        name_width = MAX(name_width, canvas_text_width(canvas, list->y.names[index]));
        value_width = MAX(value_width, canvas_text_width(canvas, bar->value));
    }
    name_width = MIN(name_width, MAX(rect.width - value_width - 2 - LEAST_BAR_WIDTH, 1));

    /* A bar of two rows has its text in the upper one, so the bars move up by half a row. */
    const double shift = pitch == 2 ? 0.25 : 0;
    ChartFrame frame = {{rect.x, rect.y, rect.width, shown * pitch},
                        chart_x_range(list),
                        .y = {shift - 0.5, MAX(shown, 1) + shift - 0.5, .reversed = TRUE}};
    rect_cut_left(&frame.area, name_width + value_width + 2);
    g_autoptr(Chart) bars = chart_new(NULL, NULL, NULL);
    bars->x = (Axis){.low = frame.x.low, .high = frame.x.high, .logarithmic = frame.x.logarithmic};
    bars->y = (Axis){.low = frame.y.low, .high = frame.y.high, .reversed = TRUE};
    for (int row = 0; row < shown; row++) {
        const guint index = g_array_index(chosen, guint, row);
        const Series *bar = list->series->pdata[index];
        const int y = rect.y + row * pitch + (pitch - 1) / 2;
        canvas_text_in(canvas, rect.x, y, name_width, ALIGN_LEFT, INK_TEXT, list->y.names[index]);
        canvas_text_in(canvas, rect.x + name_width + 1, y, value_width, ALIGN_RIGHT, BOLD,
                       bar->value);
        Series *copy = chart_add_series(bars, SERIES_LISTED_BAR, bar->pen, NULL);
        copy->bar_width = pitch == 2 ? 0.5 : 0;
        series_add(copy, bar_list_value(list, index), row);
    }
    draw_plot(canvas, &frame, bars, NULL);
    if (has_scale)
        draw_scale(canvas, &frame, &list->x);
    if (shown < count)
        canvas_printf(canvas, rect.x, rect.y + shown, INK_DIM, "and %d smaller", count - shown);
    return frame;
}
