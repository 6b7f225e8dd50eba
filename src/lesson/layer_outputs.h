/* These functions measure what one layer puts out for the training rows. */
#pragma once

#include "train/run/run.h"

#define SAMPLE_ROWS 256 /* the most rows that a fact is measured on */

typedef struct {
    size_t rows, units;
    float values[]; /* row by row */
} LayerOutputs;

LayerOutputs *layer_outputs_new(const Run *run, int layer); /* freed with g_free */

double outputs_root_mean_square(const LayerOutputs *outputs);
double outputs_distinct_units(const LayerOutputs *outputs);

/* These two are for sigmoids. A row's code is its outputs, each rounded to 0 or 1. */
double outputs_share_saturated(const LayerOutputs *outputs);
double outputs_distinct_codes(const LayerOutputs *outputs);
