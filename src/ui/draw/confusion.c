#include "ui/draw/confusion.h"

#include "ui/draw/pane.h"

#include <math.h>

#define RATE_COUNT 4
#define RATE_WIDTH 5
#define RATES_WIDTH (RATE_COUNT * RATE_WIDTH + 1)
#define HEADER_ROWS 2
#define LEAST_NAME_WIDTH 7 /* for "actual" */
#define MOST_NAME_WIDTH 20
#define USUAL_CELL_WIDTH 12
#define MOST_CELL_WIDTH 20
#define FEWEST_COLUMNS 6 /* of a matrix that scrolls, before the rates give way */

typedef struct {
    int name_width, cell_width;
    int columns;       /* that are shown */
    gboolean numbered; /* the classes go by number, because their names are too wide */

    /* All 0 if there is no room. One that is over RATE_WIDTH has room for "recall" above "TPR". */
    int rate_widths[RATE_COUNT];
    int rates_width;
} ConfusionColumns;

static int widest_name(char *const *names)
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

int confusion_width(char **classes, size_t most)
{
    const int widest = widest_name(classes);
    const int cell = MAX(MIN(widest + 1, USUAL_CELL_WIDTH), MAX(digits_of((double)most), 3) + 1);
    return CLAMP(widest + 3, LEAST_NAME_WIDTH + 4, MOST_NAME_WIDTH) + 1 +
           (int)g_strv_length(classes) * cell + RATES_WIDTH;
}

int confusion_height(int class_count)
{
    return HEADER_ROWS + class_count + 3;
}

/* The rates get their full names, from the left, while there are `spare` columns for them. */
static void fit_rates(ConfusionColumns *fit, const Chart *rates, int spare)
{
    fit->rates_width = RATES_WIDTH;
    for (int i = 0; i < RATE_COUNT; i++) {
        const int extra = text_width(rates->x.names[i]) + 1 - RATE_WIDTH;
        const int given = extra > 0 && extra <= spare ? extra : 0;
        fit->rate_widths[i] = RATE_WIDTH + given;
        fit->rates_width += given;
        spare -= given;
    }
}

static ConfusionColumns fit_columns(const Chart *counts, const Chart *rates, int width,
                                    gboolean scrolls)
{
    const int count = counts->grid->columns, widest = widest_name(counts->x.names);
    const int least_cell = MAX(digits_of(counts->grid->high), digits_of(count)) + 1;
    const int fewest = scrolls ? MIN(count, FEWEST_COLUMNS) : count;
    ConfusionColumns fit = {.name_width = MAX(widest + 1, LEAST_NAME_WIDTH)};
    if (width - RATES_WIDTH >= LEAST_NAME_WIDTH + 4 + fewest * least_cell)
        fit_rates(&fit, rates,
                  width - RATES_WIDTH - fit.name_width - count * MAX(widest + 1, least_cell + 1));
    width -= fit.rates_width;
    fit.numbered =
        widest >= MOST_NAME_WIDTH || width - fit.name_width < count * MAX(widest + 1, least_cell);
    if (fit.numbered)
        fit.name_width = CLAMP(MIN(width - count * least_cell, widest + digits_of(count) + 2),
                               LEAST_NAME_WIDTH, MOST_NAME_WIDTH);
    const int room = MAX(width - fit.name_width, 0);
    fit.cell_width = MAX(MIN(room / count, MOST_CELL_WIDTH), least_cell);
    fit.numbered &= widest >= fit.cell_width;
    fit.columns = MIN(room / MAX(fit.cell_width, 1), count);
    return fit;
}

/* A row of the chart of rates, or with a row of −1 their headings. */
static void draw_rates(Canvas *canvas, int x, int y, const ConfusionColumns *fit,
                       const Chart *rates, int row, Style style)
{
    for (int i = 0; i < RATE_COUNT; x += fit->rate_widths[i++]) {
        const int width = fit->rate_widths[i];
        if (row < 0 && width > RATE_WIDTH)
            canvas_text_in(canvas, x, y - 1, width, ALIGN_RIGHT, style, rates->x.names[i]);
        const float rate = row < 0 ? NAN : rates->grid->values[row * RATE_COUNT + i];
        if (isnan(rate))
            canvas_text_in(canvas, x, y, width, ALIGN_RIGHT, INK_DIM,
                           row < 0 ? rates->x.symbols[i] : "-");
        else
            canvas_printf(canvas, x, y, style, "%*.2f", width, rate);
    }
}

