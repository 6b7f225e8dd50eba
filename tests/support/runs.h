/* Runs made from a line of options, and comparisons to the bit. */
#pragma once

#include "train/run/run.h"
#include "train/settings/options.h"

/* From words such as "hidden=4 rate=0.1 no-shuffle=yes". */
Options options_from(const char *words);
Settings settings_from(const char *words);
Run *run_from(const char *source, const char *words);

void run_to_epoch(Run *run, gint64 epoch);

void assert_same_net(const Net *a, const Net *b);

/* The weights, what the optimizer remembers, the best so far, the position and the curve. */
void assert_same_run(const Run *a, const Run *b);
