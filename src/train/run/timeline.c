#include "train/run/timeline.h"

#include "train/run/run_private.h"

#include <math.h>

enum {
    MOST_CHECKPOINTS = 48,
    MOST_GHOSTS = 4,
    /* Between checkpoints lie enough rows to dwarf the copy, and a millisecond or so of work. */
    LEAST_ROWS_APART = 10000,
    LEAST_WORK_APART = 4000000,
};

struct Timeline {
    Run *end;
    Run *past;              /* the present position when rewound; otherwise NULL */
    GPtrArray *checkpoints; /* of Run, by update; the first is update 0 */
    GPtrArray *ghosts;
};

static Run *checkpoint(const Timeline *timeline, guint index)
{
    return g_ptr_array_index(timeline->checkpoints, index);
}

static Run *present(const Timeline *timeline)
{
    return timeline->past ? timeline->past : timeline->end;
}

static GPtrArray *new_ghosts(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)history_free);
}

Timeline *timeline_new(Run *run)
{
    Timeline *timeline = g_new0(Timeline, 1);
    timeline->end = run;
    timeline->checkpoints = g_ptr_array_new_with_free_func((GDestroyNotify)run_free);
    g_ptr_array_add(timeline->checkpoints, run->update == 0 ? run_copy(run) : run_restarted(run));
    timeline->ghosts = new_ghosts();
    return timeline;
}

void timeline_free(Timeline *timeline)
{
    if (!timeline)
        return;
    run_free(timeline->end);
    run_free(timeline->past);
    g_ptr_array_unref(timeline->checkpoints);
    g_ptr_array_unref(timeline->ghosts);
    g_free(timeline);
}

const Run *timeline_now(const Timeline *timeline)
{
    return present(timeline);
}

const Run *timeline_end(const Timeline *timeline)
{
    return timeline->end;
}

GPtrArray *timeline_ghosts(const Timeline *timeline)
{
    return timeline->ghosts;
}

static size_t checkpoint_bytes(const Run *run)
{
    const Learner *learner = run->learner;
    const Net *const nets[] = {learner->net, learner->velocity, learner->variance,
                               run->best,    run->good,         run->start_weights};
    size_t bytes = sizeof *run + run_rows(run, SET_TRAIN).count * sizeof *run->order +
                   run->history->count * sizeof(HistoryPoint) + run->changes->len * sizeof(Change);
    for (size_t i = 0; i < G_N_ELEMENTS(nets); i++)
        bytes += nets[i] ? nets[i]->block_size * sizeof(float) : 0;
    return bytes;
}

static gboolean over_budget(const Timeline *timeline)
{
    size_t bytes = 0;
    for (guint i = 0; i < timeline->checkpoints->len; i++)
        bytes += checkpoint_bytes(checkpoint(timeline, i));
    return timeline->checkpoints->len > MOST_CHECKPOINTS || bytes > TIMELINE_BUDGET;
}

/* Drops the checkpoint that is missed least. Gaps may be wider far from the present, so that a
 * short step back is always quick. */
static void drop_checkpoint(Timeline *timeline)
{
    const guint count = timeline->checkpoints->len;
    const double now = run_progress(present(timeline));
    guint chosen = count - 1;
    double least = INFINITY;
    for (guint i = 1; i < count; i++) {
        const Run *next = i + 1 < count ? checkpoint(timeline, i + 1) : timeline->end;
        const double gap = run_progress(next) - run_progress(checkpoint(timeline, i - 1));
        const double cost = gap / sqrt(fabs(now - run_progress(checkpoint(timeline, i))));
        if (cost < least) {
            least = cost;
            chosen = i;
        }
    }
    g_ptr_array_remove_index(timeline->checkpoints, chosen);
}

static guint checkpoints_up_to(const Timeline *timeline, gint64 update)
{
    guint count = timeline->checkpoints->len;
    while (count > 1 && checkpoint(timeline, count - 1)->update > update)
        count--;
    return count;
}

