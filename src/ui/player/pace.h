/* The pace is how fast the screen lets a run go, in epochs a second or PACE_MAX. */
#pragma once

#include "base/text.h"
#include "train/run/run.h"
#include "train/settings/options.h"

/* The pace when the user has chosen none. It starts slowly enough to watch a small problem learn,
 * and rises while the run goes on improving, so that epoch 1,000 comes within 20 seconds. */
double pace_watchable(const Run *run);

/* Whether the run goes as fast as it can. `speed` is what it reaches now, or 0. */
gboolean pace_is_flat_out(double pace, double speed);

/* The next pace up (+1) or down (−1), from one update a second to PACE_MAX. `speed` is what the run
 * reaches now, or 0. */
double pace_nudged(const Run *run, double pace, double speed, int direction);

/* "50/s", "5 updates/s" or "max 12,300/s". */
NumberText pace_text(const Run *run, double pace, double speed);

/* The largest of 1, 2, 5, 10, 20 and so on that does not pass the value; at least 1. */
double round_rung(double value);
