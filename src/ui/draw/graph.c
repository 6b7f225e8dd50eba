/* Where the terminal shows no pictures, this file draws edges as lines of dots or of box-drawing
 * characters, and responses as half blocks. A cell has one colour, so a stronger edge takes over
 * the cells that it crosses. */
#include "ui/draw/graph.h"

#include "plot/chart/grid.h"
#include "plot/network/layout.h"
#include "plot/network/shapes.h"
#include "ui/draw/chart.h"
#include "ui/draw/diagram.h"

#define THICK 0.6       /* an edge at least this strong is drawn heavy */
#define WEAK 0.12       /* and one weaker than this is grey */
#define FULL_COLOUR 0.7 /* beyond this the scale turns pale, which whole maps should not */

static Rect cells_of(Rect area, Box box)
{
    return (Rect){area.x + (int)box.x, area.y + (int)box.y, (int)box.width, (int)box.height};
}

/* --- Edges */

static Ink edge_ink(const GraphEdge *edge)
{
    if (edge->emphasis == EMPHASIS_CURSOR)
        return INK_CHANGE;
    if (edge->emphasis == EMPHASIS_IDLE || fabs(edge->strength) < WEAK)
        return edge->emphasis == EMPHASIS_LIT ? INK_DIM : INK_FAINT;
    return edge->strength < 0 ? INK_NEGATIVE : INK_POSITIVE;
}

static void draw_level(Canvas *canvas, Rect area, const GraphEdge *edge, double from, double to,
                       double y)
{
    const gboolean heavy = fabs(edge->strength) >= THICK && canvas->look.glyphs == TIER_BRAILLE;
    canvas_fill(canvas, cells_of(area, (Box){from, y, floor(to) - floor(from), 1}), edge_ink(edge),
                heavy ? "━" : "─");
}

/* Its corners join the lines that other edges have drawn in their cells. */
static void draw_square_bend(Canvas *canvas, Rect area, const GraphEdge *edge)
{
    /* The bits of an index are the arms of its shape: left, right, up and down. */
    static const char *const shapes[16] = {"", "",  "",  "─", "",  "┘", "└", "┴",
                                           "", "┐", "┌", "┬", "│", "┤", "├", "┼"};
    const int x = area.x + (int)edge->bend0, from = area.y + (int)edge->y0,
              to = area.y + (int)edge->y1;
    const int top = MIN(from, to), bottom = MAX(from, to);
    for (int y = top; y <= bottom && rect_contains(canvas->clip, x, y); y++) {
        int arms = (y == from) | (y == to) << 1 | (y > top) << 2 | (y < bottom) << 3;
        const gunichar there = canvas_cell(canvas, x, y)->character;
        for (int i = 0; i < 16; i++)
            arms |= there == g_utf8_get_char(shapes[i]) ? i : 0;
        canvas_text(canvas, x, y, edge_ink(edge), there == '+' ? "+" : shapes[arms]);
    }
}

static void draw_dotted_bend(Canvas *canvas, Rect area, const Graph *graph, const GraphEdge *edge)
{
    const double x0 = (area.x + edge->bend0) * DOTS_ACROSS, y0 = (area.y + edge->y0) * DOTS_DOWN;
    const double x1 = (area.x + edge->bend1) * DOTS_ACROSS, y1 = (area.y + edge->y1) * DOTS_DOWN;
    canvas_line(canvas, x0, y0 - 1, x1 - 1, y1 - 1, edge_ink(edge));
    if (fabs(edge->strength) >= THICK && graph->edges->len <= graph->room.height) {
        const gboolean steep = fabs(y1 - y0) > x1 - x0;
        canvas_line(canvas, x0 + steep, y0 - steep, x1 - 1, y1 - steep, edge_ink(edge));
    }
}

