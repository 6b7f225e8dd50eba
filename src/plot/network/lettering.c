/* This file writes a graph's headings, and the names and numbers of its nodes. */
#include "base/text.h"
#include "plot/network/layout_parts.h"

#include <string.h>

#define LETTER_WIDTH 0.9 /* in pixels, the mean width of a character, in cells */

const char *graph_wording(Graph *graph, const char *text)
{
    const char *sign = graph->room.pixels ? NULL : strstr(text, " = ");
    return sign ? graph_printf(graph, "%.*s=%s", (int)(sign - text), text, sign + 3) : text;
}

double graph_text_width(const Graph *graph, const char *text, gboolean small)
{
    return text_width(text) * (graph->room.pixels ? LETTER_WIDTH * (small ? SMALL_TEXT : 1) : 1);
}

GraphText *graph_add_text(Graph *graph, Box box, double anchor, Pen pen, const char *text)
{
    const GraphText added = {text, box, anchor, .pen = pen};
    g_array_append_val(graph->texts, added);
    return GRAPH_TEXT(graph, graph->texts->len - 1);
}

/* One row at a node's middle height. */
static Box line_at(const Graph *graph, const GraphNode *node, double x, double width)
{
    return (Box){x, node->box.y + graph_snap(graph, (node->box.height - 1) / 2), width, 1};
}

/* Before an input, or after an output and its target. */
static GraphText *add_caption(Graph *graph, const ColumnPlan *plan, const GraphNode *node, Pen pen,
                              const char *text)
{
    const gboolean before = node->column == 0;
    const double x = node->box.x + (before ? -plan->caption : node->box.width + plan->target + 1);
    return graph_add_text(graph, line_at(graph, node, x, fmax(plan->caption - 1, 0)), before, pen,
                          text);
}

/* --- Pictures */

/* A row that starts at the first column's left, ends at the last one's right, or is centred. */
static Box row_over(const Graph *graph, Box box, double side, double y, double width)
{
    return (Box){graph_snap(graph, box.x + side * (box.width - width)), y, width, 1};
}

/* "2 inputs", or "− 8 of 64 tanh +". */
static void add_heading(Graph *graph, const ColumnPlan *plan, double side, double gap)
{
    const GraphColumn *column = plan->column;
    Box over = plan->strip;
    over.x -= side == 0 ? plan->caption : 0;
    over.width += plan->caption;
    const double room = fmax(over.width + (side == 0.5 ? gap : gap / 2) - 1, 9);
    const int buttons = 4 * column->resizable;
    const char *count = plan->shown < column->size
                            ? graph_printf(graph, "%d of %d", plan->shown, column->size)
                            : graph_printf(graph, "%d", column->size);
    const char *text = graph_printf(graph, "%s %s", count, column->heading);
    if (graph_text_width(graph, text, FALSE) + buttons > room)
        text = count;
    const Box box = row_over(graph, over, side, 0, graph_text_width(graph, text, FALSE) + buttons);
    graph_add_text(graph, box, buttons ? 0.5 : side, buttons ? PEN_TEXT : PEN_FAINT, text);
    for (int more = 0; more < 2 && buttons; more++) {
        const Box sign = {box.x + more * (box.width - 1), 0, 1, 1};
        graph_add_text(graph, sign, 0.5, PEN_CHANGE, more ? "+" : "−")->resize = more ? 1 : -1;
    }
}

static void add_offers(Graph *graph, const ColumnPlan *plan)
{
    for (int i = 0; graph->offers && graph->offers[i]; i++) {
        const char *label = graph_printf(graph, "+ %s", graph->offers[i]);
        const Box box = {plan->strip.x - plan->caption, 1 + plan->strip.height + i,
                         text_width(label), 1};
        graph_add_text(graph, box, 0, PEN_FAINT, label)->formula = graph->offers[i];
    }
}

