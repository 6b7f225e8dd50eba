/* This says what each order does to the player. */
#include "ui/player/player_private.h"

#include "base/text.h"
#include "ui/player/pace.h"
#include "ui/player/restart.h"

#include <math.h>

#define SHIFTS_PER_RUN 20 /* at least this many presses of '[' cross a long run */

const OrderKindInfo order_kinds[ORDER_KIND_COUNT] = {
    [ORDER_PACE] = {.leaves_run = TRUE},
    [ORDER_UPDATES] = {.pauses = TRUE},
    [ORDER_EPOCH] = {.pauses = TRUE},
    [ORDER_SEEK_UPDATE] = {.pauses = TRUE, .seeks = TRUE},
    [ORDER_SEEK_EPOCH] = {.pauses = TRUE, .seeks = TRUE},
    [ORDER_SEEK_BEST] = {.pauses = TRUE, .seeks = TRUE},
    [ORDER_SHIFT] = {.pauses = TRUE, .seeks = TRUE},
    [ORDER_START] = {.leaves_run = TRUE},
    [ORDER_AGAIN] = {.leaves_run = TRUE},
    [ORDER_RESUME] = {.leaves_run = TRUE},
};

/* An order may change how long an update takes, so the measurements start again. */
static void reset_pacing(Player *player)
{
    const Run *run = present_run(player);
    player->chunk = 1;
    player->credit = fmin(player->credit, 1);
    player->credited_at = player->window_start = g_get_monotonic_time();
    player->window_epoch = run_progress(run);
    player_update_pace(player);
}

static gboolean must_give_up(void *context)
{
    const Player *player = context;
    return player->flags->closing || (player->preparing && player->flags->order_waits);
}

static void adopt(Player *player, Run *run, const char *source, History *earlier)
{
    g_clear_pointer(&player->timeline, timeline_free);
    g_clear_pointer(&player->earlier, history_free);
    player->timeline = timeline_new(run);
    timeline_set_give_up(player->timeline, (GiveUp){must_give_up, player});
    player->earlier = earlier;
    player->preparing_chunk = 1;
    player->state.seconds = 0;
    player->state.speed = 0;
    player->state.source = text_intern(source);
    player->state.generation++;
    player->state.serial++;
    /* If the old run had stopped by itself, the user did not pause it, so the new one runs. */
    player->state.paused &= player->state.stop == STOP_NONE;
    player->state.stop = STOP_NONE;
}

Player *player_new(Run *run, const char *source, gboolean paused, double pace, Mailbox *mailbox,
                   PlayerFlags *flags)
{
    Player *player = g_new0(Player, 1);
    player->mailbox = mailbox;
    player->flags = flags;
    player->pace_was_chosen = pace != 0;
    player->state.pace = pace;
    player->state.ghosts = g_ptr_array_new();
    adopt(player, run, source, NULL);
    reset_pacing(player);
    player->state.stop = player_limit(player);
    player->state.paused = paused || player->state.stop != STOP_NONE || run->sealed;
    return player;
}

void player_free(Player *player)
{
    timeline_free(player->timeline);
    g_clear_pointer(&player->earlier, history_free);
    shared_run_unref(player->state.shared_end);
    g_ptr_array_unref(player->state.ghosts);
    g_free(player);
}

static gboolean is_seeking(const Player *player)
{
    return player->goal == GOAL_SEEK_UPDATE || player->goal == GOAL_SEEK_EPOCH;
}

gboolean player_accepts(const Player *player, const Order *order)
{
    return !player_has_goal(player) || (is_seeking(player) && order_kinds[order->kind].seeks);
}

static void set_goal(Player *player, Goal goal, gint64 target)
{
    const Run *end = timeline_end(player->timeline);
    if (goal == GOAL_SEEK_EPOCH && target > end->epoch) {
        goal = GOAL_SEEK_UPDATE;
        target = end->update;
    }
    player->goal = goal;
    player->target = goal == GOAL_SEEK_UPDATE ? CLAMP(target, 0, end->update) : MAX(target, 0);
    player->state.paused = TRUE;
    player->state.stop = STOP_NONE;
}

/* Seeks to the next round epoch, or in a very short run to the next round update. */
static void shift(Player *player, int direction)
{
    const Run *end = timeline_end(player->timeline);
    const gboolean by_epoch = end->epoch >= 5;
    const Goal goal = by_epoch ? GOAL_SEEK_EPOCH : GOAL_SEEK_UPDATE;
    const double stride =
        round_rung((double)(by_epoch ? end->epoch : end->update) / SHIFTS_PER_RUN);
    const double from = player->goal == goal ? (double)player->target
                        : by_epoch           ? run_progress(present_run(player))
                                             : (double)present_run(player)->update;
    const double strides = direction > 0 ? floor(from / stride) + 1 : ceil(from / stride) - 1;
    set_goal(player, goal, llround(strides * stride));
}

