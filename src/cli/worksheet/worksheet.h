/* A worksheet is one update on paper, either fully worked out or left as an exercise. */
#pragma once

#include "cli/worksheet/handout.h"
#include "train/worked/trace.h"

/* `rounded` says that the weights and the examples were rounded for the sake of hand work. */
void worksheet_write(const Handout *handout, Trace *trace, gboolean blank, gboolean rounded);
