/* The figures of one run. */
#pragma once

#include "plot/chart/chart.h"
#include "train/run/run.h"
#include "train/settings/options.h"

/* An empty figure, whose title names the data, the network and the main settings. */
Figure *figure_for_run(const Run *run);

/* What --plot draws. Pictures of the network show the kept weights, and none uses the test rows.
 * Once `hurry` says so, the figure is finished within a second, and says what it left out. */
Figure *figure_of_run(const Run *run, FigureOption kind, GiveUp hurry);
