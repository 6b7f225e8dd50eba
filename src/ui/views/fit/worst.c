/* Draws the table of the worst examples, with columns that suit the width of its pane. */
#include "ui/views/fit/worst.h"

#include "ui/draw/numbers.h"
#include "ui/draw/pane.h"
#include "ui/draw/scroll.h"

#include <string.h>

#define COLUMNS 5
#define NUMBER_WIDTH 7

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
                                                .widths = {3, 6, 8, 9, NUMBER_WIDTH}};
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
    const NumberText error = number_brief(example->error),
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

void draw_worst(Canvas *canvas, Rect rect, const Fit *fit, SetKind set, gboolean show_selected,
                WorstList *list)
{
    Rect rows = rect_inset(draw_pane(canvas, rect, fit_chart(fit, FIT_WORST, 0)->title), 1, 0);
    const WorstColumns columns = choose_columns(canvas, fit, set, rows.width);
    if (rows.height > 0)
        draw_line(canvas, rect_cut_top(&rows, 1), &columns, INK_DIM, columns.headings);
    list->rows = rows;
    worst_selected(list, fit);
    list->first = scroll_to_show(list->first, list->selected, rows.height, (int)fit->worst->len);
    for (int i = list->first; i < (int)fit->worst->len && rows.height > 0; i++)
        draw_example(canvas, rect_cut_top(&rows, 1), &columns, fit->run->problem, set,
                     &g_array_index(fit->worst, ExampleError, i),
                     show_selected && i == list->selected);
}
