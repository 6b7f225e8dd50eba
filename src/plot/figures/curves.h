/* A run's error, epoch by epoch, as a chart. */
#pragma once

#include "base/text.h"
#include "plot/chart/chart.h"
#include "train/run/run.h"

typedef struct {
    Quantity quantity;
    gboolean logarithmic;
} CurveOptions;

/* The training and validation curves with all their marks. `end` is the furthest that the run has
 * been, which is `run` itself unless it is rewound. `ghosts` holds the Histories of earlier
 * attempts, and may be NULL. */
Chart *curves_chart(const Run *run, const Run *end, const GPtrArray *ghosts, CurveOptions options);

/* Makes the legend of a curves_chart give the values of this evaluation, not the latest. */
void curves_read_off(Chart *chart, const HistoryPoint *point, Quantity quantity);

/* The title and axes alone, for the curves of several runs like this one. */
Chart *curves_empty_chart(const Run *run, CurveOptions options);

/* Accuracy is plotted as a percentage, and regression has none: it plots the loss in its place. */
Quantity curves_quantity(const Run *run, Quantity wanted);
double curves_value(const HistoryPoint *point, SetKind set, Quantity quantity);
NumberText curves_number(double value, Quantity quantity);

/* It never rounds a few mistakes up to 100%. */
NumberText number_percent(double percent, int decimals);

/* Adds to a series the evaluations of one set. */
void curves_fill(Series *series, const History *history, SetKind set, Quantity quantity);
