#include "ui/views/step/panes.h"

#include "plot/network/step_graph.h"
#include "ui/draw/graph.h"
#include "ui/draw/pane.h"

#include <string.h>

#define WIDE 110        /* columns for the gradient check to get a panel */
#define VERY_WIDE 150   /* and for the table of weights */
#define FRAMED 16       /* rows for every pane to have its frame */
#define LEAST_DIAGRAM 5 /* rows that long equations then leave the network */
#define LEAST_FRAMED_DIAGRAM 10
#define CHECK_PANE_WIDTH 38
#define WEIGHT_TABLE_WIDTH 46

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

static void draw_network(StepPanes *panes, Canvas *canvas, Rect frame, const StepMoment *moment)
{
    const Trace *trace = moment->trace;
    const gboolean framed = frame.height >= LEAST_FRAMED_DIAGRAM;
    g_autofree char *title = step_title(trace, moment->focus);
    const Rect rect =
        framed ? canvas_box(canvas, frame, trace->what_if ? INK_CHANGE : INK_FAINT, title) : frame;
    panes->graph = step_graph(trace, moment->focus);
    panes->graph->travel = moment->travel;
    draw_graph(canvas, rect_inset(rect, rect.width >= 90, rect.height >= 22), panes->graph);
    if (framed && panes->graph->note)
        draw_pane_remark(canvas, frame, panes->graph->note);
}

/* The blackboard keeps one height through the phases, unless an equation needs more. */
static int board_height(const Blackboard *board, const Canvas *canvas, Rect area, int width)
{
    const gboolean framed = area.height >= FRAMED;
    const int usual = framed ? CLAMP(area.height * 2 / 5, 7, 16) : 6;
    const int most = area.height - (framed ? LEAST_DIAGRAM : 0);
    return MAX(usual, MIN(board_rows(board, canvas, width), most)) - board->unframed;
}

void panes_draw(StepPanes *panes, Canvas *canvas, Rect area, const StepMoment *moment)
{
    const Trace *trace = moment->trace;
    const Focus *focus = moment->focus;
    const gboolean in_lesson = moment->scene->in_lesson;
    g_clear_pointer(&panes->graph, graph_free);
    draw_phases(panes, canvas, rect_cut_top(&area, 1), trace->after, focus->phase);

    const GradientCheck check = gradient_check(trace, focus_weight(focus, trace->after));
    const gboolean framed = area.height >= FRAMED, wide = area.width >= WIDE && framed;
    const Blackboard board = {trace, focus, wide || in_lesson ? NULL : &check,
                              .looks_ahead = !in_lesson, .unframed = in_lesson && !framed};
    const int check_width = wide ? CHECK_PANE_WIDTH : 0;
    const gboolean has_table = area.width >= VERY_WIDE && framed && trace->after->depth <= 3;
    Rect network = area;
    Rect equations =
        rect_cut_bottom(&network, board_height(&board, canvas, area, area.width - check_width));
    Rect check_rect = rect_cut_right(&equations, check_width);
    panes->table = rect_cut_right(&network, has_table ? WEIGHT_TABLE_WIDTH : 0);
    enlarge_pane(moment->scene->pane_choice, area,
                 (Rect *[]){&network, &equations, &check_rect, &panes->table}, 4);

    panes->explained = equations.width > 0 && board_draw(&board, canvas, equations);
    if (check_rect.width > 0)
        check_draw_pane(canvas, check_rect, trace, focus, &check);
    if (panes->table.width > 0)
        weight_table_draw(canvas, panes->table, trace, focus);
    if (network.width > 0)
        draw_network(panes, canvas, network, moment);
}

gboolean panes_click(const StepPanes *panes, Focus *focus, const Net *net, int x, int y)
{
    for (int index = 0; index < phase_count(net); index++)
        if (rect_contains(panes->phase_names[index], x, y)) {
            focus->phase = index;
            return TRUE;
        }
    WeightIndex at;
    if (rect_contains(panes->table, x, y) && weight_table_at(panes->table, net, focus, y, &at))
        focus_choose_weight(focus, net, at);
    else if (panes->graph)
        graph_point_at(panes->graph, x, y, focus, net);
    return FALSE;
}
