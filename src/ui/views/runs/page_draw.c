#include "ui/views/runs/page_draw.h"

#include "base/text.h"
#include "ui/draw/pane.h"

#include <string.h>

#define NOTICE_WIDTH 68
#define KEY_INDENT 3
#define HEATMAP_MARGIN 4 /* rows: the frame, the legend and the names */
#define LEAST_TABLE_HEIGHT 6
#define ROOMY_HEIGHT 16 /* below it the chart and the table share one frame */

/* The bottom edge of `box` tells what is out of sight. */
static void draw_table(Canvas *canvas, Rect box, Rect inside, const PageContent *content,
                       TextTableFrame *frame)
{
    draw_text_table(canvas, inside, content->table, content->row, frame);
    const int rows = text_table_rows(content->table);
    g_autoptr(GString) remark = g_string_new(NULL);
    if (frame->rows.height < rows)
        g_string_append_printf(remark, "rows %d-%d of %d ", frame->top + 1,
                               frame->top + frame->rows.height, rows);
    if (frame->left_out > 0)
        g_string_append_printf(remark, "(%d column%s hidden)", frame->left_out,
                               text_plural(frame->left_out));
    draw_pane_remark(canvas, box, g_strchomp(remark->str));
}

/* A caption such as "what was run: the result" gives up its first half before it is cut. */
static Rect draw_table_box(Canvas *canvas, Rect box, const char *caption, int width)
{
    const char *colon = g_strrstr(caption, ": ");
    const gboolean fits = canvas_text_width(canvas, caption) <= width;
    g_autofree char *title = text_fit(fits || !colon ? caption : colon + 2, width);
    return canvas_box(canvas, box, INK_FAINT, title);
}

/* With its frame. It gives up a line or two if that makes each row of a heatmap a line taller. */
static int table_height(const PageContent *content, int height)
{
    const int usual = MIN(text_table_rows(content->table) + 3, (height + 1) * 2 / 5);
    if (!chart_is_table(content->chart))
        return usual;
    const int rows = content->chart->grid->rows;
    const int lacking = rows - 1 - (height - usual - HEATMAP_MARGIN - 1) % rows;
    return lacking <= 2 && usual - lacking >= LEAST_TABLE_HEIGHT ? usual - lacking : usual;
}

ChartFrame page_draw_content(Canvas *canvas, Rect area, int tabs_width, const PageContent *content,
                             TextTableFrame *frame)
{
    g_autofree char *title =
        text_fit(content->chart->title, area.width - TITLE_MARGIN - tabs_width - 2);
    const int lines = 1 + text_table_rows(content->table);
    const gboolean shares_frame = area.height < ROOMY_HEIGHT && !content->panes->enlarged;
    Rect chart = area;
    Rect table = rect_cut_bottom(&chart, shares_frame ? 0 : table_height(content, area.height));
    enlarge_pane(content->panes, area, (Rect *[]){&chart, &table}, 2);
    if (table.height > 0) {
        const int title_width =
            table.width - TITLE_MARGIN - (table.y == area.y ? tabs_width + 2 : 0);
        draw_table(canvas, table, draw_table_box(canvas, table, content->caption, title_width),
                   content, frame);
    } else {
        frame->rows = (Rect){0};
    }
    if (chart.height == 0)
        return (ChartFrame){0};
    Rect inside = canvas_box(canvas, chart, INK_FAINT, title);
    if (shares_frame) {
        const Rect rows = rect_cut_bottom(&inside, MIN(lines, MAX((area.height - 1) / 3, 2)));
        draw_table(canvas, area, rows, content, frame);
    }
    return draw_chart(canvas, inside, content->chart, content->cursor);
}

/* A rect of no height only measures. */
static int draw_notice_lines(Canvas *canvas, Rect rect, char **lines)
{
    int rows = 0;
    for (char **line = lines; *line; line++) {
        Rect text = rect;
        const char *tab = strchr(*line, '\t');
        if (tab) {
            const Rect key = rect_cut_left(&text, KEY_INDENT);
            if (key.height > 0)
                canvas_printf(canvas, key.x, key.y, INK_KEY | BOLD, "%.*s", (int)(tab - *line),
                              *line);
        }
        const int needed = canvas_paragraph(canvas, text, INK_TEXT, tab ? tab + 1 : *line);
        rect_cut_top(&rect, MAX(needed, 1));
        rows += MAX(needed, 1);
    }
    return rows;
}

void page_draw_notice(Canvas *canvas, Rect area, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const Rect inside = rect_inset(canvas_box(canvas, area, INK_FAINT, "Runs"), 1, 0);
    const int width = MIN(NOTICE_WIDTH, inside.width);
    const int rows = draw_notice_lines(canvas, (Rect){.width = width}, lines);
    draw_notice_lines(canvas, rect_centred(inside, width, MIN(rows, inside.height)), lines);
}
