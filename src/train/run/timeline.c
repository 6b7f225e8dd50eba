#include "train/run/timeline.h"

#include "train/run/checkpoints.h"
#include "train/run/run_private.h"

#include <math.h>
#include <string.h>

#define MOST_GHOSTS 4
#define VISIBLE_DRIFT 1e-4 /* of a loss, which the screen shows to four digits */

struct Timeline {
    Run *end;
    Run *past; /* the present position when rewound; otherwise NULL */
    Checkpoints checkpoints;
    Run *background; /* the replay of timeline_prepare, while it is under way */
    gboolean prepared;
    GPtrArray *ghosts;
    GiveUp give_up;
};

static Run *present(const Timeline *timeline)
{
    return timeline->past ? timeline->past : timeline->end;
}

Timeline *timeline_new(Run *run)
{
    Timeline *timeline = g_new0(Timeline, 1);
    timeline->end = run;
    timeline->checkpoints = checkpoints_new(TIMELINE_BUDGET, run->update);
    timeline->ghosts = g_ptr_array_new_with_free_func((GDestroyNotify)history_free);
    return timeline;
}

void timeline_free(Timeline *timeline)
{
    if (!timeline)
        return;
    run_free(timeline->end);
    run_free(timeline->past);
    run_free(timeline->background);
    checkpoints_clear(&timeline->checkpoints);
    g_ptr_array_unref(timeline->ghosts);
    g_free(timeline);
}

void timeline_set_give_up(Timeline *timeline, GiveUp give_up)
{
    timeline->give_up = give_up;
    Run *const runs[] = {timeline->end, timeline->past, timeline->background};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++)
        if (runs[i])
            run_set_give_up(runs[i], give_up);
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

gboolean timeline_has_drifted(const Timeline *timeline)
{
    const Run *past = timeline->past;
    return past && !(past->unscored && past->epoch == 0) &&
           !history_agrees(past->history, timeline->end->history, VISIBLE_DRIFT);
}

static gboolean inputs_will_change(const Run *run)
{
    for (guint i = run->applied; i < run->changes->len; i++)
        if (change_setting(&g_array_index(run->changes, Change, i)) == SETTING_DERIVE &&
            g_array_index(run->changes, Change, i).before)
            return TRUE;
    return FALSE;
}

/* A replay that has just arrived at the best epoch with other weights takes the saved ones. */
static void restore_best(Run *replay, const Run *end)
{
    if (!end->best || replay->epoch != end->best_epoch || replay->position > 0 ||
        replay->unscored || inputs_will_change(replay) ||
        (replay->best && nets_equal(replay->best, end->best)))
        return;
    shared_net_replace(&replay->best, end->best);
    replay->best_epoch = end->best_epoch;
    replay->best_loss = end->best_loss;
    replay->patience_epoch = 0;
    history_free(replay->history);
    replay->history = history_copy(end->history);
    history_truncate(replay->history, end->best_epoch);
    for (SetKind set = SET_TRAIN; set <= SET_VALIDATION; set++)
        replay->scores[set] = history_score(history_last(replay->history), set);
    /* The network may have been given another shape at that very moment. */
    const Shape saved = net_shape(end->best), now = net_shape(replay->learner->net);
    if (memcmp(&saved, &now, sizeof now) == 0)
        net_assign(&replay->learner->net, end->best);
}

/* From a checkpoint, or from the start if that is NULL. */
static Run *start_replay(const Timeline *timeline, const Run *from)
{
    Run *replay = from ? run_copy(from) : run_restarted(timeline->end);
    run_set_give_up(replay, timeline->give_up);
    run_follow(replay, timeline->end);
    return replay;
}

static void rewind_to(Timeline *timeline, const Run *checkpoint)
{
    run_free(timeline->past); /* first, so that a large run is not held twice */
    timeline->past = start_replay(timeline, checkpoint);
}

