/* This file draws the confusion matrix as a table of numbers or, if it is too large, as a map. */
#include "ui/draw/confusion.h"

#include "base/text.h"
#include "ui/draw/chart.h"
#include "ui/draw/pane.h"

#include <math.h>
#include <string.h>

#define RATE_WIDTH 5
#define RATES_WIDTH (4 * RATE_WIDTH + 1)
#define GREEN 1 /* the series whose shades mark right and wrong answers */
#define RED 2
#define HEADER_ROWS 2
#define LEAST_NAME_WIDTH 7 /* for "actual" */
#define MOST_NAME_WIDTH 20
#define MOST_CELL_WIDTH 12
#define MOST_CELL_HEIGHT 5

typedef struct {
    const Chart *counts, *rates; /* no rates if there is no room */
    int rate_widths[4];          /* one that is over RATE_WIDTH has room for "recall" above "TPR" */
    int name_width, cell_width, cell_height;
    gboolean numbered; /* columns go by number, their names being too wide */
    GridPlace first;
    int columns, rows; /* that are shown */
    int x, y;
} ConfusionLayout;

static int widest_name(const char *const *names)
{
    int width = 0;
    for (; *names; names++) {
        g_autofree char *shown = text_printable(*names);
        width = MAX(width, text_width(shown));
    }
    return width;
}

static int digits_of(double count)
{
    return (int)log10(fmax(count, 1)) + 1;
}

int confusion_width(const char *const *classes, size_t most)
{
    const int widest = widest_name(classes);
    const int cell = MAX(MIN(widest + 1, MOST_CELL_WIDTH), MAX(digits_of((double)most), 3) + 1);
    return CLAMP(widest + 3, LEAST_NAME_WIDTH + 4, MOST_NAME_WIDTH) + 1 +
           (int)g_strv_length((char **)classes) * cell + RATES_WIDTH;
}

int confusion_height(int class_count)
{
    return HEADER_ROWS + class_count + 3;
}

static void fit_columns(ConfusionLayout *table, int width, gboolean scrolls)
{
    const Grid *grid = table->counts->grid;
    const int count = grid->columns;
    const int widest = widest_name((const char *const *)table->counts->x.names);
    const int least_cell = MAX(digits_of(grid->high), digits_of(count)) + 1;
    if (width - RATES_WIDTH < LEAST_NAME_WIDTH + 4 + (scrolls ? MIN(count, 6) : count) * least_cell)
        table->rates = NULL;
    else
        width -= RATES_WIDTH;
    const int needed = MAX(widest + 1, LEAST_NAME_WIDTH) + count * MAX(widest + 1, least_cell + 1);
    for (int i = 0; table->rates && i < table->rates->grid->columns; i++) {
        const int extra = text_width(table->rates->x.names[i]) + 1 - RATE_WIDTH;
        const gboolean named = extra > 0 && width - extra >= needed;
        table->rate_widths[i] = RATE_WIDTH + (named ? extra : 0);
        width -= named ? extra : 0;
    }

    table->name_width = MAX(widest + 1, LEAST_NAME_WIDTH);
    table->numbered = widest >= MOST_NAME_WIDTH ||
                      width - table->name_width < count * MAX(widest + 1, least_cell);
    if (table->numbered)
        table->name_width = CLAMP(MIN(width - count * least_cell, widest + digits_of(count) + 2),
                                  LEAST_NAME_WIDTH, MOST_NAME_WIDTH);
    const int room = MAX(width - table->name_width, 0);
    const int most_cell = table->numbered ? MOST_CELL_WIDTH : MAX(widest + 1, MOST_CELL_WIDTH);
    table->cell_width = MAX(MIN(room / count, most_cell), least_cell);
    table->numbered &= widest >= table->cell_width;
    table->columns = MIN(room / MAX(table->cell_width, 1), count);
}

static int row_y(const ConfusionLayout *table, int row)
{
    return table->y + HEADER_ROWS + row * table->cell_height + (table->cell_height - 1) / 2;
}

static int column_x(const ConfusionLayout *table, int column)
{
    return table->x + table->name_width + column * table->cell_width;
}

static int rate_x(const ConfusionLayout *table, int rate)
{
    int x = column_x(table, table->columns) + 1;
    for (int i = 0; i < rate; i++)
        x += table->rate_widths[i];
    return x;
}