static gboolean show_reading(guint64 bytes G_GNUC_UNUSED, guint64 total G_GNUC_UNUSED, size_t rows,
                             void *context)
{
    const Player *player = context;
    mailbox_post(player->mailbox, INK_DIM, "Reading the data: %s rows so far. Esc stops it.",
                 number_grouped((gint64)rows).text);
    return !player->flags->abandon;
}

static gboolean start(Player *player, const char *source, const Settings *settings, gboolean reread,
                      GError **error)
{
    source = source ? source : player->state.source;
    const Problem *problem =
        source == player->state.source && !reread ? present_run(player)->problem : NULL;
    Run *run = restart_with(source, settings, problem, &present_run(player)->settings, show_reading,
                            player, error);
    if (run)
        adopt(player, run, source, NULL);
    return run != NULL;
}

static gboolean start_again(Player *player, gboolean reseed, GError **error)
{
    Run *run = restart_again(present_run(player), player->state.source, reseed, show_reading,
                             player, error);
    if (!run)
        return FALSE;
    const Run *end = timeline_end(player->timeline);
    const gboolean comparable = !reseed && end->epoch > 0;
    adopt(player, run, player->state.source, comparable ? history_copy(end->history) : NULL);
    return TRUE;
}

static gboolean change(Player *player, SettingId id, const char *text, GError **error)
{
    if (text && settings_table[id].change != CHANGE_RESTART)
        return timeline_change(player->timeline, id, text, error);
    Settings settings = restart_settings_as_shown(present_run(player));
    if (!text)
        settings_unset(&settings, id);
    return (!text || settings_set(&settings, id, text, error)) &&
           start(player, NULL, &settings, FALSE, error);
}

/* The orders that alter the run, and can be refused. */
static gboolean alter(Player *player, const Order *order, GError **error)
{
    switch (order->kind) {
    case ORDER_CHANGE:
        return change(player, order->setting, order->text, error);
    case ORDER_WEIGHT:
        return timeline_set_weight(player->timeline, order->layer, order->unit, order->source,
                                   order->value, error);
    case ORDER_START:
        return start(player, order->text, &order->settings, order->amount != 0, error);
    case ORDER_RESUME:
        adopt(player, run_copy(order->snapshot->run), order->snapshot->source, NULL);
        return TRUE;
    default:
        return start_again(player, order->amount != 0, error);
    }
}

/* A sealed run can only be looked at, or replaced by another. */
static gboolean is_forbidden(const Player *player, const Order *order)
{
    const gboolean pauses = order->kind == ORDER_PAUSE && order->amount;
    return present_run(player)->sealed && !order_kinds[order->kind].leaves_run && !pauses;
}

void player_obey(Player *player, const Order *order)
{
    if (is_forbidden(player, order)) {
        mailbox_post(player->mailbox, INK_ERROR, "%s", present_run(player)->sealed);
        return;
    }
    g_autoptr(GError) error = NULL;
    switch (order->kind) {
    case ORDER_PAUSE:
        player->state.paused = order->amount != 0;
        player->state.stop = STOP_NONE;
        player->state.speed = 0;
        break;
    case ORDER_PACE:
        player->pace_was_chosen = order->value != 0;
        player->state.pace = order->value;
        player->state.speed = 0;
        break;
    case ORDER_UPDATES:
        set_goal(player, GOAL_UPDATES, present_run(player)->update + order->amount);
        break;
    case ORDER_EPOCH:
        set_goal(player, GOAL_EPOCH, present_run(player)->epoch + order->amount);
        break;
    case ORDER_SEEK_UPDATE:
        set_goal(player, GOAL_SEEK_UPDATE, order->amount);
        break;
    case ORDER_SEEK_EPOCH:
        set_goal(player, GOAL_SEEK_EPOCH, order->amount);
        break;
    case ORDER_SEEK_BEST:
        set_goal(player, GOAL_SEEK_EPOCH, timeline_end(player->timeline)->best_epoch);
        break;
    case ORDER_SHIFT:
        shift(player, (int)order->amount);
        break;
    default:
        if (!alter(player, order, &error))
            mailbox_post(player->mailbox, INK_ERROR, "%s", error->message);
        player->state.serial++;
        g_clear_pointer(&player->state.shared_end, shared_run_unref);
    }
    reset_pacing(player);
}

const Snapshot *player_state(Player *player)
{
    player->state.run = present_run(player);
    player->state.end = timeline_end(player->timeline);
    if (player->state.run == player->state.end)
        g_clear_pointer(&player->state.shared_end, shared_run_unref);
    else if (!player->state.shared_end)
        player->state.shared_end = shared_run_new(player->state.end);
    player->state.drifted = timeline_has_drifted(player->timeline);
    player->state.seeking = is_seeking(player);
    g_ptr_array_set_size(player->state.ghosts, 0);
    if (player->earlier)
        g_ptr_array_add(player->state.ghosts, player->earlier);
    g_ptr_array_extend(player->state.ghosts, timeline_ghosts(player->timeline), NULL, NULL);
    return &player->state;
}
