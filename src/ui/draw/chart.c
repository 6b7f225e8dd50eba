/* This file chooses between a picture and cells for a chart. In cells, it draws the marks, their
 * labels and the cursor; the folder chart/ has the other parts. */
#include "plot/chart/labels.h"
#include "ui/draw/chart/parts.h"
#include "ui/pictures/picture.h"

#include <math.h>

#define LEAST_WIDTH 14 /* for axes; a smaller chart is drawn bare */
#define LEAST_HEIGHT 5
#define LABEL_LINE_HEIGHT 18 /* from this height on, even a short x label has a line of its own */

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

static gboolean has_dots(const Canvas *canvas, int x, int y)
{
    return rect_contains(canvas->clip, x, y) && canvas_cell(canvas, x, y)->dots;
}

/* A marker stands in the middle of its cell. If a curve only just dips into that cell, the marker
 * would seem to float beside it, so it moves to the nearer of the rows above and below. */
static int marker_row(const Canvas *canvas, const ChartFrame *frame, int x, double value)
{
    const int row = frame_row(frame, value);
    const int dot = range_part(&frame->y, value, DOTS_DOWN * frame->area.height) % DOTS_DOWN;
    const int nearer = row + (dot == 0) - (dot == DOTS_DOWN - 1);
    const gboolean floats = !has_dots(canvas, x - 1, row) && !has_dots(canvas, x + 1, row);
    return floats && has_dots(canvas, x - 1, nearer) && has_dots(canvas, x + 1, nearer) ? nearer
                                                                                        : row;
}

/* Backwards, so that the first is on top. */
static void draw_marks(Canvas *canvas, const ChartFrame *frame, const Chart *chart, MarkKind kind)
{
    for (guint i = chart->marks->len; i-- > 0;) {
        const Mark *mark = &g_array_index(chart->marks, Mark, i);
        if (mark->kind != kind || !range_holds(&frame->x, mark->x))
            continue;
        const Rect span = frame_columns(frame, mark->x, mark->x_end);
        if (kind == MARK_REGION && canvas_has_shades(canvas))
            canvas_shade(canvas, span, INK_SHADE);
        else if (kind == MARK_RULE)
            canvas_fill(canvas, span, mark->pen == PEN_FAINT ? INK_FAINT : pen_ink(mark->pen),
                        canvas->look.glyphs == TIER_BLOCK ? "│" : "┊");
        else if (kind == MARK_POINT && !isnan(mark->y))
            canvas_text(canvas, span.x, marker_row(canvas, frame, span.x, mark->y),
                        pen_ink(mark->pen) | BOLD, canvas->look.glyphs == TIER_ASCII ? "@" : "◆");
    }
}

void draw_plot(Canvas *canvas, ChartFrame *frame, const Chart *chart, const ChartCursor *cursor)
{
    if (frame->area.width == 0 || frame->area.height == 0)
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
        canvas_fill(canvas, frame_columns(frame, cursor->x, cursor->x), INK_TEXT, "│");
    const gboolean points = cursor && !isnan(cursor->y);
    const gboolean on_cell = points && chart->grid && !chart->grid->smooth;
    if (on_cell)
        draw_grid_cursor(canvas, frame, chart->grid, *cursor);
    draw_series(canvas, frame, chart);
    draw_labels(canvas, frame, chart);
    draw_marks(canvas, frame, chart, MARK_POINT);
    if (points && !on_cell)
        canvas_text(canvas, frame_column(frame, cursor->x), frame_row(frame, cursor->y),
                    ON(INK_ACTIVE) | BOLD, "+");
    canvas->clip = outer;
}

ChartFrame draw_chart_bare(Canvas *canvas, Rect rect, const Chart *chart)
{
    ChartFrame frame = {square_if_wanted(canvas, chart, rect), .x = chart_x_range(chart),
                        .y = chart_y_range(chart)};
    draw_plot(canvas, &frame, chart, NULL);
    return frame;
}

/* The axes and the plot area are one picture. The plot area still fills whole cells. */
static void draw_as_picture(Canvas *canvas, ChartFrame *frame, const Chart *chart,
                            const ChartCursor *cursor)
{
    const Rect rect = frame->area;
    const gboolean label_line =
        chart->x.label && (rect.height >= LABEL_LINE_HEIGHT ||
                           (rect.height > LEAST_HEIGHT &&
                            canvas_text_width(canvas, chart->x.label) > rect.width / 4));
    rect_cut_bottom(&frame->area, 1 + label_line);

    const Plot plot = {{.height = frame->area.height * LINE_HEIGHT}, frame->x, frame->y};
    const Ticks ticks = render_y_ticks(chart, &plot);
    const int numbers = CLAMP(ticks_widest(&ticks), 3, MAX(rect.width / 4, 6));
    rect_cut_left(&frame->area, numbers + 1 + (chart->y.label ? 2 : 0));
    rect_cut_right(&frame->area, 1);
    frame->area = square_if_wanted(canvas, chart, frame->area);
    picture_add(canvas, rect, frame->area, chart, cursor);
}

/* With no place given, the legend takes the top of the rect. It names the y axis, unless a picture
 * has room to do that, and both axes of a table. */
ChartFrame draw_chart_and_legend(Canvas *canvas, Rect rect, Rect *legend, const Chart *chart,
                                 const ChartCursor *cursor)
{
    ChartFrame frame = {rect, .x = chart_x_range(chart), .y = chart_y_range(chart)};
    if (rect.width < LEAST_WIDTH || rect.height < LEAST_HEIGHT) {
        draw_plot(canvas, &frame, chart, cursor);
        return frame;
    }
    Chart in_legend = *chart, on_axes = *chart;
    const gboolean upright_label = canvas_has_pictures(canvas) && needs_y_label(chart) &&
                                   rect.width >= 2 * LEAST_WIDTH && !chart_is_table(chart);
    (upright_label ? &in_legend : &on_axes)->y.label = NULL;
    (chart_is_table(chart) ? &on_axes : &in_legend)->x.label = NULL;
    const Rect top = {rect.x + 1, rect.y, rect.width - 1, MAX(rect.height / 5, 1)};
    rect_cut_top(legend ? legend : &frame.area,
                 draw_legend(canvas, legend ? *legend : top, &in_legend));

    const Rect outer = canvas_clip(canvas, rect);
    if (canvas_has_pictures(canvas)) {
        draw_as_picture(canvas, &frame, &on_axes, cursor);
    } else {
        draw_axes(canvas, &frame, rect.height, &on_axes);
        draw_plot(canvas, &frame, chart, cursor);
    }
    canvas->clip = outer;
    return frame;
}

ChartFrame draw_chart(Canvas *canvas, Rect rect, const Chart *chart, const ChartCursor *cursor)
{
    if (!chart_is_bar_list(chart))
        return draw_chart_and_legend(canvas, rect, NULL, chart, cursor);
    const Rect outer = canvas_clip(canvas, rect);
    const ChartFrame frame = draw_bar_list(canvas, rect_inset(rect, 1, 0), chart);
    canvas->clip = outer;
    return frame;
}
