/* The automatic search is a sweep that chooses its own combinations. It trains them all for a few
 * epochs, drops the worse half, trains the others for longer, and so on. This is known as
 * successive halving. The rounds are measured in work and not by the clock, so it is repeatable.
 * docs/experiments.md has the measurements. */
#pragma once

#include "data/problem.h"
#include "train/study/vary.h"

#define SEARCH_ROUNDS 4

/* The candidates. Any setting that `base` was given is the same in all of them. */
Variation *search_candidates(const Problem *problem, const Settings *base);

/* Marks each setting that the search would choose as not given. */
void search_unset(Settings *settings);

/* An estimate of one epoch's time, in multiply-adds. */
double search_epoch_work(const Settings *settings, const Problem *problem);

/* The epoch at which a round ends. It begins at `epoch`, and one epoch of all the candidates that
 * are in it takes `work`. */
gint64 search_round_end(int round, gint64 epoch, double work);
