/* The line to the terminal: it reads events, sends queries, and keeps count of the replies that are
 * still to come, so that none of them is left for the shell to read. */
#pragma once

#include "term/input.h"

/* It starts as all zero, except for `keyboard`. */
typedef struct {
    int keyboard; /* a file descriptor */
    InputParser parser;
    gint64 read_at;              /* when bytes last arrived */
    int unanswered;              /* calls of connection_ask */
    gint64 asked_at;             /* the time of the latest */
    gint64 answered_at[2];       /* the times of the last two answers, the earlier first */
    gboolean answers;            /* the terminal has answered at least one */
    gint64 background_due_until; /* 0 once that reply has come */
} Connection;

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
