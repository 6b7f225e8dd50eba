/* Divides the Step view's area among its panes, draws them, and passes clicks on to them. */
#include "ui/views/step/panes.h"

#include "train/worked/equation.h"
#include "ui/views/step/board.h"
#include "ui/views/step/check.h"
#include "ui/views/step/table.h"

#include <string.h>

#define WIDE 110        /* columns for the gradient check to get a panel */
#define VERY_WIDE 150   /* and for the table of weights */
#define FRAMED 17       /* rows for the diagram to keep its frame */
#define LEAST_DIAGRAM 5 /* rows that long equations then leave it, if need be without the frame */

static int strip_width(const Canvas *canvas, const Net *net, int first, int last, const char *arrow)
{
    int width = (last - first) * canvas_text_width(canvas, arrow);
    for (int index = first; index <= last; index++)
        width += canvas_text_width(canvas, phase_name(net, phase_at(net, index)).text) + 2;
    return width;
}

/* The phases in a row, or as many as fit around the present one. */
static void draw_phases(StepPanes *panes, Canvas *canvas, Rect row, const Net *net, int present)
{
    int first = 0, last = phase_count(net) - 1;
    const char *arrow = strip_width(canvas, net, first, last, " → ") < row.width ? " → "
                        : canvas->look.glyphs == TIER_ASCII                      ? ">"
                                                                                 : "→";
    const int ends = strip_width(canvas, net, first, last, arrow) < row.width ? 1 : 6;
    while (first < last && strip_width(canvas, net, first, last, arrow) + ends > row.width) {
        if (present - first > last - present)
            first++;
        else
            last--;
    }
    memset(panes->phase_names, 0, sizeof panes->phase_names);
    int x = canvas_text(canvas, row.x, row.y, INK_DIM, first > 0 ? " .." : " ");
    for (int index = first; index <= last; index++) {
        const Style style = index == present  ? ON(INK_ACTIVE) | BOLD
                            : index < present ? INK_BEST
                                              : INK_DIM;
        const int end = canvas_printf(canvas, x, row.y, style, " %s ",
                                      phase_name(net, phase_at(net, index)).text);
        panes->phase_names[index] = (Rect){x, row.y, end - x, 1};
        x = canvas_text(canvas, end, row.y, INK_DIM,
                        index < last                   ? arrow
                        : index + 1 < phase_count(net) ? ".."
                                                       : "");
    }
}

static char *network_title(const Trace *trace, const Focus *focus)
{
    g_autofree char *example = example_description(trace, trace->member);
    GString *title = g_string_new(trace->what_if ? "What if it learned from " : "Update ");
    if (!trace->what_if)
        g_string_append_printf(title, "%s: ", number_grouped(trace->update + 1).text);
    if (trace->count > 1)
        g_string_append_printf(title, "#%zu of %s, ", trace->member + 1,
                               number_grouped((gint64)trace->count).text);
    g_string_append_printf(title, trace->what_if ? "%s?" : "%s", example);
    if (focus_reached(focus, trace->after, PHASE_ERROR, -1))
        g_string_append_printf(title, "; E = %s", number_worked(trace->error).text);
    return g_string_free(title, FALSE);
}

static void draw_network(StepPanes *panes, Canvas *canvas, Rect rect, const Trace *trace,
                         const Focus *focus, gboolean framed)
{
    panes->table = (Rect){0};
    if (framed && rect.height >= LEAST_DIAGRAM + 2) {
        if (rect.width >= VERY_WIDE && trace->after->depth <= 3) {
            panes->table = rect_cut_right(&rect, WEIGHT_TABLE_WIDTH);
            weight_table_draw(canvas, panes->table, trace, focus);
        }
        g_autofree char *title = network_title(trace, focus);
        rect = canvas_box(canvas, rect, trace->what_if ? INK_CHANGE : INK_FAINT, title);
    }
    rect = rect_inset(rect, rect.width >= 90, rect.height >= 18);
    diagram_draw(&panes->diagram, canvas, rect, trace, focus);
    panes->shape = net_shape(trace->after);
}

void panes_draw(StepPanes *panes, Canvas *canvas, Rect area, const Trace *trace, const Focus *focus)
{
    const GradientCheck check = gradient_check(trace, focus_weight(focus, trace->after));
    const gboolean framed = area.height >= FRAMED, wide = area.width >= WIDE && framed;
    draw_phases(panes, canvas, rect_cut_top(&area, 1), trace->after, focus->phase);

    /* The blackboard keeps one height through the phases, unless an equation needs more. */
    const Blackboard board = {trace, focus, wide ? NULL : &check};
    const int usual = framed ? CLAMP(area.height * 9 / 20, MIN(area.height / 2, 9), 18) : 6;
    const int needed = board_rows(&board, canvas, area.width - (wide ? CHECK_PANE_WIDTH : 0));
    const int most = area.height - (framed ? LEAST_DIAGRAM : 0);
    Rect below = rect_cut_bottom(&area, MAX(usual, MIN(needed, most)));
    if (wide)
        check_draw_pane(canvas, rect_cut_right(&below, CHECK_PANE_WIDTH), trace, focus, &check);
    panes->explained = board_draw(&board, canvas, below);
    draw_network(panes, canvas, area, trace, focus, framed);
}

int panes_phase_at(const StepPanes *panes, const Net *net, int x, int y)
{
    for (int index = 0; index < phase_count(net); index++)
        if (rect_contains(panes->phase_names[index], x, y))
            return index;
    return -1;
}

void panes_click(const StepPanes *panes, Focus *focus, const Net *net, int x, int y)
{
    const Shape shape = net_shape(net);
    WeightIndex at;
    if (rect_contains(panes->table, x, y) && weight_table_at(panes->table, net, focus, y, &at))
        focus_choose_weight(focus, net, at);
    else if (memcmp(&shape, &panes->shape, sizeof shape) == 0)
        diagram_click(&panes->diagram, focus, net, x, y);
}
