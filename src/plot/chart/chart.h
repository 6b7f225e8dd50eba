/* A chart is plain data, which ui/draw shows on the screen and plot/render writes to a file. Make
 * one with chart_new, add to it, and set any other field directly: zero is always a sensible
 * default. A chart owns all its text, and text that comes from users needs no cleaning first. */
#pragma once

#include <glib.h>

#define CHART_CLASS_PENS 10

/* What a colour means. Each renderer picks the colours. */
typedef enum {
    PEN_TEXT,
    PEN_FAINT,
    PEN_TRAINING,
    PEN_VALIDATION,
    PEN_TEST,
    PEN_BEST,
    PEN_CHANGE,
    PEN_ALARM,
    PEN_NEGATIVE, /* blue: a value below zero, or the first of two classes */
    PEN_POSITIVE, /* orange: a value above zero, or the second of two classes */
    PEN_CURSOR,
    PEN_PAPER, /* the background */
    PEN_CLASS, /* the first of CHART_CLASS_PENS, for runs, folds, or three classes or more */
    PEN_COUNT = PEN_CLASS + CHART_CLASS_PENS,
} Pen;

typedef struct {
    char *label;
    double low, high;     /* equal, as at first, for a range that follows the data */
    gboolean from_zero;   /* a range that follows the data includes 0 */
    gboolean logarithmic; /* values at or below 0 sit on the edge */
    gboolean whole;       /* ticks only at whole numbers */
    gboolean reversed;    /* y runs downwards, as in a table */
    GStrv names;          /* categories at 0, 1, 2 and so on, each 1 wide; they fix the range */
    GStrv symbols;        /* may be NULL; a short form of each name: "x3" for "x3: petal length" */
} Axis;

typedef enum {
    SERIES_LINE,
    SERIES_DASHED,
    SERIES_POINTS,
    SERIES_BARS,       /* upright, from y = 0 */
    SERIES_LISTED_BAR, /* sideways, from x = 0: see bar_list_new */
} SeriesKind;

typedef struct {
    double x, y;
    double spread; /* for points and bars: a whisker to y ± spread */
    double value;  /* for a series that is `coloured` */
} ChartPoint;

/* Later series are drawn over earlier ones. A y that is NaN or infinite breaks a line and is
 * flagged at the top edge. Points take their marker from their pen. */
typedef struct {
    SeriesKind kind;
    Pen pen;
    char *name;      /* NULL keeps it out of the legend; without points it is only a legend entry */
    char *value;     /* follows the name in the legend */
    gboolean hollow; /* markers: filled for training rows, hollow for validation rows */
    gboolean coloured; /* a picture fills each marker with the grid's colour for its value */
    gboolean dimmed;   /* an abandoned run, or the future of a rewound one */
    double bar_width;  /* in units of x; with 0, bars 1 apart have a gap between them */
    GArray *points;    /* of ChartPoint */
} Series;

typedef enum {
    MARK_POINT,  /* at (x, y) */
    MARK_RULE,   /* a vertical line at x */
    MARK_REGION, /* shading from x to x_end */
} MarkKind;

/* Where labels compete for room, earlier marks win. */
typedef struct {
    MarkKind kind;
    Pen pen;
    char *label; /* may be NULL */
    double x, y, x_end;
} Mark;

typedef enum {
    GRID_DIVERGING,  /* blue below zero, orange above */
    GRID_SEQUENTIAL, /* from low to high */
    GRID_GREY,       /* an image: from the background to the colour of text */
    GRID_CONFUSION,  /* counts of right answers in green, and of mistakes, as negatives, in red */
    GRID_CLASSES,    /* class + confidence: see grid_class_value */
} GridScale;

/* Values that fill the plot area evenly, under everything else, so both axes need a range or
 * names. Column 0 is at the low end of x and row 0 at the low end of y: the bottom, unless y is
 * reversed. NaN leaves a cell empty. */
