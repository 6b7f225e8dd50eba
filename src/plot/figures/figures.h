/* The figures of one run. */
#pragma once

#include "plot/chart/chart.h"
#include "train/run/run.h"
#include "train/settings/options.h"

/* No charts yet, under a title that names the data, the network and the main settings. */
Figure *figure_for_run(const Run *run);

/* What --plot draws. Pictures of the network are of the kept weights. */
Figure *figure_of_kind(const Run *run, FigureOption kind);