static void draw_header(Canvas *canvas, const ConfusionLayout *table)
{
    const int count = table->counts->grid->columns;
    g_autofree char *label = table->columns == count
                                 ? g_strdup("predicted")
                                 : g_strdup_printf("predicted, %d/%d", table->columns, count);
    canvas_text(canvas, column_x(table, 0), table->y, INK_DIM, label);
    if (table->rows < count)
        canvas_printf(canvas, table->x, table->y, INK_DIM, "%d/%d", table->rows, count);
    canvas_text(canvas, table->x, table->y + 1, INK_DIM, "actual");
    for (int i = 0; i < table->columns; i++) {
        const int column = table->first.column + i;
        canvas_text_in(
            canvas, column_x(table, i), table->y + 1, table->cell_width, ALIGN_CENTRE, INK_TEXT,
            table->numbered ? number_grouped(column + 1).text : table->counts->x.names[column]);
    }
    for (int i = 0; table->rates && i < table->rates->grid->columns; i++) {
        const Axis *rates = &table->rates->x;
        const int x = rate_x(table, i), width = table->rate_widths[i];
        if (width > RATE_WIDTH)
            canvas_text_in(canvas, x, table->y, width, ALIGN_RIGHT, INK_DIM, rates->names[i]);
        canvas_text_in(canvas, x, table->y + 1, width, ALIGN_RIGHT, INK_DIM, rates->symbols[i]);
    }
}

static void draw_rates(Canvas *canvas, const ConfusionLayout *table, int row, int y, Style style)
{
    const Grid *grid = table->rates->grid;
    for (int i = 0; i < grid->columns; i++) {
        const float rate = grid->values[row * grid->columns + i];
        const int x = rate_x(table, i);
        if (isnan(rate))
            canvas_text_in(canvas, x, y, table->rate_widths[i], ALIGN_RIGHT, INK_DIM, "-");
        else
            canvas_printf(canvas, x, y, style, "%*.2f", table->rate_widths[i], rate);
    }
}

static void draw_row(Canvas *canvas, const ConfusionLayout *table, int line)
{
    const Grid *grid = table->counts->grid;
    const int row = table->first.row + line, y = row_y(table, line);
    const char *name = table->counts->y.names[row];
    g_autofree char *label = table->numbered
                                 ? g_strdup_printf("%*d %s", digits_of(grid->rows), row + 1, name)
                                 : g_strdup(name);
    canvas_text_in(canvas, table->x, y, table->name_width - 1, ALIGN_LEFT, INK_TEXT, label);
    const int digits = digits_of(grid->high);
    for (int i = 0; i < table->columns; i++) {
        const int column = table->first.column + i, x = column_x(table, i);
        const float count = grid->values[(size_t)row * grid->columns + column];
        if (canvas_has_shades(canvas))
            canvas_shade(
                canvas,
                (Rect){x, y - (table->cell_height - 1) / 2, table->cell_width, table->cell_height},
                count == 0 ? INK_SHADE : ink_shade(ink_series(column == row ? GREEN : RED)));
        canvas_printf(canvas, x + (table->cell_width - digits) / 2, y,
                      count == 0 ? INK_DIM : (column == row ? BOLD : INK_TEXT), "%*.0f", digits,
                      count);
    }
    if (table->rates)
        draw_rates(canvas, table, row, y, INK_TEXT);
}

static void draw_baseline(Canvas *canvas, const ConfusionLayout *table, int y)
{
    const int row = table->counts->grid->rows;
    g_autofree char *label = g_strconcat("baseline: ", table->rates->y.names[row], NULL);
    const int width = column_x(table, table->columns) - table->x;
    canvas_text_in(canvas, table->x, y, width, ALIGN_LEFT, INK_DIM,
                   canvas_text_width(canvas, label) <= width ? label : "baseline");
    draw_rates(canvas, table, row, y, INK_DIM);
}

/* Above a picture: each class over its column, or if they do not fit, the first and the last. */
static void name_picture_columns(Canvas *canvas, Rect line, GStrv names)
{
    const int count = (int)g_strv_length(names), each = line.width / count;
    const int widest = widest_name((const char *const *)names);
    if (widest < each || (widest == 1 && each == 1)) {
        for (int i = 0; i < count; i++)
            canvas_text_in(canvas, line.x + i * each, line.y, each, ALIGN_CENTRE, INK_TEXT,
                           names[i]);
        return;
    }
    const int half = (line.width - 1) / 2;
    canvas_text_in(canvas, line.x, line.y, half, ALIGN_LEFT, INK_TEXT, names[0]);
    canvas_text_in(canvas, line.x + line.width - half, line.y, half, ALIGN_RIGHT, INK_TEXT,
                   names[count - 1]);
}

