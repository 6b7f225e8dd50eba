/* The connection is the line to the terminal. It reads events, sends queries, and keeps count of
 * the replies that are still to come, so that none of them is left for the shell to read. From the
 * replies it also learns how fast the line is. */
#pragma once

#include "term/input.h"

typedef struct {
    int keyboard; /* a file descriptor */
    InputParser parser;
    gint64 read_at;              /* when bytes last arrived */
    int unanswered;              /* calls of connection_ask */
    gint64 asked_at;             /* the time of the latest */
    gint64 answered_at[2];       /* the times of the last two answers, the earlier first */
    gboolean answers;            /* the terminal has answered, and not fallen silent since */
    gboolean has_pictures;       /* which are too large to send to one that has fallen silent */
    gint64 background_due_until; /* 0 once that reply has come */

    size_t burst_size;  /* how many bytes the line carries in about 20 ms */
    size_t in_flight;   /* the bytes of the latest burst, until it is confirmed */
    gint64 listened_at; /* when that burst began, or a later wait ended */
    gint64 deaf;        /* the longest time since it began in which no answer could be read */
} Connection;

Connection connection_open(int keyboard);

/* Sends the queries, which may be "", and then asks for the device attributes. Every terminal
 * answers that, so its reply shows that all the bytes before it have been dealt with. */
void connection_ask(Connection *connection, const char *queries);

/* Asks for the background colour. Follow it with connection_ask. */
void connection_ask_background(Connection *connection);

/* The microseconds for which a reply is still worth waiting for; 0 if none is. */
gint64 connection_reply_due(const Connection *connection);

/* Waits for the next event, up to this many microseconds, or for ever if that is negative. A signal
 * or signals_wake ends the wait with EVENT_NONE. */
Event connection_wait(Connection *connection, gint64 patience);

/* --- Output goes in bursts, and the terminal confirms each one. If a burst waits until the one
 * before is confirmed, the answer to a key never queues behind much else. */

/* The most microseconds to wait for a confirmation; 0 if the line is free. */
gint64 connection_busy(const Connection *connection);

/* How many bytes a burst should hold. There is no limit if the terminal confirms nothing. */
size_t connection_burst_size(const Connection *connection);

/* Write the burst between these two calls. */
void connection_begin_burst(Connection *connection);
void connection_end_burst(Connection *connection, size_t bytes);
