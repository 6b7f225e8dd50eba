#include "ui/draw/text_table.h"

#include "ui/draw/chart.h"
#include "ui/draw/scroll.h"

#define NARROWEST 6

/* The cursor has two columns on the left, and so does a curve's key if any row has one. */
static int margin_of(const TextTable *table)
{
    for (guint i = 0; i < table->pens->len; i++)
        if (g_array_index(table->pens, Pen, i) >= PEN_CLASS)
            return 4;
    return 2;
}

static int widest(const int *widths, int count)
{
    int found = 0;
    for (int i = 1; i < count; i++)
        if (widths[i] > widths[found])
            found = i;
    return found;
}

/* Long texts are cut to a readable length before any column is left out. A width of 0 hides one. */
static int fit_columns(const TextTable *table, int *widths, int room)
{
    const int count = (int)table->columns->len;
    int over = -room - TEXT_TABLE_GAP, left_out = 0;
    for (int i = 0; i < count; i++) {
        widths[i] = text_table_column(table, i)->width;
        over += widths[i] > 0 ? widths[i] + TEXT_TABLE_GAP : 0;
    }
    for (; over > 0 && widths[widest(widths, count)] > 3 * NARROWEST; over--)
        widths[widest(widths, count)]--;
    for (int i = count - 1; i >= 0 && over > 0; i--) {
        if (text_table_column(table, i)->flags & TEXT_OPTIONAL) {
            over -= widths[i] + TEXT_TABLE_GAP;
            widths[i] = 0;
            left_out++;
        }
    }
    for (; over > 0 && widths[widest(widths, count)] > NARROWEST; over--)
        widths[widest(widths, count)]--;
    return left_out;
}

/* Row −1 is the titles. */
static void draw_cells(Canvas *canvas, int x, int y, const TextTable *table, const int *widths,
                       int row, Style style)
{
    for (int i = 0; i < (int)table->columns->len; i++) {
        const TextColumn *column = text_table_column(table, i);
        if (widths[i] == 0)
            continue;
        canvas_text_in(canvas, x, y, widths[i],
                       column->flags & TEXT_RIGHT ? ALIGN_RIGHT : ALIGN_LEFT, style,
                       row < 0 ? column->title : text_table_cell(table, row, i));
        x += widths[i] + TEXT_TABLE_GAP;
    }
}

static void draw_row(Canvas *canvas, Rect line, int margin, const TextTable *table,
                     const int *widths, int row, gboolean selected)
{
    const Pen pen = g_array_index(table->pens, Pen, row);
    const Ink ink = pen_ink(pen);
    Style style = pen >= PEN_CLASS ? INK_TEXT : ink;
    if (pen >= PEN_CLASS)
        canvas_text(canvas, line.x + 2, line.y, ink, canvas_line_key(canvas, ink));
    if (selected) {
        style = INK_TEXT | ON(INK_SELECTED);
        canvas_text(canvas, line.x, line.y, INK_KEY | BOLD, ">");
        canvas_fill(canvas, (Rect){line.x + margin, line.y, MAX(line.width - margin, 0), 1}, style,
                    " ");
    }
    draw_cells(canvas, line.x + margin, line.y, table, widths, row, style);
}

void draw_text_table(Canvas *canvas, Rect rect, const TextTable *table, int selected,
                     TextTableFrame *frame)
{
    const Rect clip = canvas_clip(canvas, rect);
    const int margin = margin_of(table);
    g_autofree int *widths = g_new0(int, table->columns->len);
    frame->left_out = fit_columns(table, widths, rect.width - margin);
    const Rect titles = rect_cut_top(&rect, 1);
    draw_cells(canvas, titles.x + margin, titles.y, table, widths, -1, INK_DIM);

    const int count = text_table_rows(table);
    frame->top = scroll_to_show(frame->top, selected, rect.height, count);
    frame->rows = rect;
    frame->rows.height = MIN(rect.height, count - frame->top);
    for (int row = frame->top; row < frame->top + frame->rows.height; row++)
        draw_row(canvas, rect_cut_top(&rect, 1), margin, table, widths, row, row == selected);
    canvas->clip = clip;
}
