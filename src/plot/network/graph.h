/* A graph is a network laid out as nodes, edges and texts. The Network view, the Step view and
 * their figures each make one. shapes.c prepares it for cairo, and ui/views/network/draw.c draws it
 * in characters. Lengths are in character cells, with y running down. */
#pragma once

#include "plot/chart/diagram.h"
#include "plot/network/responses.h"
#include "train/worked/symbols.h"

#define BIAS_UNIT (-1)     /* the unit that is always 1; its source index is 0 */
#define PEN_DELTA PEN_TEST /* violet, for δ; no test error is shown beside a graph */
#define LETTER_WIDTH 0.88  /* in pixels, the mean width of a character, in cells */
#define SMALL_TEXT 0.82    /* in pixels, the size of small text beside that of the terminal's */

/* The space that a graph has, and how it will be drawn there. */
typedef struct {
    int width, height;
    double aspect;   /* a cell's height over its width */
    gboolean pixels; /* FALSE keeps everything on whole cells */
} GraphRoom;

/* In rising order. Lit parts are those of the equation or the unit that is being read out. */
typedef enum { EMPHASIS_IDLE, EMPHASIS_PLAIN, EMPHASIS_LIT, EMPHASIS_CURSOR } Emphasis;

typedef struct {
    int column, unit;         /* column 0 holds the inputs */
    Box box;                  /* edges end at its sides */
    Box picture;              /* where its response goes; empty for a node that holds numbers */
    const Response *response; /* borrowed */
    double tint;              /* −1 to 1: its value, for a node that holds numbers */
    Emphasis emphasis;
    gboolean off;     /* greyed out */
    gboolean crowded; /* the next node starts where it ends */
} GraphNode;

typedef struct {
    WeightIndex weight;
    double x0, y0, x1, y1;
    double strength; /* −1 to 1: gives its colour and width */
    Emphasis emphasis;
    int flow; /* 1 while a value travels forward on it, −1 while a δ travels back */
} GraphEdge;

typedef enum {
    CLICK_NOTHING,
    CLICK_WEIGHT,
    CLICK_REMOVE_UNIT,
    CLICK_ADD_UNIT,
    CLICK_ADD_INPUT
} ClickKind;

typedef struct {
    Box box;
    double anchor; /* 0 for the left of the box, ½ for its middle, 1 for its right */
    Pen pen;
    gboolean bold, small, cursor;
    ClickKind click;
    WeightIndex weight; /* what a click is about; for a heading, only its layer */
    char formula[40];   /* for CLICK_ADD_INPUT */
    char text[96];
} GraphText;

typedef struct {
    GraphRoom room;
    GArray *nodes, *edges, *texts; /* later edges are drawn over earlier ones */
    gboolean curved;               /* the edges are S-curves */
    double travel;                 /* 0 to 1: how far what flows has come */
    char note[120];                /* what the edges mean, or what is left out */
} Graph;

#define GRAPH_NODE(graph, i) (&g_array_index((graph)->nodes, GraphNode, i))
#define GRAPH_EDGE(graph, i) (&g_array_index((graph)->edges, GraphEdge, i))
#define GRAPH_TEXT(graph, i) (&g_array_index((graph)->texts, GraphText, i))

Graph *graph_new(DiagramRoom room);
void graph_free(Graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)

/* The result is valid until the next text is added. */
GraphText *graph_add_text(Graph *graph, Box box, double anchor, Pen pen, const char *text);

/* The height of an edge at a share of the way across its gap. */
double edge_height(const Graph *graph, const GraphEdge *edge, double along);

/* Whether an edge shows an arrowhead, and how far across the gap that stands. */
gboolean edge_has_arrow(const Graph *graph, const GraphEdge *edge);
double edge_arrow_place(const GraphEdge *edge, double travel);

/* What is at or near a point, or NULL. */
const GraphText *graph_text_at(const Graph *graph, double x, double y);
const GraphNode *graph_node_at(const Graph *graph, double x, double y);
const GraphEdge *graph_edge_at(const Graph *graph, double x, double y);