static void consider_checkpoint(Timeline *timeline)
{
    const Run *run = present(timeline);
    const guint place = checkpoints_up_to(timeline, run->update);
    const double epochs = run_progress(run) - run_progress(checkpoint(timeline, place - 1));
    const double rows = epochs * (double)run_rows(run, SET_TRAIN).count;
    if (rows < LEAST_ROWS_APART || rows * (double)run->learner->net->block_size < LEAST_WORK_APART)
        return;
    g_ptr_array_insert(timeline->checkpoints, (int)place, run_copy(run));
    while (timeline->checkpoints->len > 1 && over_budget(timeline))
        drop_checkpoint(timeline);
}

gint64 timeline_advance(Timeline *timeline, gint64 updates)
{
    Run *run = present(timeline);
    if (timeline->past)
        updates = MIN(updates, timeline->end->update - run->update);
    const gint64 done = run_advance(run, updates);
    if (timeline->past && run->update == timeline->end->update)
        g_clear_pointer(&timeline->past, run_free);
    consider_checkpoint(timeline);
    return done;
}

/* A run's place on the scale that is being sought along. */
typedef double (*Clock)(const Run *run);

static double update_clock(const Run *run)
{
    return (double)run->update;
}

static gboolean seek(Timeline *timeline, Clock clock, double goal, gint64 budget)
{
    goal = MAX(goal, 0);
    if (goal >= clock(timeline->end)) {
        g_clear_pointer(&timeline->past, run_free);
        return TRUE;
    }
    guint nearest = timeline->checkpoints->len - 1;
    while (nearest > 0 && clock(checkpoint(timeline, nearest)) > goal)
        nearest--;
    const Run *from = checkpoint(timeline, nearest);
    if (clock(present(timeline)) > goal || present(timeline)->update < from->update) {
        run_free(timeline->past);
        timeline->past = run_copy(from);
        run_follow(timeline->past, timeline->end);
    }
    while (budget > 0 && clock(present(timeline)) < goal) {
        /* An epoch needs no such limit: run_advance stops at its end. */
        const gint64 most =
            clock == update_clock ? (gint64)goal - present(timeline)->update : budget;
        budget -= timeline_advance(timeline, MIN(budget, most));
    }
    return clock(present(timeline)) >= goal;
}

gboolean timeline_seek_epoch(Timeline *timeline, gint64 epoch, gint64 budget)
{
    return seek(timeline, run_progress, (double)epoch, budget);
}

gboolean timeline_seek_update(Timeline *timeline, gint64 update, gint64 budget)
{
    return seek(timeline, update_clock, (double)update, budget);
}

/* The past position becomes the end, and the curve that it left becomes a ghost. */
static void fork_here(Timeline *timeline)
{
    const GPtrArray *old = timeline->ghosts;
    GPtrArray *ghosts = new_ghosts();
    for (guint i = old->len < MOST_GHOSTS ? 0 : 1; i < old->len; i++)
        g_ptr_array_add(ghosts, history_copy(g_ptr_array_index(old, i)));
    g_ptr_array_add(ghosts, history_copy(timeline->end->history));
    g_ptr_array_unref(timeline->ghosts);
    timeline->ghosts = ghosts;

    run_free(timeline->end);
    timeline->end = g_steal_pointer(&timeline->past);
    g_ptr_array_set_size(timeline->checkpoints,
                         (int)checkpoints_up_to(timeline, timeline->end->update));
}

gboolean timeline_change(Timeline *timeline, SettingId id, const char *value, GError **error)
{
    const guint applied = present(timeline)->applied;
    if (!run_change(present(timeline), id, value, error))
        return FALSE;
    if (timeline->past && timeline->past->applied > applied)
        fork_here(timeline);
    else if (timeline->past && settings_table[id].change == CHANGE_LIMIT)
        run_change(timeline->end, id, value, NULL);
    return TRUE;
}

gboolean timeline_set_weight(Timeline *timeline, int layer, int unit, int source, double value,
                             GError **error)
{
    if (!run_set_weight(present(timeline), layer, unit, source, value, error))
        return FALSE;
    if (timeline->past)
        fork_here(timeline);
    return TRUE;
}
