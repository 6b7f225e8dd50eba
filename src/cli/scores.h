/* The tables of a report: each set's figures beside the baseline, then class by class or target by
 * target. */
#pragma once

#include "train/analysis/metrics.h"

void scores_append(GString *out, const Problem *problem, const Net *net, Loss loss);
