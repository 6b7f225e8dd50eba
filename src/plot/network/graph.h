/* A graph describes a network as columns of nodes, with edges between them. The Network view and
 * the Step view each make one, and say only what there is to show. layout.h then decides what fits
 * and where it goes, and shapes.h or ui/draw/graph.h draws it. */
#pragma once

#include "plot/chart/diagram.h"
#include "plot/network/focus.h"
#include "plot/network/responses.h"

#define BIAS_UNIT (-1)     /* the unit that is always 1; its source index is 0 */
#define PEN_DELTA PEN_TEST /* violet, for δ; no test error is shown beside a graph */
#define NODE_DIGITS 7      /* the most columns that a node's value or δ takes */
#define LABEL_WORDINGS 3

/* What the nodes hold: what each unit responds to, or its numbers for one example. */
typedef enum { GRAPH_OF_PICTURES, GRAPH_OF_NUMBERS } GraphKind;

/* In rising order. Lit parts are those of the equation or the unit that is being read out. */
typedef enum { EMPHASIS_IDLE, EMPHASIS_PLAIN, EMPHASIS_LIT, EMPHASIS_CURSOR } Emphasis;

/* Every text but the name may be NULL. */
typedef struct {
    int column, unit; /* column 0 holds the inputs */
    double claim;     /* where a column does not fit, the largest claims are shown */
    Emphasis emphasis;
    gboolean dropped;
    const char *name, *value, *delta, *target;
    const char *caption;   /* what the data calls an input or an output that has numbers */
    const Chart *response; /* borrowed; NULL while it is being made */
    double tint;           /* from −1 to 1: the colour behind its numbers */

    /* Set by the layout. A node that is not shown has an empty box. */
    Box box; /* edges end at its sides */
    Box picture;
    double pitch; /* the rows from its top to that of the next node */
} GraphNode;

typedef struct {
    int size;   /* of the layer */
    int chosen; /* the unit that must be shown, or −1 */
    int count;  /* of `nodes`, which are the units that may be shown, in order */
    GraphNode nodes[MOST_UNITS_SHOWN];
    GraphNode bias; /* only a graph of numbers has these */
    ResponseKind pictures;
    const char *heading; /* follows the number of units: "inputs", "tanh" */
    gboolean resizable;  /* the heading has buttons that remove and add a unit */
    gboolean fans_out;   /* the equation is about the edges out of the chosen unit */
} GraphColumn;

typedef struct {
    WeightIndex weight;
    const GraphNode *from, *to;
    double strength; /* gives its colour and width; the layout scales it to between −1 and 1 */
    Emphasis emphasis;
    int flow; /* 1 while a value travels forward on it, −1 while a δ travels back */
    const char *label[LABEL_WORDINGS]; /* ever shorter wordings, or all NULL */

    /* Set by the layout. It runs level from x0 to bend0, and again from bend1 to x1. */
    double x0, y0, bend0, bend1, x1, y1;
} GraphEdge;

typedef struct {
    const char *text;
    Box box;
    double anchor; /* 0 for the left of the box, ½ for its middle, 1 for its right */
    Pen pen;
    gboolean bold, small, cursor;

    /* What a click on it does, if anything. */
    const GraphEdge *edge; /* chooses this edge */
    const char *formula;   /* switches on this derived input */
    int resize;            /* adds or removes a unit */
} GraphText;

/* The space that a graph has. All its lengths are in character cells, with y running down. */
typedef struct {
    double width, height;
    double aspect;   /* a cell's height over its width */
    gboolean pixels; /* FALSE keeps everything on whole cells */
    int left, top;   /* its place on the screen */
} GraphRoom;

typedef struct {
    GraphKind kind;
    int depth; /* there is one column more */
    GraphColumn *columns;
    int centre;              /* the column to keep in sight, if they do not all fit */
    GArray *edges;           /* later ones are drawn over earlier ones */
    double full_strength;    /* edges weaker than this are never drawn at full width */
    gboolean weights_matter; /* labels deserve room, even those outside the equation */
    double travel;           /* from 0 to 1: how far what flows has come */
    int classes;             /* the number of bars in a RESPONSE_BARS */
    GStrv offers;            /* derived inputs that a click switches on; may be NULL */
    const char *note;        /* may be NULL; the layout adds what it left out */
    GStringChunk *strings;

    /* Set by the layout. */
    GraphRoom room;
    double zoom;      /* cells of the screen to one of the room */
    GPtrArray *nodes; /* those that are shown */
    GArray *texts;
} Graph;

#define GRAPH_NODE(graph, i) ((GraphNode *)(graph)->nodes->pdata[i])
#define GRAPH_EDGE(graph, i) (&g_array_index((graph)->edges, GraphEdge, i))
#define GRAPH_TEXT(graph, i) (&g_array_index((graph)->texts, GraphText, i))

Graph *graph_new(GraphKind kind, const Net *net);
void graph_free(Graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)

/* A text that lasts as long as the graph. */
const char *graph_printf(Graph *graph, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* What the data calls an input or an output; NULL for any other node, or if that is only "x1". */
const char *graph_meaning(Graph *graph, const Problem *problem, const GraphNode *node);

/* Gives a column named nodes for the chosen unit and for those with the largest claims. */
GraphColumn *graph_add_nodes(Graph *graph, const Net *net, int column, const double *claims,
                             int chosen);

/* Adds an edge from each node to each unit in the next column, with no strength yet. */
void graph_connect(Graph *graph);

/* The number of units in its largest column. */
int graph_tallest(const Graph *graph);

/* --- Once it is laid out */

double edge_height(const Graph *graph, const GraphEdge *edge, double x);

/* The x of the tip of the arrowhead that travels on an edge, or NaN if it shows none. */
double edge_arrow(const Graph *graph, const GraphEdge *edge);

/* These take a cell of the screen. The first gives the text there that can be clicked, or NULL. The
 * second moves the cursor to the nearest node or edge, and returns FALSE outside the graph. */
const GraphText *graph_button_at(const Graph *graph, int column, int row);
gboolean graph_point_at(const Graph *graph, int column, int row, Focus *focus, const Net *net);
