/* A sketch holds the points that the user has drawn, and turns them into a CSV file and a chart. */
#pragma once

#include "plot/chart/chart.h"
#include "train/run/run.h"

#define SKETCH_REACH 5.0 /* both axes run from minus this to plus this */
#define SKETCH_CLASSES 9 /* they are named A, B, C and so on */

typedef struct {
    double x, y;
    int class_index;
} SketchPoint;

/* In each of these, `points` is an array of SketchPoint. */

int sketch_count_classes(const GArray *points); /* that have at least one point */

/* The index of the point nearest to (x, y), or −1 if none is within these distances. */
int sketch_find(const GArray *points, double x, double y, double within_x, double within_y);

gboolean sketch_write(const GArray *points, const char *path, GError **error);

/* The points of an earlier drawing. Returns NULL unless sketch_write would give back the very same
 * file, so that drawing in it can lose nothing. */
GArray *sketch_read(const char *path);

/* The points, over the decision regions of `run`. That is a run of the sketch's file, or NULL. */
Chart *sketch_chart(const GArray *points, int class_count, const Run *run);
