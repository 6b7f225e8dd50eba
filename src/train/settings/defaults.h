/* A setting that the user leaves out gets a default, which follows from the size of the data and of
 * the network. docs/defaults.md explains the rules. */
#pragma once

#include "data/problem.h"
#include "train/settings/settings.h"

/* Fills in each setting that was not given, and leaves it marked as not given. */
void defaults_fill(Settings *settings, const Problem *problem);

/* What a rate that was never given becomes when a run that began so changes its optimizer. Saved
 * runs replay their changes through this, so its answers are part of the format. */
double defaults_rate_after(const Settings *start, const Problem *problem, Optimizer optimizer);

/* Marks as given those of the filled-in settings that defaults_fill would change for this problem,
 * so that a run of it has exactly these values. */
void defaults_keep(Settings *settings, const Problem *problem);