static void draw_all_rates(Canvas *canvas, const Heatmap *map, const ConfusionColumns *fit,
                           const Chart *rates)
{
    const Rect cells = map->cells;
    const int x = cells.x + cells.width + 1, bottom = cells.y + cells.height;
    draw_rates(canvas, x, cells.y - 1, fit, rates, -1, INK_DIM);
    for (int y = (map->cell_height - 1) / 2; y < cells.height; y += map->cell_height)
        draw_rates(canvas, x, cells.y + y, fit, rates, map->first.row + y / map->cell_height,
                   INK_TEXT);

    const int baseline = rates->grid->rows - 1, room = x - map->names.x;
    g_autofree char *label = g_strconcat("baseline: ", rates->y.names[baseline], NULL);
    canvas_text(canvas, map->names.x, bottom, INK_DIM,
                canvas_text_width(canvas, label) < room ? label : "baseline");
    draw_rates(canvas, x, bottom, fit, rates, baseline, INK_DIM);
}

/* Draws the map with each row named as "2 versicolor", and each column as "2". */
static void draw_numbered(Canvas *canvas, Heatmap map)
{
    Chart chart = *map.chart;
    const int count = chart.grid->rows;
    g_auto(GStrv) numbers = g_new0(char *, count + 1), names = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++) {
        numbers[i] = g_strdup_printf("%d", i + 1);
        names[i] = g_strdup_printf("%*d %s", digits_of(count), i + 1, chart.y.names[i]);
    }
    chart.x.names = numbers;
    chart.y.names = names;
    map.chart = &chart;
    draw_heatmap(canvas, &map, NULL);
}

/* Returns the row below what it covers. */
static int draw_table(Canvas *canvas, Rect rect, const Chart *counts, const Chart *rates,
                      const ConfusionColumns *fit, Rect part)
{
    const int count = counts->grid->rows, margins = HEADER_ROWS + (fit->rates_width > 0);
    int cell_height =
        MAX(MIN((rect.height - margins) / MAX(count, 1), (fit->cell_width + 1) / 2), 1);
    cell_height -= cell_height > 2 && cell_height % 2 == 0; /* so that it has a middle row */
    Rect cells = {.width = part.width * fit->cell_width, .height = part.height * cell_height};
    const Rect place = rect_centred(rect, fit->name_width + cells.width + fit->rates_width,
                                    margins + cells.height);
    cells.x = place.x + fit->name_width;
    cells.y = place.y + HEADER_ROWS;
    const Heatmap map = {counts,
                         .scale = counts->grid->high,
                         .cells = cells,
                         .cell_width = fit->cell_width,
                         .cell_height = cell_height,
                         .first = {part.x, part.y},
                         .names = {place.x, cells.y, fit->name_width - 1, cells.height},
                         .header = {cells.x, cells.y - 1, cells.width, 1}};
    if (fit->numbered)
        draw_numbered(canvas, map);
    else
        draw_heatmap(canvas, &map, NULL);
    if (fit->rates_width > 0)
        draw_all_rates(canvas, &map, fit, rates);

    canvas_text(canvas, place.x, cells.y - 1, INK_DIM, counts->y.label);
    canvas_text_in(canvas, cells.x, place.y, cells.width, ALIGN_CENTRE, INK_DIM, counts->x.label);
    return place.y + place.height;
}

void draw_confusion(Canvas *canvas, Rect frame, const Chart *counts, const Chart *rates,
                    GridPlace *first)
{
    const int count = counts->grid->rows;
    Rect rect = rect_inset(draw_pane(canvas, frame, counts->title), 1, 0);
    const Rect outer = canvas_clip(canvas, rect);
    Rect note = rect_cut_bottom(&rect, 1);
    const ConfusionColumns fit = fit_columns(counts, rates, rect.width, first != NULL);
    Rect part = {0, 0, fit.columns,
                 CLAMP(rect.height - HEADER_ROWS - (fit.rates_width > 0), 0, count)};
    const gboolean whole = part.width == count && part.height == count;
    if (first) {
        part.x = first->column = CLAMP(first->column, 0, count - part.width);
        part.y = first->row = CLAMP(first->row, 0, count - part.height);
    }
    if (first || whole) {
        const int below = draw_table(canvas, rect, counts, rates, &fit, part);
        note.y = MIN(note.y, below + 1);
    } else {
        Chart plain = *counts;
        plain.note = NULL;
        draw_chart(canvas, rect, &plain, NULL);
    }
    g_auto(GStrv) halves = g_strsplit(counts->note, ";", 2);
    canvas_text_in(canvas, note.x, note.y, note.width, ALIGN_CENTRE, BOLD,
                   canvas_text_width(canvas, counts->note) > note.width ? halves[0] : counts->note);
    canvas->clip = outer;
    if (first && !whole) {
        g_autofree char *remark =
            g_strdup_printf("%d of %d rows, %d of %d columns; the arrows scroll", part.height,
                            count, part.width, count);
        draw_pane_remark(canvas, frame, remark);
    }
}
