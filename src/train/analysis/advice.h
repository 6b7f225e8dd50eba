/* Advice is tried before it is given. When a run does badly, the remedies for its possible causes
 * are trained on copies, and the smallest one that works becomes a finding. A healthy run is only
 * looked at, and no run is ever changed. */
#pragma once

#include "data/findings.h"
#include "train/analysis/diagnosis.h"
#include "train/analysis/metrics.h"

/* Adds at most one finding about a run that has ended. Its remedy suits the command that made the
 * run. The metrics are those of the kept weights; `validation` is NULL if there are no such rows.
 */
void advice_for_command(GPtrArray *findings, const Run *run, const Metrics *training,
                        const Metrics *validation, GiveUp give_up);

/* Whether a run that is still going has got far enough, or stuck enough, to be judged. */
gboolean advice_is_due(const Run *run, RunState state);

/* A list of at most one finding about such a run. Its remedy applies to the run's present settings,
 * for a new start; it is an empty list if a new start alone will do. This takes up to some seconds.
 */
GPtrArray *advice_for_screen(const Run *run, GiveUp give_up);

/* Adds a finding for each setting that the user chose to no effect. It needs no trials. */
void advice_on_idle_settings(GPtrArray *findings, const Run *run);
