/* The player trains and seeks in slices of a few milliseconds, so that it can obey an order between
 * any two. */
#include "ui/player/player_private.h"

#include "ui/player/pace.h"

#include <math.h>

#define SLICE_US 8000
#define LEAST_REST_US 10000
#define MOST_BACKLOG 0.25 /* seconds of training that a delay may leave to catch up on */
#define SPEED_WINDOW_US 1000000

/* The screen never stops for patience, and obeys --epochs only if the user gave it. */
static Limits limits_reached(const Player *player)
{
    const Run *run = present_run(player);
    const Limits ignored =
        REACHED_PATIENCE | (settings_given(&run->settings, SETTING_EPOCHS) ? 0 : REACHED_EPOCHS);
    return run_limits_reached(run) & ~ignored;
}

Stop player_limit(const Player *player)
{
    return stop_for_limits(limits_reached(player));
}

gboolean player_has_goal(const Player *player)
{
    return player->goal != GOAL_NONE;
}

static void halt(Player *player, Stop stop)
{
    player->goal = GOAL_NONE;
    player->state.paused = TRUE;
    player->state.stop = stop;
}

/* A limit pauses the run as it is crossed, so that the user can go on beyond it. */
static gint64 train(Player *player, gint64 updates)
{
    const Limits behind = limits_reached(player);
    const gint64 made =
        timeline_advance(player->timeline, MIN(updates, run_updates_left(present_run(player))));
    const Limits crossed = limits_reached(player) & ~behind;
    if (present_run(player)->diverged)
        halt(player, STOP_DIVERGED);
    else if (crossed)
        halt(player, stop_for_limits(crossed));
    return made;
}

/* Each of these does at most a chunk of updates, and returns whether it did that many. */

static gboolean pursue_goal(Player *player)
{
    const gint64 chunk = player->chunk, target = player->target;
    gboolean arrived, full = TRUE;
    if (player->goal == GOAL_SEEK_UPDATE) {
        arrived = timeline_seek_update(player->timeline, target, chunk);
    } else if (player->goal == GOAL_SEEK_EPOCH) {
        arrived = timeline_seek_epoch(player->timeline, target, chunk);
    } else if (player->goal == GOAL_EPOCH) {
        full = train(player, chunk) == chunk;
        arrived = present_run(player)->epoch >= target;
    } else {
        const gint64 left = target - present_run(player)->update;
        full = left > 0 && train(player, MIN(chunk, left)) == chunk;
        arrived = present_run(player)->update >= target;
    }
    if (arrived || player->flags->abandon)
        player->goal = GOAL_NONE;
    return full;
}

static gboolean keep_pace(Player *player)
{
    const gint64 made = train(player, (gint64)fmin((double)player->chunk, player->credit));
    player->credit -= (double)made;
    return made == player->chunk;
}

static double updates_a_second(const Player *player)
{
    return player->state.pace * (double)run_updates_per_epoch(present_run(player));
}

static void earn_credit(Player *player, gint64 time)
{
    const double rate = updates_a_second(player);
    const double earned = rate * (double)(time - player->credited_at) / G_USEC_PER_SEC;
    player->credit = player->state.pace == PACE_MAX
                         ? INFINITY
                         : fmin(player->credit + earned, 1 + rate * MOST_BACKLOG);
    player->credited_at = time;
}

static void measure_speed(Player *player, gint64 time)
{
    if (time - player->window_start < SPEED_WINDOW_US)
        return;
    const double epoch = run_progress(present_run(player));
    player->state.speed =
        (epoch - player->window_epoch) * G_USEC_PER_SEC / (double)(time - player->window_start);
    player->window_start = time;
    player->window_epoch = epoch;
}

void player_update_pace(Player *player)
{
    const double pace = pace_watchable(present_run(player));
    if (player->pace_was_chosen || pace == player->state.pace)
        return;
    if (!pace_is_flat_out(player->state.pace, player->state.speed))
        player->state.speed = 0; /* it says nothing about the new pace */
    player->state.pace = pace;
    player->window_start = g_get_monotonic_time();
    player->window_epoch = run_progress(present_run(player));
}

/* The number of updates that should fill part of a slice, given how long `chunk` of them took. */
static gint64 adjusted(gint64 chunk, gint64 took, gboolean may_grow)
{
    if (may_grow && took < SLICE_US / 2)
        return MIN(2 * chunk, G_MAXINT);
    return took > 2 * SLICE_US ? MAX(chunk / 2, 1) : chunk;
}

/* Spare time goes to replaying a loaded run's past, so that the first rewind is quick. Returns
 * whether there is more of that to do. */
static gboolean prepare_rewinding(Player *player)
{
    if (present_run(player)->sealed)
        return FALSE;
    const gint64 began = g_get_monotonic_time();
    player->preparing = TRUE;
    const gboolean done = timeline_prepare(player->timeline, player->preparing_chunk);
    player->preparing = FALSE;
    player->preparing_chunk =
        adjusted(player->preparing_chunk, g_get_monotonic_time() - began, TRUE);
    return !done;
}

static gboolean has_work(const Player *player)
{
    return !player->flags->closing &&
           (player_has_goal(player) || (!player->state.paused && player->credit >= 1));
}

gint64 player_work(Player *player)
{
    const gint64 began = g_get_monotonic_time();
    if (present_run(player)->unscored && !player_has_goal(player)) {
        timeline_advance(player->timeline, 0);
        player->state.serial++;
    }
    gint64 time = g_get_monotonic_time();
    if (!player->state.paused)
        earn_credit(player, time);
    while (has_work(player) && time - began < SLICE_US) {
        const gboolean full = player_has_goal(player) ? pursue_goal(player) : keep_pace(player);
        const gint64 took = g_get_monotonic_time() - time;
        player->chunk = adjusted(player->chunk, took, full);
        time += took;
        player->state.serial++;
    }
    player->state.seconds += (double)(time - began) / G_USEC_PER_SEC;
    if (!player->state.paused)
        measure_speed(player, time);
    player_update_pace(player);
    if (has_work(player) || prepare_rewinding(player))
        return time;
    if (player->state.paused)
        return G_MAXINT64;
    const double wait = (1 - player->credit) / updates_a_second(player) * G_USEC_PER_SEC;
    return time + (gint64)CLAMP(wait, LEAST_REST_US, G_USEC_PER_SEC);
}
