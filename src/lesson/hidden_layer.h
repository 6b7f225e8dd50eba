/* Facts about the first hidden layer's outputs for the training rows. Each function returns NaN
 * where it has no meaning, as for a network with no hidden layer. */
#pragma once

#include "train/run/run.h"

double hidden_share_saturated(const Run *run);
double hidden_distinct_units(const Run *run);

/* A row's code is the layer's outputs, rounded and read as a binary number. Rows count from 1. */
double hidden_distinct_codes(const Run *run);
double hidden_code(const Run *run, double file_row);
