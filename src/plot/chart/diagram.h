/* A diagram is a chart that has shapes in place of axes, such as the picture of a network. Like any
 * chart it is plain data: it can go into a Figure, and draw_diagram shows it on the screen. Lengths
 * are in points, and y runs downwards. */
#pragma once

#include "plot/chart/chart.h"

#define TEXT_SIZE 10.0
#define LINE_HEIGHT 13.0    /* on the screen, this is one row of cells */
#define CHARACTER_WIDTH 6.4 /* of a digit; most letters are narrower */

typedef struct {
    double x, y, width, height;
} Box;

static inline double box_middle(Box box)
{
    return box.y + box.height / 2;
}

/* The space that a diagram is laid out for. */
typedef struct {
    double width, height;
    double column_width; /* of a cell of the screen */
} DiagramRoom;

typedef enum {
    SHAPE_WIRE,      /* an S-shaped curve from (x, y) by (width, height), level at both ends */
    SHAPE_ARROWHEAD, /* its tip is at (x, y), and (width, height) leads to the middle of its base */
    SHAPE_BOX,
    SHAPE_TEXT,  /* one line at the box's middle height, shrunk and then cut to its width */
    SHAPE_CHART, /* the plot area of a small chart */
} ShapeKind;

/* Zero is a sensible default for each field. */
typedef struct {
    ShapeKind kind;
    Box box;
    Pen pen;
    double fade;       /* from 0 for solid to 1 for unseen */
    double line_width; /* with 0, a box is filled */
    double radius;     /* of a box's corners */
    gboolean dashed;

    const char *text;
    double text_size; /* as a multiple of TEXT_SIZE */
    double anchor; /* 0 puts the text at the left of the box, 0.5 in its middle, 1 at its right */
    gboolean bold;

    Chart *chart;
} DiagramShape;

Chart *diagram_new(const char *title, double width, double height);

/* Later shapes are drawn over earlier ones. It copies the shape's text, and takes its chart. */
void diagram_add(Chart *diagram, DiagramShape shape);