/* Where a line shows two classes, the upper one is named first. */
static void name_picture_rows(Canvas *canvas, Rect margin, GStrv names, int per_line)
{
    for (int line = 0; line < margin.height; line++) {
        const int row = line * per_line;
        g_autofree char *text =
            g_strjoin(",", names[row], per_line == 2 ? names[row + 1] : NULL, NULL);
        canvas_text_in(canvas, margin.x, margin.y + line, margin.width - 1, ALIGN_LEFT, INK_TEXT,
                       text);
    }
}

/* A cell is brighter the more of its row it holds, and even a single mistake shows. Rows beyond the
 * classes stay empty. */
static Chart *picture_of(const Grid *counts, int rows)
{
    Chart *picture = chart_new(NULL, NULL, NULL);
    picture->x.high = counts->columns;
    picture->y = (Axis){.high = rows, .reversed = TRUE};
    Grid *grid = chart_add_grid(picture, GRID_SEQUENTIAL, counts->columns, rows);
    grid->high = 1;
    for (size_t row = 0; row < (size_t)counts->rows; row++) {
        const float *line = counts->values + row * counts->columns;
        float total = 0;
        for (int i = 0; i < counts->columns; i++)
            total += line[i];
        for (int i = 0; i < counts->columns; i++)
            grid->values[row * counts->columns + i] =
                line[i] > 0 ? 0.25F + 0.75F * line[i] / total : 0;
    }
    return picture;
}

/* Names are left out where their room would cost a class its own pixels. */
static void draw_as_picture(Canvas *canvas, Rect rect, const Chart *counts)
{
    const Rect caption = rect_cut_top(&rect, 1);
    canvas_text_in(canvas, caption.x, caption.y, caption.width, ALIGN_CENTRE, INK_DIM,
                   "↓ actual  → predicted");
    const int count = counts->grid->rows, fewest_lines = (count + 1) / 2;
    const int header = rect.height > 2 && rect.height != fewest_lines;
    const int per_line = count <= rect.height - header ? 1 : 2;
    const int lines = MIN(per_line == 1 ? count : fewest_lines, rect.height - header);
    const gboolean pooled = lines < fewest_lines;
    int margin = per_line * (widest_name((const char *const *)counts->y.names) + 1);
    if (pooled || margin + count > rect.width)
        margin = 0;

    rect = rect_centred(rect, margin + even_extent(count, rect.width - margin, 3), header + lines);
    Rect names = rect_cut_left(&rect, margin);
    rect_cut_top(&names, header);
    if (header)
        name_picture_columns(canvas, rect_cut_top(&rect, 1), counts->x.names);
    if (margin)
        name_picture_rows(canvas, names, counts->y.names, per_line);
    g_autoptr(Chart) picture = picture_of(counts->grid, pooled ? count : per_line * lines);
    draw_chart_bare(canvas, rect, picture);
}

/* Returns what it covers. */
static Rect draw_table(Canvas *canvas, Rect rect, ConfusionLayout *table)
{
    const int baseline = table->rates != NULL;
    const int spare =
        (rect.height - HEADER_ROWS - baseline - 1) / MAX(table->counts->grid->rows, 1);
    table->cell_height = CLAMP(MIN(spare, table->cell_width / 2), 1, MOST_CELL_HEIGHT);
    const Rect place = rect_centred(rect,
                                    baseline ? rate_x(table, table->rates->grid->columns)
                                             : column_x(table, table->columns),
                                    HEADER_ROWS + table->rows * table->cell_height + baseline);
    table->x = place.x;
    table->y = place.y;
    draw_header(canvas, table);
    for (int line = 0; line < table->rows; line++)
        draw_row(canvas, table, line);
    if (baseline)
        draw_baseline(canvas, table, place.y + place.height - 1);
    return place;
}

void draw_confusion(Canvas *canvas, Rect rect, const Chart *counts, const Chart *rates,
                    GridPlace *first)
{
    const int count = counts->grid->rows;
    const Rect outer = canvas_clip(canvas, rect);
    Rect note = rect_cut_bottom(&rect, 1);
    ConfusionLayout table = {counts, rates, .cell_height = 1};
    fit_columns(&table, rect.width, first != NULL);
    table.rows = CLAMP(rect.height - HEADER_ROWS - (table.rates != NULL), 0, count);
    if (first) {
        first->column = CLAMP(first->column, 0, count - table.columns);
        first->row = CLAMP(first->row, 0, count - table.rows);
        table.first = *first;
    }
    if (first || (table.rows == count && table.columns == count)) {
        const Rect place = draw_table(canvas, rect, &table);
        note.y = MIN(note.y, place.y + place.height + 1);
    } else {
        draw_as_picture(canvas, rect, counts);
    }
    canvas_text_in(canvas, note.x, note.y, note.width, ALIGN_CENTRE, BOLD, counts->note);
    canvas->clip = outer;
}