/* Advances a replay, but not beyond the update `last`. */
static gint64 replay_some(Timeline *timeline, Run *replay, gint64 updates, gint64 last)
{
    const gint64 done = run_advance(replay, MIN(updates, last - replay->update));
    if (replay->update < last) {
        restore_best(replay, timeline->end);
        checkpoints_offer(&timeline->checkpoints, replay, present(timeline), timeline->end);
    }
    return done;
}

gint64 timeline_advance(Timeline *timeline, gint64 updates)
{
    Checkpoints *checkpoints = &timeline->checkpoints;
    Run *end = timeline->end, *past = timeline->past;
    if (!past) {
        checkpoints_offer(checkpoints, end, end, end);
        return run_advance(end, updates);
    }
    const gint64 last =
        past->update < checkpoints->loaded_at ? checkpoints->loaded_at : end->update;
    const gint64 done = replay_some(timeline, past, updates, last);
    if (past->update == end->update)
        g_clear_pointer(&timeline->past, run_free);
    else if (past->update == last)
        rewind_to(timeline, checkpoints_find(checkpoints, last, INFINITY));
    return done;
}

static gboolean has_reached(const Run *run, gint64 update, double epochs)
{
    return run->update >= update || run_progress(run) >= epochs;
}

/* The goal is an update or a number of epochs. The other of the two is out of reach. */
static gboolean seek(Timeline *timeline, gint64 update, double epochs, gint64 budget)
{
    if (update >= timeline->end->update && epochs >= run_progress(timeline->end)) {
        g_clear_pointer(&timeline->past, run_free);
        return TRUE;
    }
    const Run *from = checkpoints_find(&timeline->checkpoints, update, epochs);
    const Run *now = present(timeline);
    if (now->update > update || run_progress(now) > epochs || (from && now->update < from->update))
        rewind_to(timeline, from);
    while (budget > 0 && !has_reached(present(timeline), update, epochs)) {
        /* run_advance stops at the end of each epoch by itself. */
        const gint64 done =
            timeline_advance(timeline, MIN(budget, update - present(timeline)->update));
        budget = done > 0 ? budget - done : 0;
    }
    return has_reached(present(timeline), update, epochs);
}

gboolean timeline_seek_epoch(Timeline *timeline, gint64 epoch, gint64 budget)
{
    return seek(timeline, G_MAXINT64, (double)MAX(epoch, 0), budget);
}

gboolean timeline_seek_update(Timeline *timeline, gint64 update, gint64 budget)
{
    return seek(timeline, MAX(update, 0), INFINITY, budget);
}

gboolean timeline_prepare(Timeline *timeline, gint64 budget)
{
    const gint64 last = timeline->checkpoints.loaded_at;
    timeline->prepared |= last == 0 || !checkpoints_can_hold(&timeline->checkpoints, timeline->end);
    if (!timeline->prepared && !timeline->background)
        timeline->background = start_replay(timeline, NULL);
    while (!timeline->prepared && budget > 0) {
        const gint64 done = replay_some(timeline, timeline->background, budget, last);
        budget = done > 0 ? budget - done : 0;
        timeline->prepared = timeline->background->update >= last;
    }
    if (timeline->prepared)
        g_clear_pointer(&timeline->background, run_free);
    return timeline->prepared;
}

/* The past position becomes the end, and the curve that it left becomes a ghost. */
static void fork_here(Timeline *timeline)
{
    if (timeline->ghosts->len == MOST_GHOSTS)
        g_ptr_array_remove_index(timeline->ghosts, 0);
    g_ptr_array_add(timeline->ghosts, g_steal_pointer(&timeline->end->history));
    run_free(timeline->end);
    timeline->end = g_steal_pointer(&timeline->past);
    /* The replay that led here has made all the checkpoints that are still to be had. */
    timeline->prepared |= timeline->end->update < timeline->checkpoints.loaded_at;
    checkpoints_truncate(&timeline->checkpoints, timeline->end->update);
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