typedef struct {
    GridScale scale;
    int columns, rows;
    float *values;        /* [row * columns + column] */
    double low, high;     /* the colour bar's ends; equal to follow the values */
    gboolean logarithmic; /* for GRID_SEQUENTIAL */
    gboolean smooth;      /* samples of a continuous function: interpolated, not pooled */
    gboolean contours;    /* for a smooth grid: lines of equal value, in pictures and files */
    int class_count;      /* for GRID_CLASSES */
    gboolean numbered;    /* each cell has its number, if they fit */
    double largest;       /* a diverging grid's numbers suit this size; with 0, they suit `high` */
    char *label;          /* of the colour bar */
    char *symbol;         /* for a matrix: its short name, such as "Δv" */
} Grid;

typedef struct {
    char *title;
    char *note; /* a short remark after the legend */
    Axis x, y;
    GPtrArray *series; /* of Series */
    GArray *marks;     /* of Mark */
    Grid *grid;        /* may be NULL */
    gboolean square;   /* the plot area is as tall as it is wide */
    gboolean sparse;   /* a coarse drawing may leave out points that would hide the grid */

    /* Only a diagram has these: see diagram.h. */
    GArray *shapes;
    double width, height;
} Chart;

/* A vertical line at x if y is NaN, and otherwise a pointer at (x, y). */
typedef struct {
    double x, y;
} ChartCursor;

/* Any of the texts may be NULL. */
Chart *chart_new(const char *title, const char *x_label, const char *y_label);
Chart *chart_ref(const Chart *chart); /* It then has one more owner, and must no longer change. */
void chart_free(Chart *chart);        /* A chart lasts until its last owner frees it. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chart, chart_free)

Series *chart_add_series(Chart *chart, SeriesKind kind, Pen pen, const char *name);
void series_add(Series *series, double x, double y);
void series_add_spread(Series *series, double x, double y, double spread);

gboolean series_is_line(const Series *series);
double series_bar_width(const Series *series);

void chart_mark_point(Chart *chart, Pen pen, double x, double y, const char *label);
void chart_mark_rule(Chart *chart, Pen pen, double x, const char *label);
void chart_mark_region(Chart *chart, double x, double x_end, const char *label);

/* A bar list has a row for each of `count` bars, with its name and its value written out. Add all
 * of them, from the top. Each bar takes its name. */
Chart *bar_list_new(const char *title, const char *x_label, int count);
void bar_list_add(Chart *list, Pen pen, char *name, double value, const char *value_text);
double bar_list_value(const Chart *list, guint index);
gboolean chart_is_bar_list(const Chart *chart);

/* Gives the chart a grid of at least one cell, all NaN, for the caller to fill. */
Grid *chart_add_grid(Chart *chart, GridScale scale, int columns, int rows);

/* A cell of a GRID_CLASSES grid. Confidence runs from 0, on the boundary, to 1. */
float grid_class_value(int class_index, double confidence);

/* Whether the chart is a table: a grid with a name for each column. */
gboolean chart_is_table(const Chart *chart);

/* Copies `count` names. */
void axis_set_names(Axis *axis, const char *const *names, int count);

/* The pen of a run, a fold or a unit. They repeat after CHART_CLASS_PENS. */
Pen series_pen(int index);

/* Two classes are blue and orange, because the sign of one number decides between them. */
Pen class_pen(int index, int class_count);
Pen pen_of_sign(double value);

/* Which marker goes with a pen, from 0. */
int pen_shape(Pen pen);

/* What one exported file holds. */
typedef struct {
    char *title;
    GPtrArray *charts; /* of Chart, laid out in reading order */
    int columns;       /* on a page; 0 makes it as square as can be */
} Figure;

Figure *figure_new(const char *title);
void figure_add(Figure *figure, Chart *chart); /* takes the chart; NULL adds nothing */

/* Adds another figure's charts, which then belong to both and must no longer change. */
void figure_share(Figure *figure, const Figure *from);

void figure_free(Figure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Figure, figure_free)
