/* This file chooses the equations of the present phase, fits them into the blackboard's pane, and
 * adds as much explanation as there is room for. */
#include "ui/views/step/panes.h"

#include "plot/figures/layers.h"
#include "train/worked/working.h"
#include "ui/draw/chart.h"

#include <string.h>

#define MOST_TERMS 16

static Phase phase_of(const Blackboard *board)
{
    return phase_at(board->trace->after, board->focus->phase);
}

static GPtrArray *work_phase(const Blackboard *board, int terms)
{
    const Trace *trace = board->trace;
    const int *units = board->focus->units;
    const int last = trace->after->depth - 1;
    const WeightIndex at = focus_weight(board->focus, trace->after);
    GPtrArray *out = equations_new();
    switch (phase_of(board).kind) {
    case PHASE_INPUT:
        work_input(out, trace, units[0]);
        break;
    case PHASE_FORWARD:
        work_sum(out, trace, at, terms);
        if (at.layer == last)
            work_softmax_total(out, trace, terms, at.unit);
        work_activation(out, trace, at.layer, at.unit);
        break;
    case PHASE_ERROR:
        work_output_error(out, trace, units[last + 1]);
        work_error(out, trace, terms, units[last + 1]);
        break;
    case PHASE_BACKWARD:
        if (at.layer == last)
            work_shared_error(out, trace, terms, at.unit);
        work_delta(out, trace, at.layer, at.unit, terms,
                   at.layer < last ? units[at.layer + 2] : -1);
        break;
    case PHASE_UPDATE:
        work_rate(out, trace);
        work_update(out, trace, at, terms);
        break;
    }
    return out;
}

/* --- Equations on the canvas */

typedef struct {
    Canvas *canvas;
    int x, y;
    const char *chosen; /* the name of the cursor's weight */
} EquationPlace;

static int measure(void *context, const char *text)
{
    return canvas_text_width(((const EquationPlace *)context)->canvas, text);
}

static Style style_of(const EquationPlace *where, const EquationSpan *span)
{
    if (span->kind == SPAN_RESULT || span->kind == SPAN_LEFT)
        return INK_TEXT | BOLD;
    if (span->operand && strcmp(span->operand->symbol, where->chosen) == 0)
        return INK_CHANGE;
    if (span->kind == SPAN_REFERENCE)
        return INK_DIM;
    return span->operand && span->operand->role == ROLE_DELTA ? pen_ink(PEN_DELTA) : INK_TEXT;
}

static void place(void *context, const EquationSpan *span)
{
    const EquationPlace *where = context;
    canvas_text(where->canvas, where->x + span->column, where->y + span->row, style_of(where, span),
                span->text);
}

static int rows_of(const GPtrArray *equations, const Canvas *canvas, int width)
{
    EquationPlace where = {.canvas = (Canvas *)canvas};
    const Typesetter setter = {.width = width, .measure = measure, .context = &where};
    int rows = 0;
    for (guint i = 0; i < equations->len; i++)
        rows += equation_set(equations->pdata[i], &setter);
    return rows;
}

static void draw_equations(const Blackboard *board, Canvas *canvas, Rect *room,
                           const GPtrArray *equations, int spacing)
{
    const Operand chosen =
        operand_weight(board->trace, focus_weight(board->focus, board->trace->after));
    for (guint i = 0; i < equations->len; i++) {
        EquationPlace where = {canvas, room->x, room->y, chosen.symbol};
        const Typesetter setter = {room->width, measure, place, &where, FALSE};
        rect_cut_top(room, equation_set(equations->pdata[i], &setter) + spacing);
    }
}

/* --- Words */

