/* Draws the worst examples as a table whose columns suit its width, or as tiles of images. */
#include "ui/views/fit/worst.h"

#include "ui/draw/numbers.h"
#include "ui/draw/pane.h"
#include "ui/draw/scroll.h"

#include <string.h>

#define COLUMNS 5
#define NUMBER_WIDTH 7
#define LEAST_IMAGE_ROWS 3
#define LEAST_IMAGE_COLUMNS 6 /* for a title such as "7 as 1" */

const ExampleError *worst_selected(WorstList *list, const Fit *fit)
{
    list->selected = CLAMP(list->selected, 0, (int)fit->worst->len - 1);
    return &g_array_index(fit->worst, ExampleError, list->selected);
}

/* A row number, one or two names, and numbers. */
typedef struct {
    const char *headings[COLUMNS];
    int texts; /* columns aligned left */
    int widths[COLUMNS];
    gboolean numbered; /* names that are cut may look alike, so classes get their numbers */
} WorstColumns;

static WorstColumns choose_columns(const Canvas *canvas, const Fit *fit, SetKind set, int width)
{
    const Problem *problem = fit->run->problem;
    WorstColumns columns = problem->class_count
                               ? (WorstColumns){{"row", "actual", "predicted", "output", "error"},
                                                3,
                                                .widths = {3, 6, 9, 6, NUMBER_WIDTH}}
                               : (WorstColumns){{"row", "target", "actual", "predicted", "error"},
                                                2,
                                                .widths = {3, 6, 9, 9, 9}};
    for (guint i = 0; i < fit->worst->len; i++) {
        const size_t row = g_array_index(fit->worst, ExampleError, i).row;
        const NumberText number = number_exact(problem->sets[set].source_rows[row] + 1.0);
        columns.widths[0] = MAX(columns.widths[0], (int)strlen(number.text));
    }
    int spare = width + 1, widest = 0;
    for (int i = 0; i < COLUMNS; i++)
        spare -= (i == 0 || i >= columns.texts ? columns.widths[i] : 0) + 1;
    for (char **name = problem->class_count ? problem->classes : problem->output_names; *name;
         name++)
        widest = MAX(widest, canvas_text_width(canvas, *name));
    for (int i = 1; i < columns.texts; i++)
        columns.widths[i] =
            MAX(MIN(MAX(widest, columns.widths[i]) + 2, spare / (columns.texts - 1)), 1);
    columns.numbered = widest > columns.widths[1];
    return columns;
}

static void draw_line(Canvas *canvas, Rect line, const WorstColumns *columns, Style style,
                      const char *const texts[COLUMNS])
{
    for (int i = 0; i < COLUMNS; i++) {
        const Rect cell = rect_cut_left(&line, columns->widths[i]);
        canvas_fill(canvas, cell, style, " ");
        canvas_fill(canvas, rect_cut_left(&line, 1), style, " ");
        canvas_text_in(canvas, cell.x, cell.y, cell.width,
                       i < columns->texts ? ALIGN_LEFT : ALIGN_RIGHT, style, texts[i]);
    }
}

static char *class_text(const WorstColumns *columns, const Problem *problem, int index)
{
    return columns->numbered ? g_strdup_printf("%d %s", index + 1, problem->classes[index])
                             : g_strdup(problem->classes[index]);
}

static void draw_example(Canvas *canvas, Rect line, const WorstColumns *columns,
                         const Problem *problem, SetKind set, const ExampleError *example,
                         gboolean selected)
{
    const NumberText row = number_exact(problem->sets[set].source_rows[example->row] + 1.0);
    const NumberText error = (problem->class_count ? number_brief(example->error)
                                                   : number_short(example->error, 3)),
                     wanted = number_short(example->wanted, 4);
    const NumberText output = number_short(example->output, problem->class_count ? 2 : 4);
    const char *texts[COLUMNS] = {row.text, problem->output_names[example->target], wanted.text,
                                  output.text, error.text};
    g_autofree char *actual = NULL, *predicted = NULL;
    if (problem->class_count) {
        actual = class_text(columns, problem, example->actual);
        predicted = class_text(columns, problem, example->predicted);
        texts[1] = actual;
        texts[2] = predicted;
    }
    const Style style = example->predicted != example->actual ? INK_ERROR | BOLD : INK_TEXT;
    draw_line(canvas, line, columns, selected ? ON(INK_SELECTED) | (style & BOLD) : style, texts);
}

static void draw_table(Canvas *canvas, Rect rows, const Fit *fit, SetKind set,
                       gboolean show_selected, WorstList *list)
{
    const WorstColumns columns = choose_columns(canvas, fit, set, rows.width);
    if (rows.height > 0)
        draw_line(canvas, rect_cut_top(&rows, 1), &columns, INK_DIM, columns.headings);
    worst_selected(list, fit);
    const int count = (int)fit->worst->len;
    const int first = scroll_to_show(list->first_row, list->selected, rows.height, count);
    *list = (WorstList){list->selected,      first,       rows,
                        .width = rows.width, .across = 1, .down = rows.height};
    for (int i = first; i < count && rows.height > 0; i++)
        draw_example(canvas, rect_cut_top(&rows, 1), &columns, fit->run->problem, set,
                     &g_array_index(fit->worst, ExampleError, i),
                     show_selected && i == list->selected);
}

/* A cell shows two pixels, one above the other. A small image is doubled if there is room. */
static int image_rows(const Problem *problem, int room)
{
    const int rows = (problem->image_height + 1) / 2;
    return CLAMP(room >= 3 * (2 * rows + 1) ? 2 * rows : rows, LEAST_IMAGE_ROWS,
                 MAX(room / 2 - 1, LEAST_IMAGE_ROWS));
}

void draw_worst(Canvas *canvas, Rect rect, const Fit *fit, SetKind set, gboolean show_selected,
                WorstList *list)
{
    const Problem *problem = fit->run->problem;
    const Rect inside = draw_pane(canvas, rect, fit_chart(fit, FIT_WORST, 0)->title);
    if (!problem->image_width) {
        draw_table(canvas, rect_inset(inside, 1, 0), fit, set, show_selected, list);
        return;
    }
    const int rows = image_rows(problem, inside.height);
    const int columns =
        MAX(2 * rows * problem->image_width / problem->image_height, LEAST_IMAGE_COLUMNS);
    draw_tiles(canvas, rect, fit->images, columns, rows, show_selected, list);
}

void worst_explain(WorstList *list, const Fit *fit, SetKind set, Status *line)
{
    const Problem *problem = fit->run->problem;
    const ExampleError *example = worst_selected(list, fit);
    g_autofree char *title =
        g_strdup_printf("Row %u", problem->sets[set].source_rows[example->row] + 1);
    const gboolean wrong = example->predicted != example->actual;
    if (problem->class_count)
        status_set(line, wrong ? INK_ERROR : INK_TEXT, title,
                   "its class is %s, and the network predicts %s with an output of %s.",
                   problem->classes[example->actual], problem->classes[example->predicted],
                   number_short(example->output, 2).text);
    else
        status_set(line, INK_TEXT, title, "its %s is %s, and the network predicts %s.",
                   problem->output_names[example->target], number_short(example->wanted, 4).text,
                   number_short(example->output, 4).text);
}
