/* This file draws a chart's lines, points and bars in cells. */
#include "plot/chart/labels.h"
#include "ui/draw/chart/parts.h"

#include <math.h>

#define DASH_PERIOD 6 /* dots, of which DASH_LENGTH are drawn */
#define DASH_LENGTH 4
#define CELLS_FOR_A_MARKER 5 /* in a sparse chart */

typedef struct {
    double x, y;
} Dot;

Style series_style(const Series *series)
{
    return series->dimmed ? INK_FAINT : pen_ink(series->pen);
}

static const char *marker(const Canvas *canvas, const Series *series)
{
    static const char *const hollow[SERIES_COUNT] = {"○", "△", "□", "◇", "▽",
                                                     "t", "x", "s", "h", "z"};
    static const char *const capitals[SERIES_COUNT] = {"O", "X", "H", "T", "V",
                                                       "A", "Z", "K", "B", "S"};
    const int shape = pen_shape(series->pen);
    if (!series->hollow)
        return canvas_marker(canvas, shape);
    return (canvas->look.glyphs == TIER_ASCII ? capitals : hollow)[shape];
}

const char *series_key(const Canvas *canvas, const Series *series)
{
    if (series->kind == SERIES_BARS)
        return "█";
    if (!series_is_line(series))
        return marker(canvas, series);
    const char *key = canvas_line_key(canvas, series_style(series));
    return series->kind == SERIES_DASHED && g_str_equal(key, "━") ? "╍" : key;
}

/* A value on the edge stays inside, and one beyond it goes on in its true direction. A tick is
 * drawn in the middle of its cell wherever in the cell it really is, so a value that shares that
 * cell moves to its own side of the middle. */
static double dot_along(const AxisRange *range, const Ticks *ticks, double value, int cells,
                        int dots_in_cell)
{
    if (!range_holds(range, value))
        return CLAMP(range_fraction(range, value), -1e6, 1e6) * cells * dots_in_cell - 0.5;
    const int dot = range_part(range, value, cells * dots_in_cell), cell = dot / dots_in_cell;
    const int middle = cell * dots_in_cell + dots_in_cell / 2;
    for (int i = 0; i < ticks->count; i++) {
        const double tick = ticks->items[i].value;
        if (range_part(range, tick, cells) == cell)
            return value == tick                       ? CLAMP(dot, middle - 1, middle)
                   : (value > tick) != range->reversed ? MAX(dot, middle)
                                                       : MIN(dot, middle - 1);
    }
    return dot;
}

static Dot dot_at(const ChartFrame *frame, double x, double y)
{
    const Rect area = frame->area;
    return (Dot){area.x * DOTS_ACROSS +
                     dot_along(&frame->x, &frame->x_ticks, x, area.width, DOTS_ACROSS),
                 (area.y + area.height) * DOTS_DOWN - 1 -
                     dot_along(&frame->y, &frame->y_ticks, y, area.height, DOTS_DOWN)};
}

static void join(Canvas *canvas, Dot from, Dot to, Ink ink)
{
    canvas_line(canvas, from.x, from.y, to.x, to.y, ink);
}

/* Dashes are fixed to the canvas, so that they survive however many points there are. */
static void join_dashed(Canvas *canvas, Dot from, Dot to, Ink ink)
{
    const double across = fabs(to.x - from.x), down = fabs(to.y - from.y);
    const gboolean steep = down > MAX(across, DASH_PERIOD);
    const int steps = (int)CLAMP(MAX(across, down), 1, 4096);
    for (int i = 0; i <= steps; i++) {
        const int x = (int)lround(from.x + (to.x - from.x) * i / steps);
        const int y = (int)lround(from.y + (to.y - from.y) * i / steps);
        if ((steep ? y : x) % DASH_PERIOD < DASH_LENGTH)
            canvas_dot(canvas, x, y, ink);
    }
}

static void draw_line(Canvas *canvas, const ChartFrame *frame, const Series *series)
{
    const Ink ink = series_style(series);
    gboolean joined = FALSE;
    Dot last = {0};
    for (guint k = 0; k < series->points->len; k++) {
        const ChartPoint *point = &g_array_index(series->points, ChartPoint, k);
        if (!isfinite(point->x + point->y)) {
            joined = FALSE;
            continue;
        }
        const Dot dot = dot_at(frame, point->x, point->y);
        (series->kind == SERIES_DASHED ? join_dashed : join)(canvas, joined ? last : dot, dot, ink);
        last = dot;
        joined = TRUE;
    }
}