static char *title_of(const Blackboard *board)
{
    const Trace *trace = board->trace;
    const WeightIndex at = focus_weight(board->focus, trace->after);
    const Name unit = name_unit(trace->after, at.layer, at.unit);
    switch (phase_of(board).kind) {
    case PHASE_INPUT:
        return g_strdup("The example goes in");
    case PHASE_FORWARD:
        return g_strdup_printf("The signal flows forward to %s", unit.text);
    case PHASE_ERROR:
        return g_strdup("How wrong is the answer?");
    case PHASE_BACKWARD:
        return g_strdup_printf("The error flows back to %s", unit.text);
    case PHASE_UPDATE:
        break;
    }
    return g_strdup_printf("The update of %s", operand_weight(trace, at).symbol);
}

/* A line with what the equations leave unsaid, or NULL. */
static char *remark_of(const Blackboard *board)
{
    const Trace *trace = board->trace;
    const WeightIndex at = focus_weight(board->focus, trace->after);
    if (phase_of(board).kind == PHASE_INPUT && trace->rows.weights)
        return g_strdup_printf("This example has the weight c = %s, which multiplies its error.",
                               number_worked(trace->weight).text);
    if (phase_of(board).kind != PHASE_UPDATE)
        return NULL;
    const Operand weight = operand_weight(trace, at);
    if (at.source == 0 && trace->rule.freeze_bias)
        return g_strdup_printf("%s is a frozen bias, and stays at %s.", weight.symbol,
                               number_worked(weight.value).text);
    return g_strdup_printf("With every weight updated, this example's E goes from %s to %s.",
                           number_worked(trace->error).text,
                           number_worked(trace->error_after).text);
}

static int paragraph_rows(Canvas *canvas, int width, const char *text)
{
    return canvas_paragraph(canvas, (Rect){0, 0, width, 0}, INK_TEXT, text);
}

/* Draws as many whole sentences as fit, and returns whether there were any. */
static gboolean draw_sentences(Canvas *canvas, Rect *room, char *text, int spacing)
{
    while (paragraph_rows(canvas, room->width, text) > room->height) {
        char *end = g_strrstr(text, ". ");
        if (!end)
            return FALSE;
        end[1] = '\0';
    }
    rect_cut_top(room, canvas_paragraph(canvas, *room, INK_TEXT, text) + spacing);
    return TRUE;
}

/* One row of the example's inputs, or targets, from the chosen one on if they do not all fit. */
static void draw_values(const Blackboard *board, Canvas *canvas, Rect row, gboolean targets)
{
    const Trace *trace = board->trace;
    const Problem *problem = trace->problem;
    const int count = targets ? problem->outputs : problem->inputs;
    const int chosen = board->focus->units[targets ? trace->after->depth : 0];
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = count <= 2 ? 0 : chosen; i < count && row.height > 0; i++) {
        const Operand value = targets ? operand_target(trace, i) : operand_source(trace, 0, i + 1);
        g_autofree char *label =
            label_plainly(targets && problem->class_count ? "class" : "column",
                          (targets ? problem->output_names : problem->input_names)[i]);
        g_autofree char *name = text_fit(label, 24);
        const gsize before = text->len;
        g_string_append_printf(text, "%s%s = %s", before ? ", " : "", value.symbol,
                               number_worked(value.value).text);
        const gboolean denied = targets && problem->class_count && value.value == 0;
        if (strcmp(name, value.symbol) != 0)
            g_string_append_printf(text, " (%s%s)", denied ? "not " : "", name);
        if (before && canvas_text_width(canvas, text->str) + (i + 1 < count ? 5 : 0) > row.width) {
            g_string_append(g_string_truncate(text, before), ", ...");
            break;
        }
    }
    canvas_text_in(canvas, row.x, row.y, row.width, ALIGN_LEFT,
                   targets ? INK_BEST : INK_TEXT | BOLD, text->str);
}

/* What the δ on show is for, if there is room to look ahead. */
static void draw_preview(const Blackboard *board, Canvas *canvas, Rect room)
{
    g_autoptr(GPtrArray) next = equations_new();
    work_update(next, board->trace, focus_weight(board->focus, board->trace->after), 2);
    const Rect label = rect_cut_left(&room, 7);
    while (next->len > 0 && rows_of(next, canvas, room.width) > room.height)
        g_ptr_array_set_size(next, (int)next->len - 1);
    if (next->len == 0)
        return;
    canvas_text(canvas, label.x, label.y, INK_DIM, "next:");
    draw_equations(board, canvas, &room, next, 0);
}