/* Without braille a line is made of slashes, or of marks at three heights. */
static void draw_plain_bend(Canvas *canvas, Rect area, const Graph *graph, const GraphEdge *edge)
{
    const Ink ink = edge_ink(edge);
    const gboolean steep = fabs(edge->y1 - edge->y0) > 0.5 * (edge->bend1 - edge->bend0);
    for (int x = (int)edge->bend0; x < edge->bend1; x++) {
        const double left = area.y + edge_height(graph, edge, x),
                     right = area.y + edge_height(graph, edge, x + 1), y = (left + right) / 2;
        const int rows = MAX(ABS((int)lround(right) - (int)lround(left)), 1);
        if (steep)
            canvas_fill(canvas, (Rect){area.x + x, (int)(y - (rows - 1) / 2.0), 1, rows}, ink,
                        right > left ? "\\" : "/");
        else
            canvas_printf(canvas, area.x + x, (int)y, ink, "%c", "'-."[(int)(3 * y) % 3]);
    }
}

static void draw_edge(Canvas *canvas, Rect area, const Graph *graph, const GraphEdge *edge)
{
    draw_level(canvas, area, edge, edge->x0, edge->bend0, edge->y0);
    draw_level(canvas, area, edge, ceil(edge->bend1), edge->x1, edge->y1);
    if (edge->bend0 == edge->bend1)
        draw_square_bend(canvas, area, edge);
    else if (canvas->look.glyphs == TIER_BRAILLE && canvas_has_shades(canvas))
        draw_dotted_bend(canvas, area, graph, edge);
    else
        draw_plain_bend(canvas, area, graph, edge);
}

/* The faint edges go first. Their dots are wiped from the cells that coloured edges cross, where
 * they would take on that colour. */
static void draw_edges(Canvas *canvas, Rect area, const Graph *graph)
{
    for (int coloured = 0; coloured < 2; coloured++)
        for (guint i = 0; i < graph->edges->len; i++)
            if ((edge_ink(GRAPH_EDGE(graph, i)) != INK_FAINT) == coloured)
                draw_edge(canvas, area, graph, GRAPH_EDGE(graph, i));
    for (int y = canvas->clip.y; y < canvas->clip.y + canvas->clip.height; y++)
        for (int x = canvas->clip.x; x < canvas->clip.x + canvas->clip.width; x++)
            if (canvas_cell(canvas, x, y)->dots && canvas_cell(canvas, x, y)->ink != INK_FAINT)
                canvas_text(canvas, x, y, INK_TEXT, " ");
    for (guint i = 0; i < graph->edges->len; i++)
        if (edge_ink(GRAPH_EDGE(graph, i)) != INK_FAINT)
            draw_edge(canvas, area, graph, GRAPH_EDGE(graph, i));
}

static void draw_arrow(Canvas *canvas, Rect area, const Graph *graph, const GraphEdge *edge)
{
    const double x = edge_arrow(graph, edge);
    if (!isnan(x))
        canvas_text(canvas, area.x + (int)x, area.y + (int)edge_height(graph, edge, x),
                    edge_ink(edge) | BOLD, edge->flow > 0 ? "▶" : "◀");
}

/* --- Nodes */

/* Maps that would touch give up their lowest half row. Bars and curves take turns to be shaded. */
static void draw_response(Canvas *canvas, Rect rect, const Chart *response, gboolean touching)
{
    if (!touching || rect.y / rect.height % 2)
        canvas_fill(canvas, rect, ON(INK_SHADE), " ");
    if (!response)
        return;
    Chart shown = *response;
    Grid grid;
    if (shown.grid) {
        grid = *shown.grid;
        grid.high = grid_range(&grid).high / FULL_COLOUR;
        grid.low = -grid.high;
        shown.grid = &grid;
    }
    draw_chart_bare(canvas, rect, &shown);
    const Rect last = rect_intersect(canvas->clip, rect_cut_bottom(&rect, touching && shown.grid));
    for (int x = last.x; x < last.x + last.width && last.height > 0; x++) {
        const CanvasCell *cell = canvas_cell(canvas, x, last.y);
        const Ink upper = cell->character == ' ' ? cell->background : cell->ink;
        const gboolean halves = canvas_has_shades(canvas) && canvas->look.glyphs != TIER_ASCII;
        canvas_pixels(canvas, x, last.y, halves ? upper : INK_PAPER, INK_PAPER);
    }
}