static gboolean holds_marker(const Canvas *canvas, const Chart *chart, const CanvasCell *cell)
{
    for (guint i = 0; i < chart->series->len && !cell->dots; i++) {
        const Series *series = chart->series->pdata[i];
        if (!series_is_line(series) && cell->ink == series_style(series) &&
            cell->character == g_utf8_get_char(marker(canvas, series)))
            return TRUE;
    }
    return FALSE;
}

/* A cell has one colour, so where this line runs over another, or over points, they take turns. */
static void draw_line_by_turns(Canvas *canvas, const ChartFrame *frame, const Chart *chart,
                               const Series *series)
{
    const Rect clip = canvas->clip;
    if (clip.height == 0)
        return;
    CanvasCell *cells = &canvas->cells[clip.y * canvas->width];
    const int count = clip.height * canvas->width;
    g_autofree CanvasCell *before = g_memdup2(cells, count * sizeof *cells);
    for (int i = 0; i < count; i++)
        cells[i].dots = 0;
    draw_line(canvas, frame, series);
    gboolean had_turn = FALSE;
    for (int i = 0; i < count; i++) {
        const gboolean shared = cells[i].dots && before[i].dots && before[i].ink != INK_FAINT &&
                                before[i].ink != cells[i].ink;
        const gboolean points_turn = i % canvas->width % 2 == 0;
        if (!cells[i].dots || (shared && had_turn) ||
            (points_turn && holds_marker(canvas, chart, &before[i])))
            cells[i] = before[i];
        had_turn = shared && !had_turn;
    }
}

static void flag_off_the_top(Canvas *canvas, const ChartFrame *frame, const Series *series)
{
    for (guint k = 0; k < series->points->len; k++) {
        const ChartPoint *point = &g_array_index(series->points, ChartPoint, k);
        if (!labels_off_the_top(&frame->y, point->y) || !range_holds(&frame->x, point->x))
            continue;
        const gboolean finite = isfinite(point->y);
        canvas_text(canvas, frame_column(frame, point->x), frame->area.y,
                    finite || series->dimmed ? series_style(series) : INK_ERROR | BOLD,
                    finite ? "↑" : "!");
    }
}

static void draw_whisker(Canvas *canvas, const ChartFrame *frame, const ChartPoint *point,
                         Style style)
{
    const int top = frame_row(frame, point->y + point->spread);
    const int bottom = frame_row(frame, point->y - point->spread);
    for (int row = top; row <= bottom && top < bottom; row++)
        canvas_text(canvas, frame_column(frame, point->x), row, style,
                    row == top      ? "┬"
                    : row == bottom ? "┴"
                                    : "│");
}

/* It draws an evenly spaced `share` of them. */
static void draw_points(Canvas *canvas, const ChartFrame *frame, const Series *series, double share)
{
    const char *shape = marker(canvas, series);
    const Rect area = frame->area;
    g_autofree guint8 *taken = g_new0(guint8, (size_t)area.width * area.height);
    for (guint k = 0; k < series->points->len; k++) {
        const ChartPoint *point = &g_array_index(series->points, ChartPoint, k);
        if (!range_holds(&frame->x, point->x) || !range_holds(&frame->y, point->y) ||
            ceil((k + 1) * share) == ceil(k * share))
            continue;
        const int column = frame_column(frame, point->x), row = frame_row(frame, point->y);
        guint8 *cell = &taken[(row - area.y) * area.width + column - area.x];
        if (*cell)
            continue;
        *cell = TRUE;
        if (point->spread > 0)
            draw_whisker(canvas, frame, point, series_style(series));
        canvas_text(canvas, column, row, series_style(series), shape);
    }
}

