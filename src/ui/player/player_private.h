/* This is the player's state, which player.c and player_work.c share. */
#pragma once

#include "train/run/timeline.h"
#include "ui/player/player.h"

/* Where an order has sent the player: to `target`, by training or by seeking. */
typedef enum { GOAL_NONE, GOAL_UPDATES, GOAL_EPOCH, GOAL_SEEK_UPDATE, GOAL_SEEK_EPOCH } Goal;

struct Player {
    Timeline *timeline;
    Snapshot state;
    History *earlier; /* the curve of the run that this one starts over */
    Mailbox *mailbox;
    PlayerFlags *flags;

    Goal goal;
    gint64 target;
    gboolean pace_was_chosen;

    gboolean preparing; /* it is inside timeline_prepare */
    gint64 preparing_chunk;

    gint64 chunk;  /* updates that take a few milliseconds */
    double credit; /* updates that the pace allows by now */
    gint64 credited_at, window_start;
    double window_epoch;
};

static inline const Run *present_run(const Player *player)
{
    return timeline_now(player->timeline);
}

/* Sets the pace to a watchable one, unless the user has chosen it. */
void player_update_pace(Player *player);

/* The limit that the run stands at or beyond, or STOP_NONE. */
Stop player_limit(const Player *player);
