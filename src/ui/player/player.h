/* The player plays a run as a tape deck plays a tape: it pauses, seeks, and goes on at a chosen
 * pace. It obeys the screen's orders, on the thread that trainer.c runs. */
#pragma once

#include "ui/player/snapshot.h"
#include "ui/threads/mailbox.h"

#include <stdatomic.h>

/* The comments name the fields of Order that each kind uses. */
typedef enum {
    ORDER_PAUSE,       /* amount: TRUE to pause, FALSE to go on */
    ORDER_PACE,        /* value */
    ORDER_UPDATES,     /* amount */
    ORDER_EPOCH,       /* amount: how many to finish */
    ORDER_SEEK_UPDATE, /* amount */
    ORDER_SEEK_EPOCH,  /* amount */
    ORDER_SEEK_BEST,
    ORDER_SHIFT,  /* amount: −1 to rewind a little, +1 to advance */
    ORDER_CHANGE, /* setting and text; no text returns it to its default */
    ORDER_WEIGHT, /* layer, unit, source and value */
    ORDER_START,  /* settings; text for other data; amount: TRUE to read it again in any case */
    ORDER_AGAIN,  /* amount: TRUE for a new seed */
    ORDER_RESUME, /* snapshot */
    ORDER_KIND_COUNT,
} OrderKind;

typedef struct {
    gboolean pauses;
    gboolean seeks;      /* so it may replace a seek that is under way */
    gboolean leaves_run; /* it does nothing to the present run, so a sealed one allows it */
} OrderKindInfo;

extern const OrderKindInfo order_kinds[ORDER_KIND_COUNT];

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
    atomic_bool abandon;     /* stops reading data, or going to where an order sent it */
    atomic_bool closing;     /* also stops an evaluation or a long update */
    atomic_bool order_waits; /* stops work that nobody has asked for yet */
} PlayerFlags;

/* Takes the run. */
Player *player_new(Run *run, const char *source, gboolean paused, double pace, Mailbox *mailbox,
                   PlayerFlags *flags);
void player_free(Player *player);

/* Whether it is still on its way to where an order sent it. Orders wait for that, except that one
 * seek may replace another. */
gboolean player_has_goal(const Player *player);
gboolean player_accepts(const Player *player, const Order *order);
void player_obey(Player *player, const Order *order);

/* Trains or seeks for a few milliseconds at most. Returns the time at which it has more to do, or
 * G_MAXINT64. */
gint64 player_work(Player *player);

/* Its present state. Runs and ghosts are borrowed until the next call that is not const. */
const Snapshot *player_state(Player *player);