static void draw_node(Canvas *canvas, Rect area, const GraphNode *node)
{
    const Rect rect = cells_of(area, node->box);
    if (node->picture.width > 0) {
        draw_response(canvas, cells_of(area, node->picture), node->dropped ? NULL : node->response,
                      node->pitch <= node->box.height);
        if (node->dropped)
            canvas_text_in(canvas, area.x + (int)node->picture.x, rect.y + (rect.height - 1) / 2,
                           (int)node->picture.width, ALIGN_CENTRE, INK_DIM, "off");
        if (node->emphasis == EMPHASIS_CURSOR) {
            canvas_fill(canvas, (Rect){rect.x - 1, rect.y, 1, rect.height}, ON(INK_ACTIVE), " ");
            canvas_fill(canvas, (Rect){rect.x + rect.width, rect.y, 1, rect.height}, ON(INK_ACTIVE),
                        " ");
        }
    } else if (rect.height >= 3) {
        canvas_box(canvas, rect,
                   node->emphasis >= EMPHASIS_LIT ? INK_CHANGE
                   : node->dropped                ? INK_FAINT
                                                  : INK_DIM,
                   NULL);
    } else {
        canvas_fill(canvas, rect, node->dropped ? INK_TEXT : ON(INK_SHADE), " ");
    }
}

static void draw_text(Canvas *canvas, Rect area, const GraphText *text)
{
    Rect rect = cells_of(area, text->box);
    /* ASCII spells δ out, and a node has no room for that. */
    const gboolean delta = canvas->look.glyphs == TIER_ASCII && g_str_has_prefix(text->text, "δ");
    g_autofree char *shown =
        delta ? g_strconcat("d", g_utf8_next_char(text->text), NULL) : g_strdup(text->text);
    const Align align = text->anchor < 0.5   ? ALIGN_LEFT
                        : text->anchor > 0.5 ? ALIGN_RIGHT
                                             : ALIGN_CENTRE;
    const Style style = text->cursor             ? ON(INK_ACTIVE) | BOLD
                        : text->pen == PEN_FAINT ? INK_DIM
                                                 : pen_ink(text->pen) | (text->bold ? BOLD : 0);
    if (text->edge) /* or else its line would read as a minus sign */
        canvas_text(canvas, rect.x - 1, rect.y, INK_TEXT, " ");
    canvas_text_in(canvas, rect.x, rect.y, rect.width, align, style, shown);
}

void draw_graph(Canvas *canvas, Rect rect, Graph *graph)
{
    const PixelSize cell = canvas->cell_size;
    const gboolean pixels = canvas_has_pictures(canvas);
    graph_lay_out(graph, (GraphRoom){rect.width, rect.height,
                                     pixels ? (double)cell.height / cell.width : 2, pixels, rect.x,
                                     rect.y});
    if (pixels) {
        g_autoptr(Chart) diagram = graph_diagram(graph, NULL);
        draw_diagram(canvas, rect, diagram);
        return;
    }
    const Rect clip = canvas_clip(canvas, rect);
    draw_edges(canvas, rect, graph);
    canvas->clip = rect_intersect(clip, (Rect){rect.x - 1, rect.y, rect.width + 2, rect.height});
    for (guint i = 0; i < graph->nodes->len; i++)
        draw_node(canvas, rect, GRAPH_NODE(graph, i));
    for (guint i = 0; i < graph->texts->len; i++)
        draw_text(canvas, rect, GRAPH_TEXT(graph, i));
    for (guint i = 0; i < graph->edges->len; i++)
        draw_arrow(canvas, rect, graph, GRAPH_EDGE(graph, i));
    canvas->clip = clip;
}
