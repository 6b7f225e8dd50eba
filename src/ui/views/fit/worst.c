#include "ui/views/fit/worst.h"

#include "plot/figures/layers.h"
#include "ui/draw/pane.h"
#include "ui/draw/text_table.h"

#define NUMBERS_WIDTH 26 /* of a row of the table, without its two classes */
#define IMAGES_IN_SIGHT 20

const ExampleError *worst_selected(WorstList *list, const Fit *fit)
{
    list->selected = CLAMP(list->selected, 0, (int)fit->worst->len - 1);
    return &g_array_index(fit->worst, ExampleError, list->selected);
}

/* Names that are cut may look alike, so then each class gets its number too. */
static void add_class(TextTable *table, const Problem *problem, int index, int room)
{
    const char *name = problem->classes[index];
    g_autofree char *numbered = g_strdup_printf("%d %s", index + 1, name);
    text_table_add_cell(table, g_utf8_strlen(name, -1) > room ? numbered : name);
}

static TextTable *worst_table(const Fit *fit, SetKind set, int width)
{
    const Problem *problem = fit->run->problem;
    const gboolean classes = problem->class_count > 0;
    TextTable *table = text_table_new();
    text_table_add_column(table, "row", TEXT_RIGHT);
    if (classes || problem->outputs > 1)
        text_table_add_column(table, classes ? "actual" : "target", TEXT_LEFT);
    text_table_add_column(table, classes ? "predicted" : "actual",
                          classes ? TEXT_LEFT : TEXT_RIGHT);
    text_table_add_column(table, classes ? "output" : "predicted", TEXT_RIGHT);
    text_table_add_column(table, "error", TEXT_RIGHT);
    for (guint i = 0; i < fit->worst->len; i++) {
        const ExampleError *example = &g_array_index(fit->worst, ExampleError, i);
        text_table_add_row(table, example->predicted != example->actual ? PEN_ALARM : PEN_TEXT);
        text_table_add_cell(table,
                            number_exact(problem->sets[set].source_rows[example->row] + 1.0).text);
        if (classes) {
            add_class(table, problem, example->actual, (width - NUMBERS_WIDTH) / 2);
            add_class(table, problem, example->predicted, (width - NUMBERS_WIDTH) / 2);
        } else {
            if (problem->outputs > 1)
                text_table_add_cell(table, problem->output_names[example->target]);
            text_table_add_cell(table, number_short(example->wanted, 4).text);
        }
        text_table_add_cell(table, number_short(example->output, classes ? 3 : 4).text);
        text_table_add_cell(
            table, (classes ? number_brief(example->error) : number_short(example->error, 3)).text);
    }
    return table;
}

static void draw_table(Canvas *canvas, Rect rect, const Fit *fit, SetKind set,
                       gboolean show_selected, WorstList *list)
{
    g_autoptr(TextTable) table = worst_table(fit, set, rect.width);
    TextTableFrame frame = {.top = list->first_row};
    worst_selected(list, fit);
    draw_text_table(canvas, rect, table, show_selected ? list->selected : -1, &frame);
    *list = (WorstList){list->selected,      frame.top,   frame.rows,
                        .width = rect.width, .across = 1, .down = frame.rows.height};
}

void draw_worst(Canvas *canvas, Rect rect, const Fit *fit, SetKind set, gboolean show_selected,
                WorstList *list)
{
    const Rect inside = draw_pane(canvas, rect, fit_chart(fit, FIT_WORST, 0)->title);
    if (fit->run->problem->image_width)
        draw_tiles(canvas, rect, fit->images, IMAGES_IN_SIGHT, show_selected, list);
    else
        draw_table(canvas, inside, fit, set, show_selected, list);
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
                   number_short(example->output, 3).text);
    else
        status_set(line, INK_TEXT, title, "its %s is %s, and the network predicts %s.",
                   problem->output_names[example->target], number_short(example->wanted, 4).text,
                   number_short(example->output, 4).text);
}
