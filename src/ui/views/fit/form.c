#include "ui/views/fit/form.h"

#include "base/text.h"
#include "data/prepare/entry.h"
#include "plot/figures/layers.h"
#include "plot/figures/scores.h"
#include "ui/draw/pane.h"
#include "ui/draw/scroll.h"
#include "ui/draw/tiles.h"

#include <math.h>
#include <string.h>

#define MOST_NAME_WIDTH 28
#define FEW_LINES 4 /* of inputs with their frame, which then stand above the prediction */
#define IMAGE_LIST_WIDTH 18

void form_clear(Form *form)
{
    g_clear_pointer(&form->entries, g_array_unref);
    g_clear_pointer(&form->problem, problem_unref);
    g_clear_pointer(&form->x, g_free);
}

void form_load(Form *form, const Problem *problem, SetKind set, size_t row)
{
    if (form->problem != problem) {
        form_clear(form);
        *form =
            (Form){problem_ref(problem), entries_new(problem), .x = g_new(float, problem->inputs)};
    }
    memcpy(form->x, problem->sets[set].x + row * problem->inputs, problem->inputs * sizeof(float));
    form->set = set;
    form->row = row;
    form->edited = FALSE;
}

static const Entry *entry_at(const Form *form, int index)
{
    return &g_array_index(form->entries, Entry, index);
}

static void select_entry(Form *form, int index)
{
    form->selected = CLAMP(index, 0, (int)form->entries->len - 1);
}

static Rect draw_frame(const Form *form, Canvas *canvas, Rect rect)
{
    const unsigned row = form->problem->sets[form->set].source_rows[form->row] + 1;
    g_autofree char *title =
        form->edited ? g_strdup("Your example") : g_strdup_printf("Inputs of row %u", row);
    return rect_inset(draw_pane(canvas, rect, title), 1, 0);
}

static void draw_entries(Form *form, Canvas *canvas, Rect lines, gboolean active)
{
    const int count = (int)form->entries->len;
    const int first = active ? scroll_to_show(form->first, form->selected, lines.height, count) : 0;
    const int end = MIN(first + lines.height, count);
    int name_width = 0;
    g_auto(GStrv) names = g_new0(char *, end - first + 1);
    for (int i = first; i < end; i++) {
        names[i - first] = label_plainly("column", entry_at(form, i)->name);
        name_width = MAX(name_width, canvas_text_width(canvas, names[i - first]));
    }
    name_width = MIN(name_width, MIN(lines.width * 3 / 5, MOST_NAME_WIDTH));
    form->first = first;
    form->lines = lines;
    for (int i = first; i < end; i++) {
        Rect line = rect_cut_top(&lines, 1);
        const gboolean chosen = active && i == form->selected;
        g_autofree char *value =
            entry_text_of_example(entry_at(form, i), form->x, form->set, form->row);
        if (chosen)
            canvas_shade(canvas, line, INK_SELECTED);
        canvas_text_in(canvas, line.x, line.y, name_width, ALIGN_LEFT, chosen ? INK_TEXT : INK_DIM,
                       names[i - first]);
        rect_cut_left(&line, name_width + 2);
        canvas_text_in(canvas, line.x, line.y, line.width, ALIGN_LEFT, BOLD, value);
    }
}

static void draw_image(const Form *form, Canvas *canvas, Rect rect)
{
    const Problem *problem = form->problem;
    const double fitting =
        MIN((double)rect.width / problem->image_width, 2.0 * rect.height / problem->image_height);
    const double factor = fitting >= 1 ? (int)fitting : fitting;
    g_autoptr(Chart) image = picture_chart(NULL, problem, GRID_GREY, form->x, 1);
    draw_thumbnail(canvas,
                   rect_centred(rect, (int)(factor * problem->image_width),
                                (int)(factor * problem->image_height + 1) / 2),
                   image);
}

static void draw_inputs(Form *form, Canvas *canvas, Rect rect, gboolean active)
{
    Rect inside = draw_frame(form, canvas, rect);
    if (form->problem->image_width) {
        const Rect list = rect_cut_left(&inside, active ? IMAGE_LIST_WIDTH : 0);
        draw_image(form, canvas, inside);
        inside = list;
    }
    if (inside.width == 0)
        return;
    draw_entries(form, canvas, inside, active);
    if ((int)form->entries->len > inside.height) {
        g_autofree char *range = g_strdup_printf("%d to %d of %u", form->first + 1,
                                                 form->first + inside.height, form->entries->len);
        draw_pane_remark(canvas, rect, range);
    }
}

