/* What the files that make up a run share: run.c, run_start.c, run_change.c, and those that
 * restore one. */
#pragma once

#include "train/run/run.h"

Shape run_shape_of(const Settings *settings, const Problem *problem);

/* Lays out `order` for the present epoch. */
void run_shuffle(Run *run);

/* Scores the present weights, adds them to the curve, and notes the best or a divergence. */
void run_evaluate(Run *run);

/* Goes back to the last good weights. */
void run_recover(Run *run);

/* Adds the changes in lines of UPDATE:NAME=VALUE to those to come, having checked them all. */
gboolean run_schedule(Run *run, const char *lines, GError **error);

/* For a saved run: takes its changes, and brings the settings, but not the weights, up to date. */
gboolean run_restore_changes(Run *run, GArray *changes, GError **error);

/* Applies each change whose update has come. */
void run_apply_due(Run *run);

/* Takes the changes and the limits of a later state of the same run. */
void run_follow(Run *run, const Run *later);
