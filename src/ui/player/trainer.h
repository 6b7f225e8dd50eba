/* The training thread owns the run, takes orders from a queue and publishes snapshots. So a slow
 * terminal never holds up training, and a long epoch never holds up the keys. */
#pragma once

#include "ui/player/player.h"

typedef struct Trainer Trainer;

/* The arguments are player_new's. The mailbox is rung for each snapshot. */
Trainer *trainer_new(Run *run, const char *source, gboolean paused, double pace, Mailbox *mailbox);

/* Ends the thread, dropping orders that still wait, and returns the last snapshot. */
const Snapshot *trainer_finish(Trainer *trainer);

/* Returns the order's number, counting from 1, to compare with a snapshot's `orders`. */
guint64 trainer_send(Trainer *trainer, const Order *order);

/* Gives up the reading of data or the seek that is under way. */
void trainer_abandon(Trainer *trainer);

/* Waits, for at most so many microseconds, until a snapshot shows every order carried out. */
void trainer_settle(Trainer *trainer, gint64 patience);

/* A snapshot newer than the last one taken, or NULL. There is one from the start. */
const Snapshot *trainer_take(Trainer *trainer);