/* A column of blocks from the zero line up to the value, to an eighth of a row. */
static void draw_bar(Canvas *canvas, const ChartFrame *frame, int column, double value, Style style)
{
    static const char *const blocks[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const int foot = frame_row(frame, 0), top = frame_row(frame, value);
    int eighths = range_part(&frame->y, value, 8 * frame->area.height) % 8;
    if (canvas->look.glyphs == TIER_BLOCK)
        eighths |= 3;
    canvas_fill(canvas, (Rect){column, MIN(foot, top), 1, ABS(foot - top) + 1}, style, "█");
    if (value > 0)
        canvas_text(canvas, column, top, style, blocks[eighths]);
}

/* Where several bars share a column, it shows the tallest. */
static void draw_bars(Canvas *canvas, const ChartFrame *frame, const Series *series)
{
    for (int column = frame->area.x; column < frame->area.x + frame->area.width; column++) {
        const double x = frame_x(frame, column);
        double tallest = 0;
        for (guint k = 0; k < series->points->len; k++) {
            const ChartPoint *point = &g_array_index(series->points, ChartPoint, k);
            if (fabs(point->y) > fabs(tallest) && range_holds(&frame->x, point->x) &&
                (fabs(point->x - x) <= series_bar_width(series) / 2 ||
                 frame_column(frame, point->x) == column))
                tallest = point->y;
        }
        if (tallest != 0)
            draw_bar(canvas, frame, column, tallest, series_style(series));
    }
}

/* A row of blocks from the left edge to the value, to an eighth of a column. */
static void draw_listed_bar(Canvas *canvas, const ChartFrame *frame, const Series *series)
{
    static const char *const tips[] = {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    const ChartPoint *point = &g_array_index(series->points, ChartPoint, 0);
    const gboolean fine = canvas->look.glyphs == TIER_BRAILLE;
    const double share = point->x > 0 ? CLAMP(range_fraction(&frame->x, point->x), 0, 1) : 0;
    const int eighths = (int)(8 * share * frame->area.width + (fine ? 0.5 : 4));
    const int pitch = (int)lround(frame->area.height / (frame->y.high - frame->y.low));
    const int rows = MAX(pitch - 2, 1);
    const Rect bar = {frame->area.x, frame_row(frame, point->y) - rows / 2, eighths / 8, rows};
    const gboolean apart = pitch > 1;
    /* Bars in neighbouring rows are a little lower than their cells, so that they do not merge. */
    canvas_fill(canvas, bar, series_style(series), fine && !apart ? "▇" : "█");
    if (fine && (apart || bar.width == 0))
        canvas_fill(canvas, (Rect){bar.x + bar.width, bar.y, 1, rows}, series_style(series),
                    tips[eighths % 8]);
}

gboolean line_is_left_out(const Canvas *canvas, const Chart *chart, const Series *series)
{
    return chart->sparse && series->dimmed && series_is_line(series) &&
           !canvas_has_pictures(canvas) && !(series->name && canvas_has_shades(canvas));
}

/* A marker fills a whole cell, so too many would bury the grid behind them. This finds what share
 * of the filled markers, and of the hollow ones, there is room for. */
static void share_markers(const ChartFrame *frame, const Chart *chart, double shares[2])
{
    double counts[2] = {0, 0};
    for (guint i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        counts[series->hollow] += series->kind == SERIES_POINTS ? series->points->len : 0;
    }
    const double room = (double)frame->area.width * frame->area.height / CELLS_FOR_A_MARKER;
    const double filled = fmin(counts[FALSE], fmax(room * 3 / 4, room - counts[TRUE]));
    shares[FALSE] = counts[FALSE] > 0 ? filled / counts[FALSE] : 1;
    shares[TRUE] = counts[TRUE] > 0 ? fmin((room - filled) / counts[TRUE], 1) : 1;
}

void draw_series(Canvas *canvas, ChartFrame *frame, const Chart *chart)
{
    double shares[2] = {1, 1};
    if (chart->sparse && chart->grid)
        share_markers(frame, chart, shares);
    frame->thinned = shares[FALSE] < 1 || shares[TRUE] < 1;
    for (guint i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        if (series->kind == SERIES_BARS) {
            draw_bars(canvas, frame, series);
        } else if (series->kind == SERIES_LISTED_BAR) {
            draw_listed_bar(canvas, frame, series);
        } else if (series->kind == SERIES_POINTS || series->points->len == 1) {
            draw_points(canvas, frame, series, shares[series->hollow]);
        } else if (!line_is_left_out(canvas, chart, series)) {
            draw_line_by_turns(canvas, frame, chart, series);
            if (!chart->grid)
                flag_off_the_top(canvas, frame, series);
        }
    }
}
