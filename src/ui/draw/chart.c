/* This file lays a chart out on the canvas, and draws its axes, marks and cursor. */
#include "plot/chart/labels.h"
#include "ui/draw/parts.h"
#include "ui/pictures/picture.h"

#include <math.h>

#define LEAST_WIDTH 14 /* for axes; a smaller chart is drawn bare */
#define LEAST_HEIGHT 5
#define PADDED_WIDTH 40
#define LOW_HEIGHT 12 /* below this, a chart saves a line on its x axis if it can */
#define ROOMY_HEIGHT 22
#define LABEL_LINE_HEIGHT 14 /* from this height on, a picture has a line for its x label */

/* The lines of the x axis. With two, the label is set into the axis line. With one, the numbers
 * are, and a short label stands before them. */
enum { X_AXIS_LOW = 1, X_AXIS_USUAL, X_AXIS_ROOMY };
#define SHORT_LABEL 5

static gboolean is_empty(Rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

static int label_width(const char *text, const void *canvas)
{
    return canvas_text_width(canvas, text);
}

static void draw_labels(Canvas *canvas, const ChartFrame *frame, const Chart *chart)
{
    const Rect area = frame->area;
    const LabelArea room = {area.width, area.height, frame->x, frame->y, label_width, canvas};
    const gboolean among_characters = chart->grid && !canvas_has_shades(canvas);
    g_autoptr(GArray) labels = labels_place(chart, &room);
    for (guint i = 0; i < labels->len; i++) {
        const Label *label = &g_array_index(labels, Label, i);
        const int x = area.x + label->column, y = area.y + label->row;
        if (among_characters)
            canvas_fill(canvas, (Rect){x - 1, y, label->width + 2, 1}, INK_TEXT, " ");
        canvas_text(canvas, x, y, pen_ink(label->pen), label->text);
    }
}

static Rect columns_between(const ChartFrame *frame, double x, double x_end)
{
    const int left = frame_column(frame, x);
    return (Rect){left, frame->area.y, frame_column(frame, x_end) + 1 - left, frame->area.height};
}

/* Backwards, so that the first is on top. */
static void draw_marks(Canvas *canvas, const ChartFrame *frame, const Chart *chart, MarkKind kind)
{
    for (guint i = chart->marks->len; i-- > 0;) {
        const Mark *mark = &g_array_index(chart->marks, Mark, i);
        if (mark->kind != kind || !range_holds(&frame->x, mark->x))
            continue;
        const Rect span = columns_between(frame, mark->x, mark->x_end);
        if (kind == MARK_REGION && canvas_has_shades(canvas))
            canvas_shade(canvas, span, INK_SHADE);
        else if (kind == MARK_RULE)
            canvas_fill(canvas, span, mark->pen == PEN_FAINT ? INK_FAINT : pen_ink(mark->pen),
                        canvas->look.glyphs == TIER_BLOCK ? "│" : "┊");
        else if (kind == MARK_POINT && !isnan(mark->y))
            canvas_text(canvas, span.x, frame_row(frame, mark->y), pen_ink(mark->pen) | BOLD,
                        canvas->look.glyphs == TIER_ASCII ? "@" : "◆");
    }
}

static void draw_cell_cursor(Canvas *canvas, const ChartFrame *frame, const Grid *grid,
                             const ChartCursor *cursor)
{
    const Style style = ON(INK_ACTIVE) | BOLD;
    const Rect cell =
        grid && !grid->smooth ? grid_cell_rect(frame, grid, cursor->x, cursor->y) : (Rect){0};
    if (cell.width < 3 || cell.height < 1) {
        canvas_text(canvas, frame_column(frame, cursor->x), frame_row(frame, cursor->y), style,
                    "+");
        return;
    }
    const int row = cell.y + (cell.height - 1) / 2;
    /* Only the ends, since the cell's own colour is its value. */
    canvas_text(canvas, cell.x, row, ON(INK_SELECTED) | BOLD, "[");
    canvas_text(canvas, cell.x + cell.width - 1, row, ON(INK_SELECTED) | BOLD, "]");
}

static void draw_plot(Canvas *canvas, const ChartFrame *frame, const Chart *chart,
                      const ChartCursor *cursor)
{
    if (is_empty(frame->area))
        return;
    if (canvas_has_pictures(canvas)) {
        picture_add(canvas, frame->area, frame->area, chart, cursor);
        return;
    }
    const Rect outer = canvas_clip(canvas, frame->area);
    if (chart->grid)
        draw_grid(canvas, frame, chart->grid);
    draw_marks(canvas, frame, chart, MARK_REGION);
    draw_marks(canvas, frame, chart, MARK_RULE);
    if (cursor && isnan(cursor->y))
        canvas_fill(canvas, columns_between(frame, cursor->x, cursor->x), INK_TEXT, "│");
    for (guint i = 0; i < chart->series->len; i++)
        draw_series(canvas, frame, chart, chart->series->pdata[i]);
    draw_labels(canvas, frame, chart);
    draw_marks(canvas, frame, chart, MARK_POINT);
    if (cursor && !isnan(cursor->y))
        draw_cell_cursor(canvas, frame, chart->grid, cursor);
    canvas->clip = outer;
}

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
        const Rect span = columns_between(frame, mark->x, mark->x_end);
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

static int x_axis_lines(const Canvas *canvas, const Axis *axis, Rect rect)
{
    if (!axis->label)
        return X_AXIS_USUAL;
    if (rect.height < LOW_HEIGHT && rect.width >= PADDED_WIDTH && !axis->names &&
        canvas_text_width(canvas, axis->label) <= SHORT_LABEL)
        return X_AXIS_LOW;
    return rect.height >= ROOMY_HEIGHT ? X_AXIS_ROOMY : X_AXIS_USUAL;
}

/* A length that a table's cells share equally, unless that would waste too much of it. */
static int even_length(int length, int cells)
{
    const int spare = length % cells;
    return 3 * spare <= length ? length - spare : length;
}

/* Makes the plot area square if the chart asks for that, and moves it to the middle of its room. */
static Rect squared(const Canvas *canvas, const Chart *chart, Rect area)
{
    const PixelSize cell = canvas_has_pictures(canvas) ? canvas->cell_size : (PixelSize){1, 2};
    if (!chart->square)
        return area;
    return rect_centred(area, (area.height * cell.height + cell.width / 2) / cell.width,
                        (area.width * cell.width + cell.height / 2) / cell.height);
}

ChartFrame draw_chart_bare(Canvas *canvas, Rect rect, const Chart *chart)
{
    const ChartFrame frame = {squared(canvas, chart, rect), .x = chart_x_range(chart),
                              .y = chart_y_range(chart)};
    draw_plot(canvas, &frame, chart, NULL);
    return frame;
}

/* The legend is text, and the rest is one picture. Its plot area still fills whole cells. */
static void draw_as_picture(Canvas *canvas, ChartFrame *frame, Rect legend, const Chart *chart,
                            const ChartCursor *cursor)
{
    Chart in_legend = *chart, in_picture = *chart;
    const gboolean upright_label = needs_y_label(chart) && frame->area.width >= 2 * LEAST_WIDTH;
    (upright_label ? &in_legend : &in_picture)->y.label = NULL;
    rect_cut_top(&frame->area, draw_legend(canvas, legend, &in_legend));
    const Rect rect = frame->area;
    rect_cut_bottom(&frame->area, 1 + (chart->x.label && rect.height >= LABEL_LINE_HEIGHT));

    const Plot plot = {{.height = frame->area.height * LINE_HEIGHT}, frame->x, frame->y};
    const Ticks ticks = render_y_ticks(chart, &plot);
    const int numbers = CLAMP(ticks_widest(&ticks), 3, MAX(rect.width / 4, 6));
    rect_cut_left(&frame->area, numbers + 1 + 2 * upright_label);
    rect_cut_right(&frame->area, 1);
    frame->area = squared(canvas, chart, frame->area);
    picture_add(canvas, rect, frame->area, &in_picture, cursor);
}

static void draw_in_cells(Canvas *canvas, ChartFrame *frame, Rect legend, const Chart *chart,
                          const ChartCursor *cursor)
{
    Rect rect = frame->area;
    const int x_lines = x_axis_lines(canvas, &chart->x, rect);
    const gboolean table = chart->grid && !chart->grid->smooth;
    rect_cut_top(&frame->area, draw_legend(canvas, legend, chart));
    rect_cut_bottom(&frame->area, x_lines);
    if (table)
        frame->area.height = even_length(frame->area.height, chart->grid->rows);

    frame->y_ticks = ticks_on_rows(&chart->y, &frame->y, frame->area.height);
    const int tick_width = MIN(ticks_widest(&frame->y_ticks), MAX(rect.width / 4, 6));
    const gboolean padded = rect.width >= PADDED_WIDTH;
    rect_cut_left(&frame->area,
                  MAX(padded + tick_width + 2, x_lines == X_AXIS_LOW ? SHORT_LABEL + 1 : 0));
    rect_cut_right(&frame->area, padded);
    if (table)
        frame->area.width = even_length(frame->area.width, chart->grid->columns);
    const Rect square = squared(canvas, chart, frame->area); /* Rows are too few to give any up. */
    rect_cut_left(&rect, square.x - frame->area.x);
    frame->area.x = square.x;
    frame->area.width = square.width;

    frame->x_ticks = ticks_across(&chart->x, &frame->x, frame->area.width);
    draw_y_axis(canvas, frame, chart, tick_width);
    draw_x_axis(canvas, frame, chart, rect, x_lines);
    draw_plot(canvas, frame, chart, cursor);
}

ChartFrame draw_chart(Canvas *canvas, Rect rect, const Chart *chart, const ChartCursor *cursor)
{
    ChartFrame frame = {rect, .x = chart_x_range(chart), .y = chart_y_range(chart)};
    if (rect.width < LEAST_WIDTH || rect.height < LEAST_HEIGHT) {
        draw_plot(canvas, &frame, chart, cursor);
        return frame;
    }
    const Rect outer = canvas_clip(canvas, rect);
    const Rect legend = {rect.x + 1, rect.y, rect.width - 1, MAX(rect.height / 5, 1)};
    (canvas_has_pictures(canvas) ? draw_as_picture : draw_in_cells)(canvas, &frame, legend, chart,
                                                                    cursor);
    canvas->clip = outer;
    return frame;
}
