/* What the files that make up a run share with each other, and with those that restore a run. Each
 * file calls only the ones above it in this list. */
#pragma once

#include "train/run/run.h"
#include "train/run/shared_net.h"

/* run.c */

/* How many updates these rows take, counting a short last batch. */
static inline gint64 updates_for(size_t rows, size_t batch)
{
    return (gint64)((rows + batch - 1) / batch);
}

/* Puts `order` in the order of the present epoch. */
void run_shuffle(Run *run);

/* scoring.c */

/* Gives a new run the point at epoch 0, leaving it `unscored` if the evaluation would be slow. */
void run_begin_curve(Run *run);

/* If the run is `unscored`, evaluates it: adds its scores to the curve, and notes a new best epoch
 * or a divergence. Returns FALSE if that was given up. */
gboolean run_catch_up(Run *run);

gboolean run_out_of_patience(const Run *run);

/* Whether a change was made after the latest update, or is still to come. */
gboolean run_has_fresh_change(const Run *run);

/* Goes back to the last good weights. */
void run_recover(Run *run);

/* Makes the present weights the best so far, because the earlier ones have other inputs. */
void run_forget_best(Run *run);

/* change.c */

/* Makes a change in these settings and not in the run, which is also how a change is checked. Other
 * derived inputs replace *problem, to which the caller holds a reference. */
gboolean run_change_settings(Settings *settings, Problem **problem, const Run *run,
                             const Change *change, GError **error);

/* Replaces *problem with one that has the derived inputs of the settings, if it has others. */
gboolean run_derive_inputs(Problem **problem, const Settings *settings, GError **error);

/* Whether giving a setting the value that it has in `wanted` would make any difference. */
gboolean run_would_change(const Run *run, const Settings *wanted, SettingId id);

/* Applies each change whose update has come. */
void run_apply_due(Run *run);

/* Whether the run's changes begin with the first `count` of these, with no other before `update`.
 */
gboolean run_begins_with(const Run *run, const GArray *changes, guint count, gint64 update);

/* Takes the changes and the limits of a later state of the same run. */
void run_follow(Run *run, const Run *later);

/* schedule.c */

/* Even with the most rows, the updates of this many epochs fit in 64 bits. */
#define LAST_PLANNED_EPOCH 1000000000

/* Adds the changes in lines of WHEN:NAME=VALUE to those to come, having checked them all. */
gboolean run_schedule(Run *run, const char *lines, GError **error);

/* For a saved run: takes its changes, of which those with a `before` are in the past, and brings
 * the settings, but not the weights, up to date. */
gboolean run_restore_changes(Run *run, GArray *changes, GError **error);

/* start.c */

/* The first half of run_new_from: a run with an empty curve and no changes. */
Run *run_create(const Problem *data, const Settings *settings, const Net *weights, GError **error);
