/* A timeline that obeys orders and keeps a pace, on the thread that trainer.c lends it. */
#pragma once

#include "ui/snapshot.h"
#include "ui/threads/mailbox.h"

#include <stdatomic.h>

typedef enum {
    ORDER_PAUSE,   /* amount: whether */
    ORDER_PACE,    /* value */
    ORDER_UPDATES, /* amount */
    ORDER_EPOCH,
    ORDER_SEEK_UPDATE, /* amount */
    ORDER_SEEK_EPOCH,  /* amount */
    ORDER_SEEK_BEST,
    ORDER_SHIFT,  /* amount: −1 to rewind a little, +1 to advance */
    ORDER_CHANGE, /* setting and text; no text returns it to its default */
    ORDER_WEIGHT, /* layer, unit, source and value */
    ORDER_START,  /* settings, and text for other data */
    ORDER_AGAIN,  /* amount: whether with a new seed */
    ORDER_RESUME, /* snapshot */
} OrderKind;

typedef struct {
    OrderKind kind;
    gint64 amount;
    double value;
    SettingId setting;
    const char *text; /* interned */
    int layer, unit, source;
    Settings settings;
    const Snapshot *snapshot; /* a reference, which the trainer drops */
} Order;

typedef struct Player Player;

/* Another thread sets these to cut the player's work short. */
typedef struct {
    atomic_bool abandon; /* stops reading data, or going to where an order sent it */
    atomic_bool closing; /* also stops an evaluation or a long update */
} PlayerFlags;

/* Takes the run. */
Player *player_new(Run *run, const char *source, gboolean paused, double pace, Mailbox *mailbox,
                   PlayerFlags *flags);
void player_free(Player *player);

/* Whether it is still on its way to where an order sent it. Orders wait for that, except that one
 * seek may replace another. */
gboolean player_on_errand(const Player *player);
gboolean player_accepts(const Player *player, const Order *order);
void player_obey(Player *player, const Order *order);

/* Trains or seeks for a few milliseconds at most. Returns the time at which it has more to do, or
 * G_MAXINT64. */
gint64 player_work(Player *player);

/* Its present state. Runs and ghosts are borrowed until the next call that is not const. */
const Snapshot *player_state(Player *player);

double player_seconds(const Player *player); /* spent training this run */
