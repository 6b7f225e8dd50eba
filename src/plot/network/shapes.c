/* Turns a graph's edges, nodes and texts into shapes, and decides how wide and bright each is. */
#include "plot/network/shapes.h"

#include <string.h>

/* In points. */
#define THINNEST_EDGE 0.6
#define WIDEST_EDGE 6.5
#define CORNER 3.5
#define RING 1.5 /* between a picture and the cursor's ring around it */

typedef struct {
    Chart *diagram;
    const Graph *graph;
    double widest; /* edge */
} ShapeList;

static Box in_points(const ShapeList *list, Box box)
{
    const double column = LINE_HEIGHT / list->graph->room.aspect;
    return (Box){box.x * column, box.y * LINE_HEIGHT, box.width * column, box.height * LINE_HEIGHT};
}

static Box grown(Box box, double margin)
{
    return (Box){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

static double edge_width(const ShapeList *list, const GraphEdge *edge)
{
    return THINNEST_EDGE + fabs(edge->strength) * (list->widest - THINNEST_EDGE);
}

static Pen edge_pen(const GraphEdge *edge)
{
    return edge->emphasis == EMPHASIS_IDLE || edge->strength == 0 ? PEN_FAINT
                                                                  : pen_of_sign(edge->strength);
}

/* Weak edges fade, and so do all the others while some are lit. */
static double edge_fade(const Graph *graph, const GraphEdge *edge)
{
    const gboolean some_lit =
        GRAPH_EDGE(graph, graph->edges->len - 1)->emphasis == EMPHASIS_LIT || graph->travel > 0;
    if (edge->emphasis >= EMPHASIS_LIT)
        return 0;
    if (edge->emphasis == EMPHASIS_IDLE && edge->strength != 0) /* of a dropped unit */
        return 0.75;
    const double opacity =
        fmin((edge->strength == 0 ? 0.7 : 0.4) + 1.5 * fabs(edge->strength), 0.95);
    return 1 - opacity * (some_lit && edge->strength != 0 ? 0.55 : 1);
}

static void add_edge(const ShapeList *list, const GraphEdge *edge)
{
    DiagramShape shape = {
        list->graph->curved ? SHAPE_WIRE : SHAPE_LINE,
        in_points(list, (Box){edge->x0, edge->y0, edge->x1 - edge->x0, edge->y1 - edge->y0}),
        PEN_CURSOR, .line_width = edge_width(list, edge) * 1.15 + 1.5};
    if (edge->emphasis == EMPHASIS_CURSOR)
        diagram_add(list->diagram, shape);
    shape.pen = edge_pen(edge);
    shape.line_width = edge_width(list, edge);
    shape.fade = edge_fade(list->graph, edge);
    diagram_add(list->diagram, shape);
}

/* What travels on an edge is an arrowhead, as large as its share. */
static void add_arrow(const ShapeList *list, const GraphEdge *edge)
{
    const Box span =
        in_points(list, (Box){edge->x0, edge->y0, edge->x1 - edge->x0, edge->y1 - edge->y0});
    const double along = edge_arrow_place(edge, list->graph->travel),
                 size = 1 + edge_width(list, edge);
    /* A line no longer than its own head. */
    const double half = edge->flow * (2 + 0.8 * size) / hypot(span.width, span.height);
    const Box way = {span.x + (along - half) * span.width, span.y + (along - half) * span.height,
                     2 * half * span.width, 2 * half * span.height};
    diagram_add(list->diagram,
                (DiagramShape){SHAPE_LINE, way, edge_pen(edge), .line_width = size,
                               .fade = edge->emphasis >= EMPHASIS_LIT ? 0 : 0.3, .arrow = TRUE});
}

static Chart *response_chart(const Response *response)
{
    Chart *chart = chart_new(NULL, NULL, NULL);
    const int count = response->columns;
    chart->x = (Axis){.low = -0.6, .high = count - 0.4};
    chart->y = (Axis){.low = -1.15 - response->base, .high = 1.15 - response->base};
    if (response->kind == RESPONSE_BARS) {
        for (int i = 0; i < count; i++) {
            Series *bar = chart_add_series(chart, SERIES_BARS, class_pen(i, count), NULL);
            bar->bar_width = 0.8;
            series_add(bar, i, response->values[i] - response->base);
        }
    } else if (response->kind == RESPONSE_CURVE) {
        Series *curve = chart_add_series(chart, SERIES_LINE, PEN_TEXT, NULL);
        for (int i = 0; i < count; i++)
            series_add(curve, i, response->values[i] - response->base);
    } else {
        Grid *grid = chart_add_grid(chart, GRID_DIVERGING, count, response->rows);
        memcpy(grid->values, response->values, sizeof(float) * count * response->rows);
        grid->low = -1;
        grid->high = 1;
        grid->smooth = response->kind == RESPONSE_MAP;
        chart->y.reversed = TRUE;
    }
    return chart;
}

static void add_box(const ShapeList *list, Box box, Pen pen, double fade, double line_width)
{
    diagram_add(list->diagram, (DiagramShape){SHAPE_BOX, box, pen, .fade = fade,
                                              .line_width = line_width, .radius = CORNER});
}

static void add_picture_node(const ShapeList *list, const GraphNode *node)
{
    const Box box = in_points(list, node->box), picture = in_points(list, node->picture);
    add_box(list, box, PEN_FAINT, 0.8, 0);
    if (node->response)
        diagram_add(list->diagram,
                    (DiagramShape){SHAPE_CHART, picture, .chart = response_chart(node->response)});
    if (node->off)
        diagram_add(list->diagram, (DiagramShape){SHAPE_BOX, picture, PEN_PAPER, .fade = 0.15});
    diagram_add(list->diagram, (DiagramShape){SHAPE_BOX, picture, PEN_FAINT, .line_width = 0.6,
                                              .dashed = node->off});
    if (node->emphasis == EMPHASIS_CURSOR)
        add_box(list, grown(box, RING), PEN_CURSOR, 0, 2);
}

static void add_number_node(const ShapeList *list, const GraphNode *node)
{
    const Box box = in_points(list, node->box);
    add_box(list, box, PEN_PAPER, 0, 0);
    add_box(list, box, PEN_FAINT, node->off ? 1 : 0.85, 0);
    add_box(list, box, pen_of_sign(node->tint), 1 - 0.3 * fabs(node->tint), 0);
    diagram_add(list->diagram,
                (DiagramShape){SHAPE_BOX, box,
                               node->emphasis >= EMPHASIS_LIT ? PEN_CURSOR : PEN_FAINT,
                               .line_width = node->emphasis == EMPHASIS_CURSOR ? 2.2
                                             : node->emphasis == EMPHASIS_LIT  ? 1.2
                                                                               : 0.7,
                               .dashed = node->off, .radius = CORNER});
}

static void add_text(const ShapeList *list, const GraphText *text)
{
    const Box box = in_points(list, text->box);
    if (text->click == CLICK_WEIGHT) {
        add_box(list, grown(box, 0.5), PEN_PAPER, 0.08, 0);
        add_box(list, grown(box, 0.5), text->cursor ? PEN_CURSOR : PEN_FAINT,
                text->cursor ? 0 : 0.5, text->cursor ? 1.2 : 0.5);
    }
    diagram_add(list->diagram,
                (DiagramShape){SHAPE_TEXT, box, text->pen, .text = text->text,
                               .anchor = text->anchor, .text_size = text->small ? SMALL_TEXT : 1,
                               .bold = text->bold});
}

Chart *graph_to_diagram(const Graph *graph, const char *title)
{
    ShapeList list = {.graph = graph};
    const Box whole = in_points(&list, (Box){0, 0, graph->room.width, graph->room.height});
    list.diagram = diagram_new(title, whole.width, whole.height);
    list.widest = CLAMP(2.2 * whole.height / (graph->edges->len + 60.0), 2.5, WIDEST_EDGE);
    for (guint i = 0; i < graph->edges->len; i++)
        add_edge(&list, GRAPH_EDGE(graph, i));
    for (guint i = 0; i < graph->edges->len; i++) {
        const GraphEdge *edge = GRAPH_EDGE(graph, i);
        if (edge_has_arrow(graph, edge))
            add_arrow(&list, edge);
    }
    for (guint i = 0; i < graph->nodes->len; i++) {
        const GraphNode *node = GRAPH_NODE(graph, i);
        (node->picture.width > 0 ? add_picture_node : add_number_node)(&list, node);
    }
    for (guint i = 0; i < graph->texts->len; i++)
        add_text(&list, GRAPH_TEXT(graph, i));
    return list.diagram;
}

DiagramRoom figure_room(const Net *net)
{
    int tallest = 0;
    for (int column = 0; column <= net->depth; column++)
        tallest = MAX(tallest, column_size(net, column));
    return (DiagramRoom){CHARACTER_WIDTH * MIN(60 + 24 * net->depth, 400),
                         LINE_HEIGHT * CLAMP(4 * tallest + 4, 18, 40), CHARACTER_WIDTH, FALSE};
}