/* The name goes above the picture or beside it, and any value below it if there is room. */
static void letter_picture(Graph *graph, const ColumnPlan *plan, const GraphNode *node, double side,
                           double gap)
{
    const Box box = node->box;
    const Pen pen = node->dropped ? PEN_FAINT : PEN_TEXT;
    const double width = graph_snap(graph, box.width + gap * 0.8);
    if (node->value && node->pitch >= box.height + 3)
        graph_add_text(
            graph, row_over(graph, box, side, box.y + box.height + 0.1 * graph->room.pixels, width),
            side, PEN_FAINT, node->value);
    GraphText *name;
    if (plan->named_above)
        name = graph_add_text(
            graph, row_over(graph, box, side, box.y - 1 - 0.1 * graph->room.pixels, width), side,
            pen, node->name);
    else if (plan->extra > 0)
        name =
            graph_add_text(graph, line_at(graph, node, box.x, plan->extra), 0.5, pen, node->name);
    else
        name = add_caption(graph, plan, node, pen, node->name);
    name->small = box.height < 2;
    name->cursor = node->emphasis == EMPHASIS_CURSOR;
}

/* --- Numbers */

/* In cells, the numbers of a column without frames line up. */
static void add_number(Graph *graph, const GraphNode *node, Box line, Pen pen, const char *name,
                       const char *number)
{
    const gboolean aligned = !graph->room.pixels && node->box.height < 2;
    const char *text = node->dropped
                           ? graph_printf(graph, "%s dropped", node->name)
                           : graph_printf(graph, "%s = %*s", name, aligned * NODE_DIGITS, number);
    line.width -= aligned;
    GraphText *added = graph_add_text(graph, line, aligned ? 1 : 0.5,
                                      node->dropped ? PEN_FAINT : pen, graph_wording(graph, text));
    added->bold = node->emphasis >= EMPHASIS_LIT;
    added->cursor = aligned && node->emphasis == EMPHASIS_CURSOR;
}

static void letter_numbers(Graph *graph, const ColumnPlan *plan, const GraphNode *node)
{
    const gboolean has_delta = node->delta && !node->dropped;
    Box line = line_at(graph, node, node->box.x, node->box.width), delta_line = line;
    if (plan->delta == DELTA_BESIDE) {
        line.width -= DELTA_WIDTH;
        delta_line = (Box){line.x + line.width - 1, line.y, DELTA_WIDTH + 1, 1};
    } else if (plan->delta == DELTA_BELOW && has_delta) {
        line.y -= 0.48 * graph->room.pixels;
        delta_line.y = line.y + (graph->room.pixels ? 0.96 : 1);
    }
    const gboolean replaced = has_delta && plan->delta == DELTA_INSTEAD;
    if (!replaced)
        add_number(graph, node, line, node->value ? PEN_TEXT : PEN_FAINT, node->name,
                   node->value ? node->value : "?");
    if (has_delta)
        add_number(graph, node, delta_line, PEN_DELTA,
                   replaced ? graph_printf(graph, "δ %s", node->name) : "δ", node->delta);
    if (node->target)
        graph_add_text(graph, line_at(graph, node, node->box.x + node->box.width + 1, plan->target),
                       0, PEN_BEST, graph_wording(graph, node->target));
    if (node->caption)
        add_caption(graph, plan, node, PEN_FAINT, node->caption);
}

void letter_column(Graph *graph, const ColumnPlan *plan, double side, double gap)
{
    const GraphColumn *column = plan->column;
    const Box strip = plan->strip;
    for (const GraphNode *node = column->nodes; node < column->nodes + column->count; node++) {
        if (node->picture.width > 0)
            letter_picture(graph, plan, node, side, gap);
        else if (node->box.width > 0)
            letter_numbers(graph, plan, node);
    }
    if (column->bias.box.width > 0)
        graph_add_text(graph, column->bias.box, 0.5, PEN_TEXT, column->bias.name);
    if (column == graph->columns)
        add_offers(graph, plan);
    if (graph->kind == GRAPH_OF_PICTURES)
        add_heading(graph, plan, side, gap);
    else if (plan->shown < column->size)
        graph_add_text(graph, (Box){strip.x, strip.y + strip.height, strip.width, 1}, 0.5,
                       PEN_FAINT, graph_printf(graph, "%d more", column->size - plan->shown));
}
