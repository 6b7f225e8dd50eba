/* An AxisRange is the span of values that an axis shows. It converts between values and
 * positions. */
#pragma once

#include "plot/chart/chart.h"

/* Always finite, with low < high; both are positive if it is logarithmic. */
typedef struct {
    double low, high;
    gboolean logarithmic, reversed;
} AxisRange;

AxisRange chart_x_range(const Chart *chart);

/* A short spike in a line, far above all else, is left off the top, so that the rest stays
 * readable. */
AxisRange chart_y_range(const Chart *chart);

/* 0 at the left or bottom and 1 at the right or top; beyond them for values outside the range. */
double range_fraction(const AxisRange *range, double value);
double range_value(const AxisRange *range, double fraction);

/* Which of `count` equal parts of the range holds the value, or is nearest to it. */
int range_part(const AxisRange *range, double value, int count);

/* Whether the value is drawn where it belongs. */
gboolean range_holds(const AxisRange *range, double value);
