/* This file draws a chart's legend. Its items flow from left to right, and wrap like words. */
#include "plot/chart/grid.h"
#include "ui/draw/chart/parts.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define GAP 2
#define MORE_WIDTH 4 /* " +12", for the entries that there is no room for */
#define SHORTEST_NAME 6

typedef struct {
    Canvas *canvas;
    Rect rect;
    int name_width; /* the most for the name of a series */
    int x, row;     /* where the next item goes, from the rect's corner */
    int left_out;
} LegendFlow;

/* Finds the next place for an item, on the screen. */
static gboolean advance(LegendFlow *flow, int width, int *x, int *y)
{
    width = MIN(width, flow->rect.width);
    const gboolean wraps = flow->x + width > flow->rect.width;
    if (flow->left_out > 0 || flow->row + wraps >= flow->rect.height) {
        flow->left_out++;
        return FALSE;
    }
    if (wraps) {
        flow->row++;
        flow->x = 0;
    }
    *x = flow->rect.x + flow->x;
    *y = flow->rect.y + flow->row;
    flow->x += width + GAP;
    return TRUE;
}

static void add_text(LegendFlow *flow, const char *text)
{
    int x, y;
    if (advance(flow, canvas_text_width(flow->canvas, text), &x, &y))
        canvas_text_in(flow->canvas, x, y, flow->rect.width, ALIGN_LEFT, INK_DIM, text);
}

static void add_series(LegendFlow *flow, const Series *series)
{
    Canvas *canvas = flow->canvas;
    const int value_width = series->value ? 1 + canvas_text_width(canvas, series->value) : 0;
    const int name_width = MIN(canvas_text_width(canvas, series->name),
                               MIN(flow->name_width, flow->rect.width - 2 - value_width));
    const Style style = series->dimmed ? INK_DIM : series_style(series);
    int x, y;
    if (!advance(flow, 2 + name_width + value_width, &x, &y))
        return;
    /* In a picture a dimmed line keeps its hue, and in cells it is grey. */
    x = canvas_text(canvas, x, y,
                    canvas_has_pictures(canvas) || !series_is_line(series) ? pen_ink(series->pen)
                                                                           : series_style(series),
                    series_key(canvas, series));
    x = canvas_text_in(canvas, x + 1, y, name_width, ALIGN_LEFT, style, series->name);
    if (series->value)
        canvas_text(canvas, x + 1, y, style | BOLD, series->value);
}

static NumberText end_text(double value, int digits)
{
    return value == floor(value) && fabs(value) < 1e7 ? number_exact(value)
                                                      : number_short(value, digits);
}

static void add_colour_bar(LegendFlow *flow, const Grid *grid)
{
    Canvas *canvas = flow->canvas;
    const AxisRange range = grid_range(grid);
    int digits = grid->scale == GRID_DIVERGING ? 2 : 3;
    while (digits < FLT_DIG &&
           g_str_equal(end_text(range.low, digits).text, end_text(range.high, digits).text))
        digits++;
    const NumberText low = end_text(range.low, digits), high = end_text(range.high, digits);
    const int ends = (int)(strlen(low.text) + strlen(high.text)) + 2;
    const int levels = grid->scale == GRID_DIVERGING ? DIVERGING_LEVELS : SEQUENTIAL_LEVELS;
    const int length = CLAMP(flow->rect.width - ends, 3, levels);
    g_autofree char *label =
        g_strconcat(grid->label ? grid->label : "", range.logarithmic ? " (log) " : " ", NULL);
    int label_width = canvas_text_width(canvas, label), x, y;
    if (label_width + ends + length > flow->rect.width)
        label_width = 0;
    if (!advance(flow, label_width + ends + length, &x, &y))
        return;
    x = canvas_text_in(canvas, x, y, label_width, ALIGN_LEFT, INK_DIM, label);
    x = canvas_text(canvas, x, y, INK_DIM, low.text) + 1;
    x = draw_colour_scale(canvas, x, y, grid->scale, length);
    canvas_text(canvas, x + 1, y, INK_DIM, high.text);
}

gboolean needs_y_label(const Chart *chart)
{
    if (!chart->y.label || !*chart->y.label)
        return FALSE;
    g_autofree char *bracketed = g_strdup_printf("(%s)", chart->y.label);
    return !chart->title || !strstr(chart->title, bracketed);
}

static LegendFlow flow_items(Canvas *canvas, Rect rect, const Chart *chart, int name_width)
{
    LegendFlow flow = {canvas, rect, .name_width = name_width};
    if (needs_y_label(chart)) {
        g_autofree char *name = text_fit(chart->y.label, MAX(name_width, rect.width / 2));
        g_autofree char *label = g_strconcat(chart->y.reversed ? "↓ " : "↑ ", name, NULL);
        add_text(&flow, label);
    }
    if (chart->x.label) {
        g_autofree char *label = g_strconcat("→ ", chart->x.label, NULL);
        add_text(&flow, label);
    }
    if (grid_has_colour_bar(chart->grid))
        add_colour_bar(&flow, chart->grid);
    /* Dimmed series matter least, so they come last and go unmentioned if there is no room. */
    for (guint i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        if (series->name && !series->dimmed)
            add_series(&flow, series);
    }
    const int left_out = flow.left_out;
    if (chart->note)
        add_text(&flow, chart->note);
    for (guint i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        if (series->name && series->dimmed && !line_is_left_out(canvas, chart, series))
            add_series(&flow, series);
    }
    flow.left_out = left_out;
    return flow;
}

int draw_legend(Canvas *canvas, Rect rect, const Chart *chart)
{
    const Rect outer = canvas_clip(canvas, (Rect){0}); /* trial runs draw nothing */
    int name_width = rect.width;
    while (name_width > SHORTEST_NAME && flow_items(canvas, rect, chart, name_width).left_out > 0)
        name_width = MAX(name_width * 2 / 3, SHORTEST_NAME);
    Rect inner = rect;
    if (flow_items(canvas, rect, chart, name_width).left_out > 0)
        rect_cut_right(&inner, MORE_WIDTH);
    canvas->clip = rect_intersect(outer, rect);
    const LegendFlow flow = flow_items(canvas, inner, chart, name_width);
    if (flow.left_out > 0)
        canvas_printf(canvas, rect.x + flow.x - 1, rect.y + flow.row, INK_DIM, "+%d",
                      flow.left_out);
    canvas->clip = outer;
    return flow.x > 0 ? flow.row + 1 : 0;
}