/* The right answer from the file. An example that the user has changed has none. */
static char *actual_text(const Form *form, int target)
{
    const Problem *problem = form->problem;
    const float *r = problem->sets[form->set].r + form->row * problem->outputs;
    if (form->edited)
        return g_strdup("");
    return g_strdup_printf(
        "  actual: %s",
        problem->class_count
            ? problem->classes[net_class_of(r, problem->outputs)]
            : number_short(scaling_to_file(&problem->output_scaling[target], r[target]), 4).text);
}

static void draw_answer(Canvas *canvas, Rect line, const char *answer, const char *actual)
{
    if (line.height == 0)
        return;
    canvas_text_in(canvas, line.x, line.y, line.width, ALIGN_LEFT, BOLD, answer);
    rect_cut_left(&line, canvas_text_width(canvas, answer));
    canvas_text_in(canvas, line.x, line.y, line.width, ALIGN_LEFT, INK_DIM, actual);
}

static void draw_prediction(const Form *form, const Run *run, Canvas *canvas, Rect rect)
{
    g_autoptr(Chart) chart = prediction_chart(run, form->x);
    Rect inside = draw_pane(canvas, rect, chart->title);
    if (form->problem->class_count) {
        g_autofree char *actual = actual_text(form, 0);
        draw_answer(canvas, rect_inset(rect_cut_top(&inside, 2), 1, 0), chart->note, actual);
        draw_chart(canvas, inside, chart, NULL);
        return;
    }
    /* Targets have units of their own, so bars would compare nothing. */
    inside = rect_inset(inside, 1, 0);
    for (guint i = 0; i < chart->series->len && inside.height > 0; i++) {
        g_autofree char *name = text_fit(chart->y.names[i], inside.width / 3);
        g_autofree char *actual = actual_text(form, (int)i);
        g_autofree char *answer =
            g_strconcat(name, " ", ((const Series *)chart->series->pdata[i])->value, NULL);
        draw_answer(canvas, rect_cut_top(&inside, 1), answer, actual);
    }
}

void form_draw(Form *form, const Run *run, Canvas *canvas, Rect rect, gboolean active)
{
    const int lines = (int)form->entries->len + 2;
    if (active && lines <= FEW_LINES)
        draw_prediction(form, run, canvas, rect_cut_bottom(&rect, rect.height - lines));
    else if (active)
        draw_prediction(
            form, run, canvas,
            rect_cut_right(&rect, rect.width * (form->problem->image_width ? 3 : 4) / 8));
    draw_inputs(form, canvas, rect, active);
}

static gboolean take_entry(App *app G_GNUC_UNUSED, const char *text, void *context, GError **error)
{
    Form *form = context;
    if (*text && !entry_set(entry_at(form, form->selected), text, form->x, error))
        return FALSE;
    form->edited |= *text != '\0';
    select_entry(form, form->selected + 1);
    return TRUE;
}

gboolean form_act(Form *form, App *app, Action action)
{
    const Entry *entry = entry_at(form, form->selected);
    int across, down;
    if (action == ACTION_TYPE_INPUT) {
        g_autofree char *name = label_plainly("column", entry->name);
        g_autofree char *label = text_fit(name, MOST_NAME_WIDTH);
        app_prompt(app, label, "", take_entry, form);
    } else if (action == ACTION_LEFT || action == ACTION_RIGHT) {
        entry_nudge(entry, action == ACTION_RIGHT ? 1 : -1, form->x);
        form->edited = TRUE;
    } else if (action_movement(action, form->lines.height, &across, &down)) {
        select_entry(form, form->selected + across + down);
    } else {
        return FALSE;
    }
    return TRUE;
}

ChartCursor form_place(const Form *form, const ResponsePlane *plane)
{
    const Scaling *scaling = form->problem->input_scaling;
    const gboolean on_a_line = input_window_choices(form->problem) == 1;
    return (ChartCursor){scaling_to_file(&scaling[plane->across], form->x[plane->across]),
                         on_a_line ? NAN
                                   : scaling_to_file(&scaling[plane->up], form->x[plane->up])};
}

gboolean form_mouse(Form *form, Mouse mouse)
{
    if (!rect_contains(form->lines, mouse.x, mouse.y))
        return FALSE;
    select_entry(form, mouse.wheel ? form->selected - mouse.wheel
                                   : form->first + mouse.y - form->lines.y);
    return TRUE;
}
