/* This file draws the axes of a chart in cells, and finds the plot area that they leave. */
#include "ui/draw/chart/parts.h"

#define PADDED_WIDTH 40
#define LOW_HEIGHT 12 /* below this, a chart saves a line on its x axis if it can */
#define ROOMY_HEIGHT 22

/* The lines of the x axis. With two, the label is set into the axis line. With one, the numbers
 * are, and a short label stands before them; a table then has only its names. */
enum { X_AXIS_LOW = 1, X_AXIS_USUAL, X_AXIS_ROOMY };
#define SHORT_LABEL 5

static void draw_y_axis(Canvas *canvas, const ChartFrame *frame, const Chart *chart, int width)
{
    const Ticks *ticks = &frame->y_ticks;
    const Rect area = frame->area;
    canvas_fill(canvas, (Rect){area.x - 1, area.y, 1, area.height}, INK_DIM, "│");
    int last_row = -1;
    for (int i = 0; i < ticks->count; i++) {
        const Tick *tick = &ticks->items[i];
        int row = frame_row(frame, tick->value);
        if (tick->name && chart->grid && chart->grid->rows <= area.height) {
            const Rect cell = grid_cell_rect(frame, chart->grid, frame->x.low, tick->value);
            row = cell.y + (cell.height - 1) / 2;
        }
        if (row == last_row)
            continue;
        last_row = row;
        canvas_text_in(canvas, area.x - 2 - width, row, width, ALIGN_RIGHT, INK_DIM,
                       tick_text(tick));
        canvas_text(canvas, area.x - 1, row, INK_DIM, "┤");
    }
}

/* In the axis line: in the last gap between ticks that holds it, or else over the middle ones. */
static void draw_inline_label(Canvas *canvas, const ChartFrame *frame, const Ticks *ticks,
                              const char *label)
{
    const Rect area = frame->area;
    g_autofree char *padded = g_strdup_printf(" %s ", label);
    const int width = canvas_text_width(canvas, padded);
    int left = area.x, right = area.x + area.width;
    for (int i = 1; i < ticks->count && i <= (ticks->count + 1) / 2; i++) {
        const int from = frame_column(frame, ticks->items[i - 1].value) + 1;
        const int to = frame_column(frame, ticks->items[i].value);
        if (to - from >= width) {
            left = from;
            right = to;
        }
    }
    canvas_text_in(canvas, left, area.y + area.height, right - left, ALIGN_CENTRE, INK_DIM, padded);
}

/* Without shades a region shows as a doubled stretch of the axis. */
static void draw_x_line(Canvas *canvas, const ChartFrame *frame, const Chart *chart)
{
    const Rect area = frame->area;
    const int row = area.y + area.height;
    canvas_text(canvas, area.x - 1, row, INK_DIM, "└");
    canvas_fill(canvas, (Rect){area.x, row, area.width, 1}, INK_DIM, "─");
    for (guint i = 0; i < chart->marks->len && !canvas_has_shades(canvas); i++) {
        const Mark *mark = &g_array_index(chart->marks, Mark, i);
        const Rect span = frame_columns(frame, mark->x, mark->x_end);
        if (mark->kind == MARK_REGION)
            canvas_fill(canvas, (Rect){span.x, row, span.width, 1}, BOLD,
                        canvas->look.glyphs == TIER_ASCII ? "=" : "═");
    }
}

static void draw_x_axis(Canvas *canvas, const ChartFrame *frame, const Chart *chart, Rect rect,
                        int lines)
{
    const Rect area = frame->area;
    const gboolean low = lines == X_AXIS_LOW;
    const int row = area.y + area.height, end = rect.x + rect.width;
    const Ticks ticks = frame->x_ticks;
    if (!chart_is_table(chart))
        draw_x_line(canvas, frame, chart);
    int free_from = low ? area.x : rect.x;
    for (int i = 0; i < ticks.count; i++) {
        const char *text = tick_text(&ticks.items[i]);
        const int column = frame_column(frame, ticks.items[i].value);
        const int width = MIN(canvas_text_width(canvas, text), MAX(ticks.room, 1));
        const int x = MAX(MIN(column - width / 2, end - width), free_from);
        if (x + width > end)
            break;
        if (low)
            canvas_fill(canvas, (Rect){x - 1, row, width + 2, 1}, INK_DIM, " ");
        else
            canvas_text(canvas, column, row, INK_DIM, "┬");
        free_from = canvas_text_in(canvas, x, row + !low, width, ALIGN_LEFT, INK_DIM, text) + 1;
    }
    if (!chart->x.label)
        return;
    if (low)
        canvas_text_in(canvas, rect.x, row, area.x - 1 - rect.x, ALIGN_RIGHT, INK_DIM,
                       chart->x.label);
    else if (lines == X_AXIS_ROOMY)
        canvas_text_in(canvas, area.x, row + 2, area.width, ALIGN_CENTRE, INK_DIM, chart->x.label);
    else
        draw_inline_label(canvas, frame, &ticks, chart->x.label);
}

static int x_axis_lines(const Canvas *canvas, const Axis *axis, int width, int height)
{
    if (!axis->label)
        return X_AXIS_USUAL;
    if (height < LOW_HEIGHT && width >= 4 * SHORT_LABEL && !axis->names &&
        canvas_text_width(canvas, axis->label) <= SHORT_LABEL)
        return X_AXIS_LOW;
    return height >= ROOMY_HEIGHT ? X_AXIS_ROOMY : X_AXIS_USUAL;
}

/* A length that a table's cells share equally, unless that would waste too much of it. */
static int even_length(int length, int cells)
{
    const int spare = length % cells;
    return 4 * spare <= length ? length - spare : length;
}

void draw_axes(Canvas *canvas, ChartFrame *frame, int height, const Chart *chart)
{
    Rect rect = frame->area;
    const int x_lines =
        chart_is_table(chart) ? X_AXIS_LOW : x_axis_lines(canvas, &chart->x, rect.width, height);
    const gboolean table = chart->grid && !chart->grid->smooth;
    rect_cut_bottom(&frame->area, x_lines);
    if (table)
        frame->area.height = even_length(frame->area.height, chart->grid->rows);

    frame->y_ticks = ticks_on_rows(&chart->y, &frame->y, frame->area.height);
    const int tick_width = MIN(ticks_widest(&frame->y_ticks), MAX(rect.width / 4, 6));
    const gboolean padded = rect.width >= PADDED_WIDTH;
    rect_cut_left(&frame->area, MAX(padded + tick_width + 2,
                                    x_lines == X_AXIS_LOW && chart->x.label ? SHORT_LABEL + 1 : 0));
    rect_cut_right(&frame->area, padded);
    if (table)
        frame->area.width = even_length(frame->area.width, chart->grid->columns);
    const Rect square =
        square_if_wanted(canvas, chart, frame->area); /* Rows are too few to give any up. */
    rect_cut_left(&rect, square.x - frame->area.x);
    frame->area.x = square.x;
    frame->area.width = square.width;

    frame->x_ticks = ticks_across(&chart->x, &frame->x, frame->area.width);
    draw_y_axis(canvas, frame, chart, tick_width);
    draw_x_axis(canvas, frame, chart, rect, x_lines);
}
