/* The labels of marks need room among the curves. To find it, the plot area is cut into cells
 * the size of a character. */
#pragma once

#include "plot/chart/axis.h"

typedef struct {
    char *text;
    Pen pen;
    int column, row, width; /* row 0 is at the top */
} Label;

typedef struct {
    int columns, rows;
    AxisRange x, y;
    int (*measure)(const char *text, const void *context); /* in columns */
    const void *context;
} LabelArea;

/* An array of Label: the marks', and the height of the tallest spike that is off the top. They
 * never cover a curve or touch each other: one without room is left out. */
GArray *labels_place(const Chart *chart, const LabelArea *area);

/* Whether a point of a line is flagged at the top edge, for being above it or not finite. */
gboolean labels_off_the_top(const AxisRange *y, double value);
