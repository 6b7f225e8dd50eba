/* The functions of ranking.h hand the results of an automatic search to these. */
#pragma once

#include "plot/chart/text_table.h"
#include "train/study/sweep.h"

/* Each candidate's validation curve. A dropped candidate's curve ends early. */
Chart *search_chart(const SweepResults *results);

/* The candidate whose curve has its lowest point nearest. y may be NaN. */
int search_candidate_at(const SweepResults *results, double x, double y);

TextTable *search_table(const SweepResults *results);
