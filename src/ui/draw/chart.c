/* This file chooses between a picture and cells for a chart. In cells, it draws the marks, their
 * labels and the cursor; the folder chart/ has the other parts. */
#include "plot/chart/labels.h"
#include "ui/draw/parts.h"
#include "ui/pictures/picture.h"

#include <math.h>

#define LEAST_WIDTH 14 /* for axes; a smaller chart is drawn bare */
#define LEAST_HEIGHT 5
#define WIDEST_CLASS_MAP 2   /* times its height, so that a ring still looks like one */
#define LABEL_LINE_HEIGHT 14 /* from this height on, even a short x label has a line of its own */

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
    for (guint i = 0; i < chart->series->len; i++)
        draw_series(canvas, frame, chart, chart->series->pdata[i]);
    draw_labels(canvas, frame, chart);
    draw_marks(canvas, frame, chart, MARK_POINT);
    if (cursor && !isnan(cursor->y))
        draw_cell_cursor(canvas, frame, chart->grid, cursor);
    canvas->clip = outer;
}

ChartFrame draw_chart_bare(Canvas *canvas, Rect rect, const Chart *chart)
{
    const ChartFrame frame = {square_if_wanted(canvas, chart, rect), .x = chart_x_range(chart),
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
    const gboolean label_line =
        chart->x.label && (rect.height >= LABEL_LINE_HEIGHT ||
                           (rect.height > LEAST_HEIGHT &&
                            canvas_text_width(canvas, chart->x.label) > rect.width / 4));
    rect_cut_bottom(&frame->area, 1 + label_line);

    const Plot plot = {{.height = frame->area.height * LINE_HEIGHT}, frame->x, frame->y};
    const Ticks ticks = render_y_ticks(chart, &plot);
    const int numbers = CLAMP(ticks_widest(&ticks), 3, MAX(rect.width / 4, 6));
    rect_cut_left(&frame->area, numbers + 1 + 2 * upright_label);
    rect_cut_right(&frame->area, 1);
    frame->area = square_if_wanted(canvas, chart, frame->area);
    if (chart->grid && chart->grid->scale == GRID_CLASSES) {
        const PixelSize cell = canvas->cell_size;
        frame->area = rect_centred(frame->area,
                                   WIDEST_CLASS_MAP * frame->area.height * cell.height / cell.width,
                                   frame->area.height);
    }
    picture_add(canvas, rect, frame->area, &in_picture, cursor);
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
    if (canvas_has_pictures(canvas)) {
        draw_as_picture(canvas, &frame, legend, chart, cursor);
    } else {
        draw_axes(canvas, &frame, legend, chart);
        draw_plot(canvas, &frame, chart, cursor);
    }
    canvas->clip = outer;
    return frame;
}
