/* A sweep's results, finished or not, as a chart and as a table. */
#pragma once

#include "plot/chart/text_table.h"
#include "train/study/sweep.h"

/* A curve for one setting. For more, a heatmap with the first across and the second up, where each
 * cell shows the best over any further settings. For the search, each candidate's curve. */
Chart *ranking_chart(const SweepResults *results);

/* Where a combination is on that chart. Except on a heatmap, y is NaN. */
ChartPoint ranking_place(const SweepResults *results, int combination);

/* The combination that the chart shows nearest to a point. On a curve, y does not matter. */
int ranking_at(const SweepResults *results, double x, double y);

/* A row for each combination, in the order of results->ranking. */
TextTable *ranking_table(const SweepResults *results);
