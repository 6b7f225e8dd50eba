#include "plot/network/shapes.h"

#include "plot/network/layout.h"

/* In points. */
#define THINNEST_EDGE 0.6
#define WIDEST_EDGE 5.0
#define CORNER 3.5
#define RING 1.5 /* between a picture and the cursor's ring around it */

typedef struct {
    Chart *diagram;
    const Graph *graph;
    double widest;     /* edge */
    gboolean some_lit; /* of the edges */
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
static double edge_fade(const ShapeList *list, const GraphEdge *edge)
{
    if (edge->emphasis >= EMPHASIS_LIT)
        return 0;
    if (edge->strength == 0 || edge->emphasis == EMPHASIS_IDLE)
        return edge->strength == 0 ? 0.5 : 0.75;
    const double opacity = fmin(0.45 + 1.5 * fabs(edge->strength), 1);
    return 1 - opacity * (list->some_lit && !list->graph->weights_matter ? 0.4 : 1);
}

static void add_wire(const ShapeList *list, const GraphEdge *edge, DiagramShape shape)
{
    const Box parts[] = {{edge->x0, edge->y0, edge->bend0 - edge->x0, 0},
                         {edge->bend0, edge->y0, edge->bend1 - edge->bend0, edge->y1 - edge->y0},
                         {edge->bend1, edge->y1, edge->x1 - edge->bend1, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        shape.box = in_points(list, parts[i]);
        if (shape.box.width > 0)
            diagram_add(list->diagram, shape);
    }
}

static void add_edge(const ShapeList *list, const GraphEdge *edge)
{
    const double width = edge_width(list, edge);
    if (edge->emphasis == EMPHASIS_CURSOR)
        add_wire(list, edge,
                 (DiagramShape){SHAPE_WIRE, .pen = PEN_CURSOR, .line_width = width + 2});
    add_wire(list, edge,
             (DiagramShape){SHAPE_WIRE, .pen = edge_pen(edge), .fade = edge_fade(list, edge),
                            .line_width = width});
}

/* What travels on an edge is an arrowhead, as large as its share. */
static void add_arrow(const ShapeList *list, const GraphEdge *edge)
{
    const double x = edge_arrow(list->graph, edge), behind = x - 0.7 * edge->flow;
    if (isnan(x))
        return;
    const double y = edge_height(list->graph, edge, x);
    const Box way =
        in_points(list, (Box){x, y, behind - x, edge_height(list->graph, edge, behind) - y});
    const double scale = (6 + 1.2 * edge_width(list, edge)) / hypot(way.width, way.height);
    diagram_add(list->diagram, (DiagramShape){SHAPE_ARROWHEAD,
                                              {way.x, way.y, scale * way.width, scale * way.height},
                                              edge_pen(edge),
                                              .fade = edge->emphasis >= EMPHASIS_LIT ? 0 : 0.3});
}

static void add_box(const ShapeList *list, Box box, Pen pen, double fade, double line_width)
{
    diagram_add(list->diagram, (DiagramShape){SHAPE_BOX, box, pen, .fade = fade,
                                              .line_width = line_width, .radius = CORNER});
}

static void add_picture_node(const ShapeList *list, const GraphNode *node)
{
    const Box box = in_points(list, node->box), picture = in_points(list, node->picture);
    if (box.width > picture.width) /* a plate for its name */
        add_box(list, box, PEN_FAINT, 0.85, 0);
    if (node->response)
        diagram_add(list->diagram,
                    (DiagramShape){SHAPE_CHART, picture, .chart = chart_ref(node->response)});
    if (node->dropped)
        diagram_add(list->diagram, (DiagramShape){SHAPE_BOX, picture, PEN_PAPER, .fade = 0.15});
    diagram_add(list->diagram, (DiagramShape){SHAPE_BOX, picture, PEN_FAINT, .line_width = 0.6,
                                              .dashed = node->dropped});
    if (node->emphasis == EMPHASIS_CURSOR)
        add_box(list, grown(box, RING), PEN_CURSOR, 0, 2);
}

static void add_number_node(const ShapeList *list, const GraphNode *node)
{
    const Box box = in_points(list, node->box);
    add_box(list, box, PEN_PAPER, 0, 0);
    add_box(list, box, PEN_FAINT, node->dropped ? 1 : 0.85, 0);
    add_box(list, box, pen_of_sign(node->tint), 1 - 0.3 * fabs(node->tint), 0);
    diagram_add(list->diagram,
                (DiagramShape){SHAPE_BOX, box,
                               node->emphasis >= EMPHASIS_LIT ? PEN_CURSOR : PEN_FAINT,
                               .line_width = node->emphasis == EMPHASIS_CURSOR ? 2.2
                                             : node->emphasis == EMPHASIS_LIT  ? 1.2
                                                                               : 0.7,
                               .dashed = node->dropped, .radius = CORNER});
}

/* A label is framed in the colour of its edge. */
static void add_text(const ShapeList *list, const GraphText *text)
{
    const Box box = in_points(list, text->box);
    if (text->edge) {
        add_box(list, grown(box, -0.5), PEN_PAPER, 0, 0);
        add_box(list, grown(box, -0.5), text->cursor ? PEN_CURSOR : edge_pen(text->edge),
                edge_fade(list, text->edge), text->cursor ? 1.4 : 0.7);
    }
    diagram_add(list->diagram,
                (DiagramShape){SHAPE_TEXT, box, text->pen, .text = text->text,
                               .anchor = text->anchor, .text_size = text->small ? SMALL_TEXT : 1,
                               .bold = text->bold});
}

Chart *graph_diagram(const Graph *graph, const char *title)
{
    ShapeList list = {.graph = graph};
    const Box whole = in_points(&list, (Box){0, 0, graph->room.width, graph->room.height});
    list.diagram = diagram_new(title, whole.width, whole.height);
    list.widest = CLAMP(1.25 * whole.height / (graph->edges->len + 24.0), 2.5, WIDEST_EDGE);
    for (guint i = 0; i < graph->edges->len; i++) {
        const GraphEdge *edge = GRAPH_EDGE(graph, i);
        list.some_lit |= edge->emphasis == EMPHASIS_LIT || edge->flow;
    }
    for (guint i = 0; i < graph->edges->len; i++)
        add_edge(&list, GRAPH_EDGE(graph, i));
    for (guint i = 0; i < graph->nodes->len; i++)
        (graph->kind == GRAPH_OF_PICTURES ? add_picture_node
                                          : add_number_node)(&list, GRAPH_NODE(graph, i));
    for (guint i = 0; i < graph->texts->len; i++)
        add_text(&list, GRAPH_TEXT(graph, i));
    for (guint i = 0; i < graph->edges->len; i++)
        add_arrow(&list, GRAPH_EDGE(graph, i));
    return list.diagram;
}

Chart *graph_figure(Graph *graph, const char *title)
{
    const int width =
        graph->kind == GRAPH_OF_NUMBERS ? 50 + 36 * graph->depth : 60 + 24 * graph->depth;
    graph_lay_out(graph, (GraphRoom){MIN(width, 400), CLAMP(4 * graph_tallest(graph) + 4, 18, 40),
                                     LINE_HEIGHT / CHARACTER_WIDTH, .pixels = TRUE});
    if (graph->note) {
        const GraphText note = {
            graph->note, {0, graph->room.height, graph->room.width, 1}, 1, .pen = PEN_FAINT};
        g_array_append_val(graph->texts, note);
        graph->room.height++;
    }
    return graph_diagram(graph, title);
}