static gboolean shows_check(const Blackboard *board)
{
    return board->check && phase_of(board).kind >= PHASE_BACKWARD;
}

static int least_rows(const Blackboard *board, const Canvas *canvas, int width)
{
    g_autoptr(GPtrArray) equations = work_phase(board, 2);
    return MAX(rows_of(equations, canvas, width), 4);
}

int board_rows(const Blackboard *board, const Canvas *canvas, int width)
{
    return least_rows(board, canvas, width - 4) + 2;
}

static GPtrArray *work_to_fit(const Blackboard *board, const Canvas *canvas, Rect room)
{
    /* Further terms may take half of what the shortest form leaves. */
    const int least = least_rows(board, canvas, room.width);
    const int allowed = MIN(room.height, least + (room.height - least + 1) / 2);
    GPtrArray *equations = work_phase(board, MOST_TERMS);
    for (int terms = MOST_TERMS - 1; terms > 0 && rows_of(equations, canvas, room.width) > allowed;
         terms--) {
        g_ptr_array_unref(equations);
        equations = work_phase(board, terms);
    }

    /* The first steps lose their numbers and then give way, so that the result is never cut. */
    for (guint i = 0;
         i + 1 < equations->len && rows_of(equations, canvas, room.width) > room.height; i++)
        ((Equation *)equations->pdata[i])->brief = TRUE;
    while (equations->len > 1 && rows_of(equations, canvas, room.width) > room.height)
        g_ptr_array_remove_index(equations, 0);
    return equations;
}

/* Returns the inside. */
static Rect draw_frame(const Blackboard *board, Canvas *canvas, Rect rect, const char *title)
{
    if (!board->unframed)
        return rect_inset(canvas_box(canvas, rect, INK_FAINT, title), 1, 0);
    canvas_fill(canvas, rect_cut_top(&rect, 1), INK_FAINT, "─");
    canvas_printf(canvas, rect.x + 2, rect.y - 1, BOLD, " %s ", title);
    return rect_inset(rect, 1, 0);
}

gboolean board_draw(const Blackboard *board, Canvas *canvas, Rect rect)
{
    g_autofree char *title = title_of(board);
    g_autofree char *remark = remark_of(board);
    g_autofree char *explanation = phase_explanation(board->trace, phase_of(board));
    Rect room = draw_frame(board, canvas, rect, title);
    if (shows_check(board))
        check_draw_line(canvas, (Rect){room.x, room.y + room.height, room.width, 1}, board->trace,
                        board->focus, board->check);

    g_autoptr(GPtrArray) equations = work_to_fit(board, canvas, room);
    const gboolean is_input = phase_of(board).kind == PHASE_INPUT;
    const int rows = rows_of(equations, canvas, room.width) + (remark != NULL) + 2 * is_input +
                     paragraph_rows(canvas, room.width, explanation);
    const int spacing = rows + (int)equations->len + (remark || is_input) <= room.height;
    const Rect clip = canvas_clip(canvas, room);
    if (is_input) {
        draw_values(board, canvas, rect_cut_top(&room, 1), FALSE);
        draw_values(board, canvas, rect_cut_top(&room, 1 + spacing), TRUE);
    }
    draw_equations(board, canvas, &room, equations, spacing);
    if (remark && room.height > 0) {
        canvas_text_in(canvas, room.x, room.y, room.width, ALIGN_LEFT, INK_TEXT | BOLD, remark);
        rect_cut_top(&room, 1 + spacing);
    }
    const gboolean explained = draw_sentences(canvas, &room, explanation, spacing);
    if (phase_of(board).kind == PHASE_BACKWARD && board->looks_ahead)
        draw_preview(board, canvas, room);
    canvas->clip = clip;
    return explained;
}
