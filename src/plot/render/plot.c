/* This file draws the inside of a plot area: the grid, the marks, the series, labels and cursor. */
#include "plot/chart/grid.h"
#include "plot/chart/labels.h"
#include "plot/render/render.h"

#include <math.h>

#define LABEL_COLUMN 3.0 /* the width of a cell, to labels_place */

static void draw_rule(const Renderer *renderer, const Plot *plot, double x)
{
    static const double dashes[] = {3, 2.5};
    cairo_t *cairo = renderer->cairo;
    cairo_set_dash(cairo, dashes, G_N_ELEMENTS(dashes), 0);
    cairo_move_to(cairo, x, plot->box.y);
    cairo_rel_line_to(cairo, 0, plot->box.height);
    cairo_stroke(cairo);
    cairo_set_dash(cairo, NULL, 0, 0);
}

/* They are drawn backwards, so that the first is on top. */
static void draw_marks(const Renderer *renderer, const Plot *plot, const Chart *chart,
                       MarkKind kind)
{
    enum { DIAMOND = 3 };
    cairo_t *cairo = renderer->cairo;
    cairo_set_line_width(cairo, 1);
    for (guint i = chart->marks->len; i-- > 0;) {
        const Mark *mark = &g_array_index(chart->marks, Mark, i);
        if (mark->kind != kind || !range_holds(&plot->x, mark->x))
            continue;
        const double x = plot_x(plot, mark->x);
        render_pen(renderer, mark->pen, 1);
        if (kind == MARK_REGION) {
            const double right = fmin(plot_x(plot, mark->x_end), plot->box.x + plot->box.width);
            render_pen(renderer, PEN_TEXT, THEME_FAINTEST);
            render_fill(renderer, (Box){x, plot->box.y, right - x, plot->box.height});
        } else if (kind == MARK_RULE) {
            draw_rule(renderer, plot, x);
        } else if (range_holds(&plot->y, mark->y)) {
            render_marker_path(renderer, DIAMOND, x, plot_y(plot, mark->y), 3.6);
            cairo_fill_preserve(cairo);
            /* An edge sets it off from a map, but would cut it off from its curve. */
            render_pen(renderer, chart->grid ? PEN_PAPER : mark->pen, 1);
            cairo_stroke(cairo);
        }
    }
}

static int label_columns(const char *text, const void *renderer)
{
    return (int)ceil(render_text_width(renderer, text) / LABEL_COLUMN) + 3;
}

static void draw_labels(const Renderer *renderer, const Plot *plot, const Chart *chart)
{
    const Box box = plot->box;
    const LabelArea area = {(int)(box.width / LABEL_COLUMN),
                            (int)(box.height / LINE_HEIGHT),
                            plot->x,
                            plot->y,
                            label_columns,
                            renderer};
    g_autoptr(GArray) labels = labels_place(chart, &area);
    for (guint i = 0; i < labels->len; i++) {
        const Label *label = &g_array_index(labels, Label, i);
        const double x = box.x + (label->column + label->width / 2.0) * box.width / area.columns;
        const double y = box.y + (label->row + 0.5) * box.height / area.rows;
        const double width = render_text_width(renderer, label->text) + 5;
        render_pen(renderer, PEN_PAPER, 0.75);
        render_fill(renderer, (Box){x - width / 2, y - 5.5, width, 11});
        render_pen(renderer, label->pen, 1);
        render_text(renderer, x, y, 0.5, width, label->text);
    }
}

/* A frame round a cell of a table, which may be far smaller than a pixel. */
static void frame_cell(const Renderer *renderer, const Plot *plot, const Grid *grid,
                       const ChartCursor *cursor)
{
    const GridPlace place = grid_place_at(grid, &plot->x, &plot->y, cursor->x, cursor->y);
    const Box cell = render_grid_cell(plot, grid, place.column, place.row);
    const double width = fmax(cell.width, 10), height = fmax(cell.height, 10);
    const Box area = plot->box;
    const Box frame = {
        fmax(fmin(cell.x + (cell.width - width) / 2, area.x + area.width - width), area.x),
        fmax(fmin(cell.y + (cell.height - height) / 2, area.y + area.height - height), area.y),
        width, height};
    render_pen(renderer, PEN_PAPER, 1);
    render_outline(renderer, frame, 2.2);
    render_pen(renderer, PEN_CURSOR, 1);
    render_outline(renderer, frame, 1.5);
}

static void draw_cursor(const Renderer *renderer, const Plot *plot, const Chart *chart,
                        const ChartCursor *cursor)
{
    cairo_t *cairo = renderer->cairo;
    const double x = plot_x(plot, cursor->x);
    if (isnan(cursor->y)) {
        render_pen(renderer, PEN_CURSOR, 1);
        render_outline(renderer, (Box){x, plot->box.y, 0, plot->box.height}, 1);
    } else if (chart->grid && !chart->grid->smooth) {
        frame_cell(renderer, plot, chart->grid, cursor);
    } else {
        render_marker_path(renderer, 0, x, plot_y(plot, cursor->y), 6);
        render_pen(renderer, PEN_PAPER, 1);
        cairo_set_line_width(cairo, 4);
        cairo_stroke_preserve(cairo);
        render_pen(renderer, PEN_CURSOR, 1);
        cairo_set_line_width(cairo, 2);
        cairo_stroke(cairo);
    }
}

void render_plot(const Renderer *renderer, const Plot *plot, const Chart *chart,
                 const ChartCursor *cursor)
{
    if (plot->box.width <= 0 || plot->box.height <= 0)
        return;
    render_font(renderer, TEXT_SIZE, FALSE);
    if (chart->grid)
        render_grid(renderer, plot, chart->grid);
    draw_marks(renderer, plot, chart, MARK_RULE);
    for (guint i = 0; i < chart->series->len; i++)
        render_series(renderer, plot, chart, chart->series->pdata[i]);
    if (plot->box.height >= 2 * LINE_HEIGHT)
        draw_labels(renderer, plot, chart);
    draw_marks(renderer, plot, chart, MARK_REGION); /* It tints the backing of the labels too. */
    draw_marks(renderer, plot, chart, MARK_POINT);
    if (cursor && !isnan(cursor->x))
        draw_cursor(renderer, plot, chart, cursor);
}
